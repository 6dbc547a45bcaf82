"""Keys that have several forms, and how this system writes a key."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

_MAC = sys.platform == "darwin"

ADD_CHARACTER = ("Ctrl+Shift+N",) if _MAC else ("Ins", "Ctrl+Shift+N")
EDIT = ("F2", "Ctrl+E")
HELP = ("F1", "Ctrl+?")
REMOVE = "Backspace" if _MAC else "Del"
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def native(key: str) -> str:
    """`Ctrl+K` as this system writes it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
