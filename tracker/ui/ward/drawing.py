"""Drawing one card of the ward: roomy, compact, or a line for someone who is unhurt."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPen

from tracker.engine.base.body import Region
from tracker.engine.base.icons import Icon
from tracker.engine.model.display import Badge, Urgency
from tracker.engine.views.ward import WardCard
from tracker.ui.theme import Colour
from tracker.ui.ward.ailments import draw_ailments, height_in_full
from tracker.ui.ward.pools import draw_amount, draw_other_pools, short_reading
from tracker.ui.widgets.body import draw_body, has_numbers
from tracker.ui.widgets.figure import WIDTH_PER_HEIGHT
from tracker.ui.widgets.painting import Ink, Style
from tracker.ui.widgets.portraits import draw_portrait

WORK = "work"
"""The value of the clickable spot on what a character is doing."""
_RADIUS = 9


class CardLook(NamedTuple):
    selected: bool = False
    focused: bool = False
    compact: bool = False
    forecast: bool = False
    """It shows a later day, so it has a dashed edge and nothing to click."""
    pointed_at: Region | None = None
    shows_health: bool = True
    """False leaves out the pools, for players who are not to see them."""


def draw_card(ink: Ink, rect: QRect, card: WardCard, look: CardLook) -> None:
    _ground(ink, rect, card, look)
    pad = ink.em * 2 // 5 if look.compact else ink.em * 2 // 3
    inside = rect.adjusted(ink.em * 2 // 3, pad, -ink.em * 2 // 3, -pad)
    ailments = card.ailments
    if card.has_figure:
        width = min(round(inside.height() * WIDTH_PER_HEIGHT), inside.width() * 28 // 100)
        room = QRect(inside.x() - ink.em // 8, inside.y(), width, inside.height())
        figure = draw_body(ink, room, card, pointed_at=look.pointed_at)
        ink.spots.append((room, figure))
        inside.setLeft(room.right() + ink.em // 2)
        if not has_numbers(ink, figure):
            ailments = tuple(ailment._replace(number=0) for ailment in ailments)
        else:  # the figure has the points of the hit locations
            others = (gauge for gauge in card.other_gauges if not gauge.regions)
            card = card._replace(other_gauges=tuple(others))
    inside.setTop(_head(ink, inside, card, look))
    chips = _chips(card)
    if not look.compact:
        inside.setBottom(_foot(ink, inside, card, look))
    elif inside.height() - height_in_full(ink, ailments) >= ink.pill_height + ink.em:
        inside.setBottom(_compact_foot(ink, inside, card, (), look))
    else:
        inside.setBottom(_compact_foot(ink, inside, card, chips, look))
        chips = []
    _injuries_and_chips(ink, inside, card._replace(ailments=ailments), chips)


def _injuries_and_chips(ink: Ink, room: QRect, card: WardCard, chips: Sequence[Badge]) -> None:
    """What the hatching is, and a second row of chips, are drawn only if every injury still has its effect."""
    spare, gauge = room.height() - height_in_full(ink, card.ailments), card.gauge
    if gauge.marked and not gauge.reading and spare - bool(chips) * ink.pill_height > ink.em * 3 // 2:
        ink.text(
            room.right(), room.y() - ink.em // 5, gauge.note, "muted", "small", most=room.width(), right=True
        )
        room, spare = room.adjusted(0, ink.em, 0, 0), spare - ink.em
    rows = max(spare // (ink.pill_height + ink.em // 3), 1)
    needed = ink.measuring().pills(0, 0, room.width(), chips, most_rows=rows)
    used = draw_ailments(ink, room.adjusted(0, 0, 0, -needed), card.ailments)
    ink.pills(room.x(), min(room.y() + used, room.bottom() + 1 - needed), room.width(), chips, most_rows=rows)
    if not card.ailments and not _chips(card) and card.words != gauge.reading:
        ink.text(room.x(), room.y(), card.words, "muted", most=room.width())


def draw_line(ink: Ink, rect: QRect, card: WardCard, look: CardLook) -> None:
    """Name and pool, and under them whatever else there is to say."""
    _ground(ink, rect, card, look)
    em, side = ink.em, ink.em * 7 // 4
    portrait = QRect(rect.x() + em * 2 // 3, rect.y() + (rect.height() - side) // 2, side, side)
    draw_portrait(ink, portrait, card.name, card.portrait, foe=card.foe)
    left, right = portrait.right() + em * 3 // 5, rect.right() - em * 2 // 3
    top = rect.y() + (rect.height() - em - ink.height("small")) // 2
    bar = QRect(right - em * 6, top + em * 4 // 3, em * 6, em // 3)
    taken = draw_amount(ink, right, top, card, "strong", (right - left) // 2) if look.shows_health else 0
    tone: Colour = "muted" if card.urgency is Urgency.GONE else "plain"
    named = ink.text(left, top, card.name, tone, "strong", most=right - left - taken - em // 2)
    if look.shows_health and not card.dead:
        ink.gauge(bar, card.gauge, right=True)
    room = right - taken - left - named - em
    counter = next((chip for chip in card.chips if chip.up and ink.pill_width(chip) <= room), None)
    if counter:
        ink.pills(left + named + em // 2, top - em // 5, room, [counter])
    chips = (chip.spoken for chip in card.chips if chip != counter)
    low = (
        f"{gauge.label} {short_reading(gauge)}" for gauge in card.other_gauges if gauge.value < gauge.maximum
    )
    notes = " · ".join(
        filter(None, (card.activity, *low, *chips, *(ailment.title for ailment in card.ailments)))
    )
    text = notes or ("" if card.words == card.gauge.reading else card.words)
    width = ink.text(left, top + em, text, "muted", "small", most=bar.x() - left - em // 2)
    if card.activity:
        ink.spots.append((QRect(left, top + em, width, em), WORK))


def _ground(ink: Ink, rect: QRect, card: WardCard, look: CardLook) -> None:
    dying = card.urgency is Urgency.DYING
    ink.box(rect, "card", None if look.forecast else "line", _RADIUS)
    if look.selected and not look.forecast:
        ink.tint(rect, "info", _RADIUS, 0.09)
    edge: Colour | None = "danger" if dying else "info" if look.selected or look.forecast else None
    if edge and ink.painter:
        width = 2 if look.focused or dying else 1.2
        style = Qt.PenStyle.DashLine if look.forecast else Qt.PenStyle.SolidLine
        ink.painter.setPen(QPen(ink.colours[edge], width, style))
        ink.painter.setBrush(Qt.BrushStyle.NoBrush)
        ink.painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), _RADIUS, _RADIUS)
    if look.selected and not look.forecast:
        tab = QRectF(rect.x(), rect.center().y() - ink.em * 0.8, ink.em / 4, ink.em * 1.6)
        ink.box(tab, "info" if look.focused else "muted", radius=2)


def _head(ink: Ink, inside: QRect, card: WardCard, look: CardLook) -> int:
    """Portrait, name and pools. Returns where the next part starts."""
    em, left, right = ink.em, inside.x(), inside.right() + 1
    style: Style = "name" if look.compact else "heading"
    side = ink.height(style) if look.compact else em * 7 // 4
    draw_portrait(ink, QRect(left, inside.y(), side, side), card.name, card.portrait, foe=card.foe)
    top, start = inside.y() + (side - ink.height(style)) // 2, left + side + em * 2 // 5
    taken = (
        draw_amount(ink, right, top, card, style, inside.width() // 2) + em // 2 if look.shows_health else 0
    )
    if card.urgency is Urgency.DYING:
        taken += em + em // 4
    named = ink.text(start, top, card.name, style=style, most=max(right - taken - start, 1))
    if card.urgency is Urgency.DYING:
        ink.icon(start + named + em // 4, inside.y() + (side - em) // 2, Icon.SKULL, "danger")
    gap = em // 5 if look.compact else em * 2 // 5
    if not look.shows_health:
        return inside.y() + side + gap
    bar = QRect(left, inside.y() + side + gap, inside.width(), em // 4 if look.compact else em * 2 // 5)
    ink.gauge(bar, card.gauge)
    y = bar.bottom() + 1 + gap
    if card.other_gauges and inside.height() > em * 7:
        y += draw_other_pools(ink, QRect(left, y, inside.width(), 0), card) + gap // 2
    return y


def _chips(card: WardCard) -> list[Badge]:
    """The penalty is what they cannot do, so only what threatens a life comes before it."""
    penalty = [Badge(card.penalty, "warning", icon=Icon.DICE)] if card.penalty else []
    grave = [chip for chip in card.chips if chip.tone == "danger" or chip.pips]
    return [*grave, *penalty, *(chip for chip in card.chips if chip not in grave)]


def _foot(ink: Ink, inside: QRect, card: WardCard, look: CardLook) -> int:
    """What they are doing, when they are fit, and the button for the next need. Returns the last free row."""
    height, right = ink.em * 8 // 5, inside.right() + 1
    top = inside.bottom() + 1 - height
    if card.offer and not look.forecast:
        dying = card.urgency is Urgency.DYING
        button = ink.button(right, top, card.offer.label, card.offer, primary=dying, most=inside.width())
        right = button.x() - ink.em // 3
    room, pitch = max(right - inside.x(), 1), ink.height("small")
    lines = [text for text in (card.activity, card.outlook) if text and room > ink.em * 9 // 2]
    if len(lines) == 1:
        lines = ink.wrap(lines[0].replace("at best", "at\u00a0best"), room, 2, "small")
    y = top + (height - pitch * len(lines)) // 2
    for place, text in enumerate(lines):
        busy = bool(card.activity) and (place == 0 or not card.outlook)
        width = ink.text(inside.x(), y + place * pitch, text, "info" if busy else "muted", "small", most=room)
        if busy:
            ink.spots.append((QRect(inside.x(), y + place * pitch, width, pitch), WORK))
    return top - ink.em // 4


def _compact_foot(ink: Ink, inside: QRect, card: WardCard, chips: Sequence[Badge], look: CardLook) -> int:
    """Chips, or else the outlook, with the next need as a link beside them. Returns the last free row."""
    height = ink.pill_height if chips else ink.height("label")
    top, width = inside.bottom() + 1 - height, inside.width()
    line = top + (height - ink.height("label")) // 2
    if card.offer and not look.forecast and not any(chip.pips for chip in chips):
        most = width * 2 // 5 if chips else width
        used = ink.text(inside.right(), line, card.offer.label, "info", "label", most=most, right=True)
        ink.spots.append((QRect(inside.right() - used, top, used, height), card.offer))
        width -= used + ink.em // 3
    if chips:
        ink.pills(inside.x(), top, width, chips, most_rows=1)
    elif width > ink.em * 3:
        ink.text(inside.x(), line, card.activity or card.outlook, "muted", "small", most=width)
    return top - 1
