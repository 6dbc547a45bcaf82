"""Injury tables, the GM's and those that ship, and the injuring step that names a row of one."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, starmap
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import Dice, read_dice
from tracker.engine.base.durations import is_permanent
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.table_rolls import Band, bands_of, can_show, face, gaps, likely_dice, table_dice
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Template
from tracker.engine.simulation.starter import STARTER


class InjuryTable(NamedTuple):
    name: str
    """Empty for the default table."""
    rows: list[Template]

    @property
    def title(self) -> str:
        """Its name as it reads within a sentence."""
        return quoted(self.name) if self.name else "the injury table"

    @property
    def rolled(self) -> list[tuple[Band, Template]]:
        """The rows that have rolls, in their order."""
        return sorted(
            ((band, row) for row in self.rows for band in bands_of(row.roll)), key=lambda pair: pair[0]
        )

    @property
    def dice(self) -> Dice | None:
        """The dice that its latest row names, or else those that fit its rolls. None if it has no rolls."""
        bands = [band for band, _ in self.rolled]
        named = next((table_dice(row.dice) for row in reversed(self.rows) if row.dice), None)
        return (named or likely_dice(bands)) if bands else None

    def row_for(self, roll: int) -> Template:
        """Raises a Refusal unless just one row has that roll."""
        if (dice := self.dice) and not can_show(dice, roll):
            raise Refusal(f"{dice} cannot show {roll}: it is two dice, read as tens and ones.", "roll")
        names = {row.name: row for band, row in self.rolled if band.holds(roll)}
        if not names:
            raise Refusal(f"No row of {self.title} has the roll {roll}.", "roll")
        if len(names) > 1:
            raise Refusal(f"{roll} is on more than one row: {listed(names, most=4)}. Give the name.", "roll")
        return next(iter(names.values()))

    def named(self, name: str) -> Template | None:
        return next((row for row in self.rows if row.name.casefold() == name.strip().casefold()), None)

    def overlaps(self) -> Iterator[tuple[Band, Template, Template]]:
        furthest: tuple[Band, Template] | None = None
        for band, row in self.rolled:
            if furthest and band.low <= furthest[0].high and row is not furthest[1]:
                yield Band(band.low, min(band.high, furthest[0].high)), furthest[1], row
            if furthest is None or band.high > furthest[0].high:
                furthest = band, row

    def flaws(self) -> list[str]:
        """Its gaps and overlaps, a sentence for each kind."""
        if not (dice := self.dice):
            return []
        missing = [str(gap) for gap in gaps(dice, [band for band, _ in self.rolled])]
        shared = [f"{band} ({first.name} and {second.name})" for band, first, second in self.overlaps()]
        return [
            *([f"On {dice}, {self.title} has a gap at {listed(missing, most=8)}."] if missing else ()),
            *([f"Rows of {self.title} overlap at {listed(shared, most=4)}."] if shared else ()),
        ]


def tables_of(templates: Iterable[Template]) -> list[InjuryTable]:
    """The unnamed table first, then the others by name."""
    tables: dict[str, InjuryTable] = {}
    for template in templates:
        tables.setdefault(template.table.casefold(), InjuryTable(template.table, [])).rows.append(template)
    return [tables[name] for name in sorted(tables)]


def roll_tables(state: WorkingCampaign) -> list[InjuryTable]:
    return [table for table in tables_of(state.campaign.templates) if any(row.roll for row in table.rows)]


def game_tables(state: WorkingCampaign) -> list[InjuryTable]:
    """The tables that the game's own rules have, in their order."""
    rows = groupby(state.system.injuries.tables(), lambda row: row.table)
    return [InjuryTable(name, list(table)) for name, table in rows]


def starter_table(state: WorkingCampaign) -> InjuryTable:
    """It has no rows in a game that it was not written for, or in a rulebook that no longer takes their inputs."""
    columns = {column.key: column for column in state.system.table("injuries").columns}

    def fits(key: str, value: Json) -> bool:
        return value in (columns[key].choices or (value,)) if key in columns else key == "location"

    rows = state.system.injuries.starter()
    return InjuryTable(STARTER, [row for row in rows if all(starmap(fits, row.inputs.items()))])


def shipped_tables(state: WorkingCampaign) -> list[InjuryTable]:
    return [table for table in (*game_tables(state), starter_table(state)) if table.rows]


def find_injury_table(state: WorkingCampaign, name: Json) -> InjuryTable:
    """One of the GM's own tables."""
    return _table_called(name, tables_of(state.campaign.templates))


def find_table_for_step(state: WorkingCampaign, name: Json) -> InjuryTable:
    """Any table that an injuring step can name. The GM's own comes before a shipped one of the same name."""
    return _table_called(name, [*tables_of(state.campaign.templates), *shipped_tables(state)])


def _table_called(name: Json, tables: list[InjuryTable]) -> InjuryTable:
    for table in tables:
        if isinstance(name, str) and table.name.casefold() == name.strip().casefold():
            return table
    known = listed((quoted(table.name) for table in tables if table.name), "or")
    raise Refusal(f"There is no table called {quoted(name)}.{f' Use {known}.' if known else ''}", "table")


def roll_in(given: Json) -> int | None:
    """The roll that a step or a box holds, if it holds one."""
    if isinstance(given, str) and re.fullmatch(r"-?[0-9]{1,4}", given.strip()):
        return face(given.strip())
    return given if type(given) is int else None


def with_table_row(state: WorkingCampaign, given: Step) -> Step:
    """An injuring step's inputs, with those of the row that its `roll` and `table` name. Its own come first."""
    own = state.system.action(state.system.injuries.action).inputs.model_fields
    picks = {key: given[key] for key in ("roll", "table") if key in given and key not in own}
    inputs = {key: value for key, value in given.items() if key not in picks}
    if any(value is not None for value in picks.values()):
        row = _row(state, picks.get("table"), picks.get("roll"), given.get("name"))
        inputs = {"name": row.name, **row.inputs, **inputs}
    for column in state.system.table("injuries").columns:
        value = inputs.get(column.key)
        if column.kind == "duration" and is_permanent(value):
            del inputs[column.key]
        elif column.kind == "number" and isinstance(value, str) and (dice := read_dice(value)):
            raise Refusal(f"Roll {dice} for {column.label} and give the result.", column.key, "missing")
    return inputs


def _row(state: WorkingCampaign, table_name: Json, roll: Json, name: Json) -> Template:
    table = _usual_table(state) if table_name is None else find_table_for_step(state, table_name)
    if roll is not None:
        if (number := roll_in(roll)) is None:
            raise Refusal("Roll must be a whole number.", "roll")
        return table.row_for(number)
    if name is None:
        raise Refusal("Roll is needed.", "roll", "missing")
    if row := table.named(str(name)):
        return row
    raise Refusal(f"There is no {quoted(name)} in {table.title}.", "name")


def _usual_table(state: WorkingCampaign) -> InjuryTable:
    tables = roll_tables(state)
    if not tables:
        raise Refusal("No injury table has rolls. Import one, or give your templates their rolls.", "roll")
    if len(tables) > 1 and tables[0].name:
        names = listed((quoted(table.name) for table in tables), "or")
        raise Refusal(f"Say which table: {names}.", "table", "missing")
    return tables[0]
