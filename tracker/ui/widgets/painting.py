"""Drawing text, bars, pills and cards. With no painter, the same calls only measure."""

from collections.abc import Iterable
from copy import copy
from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from tracker.engine.base.values import Tone
from tracker.engine.model.display import Badge, Gauge
from tracker.ui.theme import Colour, colours

Style = Literal["body", "strong", "small", "caption", "name", "title"]
_STYLES: dict[Style, tuple[float, bool]] = {
    "body": (1, False),
    "strong": (1, True),
    "small": (0.88, False),
    "caption": (0.8, True),
    "name": (1.1, True),
    "title": (1.55, True),
}
_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignAbsolute.value
_WRAPPED_ANYWHERE = Qt.TextFlag.TextWrapAnywhere.value | Qt.AlignmentFlag.AlignAbsolute.value
_FILLS: dict[Colour, Colour] = {"good": "good_fill", "warning": "warning_fill"}
"""Brighter colours for filled shapes. Any other tone fills with its own colour."""
_ALARMING: tuple[Tone, ...] = ("warning", "danger")


class _Face:
    """A font with its measures. Asking Qt for them each time is much of the cost of a repaint."""

    def __init__(self, family: str, size: float, style: Style) -> None:
        scale, bold = _STYLES[style]
        self.font = QFont(family)
        self.font.setPointSizeF(size * scale)
        self.font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        if style == "caption":
            self.font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
        self.metrics = QFontMetrics(self.font)
        self.height, self.ascent = self.metrics.height(), self.metrics.ascent()
        self.width = lru_cache(maxsize=512)(self._width)
        self.wrapped = lru_cache(maxsize=128)(self._wrapped)

    def _width(self, text: str) -> int:
        # Caching Qt's method itself would read its docstring, which makes PySide parse every signature.
        return self.metrics.horizontalAdvance(text)

    def _wrapped(self, text: str, width: int) -> tuple[int, int]:
        """The height of wrapped text, and the flags that make it fit."""
        room = QRect(0, 0, width, 1_000_000)
        needed = self.metrics.boundingRect(room, _WRAPPED, text)
        if needed.width() <= width:
            return needed.height(), _WRAPPED
        return self.metrics.boundingRect(room, _WRAPPED_ANYWHERE, text).height(), _WRAPPED_ANYWHERE


_face = cache(_Face)


def styled(base: QFont, style: Style) -> QFont:
    return _face(base.family(), base.pointSizeF(), style).font


def sign_of(tone: Tone) -> str:
    """A character to put before text of that tone, so that colour never carries the meaning alone."""
    match tone:
        case "danger":
            return "▲"
        case "warning":
            return "●"
        case "good":
            return "✓"
        case "plain" | "muted" | "info":
            return "•"


def badge_text(badge: Badge) -> str:
    return f"{sign_of(badge.tone)} {badge.text}" if badge.tone in _ALARMING and not badge.up else badge.text


class Ink:
    """Draws with a painter, or only measures without one. Coordinates are those of a shape's top left corner."""

    def __init__(self, font: QFont, painter: QPainter | None = None) -> None:
        self._font = font.family(), font.pointSizeF()
        self.painter = painter
        self.em = self.height()
        self.spots: list[tuple[QRect, object]] = []
        """What can be clicked, and where."""
        self.colours = colours() if painter else {}
        if painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def measuring(self) -> "Ink":
        """An ink of the same font that draws nothing."""
        ink = copy(self)
        ink.painter, ink.spots = None, []
        return ink

    def height(self, style: Style = "body") -> int:
        return _face(*self._font, style).height

    def width(self, text: str, style: Style = "body") -> int:
        return _face(*self._font, style).width(text)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        tone: Colour = "plain",
        style: Style = "body",
        *,
        most: int = 0,
        right: bool = False,
    ) -> int:
        """One line, cut to `most` pixels and ending at `x` if `right`. Returns its width."""
        face = _face(*self._font, style)
        width = face.width(text)
        if most and width > most:
            text = face.metrics.elidedText(text, Qt.TextElideMode.ElideRight, most)
            width = face.width(text)
        if self.painter and text:
            self.painter.setFont(face.font)
            self.painter.setPen(self.colours[tone])
            self.painter.drawText(x - width if right else x, y + face.ascent, text)
        return width

    def paragraph(
        self, x: int, y: int, width: int, text: str, tone: Colour = "plain", style: Style = "body"
    ) -> int:
        """Wrapped text. Returns its height."""
        if not text:
            return 0
        face, width = _face(*self._font, style), max(width, self.em)
        height, flags = face.wrapped(text, width)
        if self.painter:
            self.painter.setFont(face.font)
            self.painter.setPen(self.colours[tone])
            self.painter.drawText(QRect(x, y, width, height), flags, text)
        return height

    def box(
        self, rect: QRect | QRectF, fill: Colour | None, edge: Colour | None = None, radius: float = 6
    ) -> None:
        if self.painter:
            self.painter.setPen(self.colours[edge] if edge else Qt.PenStyle.NoPen)
            self.painter.setBrush(self.colours[fill] if fill else Qt.BrushStyle.NoBrush)
            inset = 0.5 if edge else 0
            self.painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)

    def rule(self, x: int, y: int, width: int, height: int = 1, tone: Colour = "line") -> None:
        if self.painter:
            self.painter.fillRect(x, y, width, height, self.colours[tone])

    def card(
        self, rect: QRect, tone: Colour = "plain", *, selected: bool = False, focused: bool = False
    ) -> None:
        """The ground of a card. A warning or a danger shows as a stripe down its left side."""
        if tone in _ALARMING:
            self.box(QRect(rect.x(), rect.y(), 20, rect.height()), _FILLS.get(tone, tone), radius=8)
            rect = rect.adjusted(3, 0, 0, 0)
        self.box(rect, "selected" if selected else "card", radius=7)
        if focused:
            self.box(rect, None, "info", radius=7)

    def bar(self, rect: QRect, fraction: float, tone: Colour, hatched: float = 0) -> None:
        """A bar filled to `fraction`. The hatched part after that is thin, so as never to pass for full."""
        if not self.painter:
            return
        tone, radius = _FILLS.get(tone, tone), min(rect.height() / 2, 4)
        # However near it is to either end, it looks neither empty nor full until it is.
        least = min(radius / max(rect.width(), 1), 0.5)
        fraction = min(max(fraction, least), 1 - least) if 0 < fraction < 1 else min(max(fraction, 0), 1)
        filled = QRectF(rect.x(), rect.y(), rect.width() * fraction, rect.height())
        self.box(rect, "line", radius=radius)
        if hatched > 0:
            width, thin = min(rect.width() * hatched, rect.width() - filled.width()), rect.height() / 3
            self.hatch(QRectF(filled.right(), filled.bottom() - thin, width, thin))
        self.box(filled, tone, radius=radius)
        if hatched > 0 and filled.width() > radius:
            self.painter.fillRect(filled.adjusted(radius, 0, 0, 0), self.colours[tone])

    def hatch(self, rect: QRectF) -> None:
        if not self.painter:
            return
        ground, slant = QColor(self.colours["warning_fill"]), rect.height()
        ground.setAlpha(90)
        self.painter.save()
        self.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        self.painter.fillRect(rect, ground)
        self.painter.setPen(QPen(self.colours["warning_fill"], 2.5))
        starts = range(int(rect.left() - slant), int(rect.right()), 8)
        self.painter.drawLines([QLineF(x, rect.bottom(), x + slant, rect.top()) for x in starts])
        self.painter.restore()

    def gauge(self, rect: QRect, gauge: Gauge) -> None:
        """An empty pool is a bare outline."""
        whole = max(gauge.maximum, 1)
        if gauge.value <= 0 < gauge.maximum:
            self.box(rect, None, "danger", min(rect.height() / 2, 4))
        else:
            tone: Tone = "danger" if gauge.value * 4 <= whole else "good"
            self.bar(rect, gauge.value / whole, tone, gauge.marked / whole)

    def pill_width(self, badge: Badge) -> int:
        return self.width(badge_text(badge), "small") + 2 * (
            self.em + self.em // 3 if badge.up else self.em // 2
        )

    def pills(self, x: int, y: int, width: int, badges: Iterable[Badge]) -> int:
        """Badges in as many rows as they need. A counter gets a − and a + to click. Returns the height."""
        height, pad, gap = self.height("small") + self.em // 4, self.em // 2, self.em // 3
        left, top = x, y
        for badge in badges:
            ends = self.em if badge.up else 0
            wide = min(self.pill_width(badge), width)
            if left > x and left + wide > x + width:
                left, top = x, top + height + gap
            self.box(
                QRect(left, top, wide, height),
                None,
                "edge" if badge.tone == "muted" else badge.tone,
                height / 2,
            )
            line, inset = top + self.em // 8, ends + gap if ends else pad
            self.text(left + inset, line, badge_text(badge), badge.tone, "small", most=wide - 2 * inset + 1)
            if ends:
                self.text(left + gap + 1, line, "−", "plain", "small")
                self.text(left + wide - gap - 1, line, "+", "plain", "small", right=True)
                self.spots.append((QRect(left, top, inset, height), badge.down))
                self.spots.append((QRect(left + wide - inset, top, inset, height), badge.up))
            left += wide + gap
        return top + height - y if left > x else 0

    def button(self, right: int, y: int, label: str, does: object, *, primary: bool = False) -> QRect:
        """A painted button that ends at `right`. `does` is the value of its clickable spot."""
        style: Style = "strong" if primary else "body"
        width, height = self.width(label, style) + self.em * 5 // 4, self.em * 8 // 5
        rect = QRect(right - width, y, width, height)
        self.box(rect, "accent" if primary else "button", None if primary else "edge")
        self.text(
            rect.x() + self.em * 5 // 8,
            y + (height - self.em) // 2,
            label,
            "on_accent" if primary else "plain",
            style,
        )
        self.spots.append((rect, does))
        return rect
