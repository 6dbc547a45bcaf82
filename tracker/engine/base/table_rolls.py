"""The rolls that pick a row of a table: `11-16`, `01–05`, `00`, `96+`, `3 or less`, `4, 7`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from tracker.engine.base.dice import D66, Dice, normalized, read_dice
from tracker.engine.base.values import MAX_COUNT, MAX_LIST, MAX_NUMBER, Label
from tracker.engine.base.wording import quoted

_NUMBER = r"(-?\d{1,4})"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-+|to|\.\.+) ?{_NUMBER})?", re.ASCII)
_OR_MORE = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|≥) ?{_NUMBER}", re.ASCII
)
_OR_LESS = re.compile(
    rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))|(?:<=|≤) ?{_NUMBER}", re.ASCII
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_D66_ROLLS = tuple(10 * tens + ones for tens, ones in product(range(1, 7), repeat=2))


class Band(NamedTuple):
    """A range of rolls that includes both ends. An open end is stored as ±`MAX_NUMBER`."""

    low: int
    high: int

    def __str__(self) -> str:
        if self.high == MAX_NUMBER:
            return f"{self.low}+"
        if self.low == -MAX_NUMBER:
            return f"{self.high} or less"
        return (
            str(self.low)
            if self.low == self.high
            else f"{self.low}{'-' if self.low >= 0 else ' to '}{self.high}"
        )

    def holds(self, roll: int) -> bool:
        return self.low <= roll <= self.high


def face(digits: str) -> int:
    """Percentile dice show a hundred as `00`."""
    return 100 if digits == "00" else int(digits)


@lru_cache(maxsize=2 * MAX_LIST)  # a dialog asks for every row's at each keystroke
def bands_of(text: str) -> tuple[Band, ...]:
    """The ranges in text such as `4, 7-9`. Raises ValueError with the reason."""
    parts = re.split(r" ?[,;] ?", normalized(text), maxsplit=MAX_COUNT) if text.strip() else ()
    return tuple(_band(part, text) for part in parts)


def _band(part: str, text: str) -> Band:
    if found := _OR_MORE.fullmatch(part):
        return Band(face(found[1] or found[2]), MAX_NUMBER)
    if found := _OR_LESS.fullmatch(part):
        return Band(-MAX_NUMBER, face(found[1] or found[2]))
    if found := _BETWEEN.fullmatch(part):
        low, high = found[1], found[2] or found[1]
        # In `00-09` the dice count from 0.
        band = Band(int(low) if low != high else face(low), face(high))
        if band.low <= band.high:
            return band
    raise ValueError(f"{quoted(text)} is not a roll. Give a number or a range, such as 11-16.")


def spell_bands(bands: Iterable[Band]) -> str:
    return ", ".join(map(str, bands))


def table_dice(text: str) -> Dice | None:
    """The dice that a table's heading names: `d20`, `2d6 - 2`, `D66`, `d%`, `1d6 + 1d8`."""
    return read_dice(text, d66_as_digits=True, below_one=True, several_kinds=True)


def _known_dice(text: str) -> str:
    if text and not table_dice(text):
        raise ValueError(f"{quoted(text)} is not dice such as d20, 2d6 or D66.")
    return text and str(table_dice(text))


Rolls = Annotated[
    Label,
    BeforeValidator(lambda given: str(given) if type(given) is int else given),
    AfterValidator(lambda text: spell_bands(bands_of(text))),
]
TableDice = Annotated[Label, AfterValidator(_known_dice)]


def likely_dice(bands: Sequence[Band]) -> Dice:
    """Guess a table's dice from the rolls of its rows."""
    ends = [end for band in bands for end in band if abs(end) != MAX_NUMBER]
    low, high = min(ends), max(ends)
    if all(end in _D66_ROLLS for end in ends) and high > 20:
        return D66
    if low in (2, 3) and high in (low * sides for sides in _USUAL_SIDES):
        return Dice(low, high // low)
    return Dice(1, next((sides for sides in _USUAL_SIDES if sides >= high), high))


def gaps(dice: Dice, bands: Sequence[Band]) -> list[Band]:
    """The rolls of those dice, or between the rows, that no band holds."""
    found, reached = [], dice.lowest - 1
    for band in (*sorted(bands), Band(dice.highest + 1, MAX_NUMBER)):
        if band.low > reached + 1:
            found.append(Band(reached + 1, band.low - 1))
        reached = max(reached, band.high)
    if dice != D66:
        return found
    possible = ([roll for roll in _D66_ROLLS if gap.holds(roll)] for gap in found)
    return [Band(rolls[0], rolls[-1]) for rolls in possible if rolls]


def can_show(dice: Dice, roll: int) -> bool:
    """Whether a roll could be of those dice, perhaps with a modifier. D66 has no 7, 8, 9 or 0 among its ones."""
    return dice != D66 or roll in _D66_ROLLS or not D66.lowest <= roll <= D66.highest
