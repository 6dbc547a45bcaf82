"""The figure as a field: a click on it says where an injury is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.base.body import Region
from tracker.engine.base.values import Tone
from tracker.ui.widgets.basics import em
from tracker.ui.widgets.figure import Figure, Paint
from tracker.ui.widgets.painting import Ink


class FigureField(QWidget):
    def __init__(self, clicked: Callable[[Region | None], None]) -> None:
        super().__init__()
        self._clicked = clicked
        self._regions: tuple[Region, ...] = ()
        self._pointed_at: Region | None = None
        self.caption = ""
        self.setFixedWidth(em() * 9)
        self.setMouseTracking(True)
        self.setAccessibleName("Where it is. Type a place, such as left arm, in place of a click.")

    @property
    def figure(self) -> Figure:
        return Figure(self.rect().adjusted(0, 0, 0, -em() * 3 // 2))

    def show_place(self, regions: tuple[Region, ...], caption: str) -> None:
        self._regions, self.caption = regions, caption
        self.setAccessibleDescription(caption)
        self.update()

    def _point_at(self, region: Region | None) -> None:
        if region != self._pointed_at:
            self._pointed_at = region
            self.setCursor(Qt.CursorShape.PointingHandCursor if region else Qt.CursorShape.ArrowCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.figure.region_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked(self.figure.region_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second press would take back the first."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink, figure = Ink(self.font(), painter), self.figure
            marked = dict.fromkeys(self._regions, Paint(ink.colours["accent"]))
            if self._pointed_at:
                marked.setdefault(self._pointed_at, Paint(ink.colours["edge"]))
            figure.draw(painter, Paint(ink.colours["body"]), marked)
            top = round(figure.rect.top()) + ink.em
            ink.text(ink.em // 2, top, "R", "muted", "caption")
            ink.text(self.width() - ink.em // 2, top, "L", "muted", "caption", right=True)
            caption = self.caption or "Click where"
            left = max(self.width() - ink.width(caption, "strong"), 0) // 2
            tone: Tone = "plain" if self._regions else "muted"
            ink.text(left, self.height() - ink.em * 5 // 4, caption, tone, "strong", most=self.width())
