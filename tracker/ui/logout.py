"""Closing cleanly, as Quit does, on a logout, a shutdown or a signal."""

from __future__ import annotations

import os
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSocketNotifier

if TYPE_CHECKING:
    from PySide6.QtGui import QSessionManager
    from PySide6.QtWidgets import QApplication

    from tracker.ui.window_controller import WindowController


def close_at_logout(app: QApplication, controller: WindowController) -> None:
    app.commitDataRequest.connect(partial(prepare, controller))
    # Windows ends the process as soon as this signal returns, so nothing can wait for the event loop to end.
    app.aboutToQuit.connect(controller.close_unasked)
    _exit_on_signals(app)


def prepare(controller: WindowController, manager: QSessionManager) -> None:
    """A logout is coming, and may yet be called off. Only work that is nowhere on the disk holds it up."""
    if (not controller.files.save_for_shutdown() or controller.unfinished()) and manager.allowsInteraction():
        manager.cancel()
        controller.window.close()


def _exit_on_signals(app: QApplication) -> None:
    """Python's handlers do not run while Qt waits, and would run in the middle of a step. A pipe wakes Qt instead."""
    if sys.platform != "win32":
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer)
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda *_: None)
        QSocketNotifier(reader, QSocketNotifier.Type.Read, app).activated.connect(lambda: app.exit(0))
