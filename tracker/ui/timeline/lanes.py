"""The lanes and their ruler, along which a later time is chosen with the mouse or the arrow keys."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QWidget

from tracker.engine.views.timeline import Bar, Lane
from tracker.ui.models.rows import ListRow
from tracker.ui.timeline.drawing import Axis, LaneRow, draw_lane, labels, line_height, own_lines
from tracker.ui.timeline.scale import Scale, story_scale
from tracker.ui.widgets.basics import em, plain_tip
from tracker.ui.widgets.lists import InkList
from tracker.ui.widgets.painting import Ink

_STOPS_TO_A_PAGE = 7


class Lanes(InkList):
    chosen_changed = Signal()
    escaped = Signal()

    def __init__(self, in_words: Callable[[Bar], str]) -> None:
        super().__init__("Timeline", lambda *what: draw_lane(self.font(), *what))
        self._in_words = in_words
        self.scale: Scale = story_scale(())
        self.chosen: int | None = None
        """The stop that is being looked at. None is today."""
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setAccessibleDescription(
            "Left and Right show the party on a later day. Enter offers to skip there."
        )
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    @property
    def axis(self) -> Axis:
        return Axis(self.scale, em(), self.viewport().width())

    def show_lanes(self, lanes: Sequence[Lane], scale: Scale, most_lines: int) -> None:
        """Each injury gets a line of its own as far as there is room, the first lanes first."""
        self.scale, spare, rows = scale, most_lines - len(lanes), []
        for lane in lanes:
            lines = own_lines(lane)
            if len(lines) - 1 > spare:
                lines = (lane.bars,)
            spare -= len(lines) - 1
            spoken = f"{lane.name}: {'; '.join(map(self._in_words, lane.bars))}"
            rows.append(ListRow(lane.key, LaneRow(lane, scale, lines), spoken))
        self.rows.show(rows)
        self.setFixedHeight((most_lines - max(spare, 0)) * line_height(Ink(self.font())) + 2)

    def choose(self, stop: int | None) -> None:
        stop = None if stop == self.scale.now else stop
        if stop != self.chosen:
            for x in (self.axis.x(self.scale.now if at is None else at) for at in (self.chosen, stop)):
                self.viewport().update(x - 2, 0, 4, self.height())
            self.chosen = stop
            self.chosen_changed.emit()

    def step(self, by: int) -> None:
        stops, at = self.scale.stops, self.scale.now if self.chosen is None else self.chosen
        place = bisect_right(stops, at) - 1 if by > 0 else bisect_left(stops, at)
        self.choose(stops[min(max(place + by, 0), len(stops) - 1)])

    def drag_to(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setFocus()
            self.choose(self.axis.stop_at(round(event.position().x())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.drag_to(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.drag_to(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The chosen day stays in view."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.entered_row.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        everything = len(self.scale.stops)
        moves = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_PageUp: -_STOPS_TO_A_PAGE,
            Qt.Key.Key_PageDown: _STOPS_TO_A_PAGE,
            Qt.Key.Key_Home: -everything,
            Qt.Key.Key_End: everything,
        }
        if by := moves.get(Qt.Key(event.key())):
            self.step(by)
        elif event.key() == Qt.Key.Key_Escape:
            self.choose(None)
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.choose(None)
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.chosen is not None or self.hasFocus():
            with QPainter(self.viewport()) as painter:
                x = self.axis.x(self.scale.now if self.chosen is None else self.chosen)
                Ink(self.font(), painter).rule(x - 1, 0, 2, self.height(), "plain")

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and isinstance(bar := self.spot_at(event.pos()), Bar):
            QToolTip.showText(event.globalPos(), plain_tip(self._in_words(bar)), self)
            return True
        return super().viewportEvent(event)


class Ruler(QWidget):
    """The scale's labels, with a flag on the chosen stop. It can be dragged along, as the lanes can."""

    def __init__(self, lanes: Lanes) -> None:
        super().__init__()
        self._lanes = lanes
        self.flag = ""
        self.setCursor(Qt.CursorShape.SizeHorCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lanes.drag_to(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._lanes.drag_to(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        axis, chosen, font = self._lanes.axis, self._lanes.chosen, self.font()
        with QPainter(self) as painter:
            ink = Ink(font, painter)
            top, flag = (self.height() - ink.height("small")) // 2, QRect()
            if chosen is not None:
                width = ink.width(self.flag, "small") + ink.em
                flag = QRect(
                    max(min(axis.x(chosen) - width // 2, self.width() - width), 0), 0, width, self.height()
                )
                ink.box(flag, "plain", radius=4)
                ink.text(flag.x() + ink.em // 2, top, self.flag, "window", "small")
            for _, left, text in labels(axis, font.family(), font.pointSizeF()):
                if not flag.intersects(QRect(left - 4, 0, ink.width(text, "small") + 8, self.height())):
                    ink.text(left, top, text, "muted", "small")
