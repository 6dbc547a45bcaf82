"""File dialogs that do not block."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.storage.places import RULEBOOK_SUFFIX, SUFFIX

CAMPAIGNS = f"Sawbones campaigns (*{SUFFIX})"
_TABLE_FILES = "*.xlsx *.xlsm *.xls *.ods *.csv *.tsv *.txt *.md *.json *.xml"
TABLES = f"Tables ({_TABLE_FILES})"
IMPORTS = f"Tables, calendars and rulebooks ({_TABLE_FILES} *{RULEBOOK_SUFFIX})"
CSV = "CSV files (*.csv)"


def pick_existing(
    parent: QWidget, title: str, folder: Path, kind: str, picked: Callable[[Path], None]
) -> None:
    dialog = _dialog(parent, title, folder, kind, picked)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def pick_new(parent: QWidget, title: str, suggested: Path, kind: str, picked: Callable[[Path], None]) -> None:
    dialog = _dialog(parent, title, suggested.parent, kind, picked)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # A campaign never goes over another file, so the dialog must not offer to replace one.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, kind == CAMPAIGNS)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.selectFile(suggested.name)
    dialog.open()


def _dialog(
    parent: QWidget, title: str, folder: Path, kind: str, picked: Callable[[Path], None]
) -> QFileDialog:
    start = next((place for place in (folder, *folder.parents) if os.access(place, os.R_OK)), Path())
    dialog = QFileDialog(parent, title, str(start))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters([kind, "All files (*)"])
    dialog.accepted.connect(lambda: picked(Path(dialog.selectedFiles()[0])))
    return dialog
