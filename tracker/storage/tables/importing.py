"""What importing a table would do. The window previews this, and the command line prints it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.campaign import Campaign
from tracker.engine.forms.paths import put_at
from tracker.engine.play import StepRefused, apply
from tracker.engine.refusal import Refusal
from tracker.engine.system import AnySystem
from tracker.engine.tables import Table
from tracker.engine.values import MAX_CHARACTERS, Step
from tracker.engine.wording import counted, listed, quoted
from tracker.storage.tables.cells import value_of
from tracker.storage.tables.grid import Grid, SourceRow, grid_of, letters

_NOUNS = {"roster": ("character", ""), "injuries": ("injury", "injuries"), "items": ("item", "")}


class Fault(NamedTuple):
    row: int
    place: int | None
    """The cell's place in its row, or None if the fault is in no one cell."""
    sentence: str


class Import(NamedTuple):
    table: Table
    grid: Grid
    steps: list[Step]
    """One for each row. They are to be committed together, and only if there is no fault."""
    faults: list[Fault]
    notes: list[str]
    """What is left out or replaced."""

    @property
    def size(self) -> str:
        """`3 characters`."""
        return counted(len(self.grid.rows), *_NOUNS.get(self.table.id, ("row", "")))

    @property
    def label(self) -> str:
        return f"Import {self.size}"


def plan_import(system: AnySystem, campaign: Campaign, table: Table, text: str) -> Import:
    """Raises a Refusal if the text is no table of that kind. Bad cells are returned as faults."""
    grid = grid_of(text, table)
    if table.id == "roster" and len(campaign.party) + len(grid.rows) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS:,} characters.")
    faults: list[Fault] = []
    steps = [_step(table, grid, row, faults) for row in grid.rows]
    if not faults and table.id == "injuries":
        faults += _repeated_names(grid, steps)
    if not faults and table.id == "items":
        faults += _unlike_namesakes(grid, steps)
    notes = [*_left_out(grid), *(_namesakes_in_the_party(campaign, steps) if table.id == "roster" else ())]
    if not faults:
        try:
            notes += _first_few(apply(system, campaign, steps).warnings)
        except StepRefused as refusal:
            faults.append(_refused(grid, refusal))
    return Import(table, grid, steps, faults, notes)


def _fault(grid: Grid, row: SourceRow, place: int | None, reason: str) -> Fault:
    where = f"Row {row.number}"
    if place is not None:
        heading = grid.header.cells[place] if place in grid.columns else ""
        where += f", column {letters(place)}" + (f" ({quoted(heading)[1:-1]})" if heading else "")
    return Fault(row.number, place, f"{where}: {reason}")


def _step(table: Table, grid: Grid, row: SourceRow, faults: list[Fault]) -> Step:
    step: Step = {"do": table.action}
    for place, column in grid.columns.items():
        try:
            value = value_of(row.cells[place], column) if place < len(row.cells) else None
        except ValueError as error:
            faults.append(_fault(grid, row, place, str(error)))
            continue
        if value is not None:
            put_at(step, tuple(column.key.split(".")), value)
        elif column.required:
            faults.append(_fault(grid, row, place, f"{column.label} is needed."))
    if any(cell.strip() for cell in row.cells[len(grid.header.cells) :]):
        reason = "It has more cells than the header. Put quotation marks around a cell that holds a comma."
        faults.append(_fault(grid, row, None, reason))
    # Tier 0 and Rank 0 are how a table says "no Medic".
    return {key: value for key, value in step.items() if not isinstance(value, dict) or any(value.values())}


def _place_of(grid: Grid, key: str) -> int | None:
    return next((place for place, column in grid.columns.items() if column.key == key), None)


def _refused(grid: Grid, refusal: StepRefused) -> Fault:
    key = ".".join(part for part in refusal.field if isinstance(part, str))
    return _fault(grid, grid.rows[refusal.index], _place_of(grid, key), refusal.reason)


def _repeated_names(grid: Grid, steps: list[Step]) -> Iterator[Fault]:
    """A template replaces another of its name, so one of the two rows would be lost."""
    first_rows: dict[str, int] = {}
    for row, step in zip(grid.rows, steps, strict=True):
        first = first_rows.setdefault(step["name"].strip().casefold(), row.number)
        if first != row.number:
            reason = f"{quoted(step['name'])} is also in row {first}. Give each injury its own name."
            yield _fault(grid, row, _place_of(grid, "name"), reason)


def _unlike_namesakes(grid: Grid, steps: list[Step]) -> Iterator[Fault]:
    """Rows of one item add up their counts. If they differ in more, the last would change what the item is."""
    firsts: dict[str, tuple[SourceRow, Step]] = {}
    for row, step in zip(grid.rows, steps, strict=True):
        facts = {key: value for key, value in step.items() if key not in ("item", "count")}
        first, its_facts = firsts.setdefault(step["item"].strip().casefold(), (row, facts))
        if facts.items() - its_facts.items():
            reason = f"{quoted(step['item'])} is another item in row {first.number}. Give each its own name."
            yield _fault(grid, row, _place_of(grid, "item"), reason)


def _left_out(grid: Grid) -> Iterator[str]:
    filled = {place for row in grid.rows for place, cell in enumerate(row.cells) if cell.strip()}
    unknown = [
        quoted(heading) if heading.strip() else f"column {letters(place)}"
        for place, heading in enumerate(grid.header.cells)
        if place not in grid.columns and (heading.strip() or place in filled)
    ]
    if unknown:
        yield f"Columns left out: {listed(unknown, most=100)}."
    if grid.margins:
        rows = (f"{row.number} ({quoted(' '.join(row.cells))})" for row in grid.margins)
        yield f"Rows left out: {listed(rows)}."


def _namesakes_in_the_party(campaign: Campaign, steps: list[Step]) -> Iterator[str]:
    names = [step["name"] for step in steps if "name" in step]
    counts = Counter(name.casefold() for name in (*names, *(sheet.name for sheet in campaign.party)))
    if twice := dict.fromkeys(name for name in names if counts[name.casefold()] > 1):
        yield f"More than one character has the name {listed(map(quoted, twice))}."


def _first_few(warnings: tuple[str, ...], most: int = 5) -> Iterator[str]:
    yield from warnings[:most]
    if warnings[most:]:
        yield f"… and {len(warnings) - most:,} more like these."
