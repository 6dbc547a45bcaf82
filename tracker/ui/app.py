"""Starting the application."""

from __future__ import annotations

import gc
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.gc_pause import gc_paused
from tracker.ui.libraries import missing_libraries

if TYPE_CHECKING:
    from tracker.engine.api.system import Systems


def run(systems: Systems, path: Path | None) -> int:
    """Open the window on that campaign, the last one or the welcome page. Returns the exit status."""
    if complaint := missing_libraries():
        print(complaint, file=sys.stderr)
        return 2
    try:
        with gc_paused():
            from tracker.ui.import_hook import remove_import_hook

            remove_import_hook()
            from tracker.ui.launch import launch

            app, _controller = launch(systems, path)
            gc.freeze()  # later collections need not walk all that was loaded
    except Exception as error:
        _tell_of_failed_start(error)
        return 2
    return app.exec()


def _tell_of_failed_start(error: Exception) -> None:
    """Started from an icon, there is no terminal to read. The fault may be in our own dialogs, so this is Qt's."""
    from tracker.storage.error_log import log_exception

    report = log_exception(error)
    text = f"Sawbones could not start ({report.summary}). {report.where}"
    print(text, file=sys.stderr)
    with suppress(ImportError):
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication, QMessageBox

        _app = QApplication.instance() or QApplication(["sawbones"])
        box = QMessageBox(QMessageBox.Icon.Critical, "Sawbones", text)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDetailedText(report.details)
        box.exec()
