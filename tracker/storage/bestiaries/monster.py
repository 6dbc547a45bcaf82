"""The figures that every tool's monster is reduced to, and the sheet that they make."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tracker.engine.base.refusal import Refusal
from tracker.storage.tables.cells import is_blank
from tracker.storage.tables.sheet import MAX_ROWS, Sheet, SourceRow

TOO_MANY = f"The bestiary is over the limit of {MAX_ROWS:,} monsters."
_SCORE = re.compile(r"(\d{1,3})(?:\.0+| ?\([^()]{1,5}\))?")
_HEADINGS = ("Name", "HP", "Dice", "AC", "Initiative", "Resistances", "Immunities", "Vulnerabilities")


class Monster(NamedTuple):
    """Cells, as the file has them. One that makes no sense is named by the import, as in any table."""

    name: str
    points: str
    dice: str
    ac: str
    initiative: str
    resistances: str
    immunities: str
    vulnerabilities: str


def modifier_of(score: str) -> int | None:
    """The modifier of a 5E ability score, or None if the text is no score."""
    found = _SCORE.fullmatch(score.strip())
    return (int(found[1]) - 10) // 2 if found else None


def initiative_of(bonus: str, dexterity: str) -> str:
    """The bonus that the file gives, or else the one that follows from Dexterity. A bad score makes a bad cell."""
    if bonus.strip() or is_blank(dexterity):
        return bonus
    modifier = modifier_of(dexterity)
    return f"Dexterity {dexterity}" if modifier is None else f"{modifier:+}"


def sheet_of(name: str, monsters: Iterable[Monster]) -> Sheet:
    """The header is row 1. Raises a Refusal if there are no monsters, or too many."""
    found = list(islice(monsters, MAX_ROWS + 1))
    if not found:
        raise Refusal("It has no monsters.")
    if len(found) > MAX_ROWS:
        raise Refusal(TOO_MANY)
    # An entry that gives nothing keeps a cell, so that it is named and not skipped as an empty row.
    cells = (monster if any(monster) else monster._replace(points="?") for monster in found)
    rows = [SourceRow(number, list(row)) for number, row in enumerate((_HEADINGS, *cells), 1)]
    return Sheet(name, rows, is_bestiary=True)
