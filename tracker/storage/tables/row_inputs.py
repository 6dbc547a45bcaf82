"""One row of a grid as the inputs of a step."""

import re
from fractions import Fraction
from typing import NamedTuple

from tracker.engine.base.values import MAX_NAME, Json, Step
from tracker.engine.base.wording import capitalised, quoted
from tracker.engine.forms.paths import put_at
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.cells import Unanswered, value_of
from tracker.storage.tables.grid import Grid
from tracker.storage.tables.markup import name_and_effect
from tracker.storage.tables.sheet import SourceRow

_UNTYPEABLE = str.maketrans("\xa0\u2009\u202f", "   ", "\u200b\ufeff\xad")
"""A name that held one of these would look right, and never be found."""
_PAIR = re.compile(r"([-−]?\d+) ?(?:/|of|out of) ?(\d+)")
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,15})?) ?%")
_FRACTION = re.compile(r"0?\.\d{1,15}")


class Fault(NamedTuple):
    row: int | None
    """None if it is in no one row."""
    place: int | None
    """The cell's place in its row, or None if it is in no one column."""
    sentence: str
    question: str = ""
    """What the GM can say of a whole column to settle it: `column`, `unit` or `dice`."""


def fault_at(grid: Grid, row: int, place: int | None, reason: str, question: str = "") -> Fault:
    where = capitalised(grid.row_name(row)) + ("" if place is None else f", {grid.place_name(place)}")
    return Fault(row, place, f"{where}: {reason}", question)


class RowReader:
    """Reads rows, and gathers their faults and what it assumed."""

    def __init__(self, table: ImportSpec, grid: Grid, *, typed: bool) -> None:
        self._table, self._grid, self._columns = table, grid, grid.columns
        self.faults: list[Fault] = []
        self.notes: dict[str, None] = {}
        self._pools: dict[str, tuple[Column, Column]] = {}
        for column in table.columns:
            if maximum := table.maximum_of(column):
                self._pools[column.key] = self._pools[maximum.key] = column, maximum
        self._percentages = {place for place in self._columns if typed and self._holds_percentages(place)}
        # A maximum is read before its pool, which may be a share of it.
        self._in_order = sorted(self._columns.items(), key=lambda one: bool(table.maximum_of(one[1])))
        self._rolled = grid.place_of("roll") is not None
        self._splits_names = self._rolled and grid.place_of("effect") is None

    def needed(self, step: Step) -> list[Column]:
        """A published table has rolls, but seldom all that the rules want. The dialog asks for the rest."""
        return [one for one in self._table.columns[: 1 if step.get("roll") else None] if one.required]

    def read(self, row: SourceRow) -> Step:
        step: Step = {}
        bad = set()
        for place, column in self._in_order:
            try:
                self._read_cell(step, row.cell(place), place, column)
            except ValueError as error:
                bad.add(column.key)
                question = error.question if isinstance(error, Unanswered) else ""
                self.faults.append(fault_at(self._grid, row.number, place, str(error), question))
        for column in self.needed(step):
            blank = self._grid.place_of(column.key)
            if column.key not in step and column.key not in bad and blank is not None:
                self.faults.append(fault_at(self._grid, row.number, blank, f"{column.label} is needed."))
        if self._table.id == "injuries":
            self._fit_effect(step)
        # Tier 0 and Rank 0 are how a table says "no Medic".
        return {
            key: value for key, value in step.items() if not isinstance(value, dict) or any(value.values())
        }

    def _read_cell(self, step: Step, cell: str, place: int, column: Column) -> None:
        unit = self._grid.meanings[place].unit
        if place in self._percentages and (cell == "1" or _FRACTION.fullmatch(cell)):
            cell = f"{float(cell) * 100:.10g}%"
        if column is self._table.columns[0]:
            cell = cell.translate(_UNTYPEABLE)
        if column.repeats:
            text = value_of(cell, column) or ""
            step.setdefault(column.key, []).append(f"{unit} {text}".strip() if text else "")
        elif not (column.key in self._pools and self._read_pool(step, cell.strip(), column)):
            value = value_of(cell, column, unit, dice=self._table.id == "injuries")
            if value is not None:
                put_at(step, tuple(column.key.split(".")), value)

    def _read_pool(self, step: Step, text: str, column: Column) -> bool:
        """Read `12/16` or `50%`, and return whether it was one of those."""
        pool, maximum = self._pools[column.key]
        if pair := _PAIR.fullmatch(text):
            now, most = value_of(pair[1], pool), value_of(pair[2], maximum)
            if step.setdefault(maximum.key, most) != most:
                raise ValueError(
                    f"{quoted(text)} does not agree with {maximum.label}, which is {step[maximum.key]}."
                )
            step[pool.key] = now
        elif share := _PERCENT.fullmatch(text):
            if column == maximum or not isinstance(step.get(maximum.key), int):
                raise ValueError(
                    f"{quoted(text)} is a percentage, and there is no {maximum.label} to take it of."
                )
            step[pool.key] = round(Fraction(share[1].replace(",", ".")) * step[maximum.key] / 100)
            self.notes[
                f"A percentage for {pool.label} is taken of {maximum.label}, to the nearest point."
            ] = None
        return bool(pair or _PERCENT.fullmatch(text))

    def _holds_percentages(self, place: int) -> bool:
        """Only their format, which is not read, tells them from numbers. But no number here is a fraction."""
        cells = {row.cell(place) for row in self._grid.rows} - {"0", "1"}
        shares = any(map(_FRACTION.fullmatch, cells)) and not any(map(str.isdecimal, cells))
        if self._columns[place].kind != "number" or not shares:
            return False
        self.notes[f"The fractions in {self._grid.place_name(place)} are read as percentages."] = None
        return True

    def _fit_effect(self, step: dict[str, Json]) -> None:
        if self._splits_names and "name" in step:
            step["name"], effect = name_and_effect(step["name"])
            if effect:
                step["effect"] = effect
                self.notes["Where a cell holds a name and more, the rest is read as its Effect."] = None
        if len(effect := step.get("effect", "")) > MAX_NAME:
            step["effect"] = effect[: MAX_NAME - 1].rpartition(" ")[0] + "…"
            step["gm_notes"] = "\n".join(filter(None, (effect, step.get("gm_notes"))))
            self.notes[
                f"An Effect of over {MAX_NAME:,} characters is cut short, and kept whole in GM notes."
            ] = None
