"""Bringing a calendar in from a file, and writing one out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.session.session import Session
from tracker.storage.calendars.files import calendar_json, read_calendar
from tracker.storage.errors import NotSaved, cause_of, shown
from tracker.storage.outputs import check_output
from tracker.storage.places import free_path
from tracker.storage.writing import write_atomically
from tracker.ui.commands import Commands
from tracker.ui.files.commands import telling
from tracker.ui.files.pickers import pick_existing, pick_new

_CALENDARS = "Calendars (*.json *.txt)"


def import_calendar(window: QWidget, session: Session, commands: Commands) -> None:
    preview = partial(preview_calendar, window, commands)
    pick_existing(window, "Choose a calendar", session.path.parent, _CALENDARS, preview)


def preview_calendar(window: QWidget, commands: Commands, path: Path) -> None:
    """The Calendar dialog is the preview, so that the date or a month can be put right before it is used."""
    with telling(window, "Not imported"):
        planned = read_calendar(path)
        source = f"{shown(path.name)}, from {planned.source}"
        commands.open({**planned.step, "_source": source, "_left_out": list(planned.notes)})


def export_calendar(window: QWidget, session: Session, say: Callable[[str], None]) -> None:
    def save(path: Path) -> None:
        with telling(window, "Not exported"):
            check_output(path, session.path, "the calendar")
            try:
                write_atomically(path, data)
            except OSError as error:
                raise NotSaved(path, cause_of(error)) from None
            say(f"The calendar is saved as {shown(path)}.")

    with telling(window, "Not exported"):
        data = calendar_json(session.campaign)
        suggested = free_path(session.path.parent, f"{session.campaign.name} calendar", ".json")
        pick_new(window, "Export the calendar", suggested, _CALENDARS, save)
