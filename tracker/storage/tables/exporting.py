"""The party or the injury tables as CSV, for another campaign or a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from tracker.engine.api.system import System
from tracker.engine.base.values import Json, Step
from tracker.engine.forms.paths import MISSING, value_at
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.cells import cell_of, spaced


def injury_table_csv(system: System, campaign: Campaign) -> bytes:
    """It imports again unchanged."""
    rows = ({**one.inputs, **one.model_dump(exclude={"inputs"})} for one in campaign.templates)
    return _csv(system.table("injuries"), rows)


def roster_csv(system: System, campaign: Campaign) -> bytes:
    """The sheets, without their injuries or their work."""
    table = system.table("roster")
    return _csv(
        table,
        (sheet.model_dump() | {"name": sheet.given_name} | table.spread(sheet) for sheet in campaign.party),
    )


def _csv(table: ImportSpec, rows: Iterable[Step]) -> bytes:
    """The BOM is what makes Excel read it as UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(column.label for column in table.columns)
    writer.writerows([cell_of(_value(row, column)) for column in table.columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _value(row: Step, column: Column) -> Json:
    value = row[column.key] if column.key in row else value_at(row, tuple(column.key.split(".")))
    if column.kind == "roll":
        return (
            value.replace("-", " to ") if " to " not in value and value[:1] != "-" else value
        )  # or it becomes a date
    if column.kind == "duration" and isinstance(value, str):
        return spaced(value)
    return None if value is MISSING else value
