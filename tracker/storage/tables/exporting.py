"""The party or the injury tables as CSV, for another campaign or a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from tracker.engine.api.pool import Revision
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.dice import as_days
from tracker.engine.base.values import Json, Step
from tracker.engine.forms.paths import MISSING, value_at
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.import_spec import EXTRAS, Column, ImportSpec
from tracker.engine.simulation.sheet_extras import extras_of
from tracker.storage.tables.cells import cell_of


def injury_table_csv(system: System, campaign: Campaign) -> bytes:
    """All the injury tables, in a form that imports again unchanged."""
    rows = ({**template.inputs, **template.model_dump(exclude={"inputs"})} for template in campaign.templates)
    return _csv(system.table("injuries"), rows)


def roster_csv(system: System, campaign: Campaign) -> bytes:
    """The sheets, without their injuries or their work."""
    state: WorkingCampaign = WorkingCampaign(system, campaign)
    return _csv(system.table("roster"), (_roster_row(state, sheet) for sheet in campaign.party))


def _roster_row(state: WorkingCampaign, sheet: Character) -> Step:
    # Injuries stay behind, so a pool must fit the maximum that it has without them.
    uninjured = state.system.revise(sheet.replace(injuries=()), Revision()) if sheet.injuries else sheet
    extras = extras_of(state, uninjured, with_all_counters=sheet is state.campaign.party[0])
    return {
        **uninjured.model_dump(),
        **state.system.table("roster").spread(uninjured),
        "name": sheet.given_name,
        # Even with no extras, the cell keeps a foe from being numbered again.
        EXTRAS.key: extras if extras or sheet.foe else None,
    }


def _csv(table: ImportSpec, rows: Iterable[Step]) -> bytes:
    """The BOM is what makes Excel read it as UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(column.label for column in table.columns)
    writer.writerows([cell_of(_value(row, column)) for column in table.columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _value(row: Step, column: Column) -> Json:
    value = row[column.key] if column.key in row else value_at(row, tuple(column.key.split(".")))
    if column.kind == "roll":
        # A spreadsheet would turn 1-2 into a date.
        return value if " to " in value or value.startswith("-") else value.replace("-", " to ")
    if column.kind == "duration" and isinstance(value, str):
        return as_days(value)
    return None if value is MISSING else value
