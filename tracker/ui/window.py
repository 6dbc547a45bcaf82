"""The main window's frame. It imports no rules, so that it can be on the screen while they load."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QPlainTextEdit

from tracker.storage.preferences import Preferences
from tracker.ui.latin_keys import LatinKeys
from tracker.ui.widgets.keys import ENTER

_EDITING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace, Qt.Key.Key_Insert)
_HELD_MS = 100


class _HeldEnter(QObject):
    """Drops the repeats of Enter, which would apply the dialog that the first one led to, unread."""

    _pressed_at = _released_at = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in ENTER:
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released_at = event.timestamp()
        elif event.type() == QEvent.Type.KeyPress:
            # X11 sends a repeat as a release and a press at one instant. Qt misses some, and takes two quick
            # presses for one.
            repeat = event.isAutoRepeat() or event.timestamp() == self._released_at
            if repeat and event.timestamp() > self._pressed_at + _HELD_MS:
                return True
            self._pressed_at = event.timestamp()
        return False


class MainWindow(QMainWindow):
    """A `WindowController` fills it."""

    activated = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.may_close: Callable[[], bool] = lambda: True
        self._key_filters: list[QObject] = [_HeldEnter(self)]
        if QGuiApplication.platformName().startswith(("xcb", "wayland")):
            self._key_filters.append(LatinKeys(self))
        self.setWindowTitle("Sawbones")
        # Qt moves a window back onto a screen if the one that it was on has gone.
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.get("geometry", "").encode())):
            self._take_first_size()

    def _take_first_size(self) -> None:
        """A size leaves out the frame, which is not known yet. So on a small screen the desktop does the fitting."""
        usual = QSize(80, 46) * self.fontMetrics().height()
        self.resize(usual.boundedTo(self.screen().availableSize() * 0.9))
        if self.size() != usual:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def event(self, event: QEvent) -> bool:
        # Qt keeps only some of a text box's keys from the menus. Ctrl+Del would remove a character.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = isinstance(self.focusWidget(), QLineEdit | QPlainTextEdit)
            if typing and event.key() in _EDITING_KEYS:
                event.accept()
                return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            # Keys reach the desktop's window before any widget in it. A second install changes nothing.
            for key_filter in self._key_filters:
                self.windowHandle().installEventFilter(key_filter)
            self.activated.emit()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
        if event.isAccepted():
            self.preferences.set("geometry", self.saveGeometry().toBase64().toStdString())
