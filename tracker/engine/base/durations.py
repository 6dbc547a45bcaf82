"""Lengths of game time, as they are typed and as they are shown."""

import re
from fractions import Fraction
from functools import lru_cache

from tracker.engine.base.dice import as_days, could_be_dice, holds_dice, normalized, read_rolled_length
from tracker.engine.base.values import MAX_SKIP_YEARS
from tracker.engine.base.wording import counted, quoted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
SECONDS_MATTER = 5 * MINUTE
"""Seconds are shown only for what is nearer or shorter than this."""
LONGEST = MAX_SKIP_YEARS * 366 * DAY

_UNITS = {
    name: seconds
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (WEEK, "w wk wks week weeks"),
        (MONTH, "mo mos mth mths month months"),
        (YEAR, "y yr yrs year years"),
    )
    for name in names.split()
}
_ROUNDS = ("r", "rd", "rds", "round", "rounds")
# Three digits after a comma may be thousands or decimals, so they do not match.
_TERM = re.compile(r"(\d{1,15}(?:\.\d{1,6}|,\d\d?)?)\s*([a-z]+)(?:\s*,)?\s*(?:and\s+)?", re.ASCII)
_FOR_GOOD = ("permanent", "permanently", "perm", "never", "forever", "for good", "∞")
_LONGEST_TEXT = 200


def parse_duration(text: object, round_seconds: int) -> int:
    """Whole seconds in `2h 30m`, `3 rounds` or `2 hours`. Raises ValueError with the reason."""
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise _unclear(text)
    return _seconds_in(text, round_seconds)


def _unclear(text: object) -> ValueError:
    return ValueError(f"{quoted(text)} is not a length of time. Give a number and a unit, such as 2h 30m.")


@lru_cache(maxsize=256)
def _seconds_in(text: str, round_seconds: int) -> int:
    if read_rolled_length(text) or holds_dice(text):
        otherwise = f" If you meant days, write {as_days(text)}." if could_be_dice(text) else ""
        raise ValueError(f"Roll {' '.join(text.split())} and give the result.{otherwise}")
    rest, total = normalized(text), Fraction()
    while term := _TERM.match(rest):
        unit = round_seconds if term[2] in _ROUNDS else _UNITS.get(term[2])
        if unit is None:
            raise ValueError(
                f"{quoted(term[2])} is not a unit of time. Use rounds, s, m, h, d, w, months or years."
            )
        total += Fraction(term[1].replace(",", ".")) * unit
        rest = rest[term.end() :]
    if rest or not normalized(text):
        raise _unclear(text)
    if total > LONGEST:
        raise ValueError(f"{quoted(text)} is over the limit of {MAX_SKIP_YEARS:,} years.")
    if total.denominator != 1:
        raise ValueError(f"{quoted(text)} is not a whole number of seconds.")
    return int(total)


def assumptions(text: str, round_seconds: int) -> list[str]:
    """Warnings about what was assumed in reading that text, such as the length of a month."""
    units = {_UNITS.get(unit) for _, unit in _TERM.findall(normalized(text))}
    lengths = (("month", MONTH), ("year", YEAR))
    said = [f"A {name} is taken as {format_duration(length)}." for name, length in lengths if length in units]
    if dice := could_be_dice(text):
        length = format_duration(parse_duration(as_days(text), round_seconds))
        said.append(f"{quoted(text)} is taken as {length}. If you meant dice, roll {dice} instead.")
    return said


def is_unit(word: str) -> bool:
    return word in _UNITS or word in _ROUNDS


def is_permanent(text: object) -> bool:
    """Whether the text, given as a length of time, means that there is no end."""
    return isinstance(text, str) and normalized(text).rstrip(".") in _FOR_GOOD


def is_in_rounds(text: str) -> bool:
    return all(unit in _ROUNDS for _, unit in _TERM.findall(normalized(text)))


def _terms(seconds: int) -> list[str]:
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    small = ((hours, "h"), (minutes, "min"), (seconds % MINUTE, "s"))
    return [counted(days, "day") if days else "", *(f"{n} {unit}" if n else "" for n, unit in small)]


def format_duration(seconds: int) -> str:
    """The exact length, `2 days 4 h 30 min`, which `parse_duration` reads back."""
    return " ".join(filter(None, _terms(seconds))) or "0 s"


def format_spoken(seconds: int) -> str:
    """As `format_duration`, with seconds only if it is a matter of minutes."""
    return format_duration(_without_idle_seconds(seconds))


def _without_idle_seconds(seconds: int) -> int:
    return seconds - seconds % MINUTE if seconds > SECONDS_MATTER else seconds


def format_rounded(seconds: int) -> str:
    """The two largest units, rounded down so that a deadline never looks further off than it is."""
    terms = _terms(_without_idle_seconds(max(seconds, 0)))
    first = next((place for place, term in enumerate(terms) if term), 0)
    return " ".join(filter(None, terms[first : first + 2])) or "0 s"
