"""Shortcuts on a keyboard that has no Latin layout, such as a Russian or a Greek one.

Windows and macOS know a Latin letter for each key. On Linux, Qt finds one only in another of the GM's layouts.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

# X11 and Wayland give a key the same number in any layout, counting along each row.
_QWERTY = {
    code: ord(letter)
    for first, row in ((24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM,"))
    for code, letter in enumerate(row, first)
}
_OTHER_ALPHABETS = range(ord("\N{GREEK CAPITAL LETTER HETA}"), ord("\N{LATIN LETTER SMALL CAPITAL A}"))
_GREEK_Q = {(24, ord(";")), (24, ord(":"))}
"""Greek has fewer letters, and puts punctuation on this key."""


class LatinKeys(QObject):
    """Sends a letter of another alphabet on as the Latin key in its place. The text that it types stays."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        code, key = event.nativeScanCode(), event.key()
        if code not in _QWERTY or not (key in _OTHER_ALPHABETS or (code, key) in _GREEK_Q):
            return False
        latin = QKeyEvent(
            event.type(), Qt.Key(_QWERTY[code]), event.modifiers(), event.text(), event.isAutoRepeat()
        )
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        if target:
            QApplication.sendEvent(target, latin)  # which offers it to the shortcuts first
        return target is not None
