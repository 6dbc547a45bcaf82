"""Text from a spreadsheet as rows under a header, and which of a table's columns each heading means."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracker.engine.refusal import Refusal
from tracker.engine.tables import Column, Table
from tracker.engine.values import MAX_LIST
from tracker.engine.wording import listed, quoted
from tracker.storage.errors import StorageError
from tracker.storage.reading import MEGABYTE, read_bytes

MAX_TABLE_BYTES = 16 * MEGABYTE
MAX_ROWS = MAX_LIST
MAX_COLUMNS = 1_000

_DELIMITERS = "\t,;"
_HEADER_WITHIN = 50
_MOST_LINES = 2**20
"""Empty ones included: a spreadsheet may export every row that it has."""
_TOTALS = ("total", "totals", "grandtotal", "sum", "average")
_OPENS_WITH_A_QUOTATION = re.compile(r'(?<![^\t\r\n])"[^"\t\r\n]+"[^"\t\r\n][^\t\r\n]*')
"""`"Doc" Holliday`, which a spreadsheet puts on the clipboard as it stands."""
_SAVE_AS = "In your spreadsheet, choose Save As, then “CSV UTF-8”."


class SourceRow(NamedTuple):
    number: int
    """As a spreadsheet counts them, from 1 and with the empty ones."""
    cells: list[str]


class Grid(NamedTuple):
    margins: list[SourceRow]
    """Whatever stands above the header, and rows of totals at the foot."""
    header: SourceRow
    rows: list[SourceRow]
    columns: dict[int, Column]
    """By place in the header. Headings that mean nothing here have none."""


def read_text(path: Path) -> str:
    """Raises StorageError."""
    data = read_bytes(path, MAX_TABLE_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise StorageError(path, f"is a workbook, not a CSV or TSV file. {_SAVE_AS}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise StorageError(path, f"is not UTF-8 text. {_SAVE_AS}")
    return text


def letters(place: int) -> str:
    """A column's name in a spreadsheet: 0 is `A`, 26 is `AA`."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def grid_of(text: str, table: Table) -> Grid:
    """Raises a Refusal."""
    if len(text) > MAX_TABLE_BYTES:
        raise Refusal(f"The table is over the limit of {MAX_TABLE_BYTES // MEGABYTE} MB.")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal(f"The table is over the limit of {MAX_ROWS:,} rows.")
    meanings = _meanings(table)
    delimiter, header = _find_header(text, table, meanings)
    columns = _columns(header, meanings)
    if missing := [
        column.label for column in table.columns if column.required and column not in columns.values()
    ]:
        raise Refusal(f"The header in row {header.number} has no column for {listed(missing)}.")
    if delimiter == "\t":
        text = _OPENS_WITH_A_QUOTATION.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    rows = list(islice(_rows(text, delimiter, header.number), _HEADER_WITHIN + MAX_ROWS + 1))
    # A table pasted together from several pages repeats its header.
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(below) > MAX_ROWS or len(rows) > _HEADER_WITHIN + MAX_ROWS:
        raise Refusal(f"The table is over the limit of {MAX_ROWS:,} rows.")
    if not below:
        raise Refusal("There are no rows under the header.")
    margins = [row for row in rows if row.number < header.number]
    for row in below:
        if any(_between_ditto_marks(cell, delimiter) for cell in row.cells):
            raise Refusal(f"Row {row.number} has a lone quotation mark, which takes in the row below it.")
    # Nobody adds up an injury table, and an exported one must come back whole whatever its names are.
    totals: list[SourceRow] = []
    name_place = next(place for place, column in columns.items() if column == table.columns[0])
    while table.id != "injuries" and len(below) > 1 and _is_total(below[-1], name_place):
        totals.insert(0, below.pop())
    return Grid([*margins, *totals], header, below, columns)


def _between_ditto_marks(cell: str, delimiter: str) -> bool:
    """Whether it runs from the end of one cell to the start of another, in a later row."""
    edges = (delimiter, "\r", "\n")
    spans_rows = delimiter in cell and ("\n" in cell or "\r" in cell)
    return spans_rows and cell.startswith(edges) and cell.endswith(edges)


def _is_total(row: SourceRow, name_place: int) -> bool:
    """It goes by the name, if there is one: a character's build may well be Average."""
    name = row.cells[name_place] if name_place < len(row.cells) else ""
    label = name if any(map(str.isalpha, name)) else next(cell for cell in row.cells if cell.strip())
    return _folded(label) in _TOTALS


def _folded(heading: str) -> str:
    return "".join(filter(str.isalnum, heading[:200].casefold())).replace("maximum", "max")


def _meanings(table: Table) -> dict[str, tuple[Column, bool]]:
    """For each heading, its column and whether it is that column's own name."""
    aliases = {_folded(alias): (column, False) for column in table.columns for alias in column.aliases}
    own = {_folded(name): (column, True) for column in table.columns for name in (column.key, column.label)}
    return aliases | own


def _rows(text: str, delimiter: str, strict_after: int | None = None) -> Iterator[SourceRow]:
    """The rows that are not empty. Bad quoting is refused past row `strict_after`: a title may hold anything."""
    lines, number = io.StringIO(text, newline=""), 0
    lax, strict = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strictly)
        for strictly in (False, True)
    )
    while True:
        number += 1
        try:
            cells = next(lax if strict_after is None or number <= strict_after else strict, None)
        except csv.Error as error:
            if strict_after is None:
                return
            too_long = "field limit" in str(error)
            fault = "a cell that is too long, or " if too_long else ""
            raise Refusal(
                f"Row {number} has {fault}a quotation mark that is not closed at the end of its cell."
            ) from None
        if cells is None:
            return
        if any(cell.strip() for cell in cells[:MAX_COLUMNS]):
            yield SourceRow(number, cells)


def _find_header(text: str, table: Table, meanings: dict[str, tuple[Column, bool]]) -> tuple[str, SourceRow]:
    """The delimiter and the row that name the most columns; the first, if several name as many."""

    def known(row: SourceRow) -> int:
        return len(
            {meanings[name][0] for cell in row.cells[:MAX_COLUMNS] if (name := _folded(cell)) in meanings}
        )

    candidates = [
        (delimiter, row)
        for delimiter in _DELIMITERS
        for row in islice(_rows(text, delimiter), _HEADER_WITHIN)
    ]
    if not candidates:
        raise Refusal("The table is empty.")
    # Two known headings make a header, so a fuller one further down cannot hide the rows above it.
    first = min((row.number for _, row in candidates if known(row) > 1), default=None)
    # The row just under it may, for merged headings make a row of groups above the true header.
    delimiter, header = max(
        (one for one in candidates if first is None or first <= one[1].number <= first + 1),
        key=lambda one: (known(one[1]), -one[1].number if first else 0, len(one[1].cells), -one[1].number),
    )
    if not known(header):
        wanted = listed(quoted(column.label) for column in table.columns[:3])
        raise Refusal(f"No row is a header. Put the columns' names above them, such as {wanted}.")
    if len(header.cells) > MAX_COLUMNS:
        raise Refusal(f"The table is over the limit of {MAX_COLUMNS:,} columns.")
    return delimiter, header


def _columns(header: SourceRow, meanings: dict[str, tuple[Column, bool]]) -> dict[int, Column]:
    """A column's own name wins over another name for it. Between equals, nothing is guessed."""
    claims: dict[Column, list[tuple[bool, int]]] = {}
    for place, heading in enumerate(header.cells):
        if meaning := meanings.get(_folded(heading)):
            claims.setdefault(meaning[0], []).append((meaning[1], place))
    columns = {}
    for column, claimants in claims.items():
        places = [place for own, place in claimants if own] or [place for _, place in claimants]
        if len(places) > 1:
            raise Refusal(f"{_headings(header, places)} both mean {column.label}. Rename or remove one.")
        columns[places[0]] = column
    return dict(sorted(columns.items()))


def _headings(header: SourceRow, places: Sequence[int]) -> str:
    return "Columns " + listed(f"{letters(place)} ({quoted(header.cells[place])})" for place in places[:2])
