"""Drawing text, icons, bars, chips and cards. With no painter, the same calls only measure."""

from collections.abc import Iterable
from copy import copy

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Tone
from tracker.engine.model.display import Badge, Gauge, Pips
from tracker.ui.theme import Colour, colours
from tracker.ui.widgets import chips, gauges
from tracker.ui.widgets.icons import draw_icon
from tracker.ui.widgets.typefaces import Style as Style
from tracker.ui.widgets.typefaces import face_of
from tracker.ui.widgets.typefaces import styled as styled

_FILLS: dict[Colour, Colour] = {"good": "good_fill", "warning": "warning_fill", "info": "info_fill"}
"""Brighter colours for filled shapes. Any other tone fills with its own colour."""
_ALARMING: tuple[Tone, ...] = ("warning", "danger")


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

    def zoomed(self, factor: float) -> "Ink":
        """An ink with larger text, which shares this one's painter and spots."""
        ink = copy(self)
        ink._font = self._font[0], self._font[1] * factor
        ink.em = ink.height()
        return ink

    def font(self, style: Style = "body") -> QFont:
        return face_of(*self._font, style).font

    def font_ascent(self, style: Style = "body") -> int:
        return face_of(*self._font, style).ascent

    def wrap(self, text: str, width: int, most_lines: int, style: Style = "body") -> list[str]:
        """The text broken between words. The last line takes all that is left, however wide."""
        lines = [""]
        for word in text.split(" "):
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and len(lines) < most_lines and self.width(longer, style) > width:
                lines.append(word)
            else:
                lines[-1] = longer
        return lines

    def height(self, style: Style = "body") -> int:
        return face_of(*self._font, style).height

    def width(self, text: str, style: Style = "body") -> int:
        return face_of(*self._font, style).width(text)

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
        face = face_of(*self._font, style)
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
        face, width = face_of(*self._font, style), max(width, self.em)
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

    def fill_of(self, tone: Colour) -> Colour:
        """The colour in which a shape of that tone is filled."""
        return _FILLS.get(tone, tone)

    def tint(self, rect: QRect | QRectF, tone: Colour, radius: float = 6, strength: float = 0.15) -> None:
        """A see-through wash of that colour, as a ground for text of the same."""
        if self.painter:
            wash = QColor(self.colours[self.fill_of(tone)])
            wash.setAlphaF(strength)
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(wash)
            self.painter.drawRoundedRect(QRectF(rect), radius, radius)

    def icon(self, x: int, y: int, icon: Icon, tone: Colour = "plain", style: Style = "body") -> int:
        """An icon in a square as high as a line of that style. Returns its width."""
        side = self.height(style)
        if self.painter:
            draw_icon(self.painter, QRect(x, y, side, side), icon, self.colours[tone])
        return side

    def bar(self, rect: QRect, fraction: float, tone: Colour) -> None:
        gauges.draw_bar(self, rect, fraction, tone)

    def gauge(self, rect: QRect, gauge: Gauge, *, right: bool = False) -> None:
        """A bar in the gauge's tone with its temporary points. A small pool is pips, which may keep `right`."""
        gauges.draw_gauge(self, rect, gauge, right=right)

    def pips(self, x: int, middle: int, pips: Pips, tone: Colour, diameter: int = 0) -> int:
        """A row of filled and hollow dots. Returns its width."""
        return gauges.draw_pips(self, x, middle, pips, tone, diameter or self.em * 2 // 3)

    @property
    def pill_height(self) -> int:
        return self.height("label") + self.em // 3

    def pill_width(self, badge: Badge) -> int:
        return chips.chip_width(self, badge)

    def pills(self, x: int, y: int, width: int, badges: Iterable[Badge], *, most_rows: int = 0) -> int:
        """Chips in rows, with a count of those that `most_rows` leaves out. Returns the height.

        A counter's − and + are spots that hold its steps.
        """
        return chips.draw_chips(self, QRect(x, y, width, 0), list(badges), most_rows)

    def button(
        self, right: int, y: int, label: str, does: object, *, primary: bool = False, most: int = 0
    ) -> QRect:
        """A painted button that ends at `right`. `does` is the value of its clickable spot."""
        pad, height = self.em * 5 // 8, self.em * 8 // 5
        width = min(self.width(label, "strong") + 2 * pad, most or self.em * 30)
        rect = QRect(right - width, y, width, height)
        self.box(rect, "accent" if primary else "button", None if primary else "edge")
        tone: Colour = "on_accent" if primary else "plain"
        self.text(rect.x() + pad, y + (height - self.em) // 2, label, tone, "strong", most=width - 2 * pad)
        self.spots.append((rect, does))
        return rect
