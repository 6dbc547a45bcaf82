"""What the text in a box means. Text that means nothing is passed on as it is, for the action to refuse."""

import re
from collections.abc import Callable
from functools import cache

from tracker.engine.base.dice import Dice, as_days
from tracker.engine.base.values import Json


def read_text(text: str) -> Json:
    return text if text.strip() else None


def read_number(text: str) -> Json:
    digits = text.strip().replace("−", "-")
    return int(digits) if re.fullmatch(r"[+-]?[0-9]{1,15}", digits) else digits or None


def read_words(text: str) -> Json:
    return [word.strip() for word in text.split(",") if word.strip()] or None


def read_numbers(text: str) -> Json:
    """`3 -1 ? 2`: a question mark leaves one open."""
    return [None if word == "?" else read_number(word) for word in text.replace(",", " ").split()] or None


@cache
def duration_reader(unit: str) -> Callable[[str], Json]:
    """Reads a duration in a sentence that names its unit, so that a bare number is enough."""

    def read(text: str) -> Json:
        return f"{text.strip()} {unit}" if unit and re.fullmatch(r"\s*[0-9.]+\s*", text) else read_text(text)

    return read


@cache
def days_reader(unit: str) -> Callable[[str], Json]:
    """As `duration_reader`, for a length that is never rolled: `1d4h` is a day and four hours."""
    return lambda text: duration_reader(unit)(as_days(text))


@cache
def roll_reader(dice: Dice, unit: str) -> Callable[[str], Json]:
    """A bare number over `20 + 1d8 days` is what the die showed, or the total. If both fit, it needs a unit."""

    def read(text: str) -> Json:
        number = int(text) if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else 0
        meant = {dice.total(number)} if dice.number <= number <= dice.number * dice.sides else set()
        if dice.lowest <= number <= dice.highest and not (number - dice.plus) % dice.times:
            meant.add(number)
        return f"{meant.pop()} {unit}" if len(meant) == 1 else read_text(text)

    return read
