"""A row of widgets that wraps, so that buttons fit a narrow window or large text."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from tracker.ui.widgets.basics import em


class Flow(QLayout):
    def __init__(self, *widgets: QWidget, last_to_the_right: bool = False) -> None:
        super().__init__()
        self._last_to_the_right = last_to_the_right
        self._items: list[QLayoutItem] = []
        self._placed: dict[int, list[QRect]] = {}
        """By width. Qt asks many times over for each change."""
        self._extents: dict[int, QSize] = {}
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._placed, self._extents = {}, {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._placed, self._extents = {}, {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._extent(width).height()

    def sizeHint(self) -> QSize:
        return self._extent(1_000_000)

    def minimumSize(self) -> QSize:
        return QSize(self._extent(0).width(), self.sizeHint().height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        places = list(self._places(rect.width()))
        if self._last_to_the_right:
            places[-1] = places[-1].translated(rect.width() - 1 - places[-1].right(), 0)
        for item, place in zip(self._items, places, strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _extent(self, width: int) -> QSize:
        if width not in self._extents:
            places = self._places(width)
            self._extents[width] = QSize(
                max((at.right() for at in places), default=0) + 1,
                max((at.bottom() for at in places), default=0) + 1,
            )
        return self._extents[width]

    def _places(self, width: int) -> list[QRect]:
        if width not in self._placed:
            self._placed[width] = self._place(width)
        return self._placed[width]

    def _place(self, width: int) -> list[QRect]:
        sizes, gap = [item.sizeHint() for item in self._items], em() * 2 // 5
        line = max((size.height() for size in sizes), default=0)
        x, y, places = 0, 0, []
        for size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + line + gap
            places.append(QRect(QPoint(x, y + (line - size.height()) // 2), size))
            x += size.width() and size.width() + gap
        return places
