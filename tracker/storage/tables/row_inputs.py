"""One row of a grid as the inputs of a step."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tracker.engine.base.durations import is_permanent, is_unit
from tracker.engine.base.values import MAX_NAME, Json, Step
from tracker.engine.base.wording import capitalised, listed, quoted, signed
from tracker.engine.forms.paths import put_at
from tracker.engine.model.import_spec import EXTRAS, Column, ImportSpec
from tracker.storage.tables.cells import Question, Unanswered, halves, is_blank, value_of
from tracker.storage.tables.foe_rows import finish_foe, plain_figure
from tracker.storage.tables.grid import Grid
from tracker.storage.tables.headings import MODIFIER_WORDS, words_of
from tracker.storage.tables.rich_text import name_and_effect
from tracker.storage.tables.sheet import Sheet, SourceRow

_UNTYPEABLE = str.maketrans("\xa0\u2009\u202f", "   ", "\u200b\ufeff\xad")
"""Invisible characters, which would make a name impossible to type."""
_PAIR = re.compile(r"([-−]?\d+) ?(?:/|of|out of) ?(\d+)")
_POOL_OF_DICE = re.compile(r"(\d{1,3}(?: ?/ ?\d{1,3})?) ?\(?(d\d{1,3})\)?", re.IGNORECASE)
_SCORE = re.compile(r"(\d{1,3})(?:\.0+| ?\([-+−–]?\d{1,2}\))?")
"""`14`, or `14 (+2)`."""
_HIGHEST_LIKELY_MODIFIER = 5
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,15})?) ?%")
_FRACTION = re.compile(r"0?\.\d{1,15}")


class Fault(NamedTuple):
    row: int | None
    """None if the fault concerns the whole table or a whole column."""
    place: int | None
    """The cell's place in its row, or None if it is in no one column."""
    sentence: str
    question: Question = ""
    """What the GM can be asked about a whole column to put it right."""


def fault_at(grid: Grid, row: int, place: int | None, reason: str, question: Question = "") -> Fault:
    where = capitalised(grid.row_name(row)) + ("" if place is None else f", {grid.place_name(place)}")
    return Fault(row, place, f"{where}: {reason}", question)


class RowReader:
    """Reads rows, and gathers their faults and what it assumed."""

    def __init__(self, table: ImportSpec, grid: Grid, sheet: Sheet) -> None:
        self._table, self._grid, self._columns = table, grid, grid.columns
        self.faults: list[Fault] = []
        self.notes: dict[str, None] = {}
        self._pools: dict[str, tuple[Column, Column]] = {}
        for column in table.columns:
            if maximum := table.maximum_of(column):
                self._pools[column.key] = self._pools[maximum.key] = column, maximum
        self._percentages = {
            place for place in self._columns if sheet.typed and self._holds_percentages(place)
        }
        self._modifiers: dict[int, dict[int, int]] = {}
        self._scores = {place for place in self._columns if self._holds_scores(place)}
        # A maximum is read before its pool, which may be a share of it.
        self._in_order = sorted(self._columns.items(), key=lambda pair: bool(table.maximum_of(pair[1])))
        self._splits_names = grid.place_of("roll") is not None and grid.place_of("effect") is None
        self._markdown = sheet.markdown
        self._not_dice: list[str] = []

    def needed(self, step: Step) -> list[Column]:
        """The columns that the row must fill. One with a roll needs only a name: the dialog asks for the rest."""
        return [
            column for column in self._table.columns[: 1 if step.get("roll") else None] if column.required
        ]

    def read(self, row: SourceRow) -> Step:
        step: Step = {}
        bad = set()
        for place, column in self._in_order:
            try:
                self._read_cell(step, row, place, column)
            except ValueError as error:
                bad.add(column.key)
                question: Question = error.question if isinstance(error, Unanswered) else ""
                self.faults.append(fault_at(self._grid, row.number, place, str(error), question))
        if self._table.id == "foes" and (not_dice := finish_foe(step)):
            self._not_dice.append(f"{quoted(not_dice)} in {self._grid.row_name(row.number)}")
        for column in self.needed(step):
            blank = self._grid.place_of(column.key)
            if column.key not in step and column.key not in bad and blank is not None:
                self.faults.append(fault_at(self._grid, row.number, blank, f"{column.label} is needed."))
        if self._table.id == "injuries":
            self._fit_effect(step)
        if self._markdown and (name := step.get(key := self._table.columns[0].key)):
            step[key] = " ".join(name.split())
        # Tier 0 and Rank 0 are how a table says "no Medic".
        return {
            key: value
            for key, value in step.items()
            if key == EXTRAS.key or not isinstance(value, dict) or any(value.values())
        }

    def _read_cell(self, step: Step, row: SourceRow, place: int, column: Column) -> None:
        cell, meaning = row.cell(place), self._grid.meanings[place]
        unit = meaning.unit
        if meaning.unit_place is not None and not is_blank(own_unit := row.cell(meaning.unit_place)):
            unit = own_unit.strip().casefold().replace("(s)", "s")
            if is_permanent(unit):
                cell = own_unit
            elif not is_unit(unit):
                raise ValueError(f"{quoted(own_unit)} is not a unit of time.")
        if self._table.id == "foes":
            cell = plain_figure(step, column.key, cell)
        if column.key in self._pools:
            cell = self._without_die(step, self._without_blank_half(step, cell, column))
        if place in self._scores:
            cell = self._modifier(cell, place, column)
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

    def _without_blank_half(self, step: Step, cell: str, column: Column) -> str:
        """Read `- / 18` or `12 / -`, and return what is left of the cell to read."""
        current, *others = halves(cell)
        if not others or is_blank(current) == is_blank(most := others[0]):
            return cell
        _, maximum = self._pools[column.key]
        if is_blank(most):
            return current
        step.setdefault(maximum.key, value_of(most, maximum))
        return ""

    def _without_die(self, step: Step, cell: str) -> str:
        """For a pool of dice such as `4d8`, set the sheet's choice of die and return their number."""
        if not (found := _POOL_OF_DICE.fullmatch(cell.strip())):
            return cell
        die = found[2].lower()
        choices = [column for column in self._table.columns if die in column.choices]
        if len(choices) != 1:
            return cell
        step.setdefault(choices[0].key, die)
        return found[1]

    def _holds_scores(self, place: int) -> bool:
        """Whether a modifier's column holds scores. If its heading does not say, its numbers do."""
        column, heading = self._columns[place], self._grid.header.cell(place)
        words = words_of(heading)
        if not column.from_score or any(word in MODIFIER_WORDS for word in words):
            return False
        if "score" in words:
            return True
        # A modifier has a sign, or is too small to be a likely score.
        cells = [row.cell(place).strip() for row in self._grid.rows]
        scores = [int(found[1]) for cell in cells if (found := _SCORE.fullmatch(cell))]
        has_sign = any(cell.startswith(("+", "-", "−")) and not is_blank(cell) for cell in cells)
        return not has_sign and max(scores, default=0) > _HIGHEST_LIKELY_MODIFIER

    def _modifier(self, cell: str, place: int, column: Column) -> str:
        found = _SCORE.fullmatch(cell.strip())
        score = int(found[1]) if found else value_of(cell, column)
        if score is None or not column.from_score:
            return ""
        modifier = column.from_score(score)
        self._modifiers.setdefault(place, {})[score] = modifier
        return str(modifier)

    def column_notes(self) -> Iterator[str]:
        """What was assumed of whole columns, once every row is read."""
        if self._not_dice:
            yield f"Dice that cannot be read are left out: {listed(self._not_dice, most=4)}."
        for place, modifiers in self._modifiers.items():
            examples = listed((f"{score} is {signed(by)}" for score, by in modifiers.items()), most=6)
            where = capitalised(self._grid.place_name(place))
            yield f"{where} holds scores, which are turned into {self._columns[place].label}: {examples}."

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
        """Whether a workbook's column holds percentages. They arrive as fractions, which no other number here is."""
        cells = {row.cell(place) for row in self._grid.rows} - {"0", "1"}
        shares = any(map(_FRACTION.fullmatch, cells)) and not any(map(str.isdecimal, cells))
        if self._columns[place].kind != "number" or not shares:
            return False
        self.notes[f"The fractions in {self._grid.place_name(place)} are read as percentages."] = None
        return True

    def _fit_effect(self, step: dict[str, Json]) -> None:
        name = step.get("name", "")
        bold_name_and_sentence = self._markdown and "\n" in name and name.endswith(".")
        if name and (self._splits_names or bold_name_and_sentence or len(name) > MAX_NAME):
            step["name"], effect = name_and_effect(name)
            if effect:
                step["effect"] = "\n".join(filter(None, (effect, step.get("effect"))))
                self.notes["Where a cell holds a name and more, the rest is read as its Effect."] = None
        if len(effect := step.get("effect", "")) > MAX_NAME:
            step["effect"] = effect[: MAX_NAME - 1].rpartition(" ")[0] + "…"
            step["gm_notes"] = "\n".join(filter(None, (effect, step.get("gm_notes"))))
            self.notes[
                f"An Effect of over {MAX_NAME:,} characters is cut short, and kept whole in GM notes."
            ] = None
