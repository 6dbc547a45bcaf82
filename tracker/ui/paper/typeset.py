"""Placing blocks on pages.

QTextDocument ignores `page-break-inside`, so each block is a document of its own and they are stacked here.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from tracker.reports.html import Block, Copy, PlainRow
from tracker.ui.paper.documents import Text
from tracker.ui.paper.pages import RULE_SPACING, SLIP_PADDING, Frame, Page, Pages, Paper, Piece, Words
from tracker.ui.paper.wrapping import Wrapper

T = TypeVar("T")
Steps: TypeAlias = Generator[float, None, T]
"""Long work that yields the fraction done, so that it can show progress and be stopped between any two steps."""

_GUTTER = 12
_ROW_PADDING = 4
_ROOM_FOR_NOTES = 2 * RULE_SPACING
_LEAST_START = 120
"""A long block does not begin in less room than this."""


def typeset(copy: Copy, paper: Paper) -> Steps[Pages]:
    galley = _Galley(Pages(copy.title, copy.footer, paper))
    for done, block in enumerate(copy.blocks):
        if isinstance(block, PlainRow):
            galley.add_plain(block)
        elif copy.slips:
            galley.add_slip(block)
        else:
            galley.add(block)
        yield min(done / copy.length, 1)
    galley.end_row()
    return galley.pages


class _Slip(NamedTuple):
    text: Text
    height: float


class _Galley:
    """Pages being filled from the top down."""

    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        self._body = pages.body
        self._row: list[_Slip] = []
        self._wrapper = Wrapper()
        self._turn_page()

    def _turn_page(self) -> None:
        self._page = Page()
        self.pages.pages.append(self._page)
        self._top = self._body.top()
        self._above = ""

    @property
    def _room(self) -> float:
        return self._body.bottom() - self._top

    def _size(self, text: Text) -> QSizeF:
        return self.pages.document(text).size()

    def _height(self, html: str) -> float:
        return self._size(Text(html, self._body.width())).height() if html else 0

    def _put_part(self, text: Text, part: QRectF) -> None:
        self._page.pieces.append(Piece(text, QPointF(self._body.left(), self._top), part))
        self._top += part.height()

    def _put(self, html: str) -> None:
        if html:
            text = Text(html, self._body.width())
            self._put_part(text, QRectF(QPointF(), self._size(text)))

    def _put_above(self, block: Block | PlainRow) -> None:
        if block.above != self._above:
            self._put(block.above)
        self._above = block.above

    def add(self, block: Block) -> None:
        """Keep the block whole, on this page or the next, unless no page could hold it."""
        height = self._height(block.html)
        if height + (self._height(block.above) if block.above != self._above else 0) > self._room:
            if height + self._height(block.above) > self._body.height():
                self._add_long(block)
                return
            self._turn_page()
        self._put_above(block)
        self._put(block.html)

    def add_plain(self, row: PlainRow) -> None:
        """Keep the row whole if a page can hold it, and else break it between lines."""
        left, width = self._body.left(), self._body.width()
        cells = [
            [
                (line, muted)
                for text, muted in paragraphs
                for line in self._wrapper.lines(text, share * width - _GUTTER)
            ]
            for share, paragraphs in row.cells
        ]
        baselines = self._make_room(row, max(map(len, cells)))
        for cell, lines in zip(row.cells, cells, strict=True):
            for (page, baseline), (text, muted) in zip(baselines, lines, strict=False):
                page.words.append(Words(text, QPointF(left, baseline), muted))
            left += cell.share * width

    def _make_room(self, row: PlainRow, lines: int) -> list[tuple[Page, float]]:
        """The page and the baseline of each of the row's lines."""
        pitch, baselines = self._wrapper.line_height, []
        height = lines * pitch + 2 * _ROW_PADDING
        start = height if height < self._body.height() - _LEAST_START else _LEAST_START
        if start + (self._height(row.above) if row.above != self._above else 0) > self._room:
            self._turn_page()
        self._put_above(row)
        self._page.rules.append(QLineF(self._body.left(), self._top, self._body.right(), self._top))
        self._top += _ROW_PADDING
        for _ in range(lines):
            if pitch > self._room:
                self._turn_page()
                self._put_above(row)
            baselines.append((self._page, self._top + self._wrapper.ascent))
            self._top += pitch
        self._top += _ROW_PADDING
        return baselines

    def _add_long(self, block: Block) -> None:
        """Let Qt break the block between lines. A spacer stands for the part of its first page that is used.

        Qt also draws the line before each break on the next page, where it is clipped away.
        """
        if self._room < _LEAST_START + self._height(block.above):
            self._turn_page()
        self._put_above(block)
        width = self._body.width()
        page_height = self._body.height() - self._height(block.above) - self._height(block.continued)
        used = max(round(page_height - self._room) + 1, 1)
        spacer = f'<p style="font-size: 1px; line-height: {used}px; -qt-line-height-type: fixed">&nbsp;</p>'
        text = Text(f"{spacer}{block.html}", width, page_height)
        document = self.pages.document(text)
        ends = document.documentLayout().frameBoundingRect(document.rootFrame()).bottom()
        for number in range(document.pageCount()):
            if number:
                self._turn_page()
                self._put(block.continued)
                self._put_above(block)
            top = number * page_height if number else used
            bottom = min((number + 1) * page_height, ends)
            self._put_part(text, QRectF(0, top, width, bottom - top))

    def add_slip(self, block: Block) -> None:
        """Slips stand in pairs of one height, so that every cut is straight. A very long one gets whole pages."""
        text = Text(block.html, self._slip_width - 2 * SLIP_PADDING)
        height = self._size(text).height() + 2 * SLIP_PADDING
        if height <= self._body.height():
            self._row.append(_Slip(text, min(height + _ROOM_FOR_NOTES, self._body.height())))
            if len(self._row) == 2:
                self.end_row()
            return
        self.end_row()
        if self._page.pieces:
            self._turn_page()
        self._add_long(block)
        self._top = self._body.bottom()

    @property
    def _slip_width(self) -> float:
        return (self._body.width() - _GUTTER) / 2

    def end_row(self) -> None:
        if not self._row:
            return
        height = max(slip.height for slip in self._row)
        if height > self._room:
            self._turn_page()
        for column, (text, _) in enumerate(self._row):
            left = self._body.left() + column * (self._slip_width + _GUTTER)
            at = QPointF(left + SLIP_PADDING, self._top + SLIP_PADDING)
            self._page.pieces.append(Piece(text, at, QRectF(QPointF(), self._size(text))))
            outline = QRectF(left, self._top, self._slip_width, height)
            self._page.frames.append(Frame(outline, at.y() + self._size(text).height()))
        self._top += height + _GUTTER
        self._row = []
