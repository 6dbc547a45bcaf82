"""Finds the rows under the header that hold no data: totals, section titles and unused formulas."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.import_spec import ImportSpec
from tracker.storage.tables.grid import Grid
from tracker.storage.tables.headings import folded
from tracker.storage.tables.sheet import SourceRow, is_empty

_TOTALS = ("total", "totals", "grandtotal", "sum", "average")
_SECTIONS = (
    *("players", "pcs", "playercharacters", "party", "theparty", "heroes", "npcs", "allies", "companions"),
    *("hirelings", "retainers", "followers", "animals", "mounts", "enemies", "foes", "monsters", "others"),
)


class Margins(NamedTuple):
    left_out: set[int]
    sections: dict[int, str]
    """Section titles, by the number of their row."""


def margins_of(grid: Grid, table: ImportSpec, taken: Mapping[int, bool]) -> Margins:
    """Find the rows that hold no data. The GM's ticks in `taken` overrule what is found."""
    name_place = grid.place_of(table.columns[0].key)
    left_out: set[int] = set()
    sections: dict[int, str] = {}
    if name_place is not None:
        nameless = (row for row in grid.rows if not row.cell(name_place).strip())
        left_out = {row.number for row in nameless if _holds_no_data(grid, row)}
        rows = [row for row in grid.rows if row.number not in left_out]
        # Nobody adds up an injury table, and an exported one must come back whole whatever its names are.
        while table.id != "injuries" and len(rows) > 1 and _is_total(rows[-1], name_place):
            left_out.add(rows.pop().number)
        if table.id == "roster":
            # A section's name may stand to the left of the characters' names.
            rows = [row for row in grid.rows if row.number not in left_out or _alone(row, 0)[:1].isalpha()]
            sections = _groups(grid, rows, name_place)
            left_out -= sections.keys()
        elif (roll_place := grid.place_of("roll")) is not None:
            titles = ((row.number, _alone(row, roll_place)) for row in rows)
            left_out |= {row.number for row in rows[-1:] if folded(row.cell(roll_place)) in _TOTALS}
            sections = {
                number: title for number, title in titles if title[:1].isalpha() and number not in left_out
            }
    left_out = {number for number in (*left_out, *taken) if not taken.get(number)}
    return Margins(left_out, {number: name for number, name in sections.items() if number not in taken})


def _holds_no_data(grid: Grid, row: SourceRow) -> bool:
    """Whether the row holds only the zeros and errors of unused formulas, or units just under the header."""
    cells = [row.cell(place).strip() for place in grid.meanings]
    if row is grid.rows[0] and all(cell[:1] in "([" for cell in cells):
        return True
    return is_empty(cell for cell in cells if cell not in ("0", "-") and not cell.startswith("#"))


def _is_total(row: SourceRow, name_place: int) -> bool:
    """Whether the row is a total. Only its name counts, if it has one, since another cell may say “Average”."""
    name = row.cell(name_place)
    label = name if any(map(str.isalpha, name)) else next((cell for cell in row.cells if cell.strip()), "")
    return folded(label) in _TOTALS


def _alone(row: SourceRow, place: int) -> str:
    """The text of that cell if it is the only one in the row, or else nothing."""
    return row.cell(place).strip() if is_empty((*row.cells[:place], *row.cells[place + 1 :])) else ""


def _groups(grid: Grid, rows: list[SourceRow], name_place: int) -> dict[int, str]:
    """Find section titles. A lone name is one only if it reads like a title, or several stand after blank rows."""
    plain, apart, before = {}, {}, grid.header.number
    for row, below in pairwise(rows):
        name = _alone(row, name_place) or (_alone(row, 0) if name_place else "")
        if name and not _alone(below, name_place):
            if folded(name) in _SECTIONS or name.endswith(":") or not row.cell(name_place):
                plain[row.number] = name.strip(":-=* ")
            if row is rows[0] or row.number > before + 1:
                apart[row.number] = name.strip(":-=* ")
        before = row.number
    return plain | (apart if len(apart) > 1 else {})


def margin_notes(grid: Grid, table: ImportSpec, margins: Margins) -> Iterator[str]:
    if margins.sections:
        names = listed(map(quoted, margins.sections.values()))
        yield f"Read as the name of a {'group' if table.id == 'roster' else 'table'}, for the rows below it: {names}."
    rows = [*grid.above, *(row for row in grid.rows if row.number in margins.left_out)]
    if rows:
        named = (
            f"{grid.row_name(row.number).partition(' ')[2]} ({quoted(' '.join(row.cells))})" for row in rows
        )
        yield f"{'Columns' if grid.swapped else 'Rows'} left out: {listed(named)}."
