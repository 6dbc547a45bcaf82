"""The ward's item view: a list whose rows are laid out as cards in columns."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QPointF,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem, QToolTip

from tracker.engine.base.body import Region
from tracker.engine.views.ward import WardCard
from tracker.ui.models.rows import ROOT, Index, ListRow
from tracker.ui.ward.drawing import CardLook, draw_card, draw_line
from tracker.ui.ward.layout import Arrangement, Density, Shape, arrange, neighbour
from tracker.ui.widgets.basics import plain_tip
from tracker.ui.widgets.figure import Figure
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink

_STARTS_A_LINE = frozenset("0123456789+-−(")
_ARROWS = {"MoveLeft": (-1, 0), "MoveRight": (1, 0), "MoveUp": (0, -1), "MoveDown": (0, 1)}


class Bed(NamedTuple):
    """A character's place in the ward."""

    card: WardCard
    shape: Shape


class Group(NamedTuple):
    name: str
    size: int
    folded: bool


class WardView(InkList):
    """A spot's value is an `Offer`, a step, a `Region` of the figure, a `Group`, or `WORK`."""

    typed = Signal(str)
    """The first character of a line for the selected cards."""

    def __init__(self) -> None:
        self.arrangement = Arrangement()
        self.density: Density = "auto"
        self.is_forecast = False
        self._arranged_for: object = None
        self._pointed_at: tuple[str, Region] | None = None
        super().__init__("Party", self._draw)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setAccessibleDescription(
            "Type a number to harm, or + and a number to heal. Enter opens the sheet."
        )
        self.rows.shown.connect(self.updateGeometries)

    def card_at(self, point: QPoint) -> WardCard | None:
        index = self.indexAt(point)
        content = self.rows.rows[index.row()].content if index.isValid() else None
        return content.card if isinstance(content, Bed) else None

    # Drawing

    def _draw(self, ink: Ink, rect: QRect, content: Bed | Group, look: RowLook) -> int:
        if isinstance(content, Group):
            title = f"{'▸' if content.folded else '▾'} {content.name.upper()}  {content.size}"
            top = rect.y() + ink.em // 4
            width = ink.text(
                rect.x(), top, title, "info" if look.focused else "muted", "caption", most=rect.width()
            )
            ink.spots.append((QRect(rect.x(), rect.y(), width, rect.height()), content))
        else:
            pointed = self._pointed_at
            region = pointed[1] if pointed and pointed[0] == content.card.id else None
            card_look = CardLook(*look, self.arrangement.compact, self.is_forecast, region)
            if content.shape == "card":
                draw_card(ink.zoomed(self.arrangement.zoom), rect, content.card, card_look)
            else:
                draw_line(ink, rect, content.card, card_look)
        return rect.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, delegate = QStyleOptionViewItem(), self.itemDelegate()
        option.font = self.font()
        with QPainter(self.viewport()) as painter:
            for index in map(self.rows.index, self._places_in(event.rect())):
                option.rect = self.visualRect(index)
                delegate.paint(painter, option, index)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaint only those cards. Qt's list would repaint them all."""
        QAbstractItemView.dataChanged(self, first, last, roles)  # which tells a screen reader
        for place in range(first.row(), last.row() + 1):
            self.viewport().update(self.visualRect(self.rows.index(place)))

    # Geometry

    def size_of(self, row: ListRow) -> QSize:
        """The list's own layout is not used."""
        return QSize(1, 1)

    def updateGeometries(self) -> None:
        shapes: list[Shape] = [getattr(row.content, "shape", "heading") for row in self.rows.rows]
        room, em, bar = self.maximumViewportSize(), Ink(self.font()).em, self.verticalScrollBar()
        figures = any(row.content.card.has_figure for row in self.rows.rows if isinstance(row.content, Bed))
        if self._arranged_for != (given := (shapes, room, em, self.density, figures)):
            self._arranged_for, self.arrangement = given, arrange(*given)
            if self.arrangement.height > room.height():
                self.arrangement = arrange(shapes, room - QSize(em, 0), em, self.density, figures)
            self.viewport().update()
        bar.setRange(0, max(self.arrangement.height - room.height(), 0))
        bar.setPageStep(room.height())
        bar.setSingleStep(em)

    def _places_in(self, area: QRect) -> list[int]:
        area = area.translated(0, self.verticalOffset())
        rects = self.arrangement.rects[: len(self.rows.rows)]
        return [place for place, rect in enumerate(rects) if rect.intersects(area)]

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def visualRect(self, index: Index) -> QRect:
        rects = self.arrangement.rects
        return (
            rects[index.row()].translated(0, -self.verticalOffset())
            if 0 <= index.row() < len(rects)
            else QRect()
        )

    def indexAt(self, point: QPoint) -> QModelIndex:
        return next(map(self.rows.index, self._places_in(QRect(point, QSize(1, 1)))), ROOT)

    def scrollTo(self, index: Index, hint: object = None) -> None:
        if (rect := self.visualRect(index)).isValid():
            below = max(rect.bottom() + 1 - self.viewport().height(), 0)
            self.verticalScrollBar().setValue(self.verticalOffset() + min(rect.y(), below))

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        selection = QItemSelection()
        for index in map(self.rows.index, self._places_in(rect.normalized())):
            selection.select(index, index)
        self.selectionModel().select(selection, command)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        rects, here = self.arrangement.rects, self.currentIndex().row()
        if not 0 <= here < len(rects):
            return self.rows.index(0)
        if action.name in _ARROWS:
            return self.rows.index(neighbour(rects, here, *_ARROWS[action.name]))
        return self.rows.index(0 if action.name in ("MoveHome", "MovePageUp") else len(rects) - 1)

    # Keys and the pointer

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _STARTS_A_LINE:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def spot_at(self, point: QPoint) -> object:
        spot = None if self.is_forecast else super().spot_at(point)
        return spot.region_at(QPointF(point)) if isinstance(spot, Figure) else spot

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        spot, card = self.spot_at(point), self.card_at(point)
        self._point_at((card.id, spot) if card and isinstance(spot, Region) else None)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
        super().leaveEvent(event)

    def _point_at(self, region: tuple[str, Region] | None) -> None:
        if region != self._pointed_at:
            self._pointed_at = region
            self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        """A card's tooltip has in full what the card may have had to cut."""
        if isinstance(event, QHelpEvent) and (card := self.card_at(event.pos())):
            spot = self.spot_at(event.pos())
            text = card.click_hint(spot) if isinstance(spot, Region) else "\n".join(card.facts)
            QToolTip.showText(event.globalPos(), plain_tip(text[:1_500]), self)
            return True
        return super().viewportEvent(event)
