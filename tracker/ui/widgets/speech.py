"""Announcing to a screen reader the changes that happen away from the focus."""

from PySide6 import QtGui  # naming QAccessible here would build its many enums at start-up
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

_PAUSE_MS = 400
_LONGEST = 600


def announce(widget: QWidget, text: str, *, urgent: bool = False) -> None:
    """Have it spoken. What is `urgent` cuts in on other speech."""
    if text and QtGui.QAccessible.isActive():
        event = QtGui.QAccessibleAnnouncementEvent(widget, text.replace("▲ ", "")[:_LONGEST])
        if urgent:
            event.setPoliteness(QtGui.QAccessible.AnnouncementPoliteness.Assertive)
        QtGui.QAccessible.updateAccessibility(event)


def announce_at_a_pause(widget: QWidget, text: str) -> None:
    """For what changes with each key: only the last text is spoken, and only if the widget is still in view."""
    if QtGui.QAccessible.isActive():
        waiting = widget.findChild(_Waiting, options=Qt.FindChildOption.FindDirectChildrenOnly)
        (waiting or _Waiting(widget)).hold(text)


class _Waiting(QTimer):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=_PAUSE_MS)
        self._widget, self._text = widget, ""
        self.timeout.connect(self._speak)

    def hold(self, text: str) -> None:
        self._text = text
        self.start()

    def _speak(self) -> None:
        if self._widget.isVisible():
            announce(self._widget, self._text)
