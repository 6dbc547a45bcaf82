"""A list whose rows are drawn with `Ink`, and may hold things to click."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tracker.ui.models.rows import Index, ListRow, RowsModel
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.painting import Ink


class RowLook(NamedTuple):
    selected: bool = False
    focused: bool = False


Draw = Callable[[Ink, QRect, Any, RowLook], int]
"""Draws a row's content and returns the height that it needs. When measuring, the rect has no height yet."""


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "InkList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.size_of(self._view.rows.rows[index.row()])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        # Asked of the view, because reading `option.state` makes PySide build all of QStyle's enums at start-up.
        look = RowLook(
            view.selectionModel().isSelected(index), view.hasFocus() and view.currentIndex() == index
        )
        view.draw(Ink(option.font, painter), option.rect, view.rows.rows[index.row()].content, look)


class InkList(QListView):
    spot_clicked = Signal(object)
    """Carries the clicked spot's value in a tuple, because Qt would copy a bare dict."""
    entered_row = Signal()
    """Enter or a double click."""

    def __init__(self, name: str, draw: Draw, model: RowsModel | None = None) -> None:
        super().__init__()
        self.draw = draw
        self.rows = model or RowsModel(self)
        self._sizes: dict[Hashable, tuple[object, QSize]] = {}
        self._width = 0
        # To wrap a viewport made in C++, PySide would load every widget class to learn its type: 12 ms.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.setProperty("look", "bare")
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.rows.dataChanged.connect(self._check_heights)
        self.rows.shown.connect(self._lay_out_now)

    def _lay_out_now(self) -> None:
        """Lay out before the next repaint. Qt's own timer would fire after it, and cause a second one."""
        if self.isVisible():
            self.executeDelayedItemsLayout()

    def _check_heights(self, first: Index, last: Index) -> None:
        """Laying the list out again repaints all of it, so that is left until a row needs another height."""
        for row in () if self.uniformItemSizes() else self.rows.rows[first.row() : last.row() + 1]:
            known = self._sizes.get(row.key)
            if known is None or known[1] != self.size_of(row):
                self.scheduleDelayedItemsLayout()
                return

    @property
    def current(self) -> ListRow | None:
        index = self.currentIndex()
        return self.rows.rows[index.row()] if index.isValid() else None

    def size_of(self, row: ListRow) -> QSize:
        if not self.isVisible():  # Qt lays a list out several times before it has its real width
            return QSize(1, 1)
        known = self._sizes.get(row.key)
        if known is None or known[0] != row.content:
            if len(self._sizes) > 2 * len(self.rows.rows):
                self._sizes = {
                    row.key: self._sizes[row.key] for row in self.rows.rows if row.key in self._sizes
                }
            height = self.draw(
                Ink(self.font()), QRect(0, 0, self.viewport().width(), 0), row.content, RowLook()
            )
            known = self._sizes[row.key] = (row.content, QSize(1, height))
        return known[1]

    def spots(self, index: Index) -> list[tuple[QRect, object]]:
        ink = Ink(self.font())
        if index.isValid():
            self.draw(ink, self.visualRect(index), self.rows.rows[index.row()].content, RowLook())
        return ink.spots

    def spot_at(self, point: QPoint) -> object:
        return next(
            (does for rect, does in reversed(self.spots(self.indexAt(point))) if rect.contains(point)), None
        )

    def open_menu(self, menu: QMenu, point: QPoint) -> None:
        """Pop up the current row's menu, if it has any entries, with the first one highlighted."""
        if menu.actions():
            menu.popup(self.menu_point(point))
            menu.setActiveAction(menu.actions()[0])

    def menu_point(self, point: QPoint) -> QPoint:
        """Where a row's menu opens: at the pointer, or on the current row when the keyboard asked."""
        rect = self.visualRect(self.currentIndex())
        return self.viewport().mapToGlobal(point if rect.contains(point) else rect.center())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self.spot_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        does = self.spot_at(event.position().toPoint())
        super().mouseReleaseEvent(event)
        if does is not None and event.button() == Qt.MouseButton.LeftButton:
            self.spot_clicked.emit((does,))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.spot_at(point) is None and self.indexAt(point) == self.currentIndex():
            self.entered_row.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered_row.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's shortcuts."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.viewport().width() != self._width:
            self._width = self.viewport().width()
            self._measure_again()
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.scheduleDelayedItemsLayout()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure_again()
        super().changeEvent(event)

    def _measure_again(self) -> None:
        self._sizes.clear()
        self.scheduleDelayedItemsLayout()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())
