"""The GM's corrections to an import, from the preview or the command line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.engine.base.durations import is_unit
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.import_spec import ImportSpec
from tracker.storage.tables.cells import AS_DICE, AS_FIXED
from tracker.storage.tables.headings import Headings, Meaning, folded
from tracker.storage.tables.sheet import Sheet

NO_HEADER = 0


class Choices(NamedTuple):
    """Anything left unset is guessed. Rows and places are counted after any swap of rows and columns."""

    swapped: bool | None = None
    header: int | None = None
    """The number of the header's row, or NO_HEADER."""
    columns: Mapping[int | str, Meaning] = {}
    """By place, or by a heading or a column's letter."""
    edits: Mapping[tuple[int, int], str] = {}
    """By row and place."""
    taken: Mapping[int, bool] = {}
    """Rows that are ticked or left out."""
    name: str | None = None
    """The name of the injury table that the rows go into."""


def column_choice(text: str, table: ImportSpec) -> tuple[str, Meaning]:
    """Read `HEADING=COLUMN`, `HEADING=COLUMN:UNIT`, `HEADING=UNIT` or `HEADING=`. Raises a Refusal."""
    heading, equals, meant = (part.strip() for part in text.rpartition("="))
    if not equals or not heading:
        raise Refusal(
            f"{quoted(text)} does not say what a column is. Write HEADING=COLUMN, such as “Nom=Name”."
        )
    headings = Headings(table)
    name, _, unit = (part.strip() for part in meant.partition(":"))
    column = headings.column(name)
    if not unit and _is_reading(name) and (not column or name.lower() == AS_DICE):
        column, unit = headings.meaning(heading).column, name
    if not column and meant:
        names = listed((column.label for column in table.columns), "or", most=50)
        raise Refusal(f"{quoted(name)} is not a column of this table. Use {names}.")
    if column and unit and not column.sorts and not (column.kind == "duration" and _is_reading(unit)):
        raise Refusal(f"{column.label} cannot be in {quoted(unit)}.")
    return heading, Meaning(column, unit if column and column.sorts else unit.lower())


def _is_reading(word: str) -> bool:
    return is_unit(word.lower()) or word.lower() in (AS_DICE, AS_FIXED)


def sheet_called(sheets: Sequence[Sheet], name: str) -> Sheet:
    """Find a sheet by its name, or else by its number from 1. Raises a Refusal."""
    found = [
        *(sheet for sheet in sheets if sheet.name == name),
        *(sheet for sheet in sheets if folded(sheet.name) == folded(name)),
        *(sheet for number, sheet in enumerate(sheets, 1) if str(number) == name),
    ]
    if not found:
        raise Refusal(
            f"There is no sheet {quoted(name)}. Use {listed((quoted(sheet.name) for sheet in sheets), 'or')}."
        )
    return found[0]
