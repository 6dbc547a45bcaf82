"""Making the application and its window."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QEvent, QEventLoop, QObject, QThread
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from tracker.bundle import bundled
from tracker.storage.preferences import Preferences
from tracker.ui.paint_guard import guard_painting
from tracker.ui.theme import apply_theme
from tracker.ui.window import MainWindow

if TYPE_CHECKING:
    from tracker.engine.api.system import Systems
    from tracker.ui.window_controller import WindowController

_LONGEST_WAIT_MS = 50


class _FinderOpens(QObject):
    """On macOS a double-clicked file arrives as an event, not as an argument."""

    def __init__(self, controller: WindowController) -> None:
        super().__init__(controller)
        self._controller = controller

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._controller.files.open(Path(event.file()))
        return False


def qt_arguments() -> list[str]:
    # On X11 a menu would grab the keyboard, and be sent the keys that follow it for a while after it has closed.
    arguments = ["sawbones", "-style", "fusion", "-nograb"]
    if sys.platform == "darwin":
        # It sends Python's arguments, our own script among them, as files to open. Qt drops those that it was given.
        arguments += (word for word in sys.orig_argv[1:] if not word.startswith("-"))
    return arguments


def launch(systems: Systems, path: Path | None) -> tuple[QApplication, WindowController]:
    app = QApplication(qt_arguments())
    app.setApplicationName("Sawbones")
    app.setDesktopFileName("sawbones")
    app.setWindowIcon(QIcon(str(bundled("resources/icons/sawbones.png"))))
    on_a_mac = app.platformName() == "cocoa"
    window = empty_window()
    if not on_a_mac:  # where the file to open would arrive now, with nobody to take it
        _let_it_appear(window)

    from tracker.ui.files import crash
    from tracker.ui.logout import close_at_logout
    from tracker.ui.window_controller import WindowController

    crash.install(window)
    controller = WindowController(window, systems, path)
    close_at_logout(app, controller)
    if on_a_mac:
        app.installEventFilter(_FinderOpens(controller))
    return app, controller


def empty_window() -> MainWindow:
    guard_painting()
    preferences = Preferences()
    apply_theme(preferences.get("theme", "system"), preferences.get("text_percent", 100))
    window = MainWindow(preferences)
    window.show()
    return window


def _let_it_appear(window: MainWindow) -> None:
    """Loading pydantic and the rules takes as long as Qt did, so the frame goes up first. Keys wait their turn."""
    waited = QElapsedTimer()
    waited.start()
    while not window.windowHandle().isExposed() and not waited.hasExpired(_LONGEST_WAIT_MS):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        QThread.msleep(1)
