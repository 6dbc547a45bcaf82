"""What is particular to a table of foes: telling it from a roster, and cells that are printed as in a stat block."""

import re
from collections.abc import Iterator

from tracker.engine.base.dice import normalized, read_dice
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.bestiary import average_of
from tracker.storage.tables.headings import folded
from tracker.storage.tables.sheet import HEADER_WITHIN, Sheet

_ONLY_IN_A_BESTIARY = frozenset(
    (
        "cr",
        "challenge",
        "challengerating",
        "monster",
        "monstername",
        "creature",
        "creaturename",
        "noappearing",
    )
)
_LONGEST_FIGURE = 200
_WITH_BRACKET = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_AC_AND_MORE = re.compile(r"(\d{1,3})(?: ?[(\[]|[,;]? (?=[a-z]{2})(?!plus\b)).*")


def looks_like_a_bestiary(sheet: Sheet) -> bool:
    """Whether it has a heading that no party has, or points that are printed with their dice on several rows."""
    top = sheet.rows[:HEADER_WITHIN]
    # A heading stands in a row with no bare number, or else runs down the first column.
    headers = [row.cells for row in top[:5] if not any(cell.strip().isdecimal() for cell in row.cells)]
    headings = {folded(cell) for cells in headers if len(cells) > 1 for cell in cells}
    headings |= {folded(row.cell(0)) for row in top} & {"cr", "challenge", "challengerating"}
    with_dice = sum(any(all(_points_and_dice(cell)) for cell in row.cells[:50] if "(" in cell) for row in top)
    return sheet.is_bestiary or bool(headings & _ONLY_IN_A_BESTIARY) or with_dice > max(len(top) // 2, 1)


def _points_and_dice(cell: str) -> tuple[str, str]:
    """Split `52 (8d8+16)`, `8d8+16 (52 hp)` or `8d8+16`. Any other cell is all points."""
    text = normalized(cell) if len(cell) <= _LONGEST_FIGURE else ""
    if dice := read_dice(text):
        return str(average_of(dice)), str(dice)
    if found := _WITH_BRACKET.fullmatch(text):
        for points, throw in (found.groups(), found.groups()[::-1]):
            if (points := points.removesuffix(" hp")).isdecimal() and (dice := read_dice(throw)):
                return points, str(dice)
        if found[1].isdecimal():
            return found[1], ""
    return cell, ""


def plain_figure(step: Step, key: str, cell: str) -> str:
    """The cell's own number. What else it holds is put in the step: dice, or a second AC as a note."""
    text = normalized(cell) if len(cell) <= _LONGEST_FIGURE else ""
    if key == "points":
        cell, dice = _points_and_dice(cell)
        if dice:
            step.setdefault("dice", dice)
    elif key == "ac" and (found := _AC_AND_MORE.fullmatch(text)):
        if any(map(str.isdigit, text[found.end(1) :])):
            step["_ac_note"] = f"AC {' '.join(cell.split())}."
        return found[1]
    elif key == "initiative_bonus" and (found := _WITH_BRACKET.fullmatch(text)):
        return found[1]  # `+2 (12)` adds the score for those who do not roll
    return cell


def finish_foe(step: Step) -> str:
    """Complete a row whose cells are read. Returns the text of its dice, if that had to be left out."""
    if note := step.pop("_ac_note", ""):
        step["note"] = f"{note} {step.get('note', '')}".strip()
    text = step.pop("dice", "")
    points, dice = _points_and_dice(text)
    if dice:
        step["dice"] = dice
        step.setdefault("points", int(points))
    return "" if dice else str(text)


def repeated_kinds(rows: dict[int, Step]) -> Iterator[str]:
    firsts: dict[str, Step] = {}
    named = (row for row in rows.values() if "name" in row)
    differing = [row["name"] for row in named if firsts.setdefault(row["name"].casefold(), row) != row]
    if differing:
        names = listed(map(quoted, dict.fromkeys(differing)), most=6)
        yield f"Where rows share a name, the last is kept: {names}. Rename one to keep both."
