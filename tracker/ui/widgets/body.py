"""Drawing a card's injuries and hit locations on the figure, and the numbers that tie injuries to their lines."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt

from tracker.engine.base.body import Region
from tracker.engine.model.display import Gauge
from tracker.engine.views.ward import Ailment, WardCard
from tracker.ui.theme import Colour
from tracker.ui.widgets.figure import Figure, Paint
from tracker.ui.widgets.painting import Ink

_LEAST_HEIGHT_FOR_NUMBERS = 7.5
"""In em. On a smaller figure a number would hide the region that it stands on."""
_MOST_NUMBERS = 9


def draw_body(ink: Ink, room: QRect, card: WardCard, *, pointed_at: Region | None = None) -> Figure:
    """Each region has the colour of its worst injury, or of its hit location. One that is lost is only an outline."""
    figure, ailments = Figure(room), card.ailments
    if not ink.painter:
        return figure
    plain, marked = Paint(ink.colours["body"]), dict[Region, Paint]()
    for ailment in reversed(ailments):
        marked |= dict.fromkeys(ailment.regions, _paint(ink, ailment))
    for location in card.locations:
        if location.value < location.maximum:
            for region in location.regions:
                edge = marked.get(region, plain).edge
                marked[region] = Paint(ink.colours[ink.fill_of(_severity(location))], edge)
    lost = (
        region
        for ailment in ailments
        if ailment.lost and ailment.tone == "muted"
        for region in ailment.regions
    )
    marked |= dict.fromkeys(lost, Paint(None, ink.colours["muted"], dashed=True))
    if pointed_at:
        aimed_at = card.location_at(pointed_at)
        for region in aimed_at.regions if aimed_at else (pointed_at,):
            marked[region] = Paint(marked.get(region, Paint(ink.colours["edge"])).fill, ink.colours["plain"])
    figure.draw(ink.painter, plain, marked)
    if has_numbers(ink, figure):
        for location in card.locations:
            if not location.reading:  # one that is given in words has only a rough value
                _points(ink, figure, location)
        numbered = [ailment for ailment in ailments if 0 < ailment.number <= _MOST_NUMBERS]
        diameter = ink.height("caption") + 1
        places = figure.number_places((ailment.regions for ailment in numbered), diameter)
        for ailment, place in zip(numbered, places, strict=True):
            _number(ink, place, diameter, ailment.number, "well", "plain")
    return figure


def has_numbers(ink: Ink, figure: Figure) -> bool:
    return figure.rect.height() >= _LEAST_HEIGHT_FOR_NUMBERS * ink.em


def _severity(location: Gauge) -> Colour:
    return "danger" if location.value <= 0 else "warning"


def _points(ink: Ink, figure: Figure, location: Gauge) -> None:
    """What a hit location has left, in the middle of its place."""
    assert ink.painter
    text = str(location.drawn if location.fills else location.value).replace("-", "−")
    height = ink.height("caption") + 1
    plate = QRectF(0, 0, max(ink.width(text, "caption") + ink.em / 3, height), height)
    plate.moveCenter(figure.middle_of(location.regions))
    ink.box(plate, "well", radius=height / 2)
    ink.painter.setFont(ink.font("caption"))
    ink.painter.setPen(ink.colours["plain" if location.value < location.maximum else "muted"])
    ink.painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)


def _paint(ink: Ink, ailment: Ailment) -> Paint:
    """What may kill also has a bright edge, which tells it from the rest without colour."""
    if ailment.tone == "muted":
        return Paint(ink.colours["body"], ink.colours["muted"])
    edge = ink.colours["plain"] if ailment.tone == "danger" else None
    return Paint(ink.colours[ink.fill_of(ailment.tone)], edge, dashed=ailment.lost)


def draw_bullet(ink: Ink, x: int, y: int, ailment: Ailment) -> int:
    """What stands before an ailment's line: its number on the figure, or else its icon. Returns the width."""
    if not ailment.number:
        return ink.icon(x, y, ailment.icon, ailment.tone)
    _number(ink, QPointF(x + ink.em / 2, y + ink.em / 2), ink.em * 0.92, ailment.number, ailment.tone, "card")
    return ink.em


def _number(ink: Ink, centre: QPointF, diameter: float, number: int, ground: Colour, tone: Colour) -> None:
    if ink.painter:
        disc = QRectF(0, 0, diameter, diameter)
        disc.moveCenter(centre)
        ink.box(disc, ground, radius=diameter / 2)
        ink.painter.setFont(ink.font("caption"))
        ink.painter.setPen(ink.colours[tone])
        ink.painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
