"""Typeset pages. They are measured in 96ths of an inch, and look the same on a screen, in a PDF and on a printer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter

from tracker.ui.paper.marks import ASIDE, Mark, Words

Paper: TypeAlias = Literal["a4", "letter"]

_MARGINS = QMarginsF(46, 44, 46, 62)
_FOOTER_GAP = 16
_DOTS_PER_INCH = 96
# The territories that the Unicode CLDR gives US Letter.
_LETTER_TERRITORIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def local_paper() -> Paper:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_TERRITORIES else "a4"


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId.Letter if paper == "letter" else QPageSize.PageSizeId.A4)


class Piece(NamedTuple):
    """Marks, and where on the page their own origin lies."""

    marks: Sequence[Mark]
    x: float
    y: float
    scale: float = 1


@dataclass
class Pages:
    title: str
    footer: str
    paper: Paper
    pages: list[list[Piece]] = field(default_factory=list)

    @property
    def size(self) -> QSizeF:
        return page_size(self.paper).size(QPageSize.Unit.Inch) * _DOTS_PER_INCH

    @property
    def body(self) -> QRectF:
        return QRectF(QPointF(), self.size).marginsRemoved(_MARGINS)

    def paint(self, painter: QPainter, index: int, target: QRectF) -> None:
        """Draw one page as large as fits the target, in black whatever the theme."""
        scale = min(target.width() / self.size.width(), target.height() / self.size.height())
        painter.save()
        painter.translate(target.topLeft())
        painter.scale(scale, scale)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for marks, x, y, shrink in self.pages[index]:
            painter.save()
            painter.translate(x, y)
            painter.scale(shrink, shrink)
            for mark in marks:
                mark.paint(painter)
            painter.restore()
        footer = f"{self.footer} · page {index + 1} of {len(self.pages)}"
        Words(self.body.left(), self.body.bottom() + _FOOTER_GAP, ASIDE.pitch, footer, ASIDE).paint(painter)
        painter.restore()
