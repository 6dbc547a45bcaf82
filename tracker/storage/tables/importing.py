"""What importing a sheet would do. The window previews this, and the command line prints it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_CHARACTERS, Step
from tracker.engine.base.wording import capitalised, listed, quoted
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.engine.simulation.injury_tables import tables_of
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.simulation.rows import row_refusals
from tracker.storage.tables.choices import Choices
from tracker.storage.tables.duplicate_names import (
    conflicting_items,
    namesakes_in_the_party,
    separate_same_named_injuries,
)
from tracker.storage.tables.foe_rows import looks_like_a_bestiary, repeated_kinds
from tracker.storage.tables.grid import Grid, fit, grid_of
from tracker.storage.tables.guesses import guess_columns, guess_notes
from tracker.storage.tables.headings import dice_in
from tracker.storage.tables.margins import Margins, margin_notes, margins_of
from tracker.storage.tables.row_inputs import Fault, RowReader, fault_at
from tracker.storage.tables.sheet import Sheet

_WARNINGS_SHOWN = 5


class Import(NamedTuple):
    table: ImportSpec
    grid: Grid
    margins: Margins
    rows: dict[int, Step]
    """The inputs of each row that is taken, by its number."""
    faults: list[Fault]
    notes: list[str]
    """What is guessed, left out or replaced."""
    name: str = ""
    """The name of the injury table that the rows go into."""

    @property
    def steps(self) -> list[Step]:
        """To be committed only if there is no fault."""
        return [{"do": self.table.action, "rows": list(self.rows.values())}]

    @property
    def size(self) -> str:
        return self.table.counted(len(self.rows))

    @property
    def label(self) -> str:
        return f"Import {self.size}"

    @property
    def problems(self) -> list[Fault]:
        """The faults, with each column's question asked once."""
        firsts = {(fault.place, fault.question): fault for fault in reversed(self.faults) if fault.question}
        return [
            fault
            for fault in self.faults
            if not fault.question or firsts[fault.place, fault.question] is fault
        ]


def likeliest_sheet(sheets: Sequence[Sheet], table: ImportSpec) -> Sheet:
    """The first that names the most of the table's columns. Raises a Refusal if there is none."""
    if not sheets:
        raise Refusal("The workbook has no sheet of cells.")
    return max(sheets, key=lambda sheet: (fit(sheet, table), bool(sheet.rows or sheet.fault)))


def likeliest_table(sheets: Sequence[Sheet], tables: Sequence[ImportSpec]) -> ImportSpec:
    """Columns alone never make it the bestiary, since a roster may have all of them."""
    if any(sheet.is_bestiary for sheet in sheets):
        return next(table for table in tables if table.id == "foes")
    others = (table for table in tables if table.id != "foes")
    return max(others, key=lambda table: max((fit(sheet, table) for sheet in sheets), default=0))


def may_be_foes(sheet: Sheet, table: ImportSpec) -> bool:
    """Whether to ask what the sheet holds before it is taken for that table."""
    return table.id == "roster" and looks_like_a_bestiary(sheet)


def plan_import(
    system: System, campaign: Campaign, table: ImportSpec, sheet: Sheet, choices: Choices | None = None
) -> Import:
    """Raises a Refusal if the sheet is empty or too large. Whatever the GM can put right is returned as a fault."""
    choices = choices or Choices()
    grid = grid_of(sheet, table, choices)
    guess_columns(grid, table)
    margins, reader = margins_of(grid, table, choices.taken), RowReader(table, grid, sheet)
    rows = dict(_read(grid, table, margins, reader))
    faults = [*_faults_of_the_whole(grid, table, rows, campaign)]
    notes = [*sheet.notes, *guess_notes(grid, choices), *reader.notes, *reader.column_notes()]
    planned = Import(table, grid, margins, rows, faults, notes)
    whole_is_sound = not faults
    faults += (*reader.faults, *_overlong_rows(planned))
    if table.id == "injuries":
        planned = _assign_table_and_dice(planned, campaign, sheet, choices)
        faults += separate_same_named_injuries(grid, rows, notes)
    elif table.id == "items":
        faults += conflicting_items(grid, rows)
    elif table.id == "foes":
        notes += repeated_kinds(rows)
    notes += (*_columns_left_out(grid), *margin_notes(grid, table, margins))
    if table.id == "roster":
        notes += namesakes_in_the_party(campaign, rows)
    if whole_is_sound:
        _try_on_a_copy(planned, system, campaign, reader)
    if table.id == "foes":
        faults[:] = [_naming_its_foe(fault, rows) for fault in faults]
    faults.sort(key=lambda fault: (fault.row or 0, fault.place is not None, fault.place or 0))
    notes[:] = dict.fromkeys(notes)
    return planned


def _naming_its_foe(fault: Fault, rows: dict[int, Step]) -> Fault:
    """A JSON or XML file has no row numbers to look for, so the name is given too."""
    name = rows.get(fault.row or 0, {}).get("name")
    return fault._replace(sentence=f"{fault.sentence} That is {quoted(name)}.") if name else fault


def _read(grid: Grid, table: ImportSpec, margins: Margins, reader: RowReader) -> Iterator[tuple[int, Step]]:
    section: Step = {}
    for row in grid.rows:
        if row.number in margins.sections:
            section = {"group" if table.id == "roster" else "table": margins.sections[row.number]}
        elif row.number not in margins.left_out:
            yield row.number, section | reader.read(row)


def _faults_of_the_whole(
    grid: Grid, table: ImportSpec, rows: dict[int, Step], campaign: Campaign
) -> Iterator[Fault]:
    places: dict[Column, int] = {}
    for place, column in grid.columns.items():
        if (first := places.setdefault(column, place)) != place and not column.repeats:
            both = f"{capitalised(grid.place_name(first))} and {grid.place_name(place)} both mean {column.label}."
            yield Fault(None, place, f"{both} Leave one out.", "column")
    rolled = grid.place_of("roll") is not None
    missing = [
        column.label
        for column in table.columns[: 1 if rolled else None]
        if column.required
        and column not in places
        and not (rows and all(column.key in row for row in rows.values()))
    ]
    if not places:
        wanted = listed(quoted(column.label) for column in table.columns[:3])
        yield Fault(None, None, f"No row is a header with names such as {wanted}.", "column")
    elif missing:
        yield Fault(None, None, f"There is no column for {listed(missing)}.", "column")
    if not rows:
        yield Fault(None, None, "There are no rows to import.")
    if table.id == "roster" and len(campaign.party) + len(rows) > MAX_CHARACTERS:
        yield Fault(None, None, f"A campaign holds at most {MAX_CHARACTERS:,} characters.")


def _overlong_rows(planned: Import) -> Iterator[Fault]:
    """Find rows with more cells than the header. An unquoted comma has probably shifted them."""
    grid = planned.grid
    for row in grid.rows if grid.header.cells else ():
        beyond = set(range(len(grid.header.cells), len(row.cells))) - grid.meanings.keys() - grid.told
        if row.number in planned.rows and any(row.cells[place].strip() for place in beyond):
            reason = "It has more cells than the header. A cell that holds a comma needs quotation marks."
            yield fault_at(grid, row.number, None, reason)


def _assign_table_and_dice(planned: Import, campaign: Campaign, sheet: Sheet, choices: Choices) -> Import:
    """Give each injury's row the name of its table, and the dice that the roll's heading names."""
    place, name = planned.grid.place_of("roll"), choices.name
    if name is None:
        names = {row.get("name", "").casefold() for row in planned.rows.values()}
        # A second table's rolls would overlap those of the first.
        taken = any(
            template.roll and not template.table and template.name.casefold() not in names
            for template in campaign.templates
        )
        apart = taken and place is not None and planned.grid.place_of("table") is None
        name = sheet.name if sheet.titled or apart else ""
        if name and not planned.margins.sections:
            planned.notes.append(f"They go into a table called {quoted(name)}.")
    rolls = [row for row in planned.rows.values() if "roll" in row]
    if rolls[1:] and rolls[-1]["roll"] == "0" and rolls[-2]["roll"].endswith("99"):
        rolls[-1]["roll"] = "100"
        planned.notes.append("The last roll, 0, is read as 100: a spreadsheet makes 0 of 00.")
    dice = "" if place is None else dice_in(planned.grid.header.cell(place))
    for row in planned.rows.values():
        if name.strip():
            row.setdefault("table", name.strip())
        if dice:
            row.setdefault("dice", dice)
    return planned._replace(name=name)


def _try_on_a_copy(planned: Import, system: System, campaign: Campaign, reader: RowReader) -> None:
    """Apply it to a copy. If that is refused, each row is tried alone, so that every bad cell is found."""
    table, rows, faults = planned.table, planned.rows, planned.faults
    marked = {(fault.row, fault.place) for fault in faults}

    def mark(number: int, refusal: Refusal) -> None:
        place = _place_at_fault(planned.grid, refusal)
        if (number, place) not in marked:
            marked.add((number, place))
            faults.append(fault_at(planned.grid, number, place, refusal.reason))

    for number, row in rows.items():
        try:
            rows[number] = table.gather(row, planned.notes.append)
        except Refusal as refusal:
            mark(number, refusal)
            rows[number] = {
                key: row[key]
                for key in row.keys() - {column.key for column in table.columns if column.repeats}
            }
    try:
        outcome = apply(system, campaign, planned.steps)
    except StepRefused as refusal:
        state: WorkingCampaign = WorkingCampaign(system, campaign)
        for number, cause in row_refusals(state, table, rows, reader.needed):
            mark(number, cause)
        faults += [] if faults else [Fault(None, None, refusal.reason)]
        return
    planned.notes.extend(outcome.warnings[:_WARNINGS_SHOWN])
    if more := outcome.warnings[_WARNINGS_SHOWN:]:
        planned.notes.append(f"… and {len(more):,} more like these.")
    names = {row.get("table", "").strip().casefold() for row in rows.values() if row.get("roll")}
    for template in tables_of(outcome.campaign.templates) if names and not faults else ():
        planned.notes.extend(template.flaws() if template.name.casefold() in names else ())


def _place_at_fault(grid: Grid, refusal: Refusal) -> int | None:
    keys = [part for part in refusal.field if isinstance(part, str)]
    places = (grid.place_of(key) for key in (".".join(keys), *keys[:1], *(f"max_{key}" for key in keys[:1])))
    return next((place for place in places if place is not None), None)


def _columns_left_out(grid: Grid) -> Iterator[str]:
    filled = {place for row in grid.rows for place, cell in enumerate(row.cells) if cell.strip()}
    unknown = [
        quoted(heading) if (heading := grid.header.cell(place).strip()) else grid.place_name(place)
        for place in range(grid.width)
        if not grid.is_read(place) and (grid.header.cell(place).strip() or place in filled)
    ]
    if unknown and grid.meanings:
        yield f"{'Rows' if grid.swapped else 'Columns'} left out: {listed(unknown, most=100)}."
