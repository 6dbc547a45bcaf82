"""The rows of text that every kind of file is read into, and the limits on their size."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST
from tracker.storage.reading import MEGABYTE

MAX_TABLE_BYTES = 16 * MEGABYTE
MAX_ROWS = MAX_LIST
MAX_COLUMNS = 1_000
HEADER_WITHIN = 50
MOST_ROWS_READ = HEADER_WITHIN + MAX_ROWS

TOO_LARGE = f"The table is over the limit of {MAX_TABLE_BYTES // MEGABYTE} MB."
TOO_LONG = f"The table is over the limit of {MAX_ROWS:,} rows."
TOO_WIDE = f"The table is over the limit of {MAX_COLUMNS:,} columns."

_UNTICKED = ("", "false", "☐")


class SourceRow(NamedTuple):
    number: int
    """As a spreadsheet counts them, from 1 and with the empty ones."""
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[SourceRow]
    titled: bool = False
    """True if `name` is the table's own title, and not the name of a tab or a file."""
    notes: tuple[str, ...] = ()
    """What was guessed in reading it."""
    typed: bool = False
    """True for a workbook's sheet, where 55% is held as 0.55."""
    markdown: bool = False
    """It is from Markdown, where a line break stands for the end of a bold name."""
    is_bestiary: bool = False
    """It is from a file that can only hold monsters."""
    fault: str = ""
    """Why it has no rows, if it was too large to read."""


def is_empty(cells: Iterable[str]) -> bool:
    """Whether the cells are blank. Unticked boxes count as blank, since they often run on below the last row."""
    return all(cell.strip().casefold() in _UNTICKED for cell in cells)


def within_limits(rows: Iterable[SourceRow]) -> list[SourceRow]:
    """The rows that are not empty. Raises a Refusal as soon as there are too many."""
    kept = []
    for row in rows:
        if not is_empty(row.cells[:MAX_COLUMNS]):
            if any(row.cells[MAX_COLUMNS:]):
                raise Refusal(TOO_WIDE)
            kept.append(SourceRow(row.number, row.cells[:MAX_COLUMNS]))
        if len(kept) > MOST_ROWS_READ:
            raise Refusal(TOO_LONG)
    return kept


def swapped(rows: list[SourceRow]) -> list[SourceRow]:
    """Columns as rows. Column A is row 1, and row 1 is at place 0."""
    if rows and rows[-1].number > MAX_COLUMNS:
        raise Refusal(
            f"With rows and columns swapped, the table is over the limit of {MAX_COLUMNS:,} columns."
        )
    turned = [[""] * rows[-1].number for _ in range(max((len(row.cells) for row in rows), default=0))]
    for row in rows:
        for place, cell in enumerate(row.cells):
            turned[place][row.number - 1] = cell
    return within_limits(SourceRow(number, cells) for number, cells in enumerate(turned, 1))


def letters(place: int) -> str:
    """A column's name in a spreadsheet: 0 is `A`, 26 is `AA`."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
