"""Bringing a calendar in from a file, and writing one out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.session.session import Session
from tracker.storage.calendars.files import calendar_json, read_calendar
from tracker.storage.errors import shown
from tracker.ui.commands import Commands
from tracker.ui.files.commands import FileCommands, reporting_errors
from tracker.ui.files.pickers import pick_existing

_CALENDARS = "Calendars (*.json *.txt)"


def import_calendar(window: QWidget, session: Session, commands: Commands) -> None:
    preview = partial(preview_calendar, window, commands)
    pick_existing(window, "Choose a calendar", session.path.parent, _CALENDARS, preview)


def preview_calendar(window: QWidget, commands: Commands, path: Path) -> None:
    """The Calendar dialog is the preview, so that the date or a month can be put right before it is used."""
    with reporting_errors(window, "Not imported"):
        planned = read_calendar(path)
        source = f"{shown(path.name)}, from {planned.source}"
        commands.open({**planned.step, "_source": source, "_left_out": list(planned.notes)})


def export_calendar(window: QWidget, session: Session, say: Callable[[str], None]) -> None:
    with reporting_errors(window, "Not exported"):
        stem, data = f"{session.campaign.name} calendar", calendar_json(session.campaign)
        FileCommands(window, session, say).export("calendar", stem, ".json", _CALENDARS, data)
