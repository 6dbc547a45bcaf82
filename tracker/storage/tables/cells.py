"""Converts a spreadsheet's cell to a step's input, and back."""

import json
import re
from fractions import Fraction
from typing import Literal, TypeAlias

from tracker.engine.base.dice import (
    as_days,
    could_be_dice,
    holds_dice,
    normalized,
    read_dice,
    read_rolled_length,
)
from tracker.engine.base.durations import is_permanent, is_unit
from tracker.engine.base.table_rolls import bands_of, spell_bands
from tracker.engine.base.values import MAX_NUMBER, Json
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.import_spec import Column
from tracker.storage.reading import BadJson, parse_json

AS_DICE, AS_FIXED = "dice", "fixed"
"""Given instead of a unit, these say whether `1d12h` is dice or a day and twelve hours."""

_DASHES = ("-", "–", "—")
_NOTHING = ("n/a", "na", "none", "null")
_YES = ("yes", "y", "true", "t", "x", "1", "on", "✓", "✔", "☑")
_NO = ("no", "n", "false", "f", "0", "off", "☐")
# Three zeros after a point or a comma may be thousands or decimals, so they do not match.
_WHOLE = re.compile(r"([+-]?) ?(\d{1,15}|[0-9]{1,3}(?: [0-9]{3}){1,4})(?:[.,](?:00?|0{4,}))? ?%?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,15})?e\+?[0-9]{1,2}")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}(?:[.,'’][0-9]{3})+")
_FORMULA = re.compile(r"'*(?:[=+\-@＝＋－＠–—]|,.*[\r\n])")
"""Text that a spreadsheet would run as a formula, or that an import would take for a blank or ditto marks."""
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[- ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d\d?/\d\d?/\d{2,4}"
)
_ONE = re.compile(r"^(?:an?|one) (?=[a-z]+$)", re.IGNORECASE)
_BRACKETED = re.compile(r"^\(([^()]+)\)(?= ?[^\W\d]+$)")
_WITH_ITS_DICE = re.compile(r"(\d{1,7}) ?\(\d+d[\d +-]+\)")
"""`22 (4d8 + 4)`, as a monster's Health is printed."""


Question: TypeAlias = Literal["", "column", "unit", "dice"]


class Unanswered(ValueError):
    """The cell cannot be read until the GM answers a question about its whole column."""

    def __init__(self, reason: str, question: Question) -> None:
        super().__init__(reason)
        self.question: Question = question


def value_of(cell: str, column: Column, unit: str = "", *, dice: bool = False) -> Json:
    """The cell as that column's input, or None if it is blank. Raises ValueError with the reason.

    With `dice`, a number may be left to be rolled.
    """
    text = _unguarded(cell)
    word = " ".join(text.casefold().split())
    if (
        not text
        or cell.strip() in _DASHES
        or (column.kind == "number" and all(map(is_blank, halves(word))))
        or (column.kind != "text" and word in _NOTHING and word not in column.choices)
    ):
        return None
    if column.kind in ("number", "roll", "duration") and _DATE.fullmatch(word):
        raise ValueError(
            f"{quoted(text)} is a date, which a spreadsheet makes of 1-2 or 12/16. Type it again."
        )
    if column.kind == "data":
        return _exported_data(text)
    if column.kind == "roll":
        return spell_bands(bands_of(text))
    if column.kind == "number" and dice and (rolled := read_dice(text)):
        return str(rolled)
    if column.kind == "number":
        number = _number(normalized(text), text)
        return None if column.zero_is_blank and not number else number
    if column.kind == "flag":
        if word not in (*_YES, *_NO):
            raise ValueError(f"{quoted(text)} is neither yes nor no.")
        return word in _YES
    if column.kind in ("choice", "duration") and word in _NO:
        return None
    if column.kind == "duration":
        return _duration(" ".join(text.split()), unit)
    if "yes" in column.choices and word in _YES:
        return "yes"
    if column.kind == "words":
        return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]
    return _choice(word, text, column.choices) if column.kind == "choice" else text


def halves(cell: str) -> list[str]:
    """The parts of `12 / 16` or `n/a / 16`."""
    return re.split(r"(?i)(?<!\bn)/", cell, maxsplit=1)


def is_blank(text: str) -> bool:
    return text.strip().casefold() in ("", *_DASHES, *_NOTHING)


def _exported_data(text: str) -> Json:
    try:
        return parse_json(text.encode(errors="replace"))
    except BadJson:
        raise ValueError("It is not as Sawbones exported it. Empty the cell, or export again.") from None


def _duration(text: str, unit: str) -> str:
    text = _ONE.sub("1 ", _BRACKETED.sub(r"\1", text.rstrip(".*†") or text))
    if is_permanent(text):
        return text
    if as_dice := could_be_dice(text):
        if unit == AS_DICE and read_rolled_length(as_dice) and normalized(text) == as_dice.replace(" ", ""):
            return as_dice
        if unit == AS_FIXED:
            return as_days(text)
        raise Unanswered(
            f"{quoted(text)} could be dice ({as_dice}) or a fixed time ({as_days(text)}).", "dice"
        )
    if not text[-1:].isalpha() and _is_duration(f"{text} days"):
        if not is_unit(unit):
            raise Unanswered(f"{quoted(text)} has no unit.", "unit")
        return f"{text} {unit}"
    if holds_dice(text) and not read_rolled_length(text):
        raise ValueError(f"{quoted(text)} is not one throw of dice and a unit, such as 1d4+1 days.")
    return text


def _is_duration(text: str) -> bool:
    """Whether it is one number or one throw, and a unit."""
    return bool(read_rolled_length(text) or re.fullmatch(r"\d+(?:[.,]\d+)? days", text))


def _number(word: str, text: str) -> int:
    if average := _WITH_ITS_DICE.fullmatch(word):
        return int(average[1])
    if whole := _WHOLE.fullmatch(word):
        return int(whole[1] + whole[2].replace(" ", ""))
    if _SCIENTIFIC.fullmatch(word) and (exact := Fraction(word.replace(",", "."))).denominator == 1:
        return int(exact)
    if _GROUPED.fullmatch(word):
        raise ValueError(f"{quoted(text)} could be thousands or a fraction. Write it with digits alone.")
    if word.isdecimal():
        raise ValueError(f"{quoted(text)} is over the limit of {MAX_NUMBER:,}.")
    raise ValueError(f"{quoted(text)} is not a whole number.")


def _choice(word: str, text: str, choices: tuple[str, ...]) -> str:
    """`Advanced Treatment` is the choice `advanced`."""
    by_wording = {choice.casefold().replace("_", " "): choice for choice in choices}
    word = word.replace("_", " ")
    first, *others = word.split() or [""]
    if word in by_wording:
        return by_wording[word]
    if first in by_wording and by_wording.keys().isdisjoint(others):
        return by_wording[first]
    raise ValueError(f"{quoted(text)} is not {listed(choices, 'or')}.")


def cell_of(value: Json) -> str:
    """The cell that `value_of` reads as that value, and that a spreadsheet never takes for a formula."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    if isinstance(value, str):
        return f"'{value}" if _needs_guard(value) else value
    return "" if value is None else str(value)


def _needs_guard(text: str) -> bool:
    """An apostrophe in front marks a cell as text. It also keeps spaces that an import would trim."""
    return bool(_FORMULA.match(text)) or text.lstrip("'") != text.lstrip("'").strip()


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()
