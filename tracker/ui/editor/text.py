"""A draft as the text of its file, with the faulty lines marked."""

from collections.abc import Iterable

from PySide6.QtGui import QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from tracker.ui.theme import colours


class TextView(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.setAccessibleName("Text")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
        self.document().setModified(False)

    def take_text(self) -> str | None:
        """The text, if it was changed since it was last shown or taken."""
        if not self.document().isModified():
            return None
        self.document().setModified(False)
        # `toPlainText` would turn a no-break space in the GM's words into a plain one.
        return self.document().toRawText().replace("\u2029", "\n")

    def mark(self, lines: Iterable[int]) -> None:
        marks = []
        for line in filter(None, lines):
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor_at(line)
            mark.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            mark.format.setBackground(colours()["alert"])
            mark.format.setForeground(colours()["danger"])
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
        self.setExtraSelections(marks)

    def go_to(self, line: int) -> None:
        if line:
            self.setTextCursor(self._cursor_at(line))
            self.centerCursor()
        self.setFocus()

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
