"""A sheet as rows under a header: which way round it is, where the header is, and what each column means."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.choices import NO_HEADER, Choices
from tracker.storage.tables.headings import Headings, Meaning, folded
from tracker.storage.tables.sheet import (
    HEADER_WITHIN,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LONG,
    Sheet,
    SourceRow,
    letters,
    swapped,
)


class Grid(NamedTuple):
    swapped: bool
    above: list[SourceRow]
    header: SourceRow
    rows: list[SourceRow]
    """The rows below the header, with the GM's edits applied."""
    meanings: dict[int, Meaning]
    """By place. Columns that are left out have none."""
    told: set[int]
    """The places of the columns that the GM has assigned. Nothing is guessed about them."""

    @property
    def columns(self) -> dict[int, Column]:
        return {place: meaning.column for place, meaning in self.meanings.items() if meaning.column}

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    def unit_owner(self, place: int) -> Column | None:
        """The duration whose units stand in that place, if any."""
        return next(
            (meaning.column for meaning in self.meanings.values() if meaning.unit_place == place), None
        )

    def is_read(self, place: int) -> bool:
        return place in self.meanings or self.unit_owner(place) is not None

    def place_of(self, key: str) -> int | None:
        return next((place for place, column in self.columns.items() if column.key == key), None)

    def row_name(self, number: int) -> str:
        """`row 3`, or `column C` if rows and columns are swapped."""
        return f"column {letters(number - 1)}" if self.swapped else f"row {number}"

    def place_name(self, place: int) -> str:
        heading = self.header.cell(place).strip()
        name = f"row {place + 1}" if self.swapped else f"column {letters(place)}"
        return f"{name} ({quoted(heading)[1:-1]})" if heading else name


def fit(sheet: Sheet, table: ImportSpec) -> int:
    """How many of the table's columns the sheet names, either way round."""
    headings, top = Headings(table), sheet.rows[:HEADER_WITHIN]
    return max(headings.known(cells) for cells in (_first_column(top), *(row.cells for row in top)))


def grid_of(sheet: Sheet, table: ImportSpec, choices: Choices) -> Grid:
    """Find the sheet's header and what each column means. Raises a Refusal."""
    if not sheet.rows:
        raise Refusal(sheet.fault or "The table is empty.")
    headings = Headings(table)
    turn = _headings_run_down(sheet.rows, headings) if choices.swapped is None else choices.swapped
    rows = swapped(sheet.rows) if turn else sheet.rows
    header = _header(rows, headings, choices)
    # A table pasted together from several pages repeats its header.
    below = [
        _edited(row, choices) for row in rows if row.number > header.number and row.cells != header.cells
    ]
    if len(below) > MAX_ROWS:
        raise Refusal(TOO_LONG)
    grid = Grid(turn, [row for row in rows if row.number < header.number], header, below, {}, set())
    told = {_place(grid, key): meaning for key, meaning in choices.columns.items()}
    grid.meanings.update(headings.settled(header.cells, told))
    grid.told.update(told)
    return grid


def _first_column(rows: Sequence[SourceRow]) -> list[str]:
    place = min((next(at for at, cell in enumerate(row.cells) if cell.strip()) for row in rows), default=0)
    return [row.cell(place) for row in rows]


def _headings_run_down(rows: list[SourceRow], headings: Headings) -> bool:
    """Whether the headings run down the first column, with a character or an injury in each of the others."""
    top = rows[:HEADER_WITHIN]
    across = max(headings.like_a_header(row.cells) for row in top)
    wide = max(len(row.cells) for row in top) > 1
    down = headings.like_a_header(_first_column(top))
    # A header of two known names is not overruled by a character or two called Hero or Chance.
    return wide and rows[-1].number <= MAX_COLUMNS and down > (2 * across if across > 1 else 1)


def _header(rows: list[SourceRow], headings: Headings, choices: Choices) -> SourceRow:
    """The row that names the most columns; the first, if several name as many."""
    if choices.header is not None:
        return next((row for row in rows if row.number == choices.header), SourceRow(NO_HEADER, []))
    told = {folded(key) for key in choices.columns if isinstance(key, str)}
    top = rows[:HEADER_WITHIN]
    known = {
        row.number: headings.known(row.cells)
        + len(told & {folded(cell) for cell in row.cells if not headings.column(cell)})
        for row in top
    }
    # Two known headings make a header, so a fuller one further down cannot hide the rows above it.
    # The row just under it may, for merged headings make a row of groups above the true header.
    if first := next((row.number for row in top if known[row.number] > 1), None):
        return max(
            (row for row in top if first <= row.number <= first + 1), key=lambda row: known[row.number]
        )
    # A lone known word in a row of data, such as the side `pc`, makes no header.
    candidates = [row for row in top if not _holds_a_number(row) and not _is_among_data(row, top)]
    if not candidates:
        return SourceRow(NO_HEADER, [])
    best = max(candidates, key=lambda row: (known[row.number], sum(map(bool, row.cells))))
    # Headings that are all unknown still look like headings if they stand over numbers.
    if known[best.number] or (
        not _has_numbers(best) and any(_has_numbers(row) for row in top if row.number > best.number)
    ):
        return best
    return SourceRow(NO_HEADER, [])


def _is_among_data(row: SourceRow, rows: Sequence[SourceRow]) -> bool:
    """Whether a fuller row of data stands right above it."""
    width = sum(map(bool, row.cells))
    return any(
        above.number == row.number - 1 and _holds_a_number(above) and sum(map(bool, above.cells)) > width
        for above in rows
    )


def _holds_a_number(row: SourceRow) -> bool:
    """Whether a cell is a bare number. A heading such as `2d6` only starts with one."""
    return any(cell.strip().lstrip("+-").isdecimal() for cell in row.cells)


def _has_numbers(row: SourceRow) -> bool:
    return any(cell.strip()[:1].isdigit() for cell in row.cells)


def _edited(row: SourceRow, choices: Choices) -> SourceRow:
    edits = {place: text for (number, place), text in choices.edits.items() if number == row.number}
    width = max(len(row.cells), max(edits, default=-1) + 1)
    return row._replace(cells=[edits.get(place, row.cell(place)) for place in range(width)]) if edits else row


def _place(grid: Grid, key: int | str) -> int:
    if isinstance(key, int):
        return key
    cells = grid.header.cells
    places = [at for at, cell in enumerate(cells) if cell.strip() == key]
    places = places or [at for at, cell in enumerate(cells) if cell.strip() and folded(cell) == folded(key)]
    places = places or [
        at for at in range(grid.width) if key.upper() == (str(at + 1) if grid.swapped else letters(at))
    ]
    if len(places) > 1:
        raise Refusal(f"More than one column is headed {quoted(key)}. Give its letter instead.")
    if not places:
        known = listed((quoted(cell) for cell in cells if cell.strip()), "or") or "a column's letter"
        raise Refusal(f"No column is headed {quoted(key)}. Use {known}.")
    return places[0]
