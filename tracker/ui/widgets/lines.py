"""A few toned lines of wrapped text: the outcome under a dialog or under quick entry."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.model.journal import Paragraph
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.speech import announce_at_a_pause

_LONGEST_LINE = 300


class Lines(QWidget):
    def __init__(self, parent: QWidget | None = None, *, floating: bool = False) -> None:
        super().__init__(parent)
        self.lines: Sequence[Paragraph] = ()
        self._floating = floating
        self.setAccessibleName("Outcome")
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_lines(self, lines: Sequence[Paragraph]) -> None:
        self.lines = lines
        self.setAccessibleDescription(self.text())
        announce_at_a_pause(self, self.text())
        self.updateGeometry()
        self.update()

    def text(self) -> str:
        return "\n".join("  ".join(text for _, text in paragraph) for paragraph in self.lines)

    def _lay_out(self, ink: Ink, width: int) -> int:
        pad = y = ink.em * 3 // 5
        for paragraph in self.lines:
            x = pad
            for tone, whole in paragraph:
                text = whole if len(whole) <= _LONGEST_LINE else whole[:_LONGEST_LINE] + "…"
                needed = ink.width(text)
                if x + needed > width - pad and x > pad + ink.em and (tone != "plain" or x > width // 3):
                    x, y = pad + ink.em, y + ink.em
                if x + needed <= width - pad:
                    x += ink.text(x, y, text, tone) + ink.em * 2 // 3
                else:
                    y += ink.paragraph(x, y, width - pad - x, text, tone) - ink.em
                    x = width
            y += ink.em + ink.em // 6
        return max(y, pad + (1 if self._floating else 2) * (ink.em + ink.em // 6)) + pad

    def heightForWidth(self, width: int) -> int:
        return self._lay_out(Ink(self.font()), width)

    def sizeHint(self) -> QSize:
        return QSize(Ink(self.font()).em * 20, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            ink.box(self.rect(), *(("card", "info") if self._floating else ("well", None)))
            self._lay_out(ink, self.width())
