"""Drawing a pool as a bar or as pips. Callers reach these through `Ink`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QPen

from tracker.engine.model.display import Gauge, Pips
from tracker.ui.theme import Colour

if TYPE_CHECKING:
    from tracker.ui.widgets.painting import Ink


def draw_gauge(ink: Ink, rect: QRect, gauge: Gauge, *, right: bool) -> None:
    """An empty pool is a bare outline. What is marked is hatched: thinly in a low pool, so as not to pass for full."""
    if not ink.painter:
        return
    left = gauge.drawn
    tone = "warning" if gauge.fills and gauge.tone == "good" else gauge.tone
    if gauge.as_pips and not gauge.temporary and not gauge.marked:
        diameter = min(ink.em * 2 // 3, rect.height() * 2, rect.width() * 3 // (4 * gauge.maximum))
        pips, middle = Pips(left, gauge.maximum), rect.center().y() + 1
        spare = rect.width() - draw_pips(ink.measuring(), 0, 0, pips, tone, diameter) if right else 0
        draw_pips(ink, rect.x() + spare, middle, pips, tone, diameter)
        return
    whole, radius = max(gauge.maximum, left + gauge.temporary, 1), min(rect.height() / 2, 4)
    ink.box(rect, "line", "danger" if gauge.value + gauge.temporary <= 0 < gauge.maximum else None, radius)
    if gauge.marked > 0:
        strip = _part(rect, (left + gauge.marked) / whole)
        draw_hatching(ink, strip.adjusted(radius, rect.height() // 2 + 1 if left * 4 <= whole else 0, -1, 0))
    if gauge.temporary > 0:
        ink.box(_part(rect, (left + gauge.temporary) / whole), "info", radius=radius)
    ink.box(_part(rect, left / whole), ink.fill_of(tone), radius=radius)


def draw_bar(ink: Ink, rect: QRect, fraction: float, tone: Colour) -> None:
    radius = min(rect.height() / 2, 4)
    ink.box(rect, "line", radius=radius)
    ink.box(_part(rect, fraction), ink.fill_of(tone), radius=radius)


def _part(rect: QRect, fraction: float) -> QRectF:
    """However near the fraction is to either end, the part looks neither empty nor full until it is."""
    least = min(min(rect.height() / 2, 4) / max(rect.width(), 1), 0.5)
    fraction = min(max(fraction, least), 1 - least) if 0 < fraction < 1 else min(max(fraction, 0), 1)
    return QRectF(rect.x(), rect.y(), rect.width() * fraction, rect.height())


def draw_hatching(ink: Ink, rect: QRectF) -> None:
    if not ink.painter or rect.width() <= 0:
        return
    slant = rect.height()
    ink.painter.save()
    ink.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    ink.painter.setOpacity(ink.painter.opacity() * 0.55)
    ink.painter.setPen(QPen(ink.colours["warning_fill"], 1.6))
    starts = range(int(rect.left() - slant), int(rect.right()), 5)
    ink.painter.drawLines([QLineF(x, rect.bottom(), x + slant, rect.top()) for x in starts])
    ink.painter.restore()


def draw_pips(ink: Ink, x: int, middle: int, pips: Pips, tone: Colour, diameter: int) -> int:
    pitch = diameter + max(diameter // 3, 2)
    if ink.painter:
        colour = ink.colours[ink.fill_of(tone)]
        for place in range(pips.total):
            filled = place < pips.filled
            ink.painter.setPen(QPen(colour if filled or tone == "danger" else ink.colours["muted"], 1.2))
            ink.painter.setBrush(colour if filled else Qt.BrushStyle.NoBrush)
            dot = QRectF(x + place * pitch, middle - diameter / 2, diameter, diameter)
            ink.painter.drawEllipse(dot.adjusted(0.6, 0.6, -0.6, -0.6))
    return max(pips.total - 1, 0) * pitch + diameter
