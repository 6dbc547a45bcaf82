"""A rule's numbers inside a sentence, where a house rule may have changed them."""

from tracker.engine.base.durations import DAY, HOUR, MINUTE, WEEK
from tracker.engine.base.wording import counted

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNITS = ((WEEK, "week"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


def in_letters(number: int) -> str:
    """`five`, and figures above ten."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def format_in_words(seconds: int) -> str:
    """`an hour`, `90 minutes`, `24 hours`, `a week`: exact, in one unit."""
    size, unit = next(
        (size, unit) for size, unit in _UNITS if not seconds % size and not seconds == size == DAY
    )
    return counted(seconds // size, unit) if seconds != size else "an hour" if size == HOUR else f"a {unit}"


def the_past(seconds: int) -> str:
    """`the past hour`, `the past 10 minutes`."""
    return f"the past {format_in_words(seconds).removeprefix('an ').removeprefix('a ')}"
