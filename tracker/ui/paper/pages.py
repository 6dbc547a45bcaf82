"""Typeset pages. They are measured in 96ths of an inch, and look the same on a screen, in a PDF and on a printer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QLineF, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPageSize,
    QPainter,
    QPalette,
    QPen,
    QTextDocument,
)

from tracker.ui.paper.documents import Text, body_font, document_maker

Paper: TypeAlias = Literal["a4", "letter"]

SLIP_PADDING = 18
RULE_SPACING = 26
_MARGINS = QMarginsF(52, 52, 52, 68)
_FOOTER_HEIGHT = 28
_DOTS_PER_INCH = 96
# The territories that the Unicode CLDR gives US Letter.
_LETTER_TERRITORIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def local_paper() -> Paper:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_TERRITORIES else "a4"


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId.Letter if paper == "letter" else QPageSize.PageSizeId.A4)


class Piece(NamedTuple):
    """A block of text on a page, or one page's share of a long block."""

    text: Text
    at: QPointF
    part: QRectF
    """What is shown of the text."""


class Frame(NamedTuple):
    """The cut line round a slip. The room under its text is ruled for notes."""

    outline: QRectF
    text_ends: float


class Words(NamedTuple):
    """One line of plain text."""

    text: str
    baseline: QPointF
    muted: bool


@dataclass
class Page:
    words: list[Words] = field(default_factory=list)
    rules: list[QLineF] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)


@dataclass
class Pages:
    title: str
    footer: str
    paper: Paper
    pages: list[Page] = field(default_factory=list)
    document: Callable[[Text], QTextDocument] = field(default_factory=document_maker)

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
        for piece in self.pages[index].pieces:
            _paint_piece(painter, piece, self.document(piece.text))
        _paint_plain(painter, self.pages[index])
        _paint_frames(painter, self.pages[index].frames)
        painter.setFont(body_font(10))
        painter.setPen(QColor("#505050"))
        baseline = self.body.bottomLeft() + QPointF(0, _FOOTER_HEIGHT)
        painter.drawText(baseline, f"{self.footer} · page {index + 1} of {len(self.pages)}")
        painter.restore()


def _paint_piece(painter: QPainter, piece: Piece, document: QTextDocument) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
    context.clip = piece.part
    painter.save()
    painter.translate(piece.at - piece.part.topLeft())
    if document.pageCount() > 1:
        painter.setClipRect(piece.part, Qt.ClipOperation.IntersectClip)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _paint_plain(painter: QPainter, page: Page) -> None:
    painter.setPen(QColor("#c4c4c4"))
    painter.drawLines(page.rules)
    painter.setFont(body_font())
    for muted, words in groupby(page.words, lambda word: word.muted):
        painter.setPen(QColor("#505050" if muted else "#000000"))
        for text, baseline, _ in words:
            painter.drawText(baseline, text)


def _paint_frames(painter: QPainter, frames: list[Frame]) -> None:
    cut_line = QPen(Qt.GlobalColor.black, 0.8)
    cut_line.setDashPattern([6, 6])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for outline, text_ends in frames:
        painter.setPen(cut_line)
        painter.drawRect(outline)
        painter.setPen(QPen(QColor("#b0b0b0"), 0.8))
        rule = outline.bottom() - SLIP_PADDING
        while rule - text_ends > RULE_SPACING / 2:
            painter.drawLine(
                QLineF(outline.left() + SLIP_PADDING, rule, outline.right() - SLIP_PADDING, rule)
            )
            rule -= RULE_SPACING
