"""What is drawn on a page: lines of text, boxes and figures. All are measured in 96ths of an inch."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from tracker.engine.views.ward import Ailment
from tracker.ui.widgets.figure import Figure, Paint

BLACK, GREY, HAIRLINE, SHADE, WHITE = "#000000", "#4a4a4a", "#b8b8b8", "#a0a0a0", "#ffffff"
DISC = 14
"""The diameter of the number that ties an injury to the figure."""

_FAMILIES = [
    "Inter",
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "Liberation Sans",
    "Nimbus Sans",
    "DejaVu Sans",
    "sans-serif",
]
_REGION_FILLS = {"danger": "#505050", "warning": SHADE, "info": "#d0d0d0"}


class Style(NamedTuple):
    """There are no italics: an italic face may lack a script that its upright one has, and print a blank."""

    size: int = 12
    bold: bool = False
    colour: str = BLACK

    @property
    def pitch(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        return _metrics(self.size, self.bold).horizontalAdvance(text)

    @property
    def font(self) -> QFont:
        return _font(self.size, self.bold)


TITLE, NAME, HEADING = Style(24, True), Style(19, True), Style(14, True)
BODY, STRONG, MUTED = Style(), Style(bold=True), Style(colour=GREY)
SMALL, LABEL, ASIDE = Style(11), Style(10, True), Style(10, colour=GREY)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A PDF holds a ligature as one odd character, and a search for "Rifle" would miss it.
    font.setFeature(QFont.Tag("liga"), 0)
    font.setFeature(QFont.Tag("calt"), 0)  # likewise the raised colon that some fonts put in "05:00"
    return font


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(_font(pixels, bold))


class Words(NamedTuple):
    """Text in one style on one line."""

    x: float
    top: float
    height: float
    text: str
    style: Style

    def paint(self, painter: QPainter) -> None:
        painter.setFont(self.style.font)
        painter.setPen(QColor(self.style.colour))
        painter.drawText(QPointF(self.x, self.top + self.height / 2 + self.style.size * 0.36), self.text)


class Box(NamedTuple):
    """With no height or no width it is a rule, and with a radius of half its side a ring."""

    x: float
    top: float
    width: float
    height: float
    edge: str = BLACK
    weight: float = 0.7
    fill: str = ""
    radius: float = 0
    dashed: bool = False

    def paint(self, painter: QPainter) -> None:
        pen, rect = QPen(QColor(self.edge), self.weight), QRectF(self.x, self.top, self.width, self.height)
        if self.dashed:
            pen.setDashPattern([6, 6])
        painter.setPen(pen)
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        if not (self.width and self.height):
            painter.drawLine(rect.topLeft(), rect.bottomRight())
        elif self.radius:
            painter.drawRoundedRect(rect, self.radius, self.radius)
        else:
            painter.drawRect(rect)


class Body(NamedTuple):
    """The figure. The graver an injury, the darker its place. A scar is stitched, and a lost limb is dashed."""

    x: float
    top: float
    width: float
    height: float
    ailments: tuple[Ailment, ...]

    def paint(self, painter: QPainter) -> None:
        figure, black = Figure(QRectF(self.x, self.top, self.width, self.height)), QColor(BLACK)
        lightest_first = sorted(
            self.ailments, key=lambda ailment: _REGION_FILLS.get(ailment.tone, WHITE), reverse=True
        )
        marked = {
            region: Paint(QColor(_REGION_FILLS.get(ailment.tone, WHITE)), black)
            for ailment in lightest_first
            for region in ailment.regions
        }
        lost = {
            region
            for ailment in self.ailments
            if ailment.lost and ailment.tone != "good"
            for region in ailment.regions
        }
        marked |= dict.fromkeys(lost, Paint(None, QColor(SHADE), dashed=True))
        figure.draw(painter, Paint(None, black), marked)
        scarred = (
            region for ailment in self.ailments if ailment.tone == "muted" for region in ailment.regions
        )
        for region in dict.fromkeys(region for region in scarred if region not in lost):
            _stitch(painter, figure.centre(region), self.height / 40)
        if self.height >= 7 * DISC:
            self._number(painter, figure)

    def _number(self, painter: QPainter, figure: Figure) -> None:
        """Those that find no room on the figure are left off it. A scar's number stands below its stitches."""
        numbered = [ailment for ailment in self.ailments if ailment.number][: int(self.height / DISC * 1.5)]
        scars = [ailment for ailment in self.ailments if ailment.tone == "muted" and ailment.regions]
        places = figure.number_places((ailment.regions for ailment in (*scars, *numbered)), DISC + 1)
        for ailment, place in zip(numbered, places[len(scars) :], strict=True):
            reach = max(figure.centre(region).y() for region in ailment.regions) + 2.5 * DISC
            if place.y() <= min(reach, figure.rect.bottom()):
                for mark in disc(place.x() - DISC / 2, place.y() - DISC / 2, ailment.number):
                    mark.paint(painter)


def _stitch(painter: QPainter, centre: QPointF, size: float) -> None:
    painter.setPen(QPen(QColor(BLACK), max(size / 5, 0.8)))
    along, across = QPointF(size, -size * 0.7), QPointF(size * 0.3, size * 0.43)
    painter.drawLine(centre - along, centre + along)
    for share in (-0.55, 0, 0.55):
        painter.drawLine(centre + along * share - across, centre + along * share + across)


class Together(NamedTuple):
    """Draws nothing. A page is not broken within it, if that can be helped."""

    x: float
    top: float
    width: float
    height: float

    def paint(self, painter: QPainter) -> None:
        pass


Mark: TypeAlias = Words | Box | Body | Together


def labelled(box: Box, text: str, style: Style) -> Iterable[Mark]:
    """The box, with a number or a sign in its middle."""
    return box, Words(box.x + (box.width - style.width(text)) / 2, box.top, box.height, text, style)


def disc(x: float, top: float, number: int) -> Iterable[Mark]:
    ring = Box(x, top, DISC, DISC, weight=0.9, fill=WHITE, radius=DISC / 2)
    return labelled(ring, str(number), Style(9 if number < 100 else 6, True))
