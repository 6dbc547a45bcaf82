"""Drawing the timeline's lanes and the labels of its scale."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPen

from tracker.engine.base.icons import Icon
from tracker.engine.views.timeline import Bar, BarKind, Lane
from tracker.ui.theme import Colour
from tracker.ui.timeline.scale import Scale
from tracker.ui.widgets.lists import RowLook
from tracker.ui.widgets.painting import Ink

_TONES: dict[BarKind, Colour] = {
    "injury": "info",
    "deadline": "danger",
    "worsening": "warning",
    "work": "warning",
    "window": "warning",
    "rest": "good",
    "condition": "muted",
    "reminder": "info",
    "check": "info",
}
_ICONS: dict[BarKind, Icon] = {
    "deadline": Icon.SKULL,
    "worsening": Icon.WARNING,
    "work": Icon.CARE,
    "window": Icon.CLOCK,
    "rest": Icon.REST,
    "condition": Icon.CONDITION,
    "reminder": Icon.REMINDER,
    "check": Icon.DICE,
}


class Axis(NamedTuple):
    """A scale at a width. Names take the left end, and the sign for being fit the right."""

    scale: Scale
    em: int
    width: int

    @property
    def left(self) -> int:
        return self.em * 5

    @property
    def right(self) -> int:
        return self.width - self.em * 5 // 2

    def x(self, at: int | None) -> int:
        return (
            self.width - 2
            if at is None
            else self.left + round((self.right - self.left) * self.scale.along(at))
        )

    def stop_at(self, x: int) -> int:
        return self.scale.nearest_stop((x - self.left) / max(self.right - self.left, 1))


class LaneRow(NamedTuple):
    lane: Lane
    scale: Scale
    lines: tuple[tuple[Bar, ...], ...]
    """The bars of each line. Those that share a line lie over each other, the shortest on top."""


def own_lines(lane: Lane) -> tuple[tuple[Bar, ...], ...]:
    """A line for each injury, with its deadline and treatment. The first line also takes all that is of no injury."""
    lines = {bar.injury: [bar] for bar in lane.bars if bar.kind == "injury"} or {None: []}
    for bar in (bar for bar in lane.bars if bar.kind != "injury"):
        lines.get(bar.injury, next(iter(lines.values()))).append(bar)
    return tuple(map(tuple, lines.values()))


def line_height(ink: Ink) -> int:
    return ink.height("small") + ink.em // 3


@lru_cache(maxsize=2)  # every lane asks for the same ones
def labels(axis: Axis, family: str, size: float) -> list[tuple[int, int, str]]:
    """The ticks that have room: each with its place, the left end of its label, and the label."""
    font = QFont(family)
    font.setPointSizeF(size)
    ink, found, free, named = Ink(font), [], 0, False
    for tick in axis.scale.ticks:
        text, x = tick.short if named and tick.short else tick.label, axis.x(tick.at)
        width = ink.width(text, "small")
        left = x if tick.at == axis.scale.now else min(x - width // 2, axis.width - width)
        if left >= free:
            found.append((x, left, text))
            free, named = left + width + ink.em * 3 // 2, bool(tick.short)
    return found


def draw_lane(font: QFont, ink: Ink, rect: QRect, row: LaneRow, look: RowLook) -> int:
    pitch = line_height(ink)
    height = pitch * len(row.lines)
    if not rect.height():
        return height
    axis, text_top = Axis(row.scale, ink.em, rect.width()), (pitch - ink.height("small")) // 2
    ink.text(
        rect.x() + 2, rect.y() + (pitch - ink.em) // 2, row.lane.name, style="strong", most=axis.left - 8
    )
    for x, _, _ in labels(axis, font.family(), font.pointSizeF()):
        ink.rule(x, rect.y(), 1, height)
    for place, bars in enumerate(row.lines):
        _draw_line(ink, axis, rect.y() + place * pitch, bars)
    if row.lane.fit_at is not None:
        last = max(
            range(len(row.lines)),
            key=lambda place: max((bar.until or 0 for bar in row.lines[place]), default=0),
        )
        ink.icon(
            axis.x(row.lane.fit_at) + ink.em // 3,
            rect.y() + last * pitch + text_top,
            Icon.FIT,
            "good",
            "small",
        )
    return height


def _draw_line(ink: Ink, axis: Axis, top: int, bars: Sequence[Bar]) -> None:
    height = line_height(ink) - 3
    spans = [
        (QRect(left := axis.x(bar.since), top + 1, max(axis.x(bar.until) - left, 4), height), bar)
        for bar in bars
        if bar.since != bar.until or bar.kind == "injury"
    ]
    spans.sort(key=lambda span: (span[1].kind != "rest", -span[0].right(), span[1].kind != "injury"))
    for place, (rect, bar) in enumerate(spans):
        _draw_span(ink, rect, bar)
        above = [other for other, _ in spans[place + 1 :]]
        alike = [other.text for at, other in spans[:place] if at == rect and other.kind == bar.kind]
        _write(ink, _widest_gap(rect, above), bar, ", ".join((*alike, bar.text)))
        ink.spots.append((rect, bar))
    for rect, bar in spans:
        if bar.kind == "rest" and spans[1:]:  # it shows as a strip below the bars that lie over it
            ink.box(strip := QRect(rect.x(), rect.bottom() - 1, rect.width(), 3), "good_fill", radius=1)
            ink.spots.append((strip.adjusted(0, -2, 0, 1), bar))
    points = sorted(bar for bar in bars if bar.since == bar.until and bar.kind != "injury")
    for place, bar in enumerate(points):
        x = axis.x(bar.since) - height // 2
        ink.box(spot := QRect(x, top + 1, height, height), "card", _TONES[bar.kind], height / 2)
        ink.icon(
            x + (height - ink.height("caption")) // 2,
            top + 1 + (height - ink.height("caption")) // 2,
            _ICONS[bar.kind],
            _TONES[bar.kind],
            "caption",
        )
        ink.spots.append((spot, bar))
        if not spans:
            _name_point(ink, axis, spot, bar, points[place - 1 : place], points[place + 1 : place + 2])


def _name_point(ink: Ink, axis: Axis, spot: QRect, bar: Bar, before: list[Bar], after: list[Bar]) -> None:
    """Its words go after it, or before it if it is alone and there is more room there."""
    top, gap = spot.y() + (spot.height() - ink.height("small")) // 2, ink.em // 3
    room = (axis.x(after[0].since) - ink.em if after else axis.width) - spot.right() - gap
    behind = 0 if before else spot.x() - axis.left - gap
    if room < min(ink.width(bar.text, "small"), behind):
        ink.text(spot.x() - gap, top, bar.text, style="small", most=behind, right=True)
    elif room > ink.em * 2:
        ink.text(spot.right() + gap, top, bar.text, style="small", most=room)


def _draw_span(ink: Ink, rect: QRect, bar: Bar) -> None:
    tone = _TONES[bar.kind]
    ink.box(rect.adjusted(0, 0, 2, 0), "window", radius=4)
    ink.tint(rect, tone, 4, 0.1 if bar.dashed else 0.3)
    if ink.painter and bar.dashed:
        ink.painter.setPen(QPen(ink.colours[tone], 1, Qt.PenStyle.DashLine))
        ink.painter.setBrush(Qt.BrushStyle.NoBrush)
        ink.painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)


def _widest_gap(rect: QRect, above: Sequence[QRect]) -> QRect:
    """The longest part of the bar that no other covers."""
    gaps, left = [], rect.x()
    for other in sorted(above, key=QRect.x):
        gaps.append((left, min(other.x(), rect.right())))
        left = max(left, other.right() + 2)
    left, right = max((*gaps, (left, rect.right())), key=lambda gap: gap[1] - gap[0])
    return QRect(left, rect.y(), right - left, rect.height())


def _write(ink: Ink, room: QRect, bar: Bar, text: str) -> None:
    x, top = room.x() + ink.em // 4, room.y() + (room.height() - ink.height("small")) // 2
    if bar.kind in _ICONS and room.right() - x >= ink.em * 3 // 4:
        x += ink.icon(x, top, _ICONS[bar.kind], _TONES[bar.kind], "small") + 2
    if (most := room.right() - x - 2) > ink.em * 2:
        ink.text(x + 1, top, text, style="small", most=most)
