"""Rulebook files in the window: picking one, reading it, and exporting a draft."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.drafts import Draft
from tracker.session.session import Session
from tracker.storage import rulebooks
from tracker.storage.errors import StorageError, shown
from tracker.storage.outputs import check_output
from tracker.storage.places import RULEBOOK_SUFFIX, free_path
from tracker.ui.files.commands import telling
from tracker.ui.files.pickers import pick_existing, pick_new

_RULEBOOKS = f"Rulebooks (*{RULEBOOK_SUFFIX})"


def pick_rulebook(window: QWidget, folder: Path, picked: Callable[[Path], None]) -> None:
    pick_existing(window, "Choose a rulebook", folder, _RULEBOOKS, picked)


def load_file(load: Callable[[str], None], path: Path) -> None:
    """Raises StorageError, which names the file."""
    try:
        load(rulebooks.read_rulebook(path))
    except Refusal as refusal:
        raise StorageError(path, f"cannot be used. {refusal.reason}") from None


def read_into(window: QWidget, load: Callable[[str], None], path: Path) -> None:
    with telling(window, "Not imported"):
        load_file(load, path)


def keep(window: QWidget, draft: Draft, campaign: str) -> None:
    """So that New campaign offers it."""
    with telling(window, "The rules are in use, but will not be offered for new campaigns"):
        rulebooks.keep(f"{draft.title}, from {campaign}", draft.text)


def export(window: QWidget, session: Session, draft: Draft, say: Callable[[str], None]) -> None:
    text = draft.text

    def save(path: Path) -> None:
        with telling(window, "Not exported"):
            check_output(path, session.path, "the rulebook")
            rulebooks.write_rulebook(path, text)
            say(f"The rulebook is saved as {shown(path)}.")

    suggested = free_path(session.path.parent, draft.title, RULEBOOK_SUFFIX)
    pick_new(window, "Export the rulebook", suggested, _RULEBOOKS, save)
