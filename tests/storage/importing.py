"""Importing text or a file into a new campaign."""

from pathlib import Path

from tests.table import SYSTEMS
from tracker.engine.simulation.play import apply
from tracker.storage.tables.choices import Choices, column_choice
from tracker.storage.tables.importing import likeliest_sheet, plan_import
from tracker.storage.tables.sources import read_sheets, sheets_of

CRITICAL = SYSTEMS["critical"]
SAVED = Path(__file__).parents[1] / "fixtures" / "tables"
"""Files that LibreOffice Calc saved from `party.fods`."""


def empty(system=CRITICAL):
    return system.models.campaign(name="Road")


def plan(source, table="roster", system=CRITICAL, campaign=None, columns=(), **choices):
    table = system.table(table)
    sheets = (read_sheets if isinstance(source, Path) else sheets_of)(source, [table])
    told = Choices(columns=dict(column_choice(text, table) for text in columns), **choices)
    return plan_import(system, campaign or empty(system), table, likeliest_sheet(sheets, table), told)


def imported(source, table="roster", system=CRITICAL, campaign=None, **choices):
    planned = plan(source, table, system, campaign, **choices)
    assert planned.faults == []
    return apply(system, campaign or empty(system), planned.steps).campaign


def healths(source, **choices):
    return [(sheet.name, sheet.health, sheet.max_health) for sheet in imported(source, **choices).party]


def rows(source, **choices):
    return [(one.roll, one.name, one.inputs) for one in imported(source, "injuries", **choices).templates]
