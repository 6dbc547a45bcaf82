"""The top of the care plan: what cannot be met, the supplies, and a lane for each healer against the deadlines."""

from math import sqrt

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.durations import DAY, HOUR, MINUTE, WEEK, format_rounded
from tracker.engine.forms.care_board import Bar, CareBoard, Lane
from tracker.ui.widgets.painting import Ink

_MARKS = (
    MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    2 * HOUR,
    4 * HOUR,
    8 * HOUR,
    DAY,
    3 * DAY,
    WEEK,
)
_WIDEST_NAME, _WIDEST_CHIP = 10, 6
"""In em."""
_FURTHEST = 12
"""A deadline that is more times the length of the plan away would squeeze it, and is left to the table."""


def _is_instant(bar: Bar) -> bool:
    return not bar.latest_end


class CareLanes(QWidget):
    picked = Signal(str)
    """The key of the row whose bar was clicked."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._board = CareBoard((), None, (), (), (), (), ())
        self._current = ""
        self._spots: list[tuple[QRect, object]] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Lanes")

    def show_board(self, board: CareBoard, current: str) -> None:
        self._board, self._current = board, current
        lanes = (f"{lane.healer}: {', '.join(bar.patient for bar in lane.bars)}" for lane in board.lanes)
        self.setAccessibleDescription(". ".join((*(badge.text for badge in board.budgets), *lanes)))
        self.setFixedHeight(self.sizeHint().height())
        self.update()

    def sizeHint(self) -> QSize:
        em, lanes = Ink(self.font()).em, len(self._board.lanes)
        return QSize(em * 30, em * 7 // 4 + (em * 3 + lanes * (em * 3 // 2) if lanes else 0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for rect, row in self._spots:
            if row and rect.contains(event.position().toPoint()):
                self.picked.emit(row)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            ink.pills(0, 0, self.width(), self._board.budgets, most_rows=1)
            if self._board.lanes:
                area = self.rect().adjusted(0, ink.em * 7 // 4, 0, 0)
                ink.box(area, "well")
                _Chart(ink, area, self._board, self._current).draw()
            self._spots = ink.spots


class _Chart:
    """Time runs by its square root, so that minutes of first aid can be seen beside hours of surgery."""

    def __init__(self, ink: Ink, area: QRect, board: CareBoard, current: str) -> None:
        self._ink, self._area, self._board, self._current = ink, area, board, current
        self._top = area.y() + ink.em * 3 // 2
        self._bottom = self._top + len(board.lanes) * (ink.em * 3 // 2)
        chips = max(
            sum(self._chip_width(bar) + 2 for bar in lane.bars if _is_instant(bar)) for lane in board.lanes
        )
        names = max(ink.width(lane.healer, "strong") for lane in board.lanes)
        self._names = min(names, ink.em * _WIDEST_NAME) + ink.em * 3 // 2
        self._left = self._names + min(chips, area.width() // 2) + ink.em // 3
        self._right = area.right() - ink.em // 2
        longest = max(bar.latest_end for lane in board.lanes for bar in lane.bars)
        near = [due.at for due in board.deadlines if not longest or due.at <= longest * _FURTHEST]
        self._has_times = bool(longest or near)
        self._horizon = max(longest, *near, MINUTE)

    def _x(self, seconds: float) -> int:
        return self._left + round((self._right - self._left) * sqrt(max(seconds, 0) / self._horizon))

    def _chip_width(self, bar: Bar) -> int:
        return min(self._ink.width(bar.patient, "small") + self._ink.em * 3 // 4, self._ink.em * _WIDEST_CHIP)

    def draw(self) -> None:
        if self._has_times:
            self._draw_scale()
        self._draw_deadlines()
        for place, lane in enumerate(self._board.lanes):
            self._draw_lane(lane, self._top + place * (self._ink.em * 3 // 2))

    def _draw_scale(self) -> None:
        ink, free = self._ink, 0
        for seconds in (0, *(mark for mark in _MARKS if mark <= self._horizon)):
            x, text = self._x(seconds), format_rounded(seconds) if seconds else "now"
            left = min(x - ink.width(text, "small") // 2, self._right - ink.width(text, "small"))
            if left >= free:
                ink.rule(x, self._top, 1, self._bottom - self._top + 2)
                free = left + ink.text(left, self._bottom + ink.em // 4, text, "muted", "small") + ink.em

    def _draw_lane(self, lane: Lane, top: int) -> None:
        ink, height, chip = self._ink, self._ink.em * 5 // 4, self._names
        ink.text(ink.em // 2, top + ink.em // 8, lane.healer, style="strong", most=self._names - ink.em)
        timed = [bar for bar in lane.bars if not _is_instant(bar)]
        if timed and timed[-1].latest_end > timed[-1].end:  # how late the lane can end
            end, latest = self._x(timed[-1].end), self._x(timed[-1].latest_end)
            ink.rule(end, top + height // 2, latest - end, 1, "muted")
            ink.rule(latest, top + height // 4, 1, height // 2, "muted")
        for bar in lane.bars:
            if not _is_instant(bar):
                left = self._x(bar.start)
                self._draw_bar(bar, QRect(left, top, max(self._x(bar.end) - left - 2, 3), height))
            elif chip + self._chip_width(bar) <= self._left:
                self._draw_bar(bar, QRect(chip, top, self._chip_width(bar), height))
                chip += self._chip_width(bar) + 2

    def _draw_bar(self, bar: Bar, rect: QRect) -> None:
        ink, pad = self._ink, self._ink.em // 3
        assert ink.painter
        ink.box(rect, "well", radius=4)  # so that no deadline shows through its words
        fill = QColor(ink.colours[bar.tone])
        fill.setAlpha(70)
        ink.painter.setPen(ink.colours[bar.tone] if bar.row and bar.row == self._current else fill)
        ink.painter.setBrush(fill)
        ink.painter.drawRoundedRect(rect, 4, 4)
        whole = f"{bar.patient}: {bar.care}" if not _is_instant(bar) else bar.patient
        labels = (whole, bar.patient, bar.patient[:2], bar.patient[:1])
        label = next((text for text in labels if ink.width(text, "small") <= rect.width() - pad * 3 // 2), "")
        ink.text(rect.x() + pad, rect.y() + (rect.height() - ink.height("small")) // 2, label, style="small")
        ink.spots.append((rect, bar.row))

    def _draw_deadlines(self) -> None:
        """Where labels would overlap, the selected row's is kept, and then the gravest."""
        ink, lines, labels = self._ink, set[int](), list[QRect]()
        for deadline in sorted(self._board.deadlines, key=lambda deadline: deadline.row != self._current):
            if deadline.at > self._horizon or (x := self._x(deadline.at)) in lines:
                continue
            lines.add(x)
            ink.rule(x, self._top - 3, 2, self._bottom - self._top + 3, deadline.tone)
            width = min(ink.width(deadline.text, "small"), ink.em * 12)
            label = QRect(
                min(x - width // 2, self._right - width), self._area.y() + ink.em // 4, width + 6, ink.em
            )
            if not any(label.intersects(other) for other in labels):
                labels.append(label)
                ink.text(label.x(), label.y(), deadline.text, deadline.tone, "small", most=width + 1)
