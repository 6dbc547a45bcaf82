"""Dragging a row of a table onto another."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QTableView


class RowDragging(QObject):
    """It takes the place of selecting by dragging. Shift and Ctrl still select."""

    dropped = Signal(int, int)
    """The row that was dragged, and the one on which it was let go."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self._pressed_at: QPoint | None = None
        self._row = self._onto = -1
        table.viewport().installEventFilter(self)

    @property
    def drop_line(self) -> int | None:
        """The height in the viewport at which the dragged row would go."""
        if self._pressed_at is None or self._onto == self._row:
            return None
        below = self._table.rowHeight(self._onto) if self._onto > self._row else 0
        return self._table.rowViewportPosition(self._onto) + below

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseButtonPress:
            self._row = self._onto = self._table.rowAt(point.y())
            plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
            self._pressed_at = point if plain and self._row >= 0 else None
        elif event.type() == QEvent.Type.MouseMove and self._pressed_at is not None:
            if (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
                self._move_to(point)
            return True
        elif event.type() == QEvent.Type.MouseButtonRelease and self._pressed_at is not None:
            self._pressed_at = None
            if self._onto != self._row:
                self._table.viewport().update()
                self.dropped.emit(self._row, self._onto)
                return True
        return False

    def _move_to(self, point: QPoint) -> None:
        onto = self._table.rowAt(max(point.y(), 0))
        self._onto = onto if onto >= 0 else self._table.model().rowCount() - 1
        self._table.viewport().update()
