"""Rulebook files in the window: picking one, reading it, and exporting a draft."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.engine.forms.drafts import Draft
from tracker.session.session import Session
from tracker.storage import rulebooks
from tracker.storage.places import RULEBOOK_SUFFIX
from tracker.ui.files.commands import FileCommands, reporting_errors
from tracker.ui.files.pickers import pick_existing

_RULEBOOKS = f"Rulebooks (*{RULEBOOK_SUFFIX})"


def pick_rulebook(window: QWidget, folder: Path, picked: Callable[[Path], None]) -> None:
    pick_existing(window, "Choose a rulebook", folder, _RULEBOOKS, picked)


def keep(window: QWidget, draft: Draft, campaign: str) -> None:
    """Save a copy of the rulebook for New campaign to offer."""
    with reporting_errors(window, "The rules are in use, but will not be offered for new campaigns"):
        rulebooks.keep(f"{draft.title}, from {campaign}", draft.text)


def export(window: QWidget, session: Session, draft: Draft, say: Callable[[str], None]) -> None:
    FileCommands(window, session, say).export(
        "rulebook", draft.title, RULEBOOK_SUFFIX, _RULEBOOKS, draft.text.encode()
    )
