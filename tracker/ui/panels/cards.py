"""A list of cards under headings: injuries, equipment, the party's stock."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from tracker.engine.base.values import Tone
from tracker.engine.model.display import Badge, Card, Offer, Section, Stage
from tracker.engine.model.journal import Line
from tracker.engine.views.ward import Ailment
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.panels.counters import count_by_key, counter_menu, draw_counter
from tracker.ui.widgets.body import draw_bullet
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.menus import item, popup
from tracker.ui.widgets.painting import Ink

MORE = "more"
"""The value of the clickable spot on a card's ⋯."""


class Heading(NamedTuple):
    title: str
    offers: tuple[Offer, ...] = ()


class CardRow(NamedTuple):
    card: Card
    private: str = ""
    """What only the GM sees: that it is secret, and their notes."""
    has_menu: bool = False
    ailment: Ailment | None = None
    """For an injury or a mark, its icon and its number on the figure."""


def card_row(section: str, shown: CardRow) -> ListRow:
    card = shown.card
    timer = f"{card.timer.text} {card.timer.when}" if card.timer else ""
    spoken = (card.title, card.subtitle, timer, card.effect, card.needs, card.note, shown.private)
    return ListRow((section, card.id), shown, ", ".join(filter(None, spoken)))


def section_rows(section: Section) -> Iterator[ListRow]:
    yield ListRow(section.title, Heading(section.title, section.offers), section.title, bool(section.offers))
    yield from (card_row(section.title, CardRow(card)) for card in section.cards)


def _draw(ink: Ink, rect: QRect, content: Heading | CardRow | Badge | str, look: RowLook) -> int:
    if isinstance(content, Badge):
        return draw_counter(ink, rect, content, look)
    if isinstance(content, str):
        return ink.paragraph(rect.x() + 2, rect.y(), rect.width() - 4, content, "muted") + ink.em // 2
    if isinstance(content, Heading):
        return _heading(ink, rect, content, look)
    return _card(ink, rect, content, look)


def _heading(ink: Ink, rect: QRect, heading: Heading, look: RowLook) -> int:
    y, right = rect.y() + ink.em // 2, rect.right()
    for offer in reversed(heading.offers):
        width = ink.text(right, y - 1, offer.label, "info", "small", right=True)
        ink.spots.append((QRect(right - width, y - 3, width, ink.em + 4), offer))
        right -= width + ink.em
    tone: Tone = "info" if look.focused else "muted"
    ink.text(rect.x() + 2, y, heading.title.upper(), tone, "caption", most=max(right - rect.x(), 1))
    return ink.em * 7 // 4


def _card(ink: Ink, rect: QRect, shown: CardRow, look: RowLook) -> int:
    card, em = shown.card, ink.em
    gap, pad = em * 2 // 5, em * 3 // 4
    ink.card(rect.adjusted(0, 0, 0, -gap), card.tone, focused=look.focused)
    left, width, top = rect.x() + pad, rect.width() - 2 * pad, rect.y() + em // 2
    slim = not card.timer and not card.path
    indent = _signs(ink, left, top + (0 if slim else em // 12), shown)
    left, width = left + indent, width - indent
    room, y, bottom = width, top, 0
    if shown.has_menu:
        room -= ink.text(left + width, y, "⋯", "muted", "name", right=True) + em * 2 // 3
        ink.spots.append((QRect(left + room + gap, y - gap, width - room + gap, em + 2 * gap), MORE))
    if slim and card.offer:
        button = ink.button(left + room, y - em // 5, f"{card.offer.label}…", card.offer)
        room, bottom = button.x() - left - gap, button.bottom() - em // 5
    y += _title(ink, left, y, room, card, slim)
    if card.timer:
        ink.bar(QRect(left, y + em // 3, width, em * 2 // 5), card.timer.fraction, card.timer.tone)
        y += em // 3 + em * 2 // 5 + em // 8
    if card.path:
        y += em // 4 + _path(ink, left, y + em // 4, width, card.path)
    words = room if slim else width
    if not slim and card.offer:
        button = ink.button(
            left + width, y + em // 4, f"{card.offer.label}…", card.offer, primary=card.tone == "danger"
        )
        words, bottom = button.x() - left - gap, button.bottom()
        if words < em * 9:
            words, y = width, bottom
    notes: tuple[Line, ...] = (("plain", card.effect), ("muted", card.note), ("info", shown.private))
    for tone, text in notes:
        if text:
            y += em // 5 + ink.paragraph(left, y + em // 5, words, text[:600], tone)
    return max(y, bottom) + em // 2 + gap - rect.y()


def _signs(ink: Ink, left: int, top: int, shown: CardRow) -> int:
    """The card's number on the figure and its icon, as far as it has them. Returns the width that they take."""
    ailment, card, gap = shown.ailment, shown.card, ink.em // 3
    used = draw_bullet(ink, left, top, ailment) + gap if ailment and ailment.number else 0
    if icon := ailment.icon if ailment else card.icon:
        used += ink.icon(left + used, top, icon, ailment.tone if ailment else card.tone) + gap
    return used


def _title(ink: Ink, left: int, y: int, room: int, card: Card, slim: bool) -> int:
    height, gap = ink.height("strong" if slim else "name"), ink.em // 2
    whole = room
    if timer := card.timer:
        tone = timer.tone if timer.tone in ("danger", "warning") else "plain"
        needed = ink.width(timer.when) + ink.width(timer.text, "strong") + 2 * gap
        below = room - needed < min(ink.width(card.title, "name"), ink.em * 8)
        line, right = y + 1 + (height if below else 0), left + room
        right -= ink.text(right, line, timer.when, "muted", most=room // 2, right=True) + gap
        right -= ink.text(right, line, timer.text, tone, "strong", most=right - left, right=True) + gap
        room, height = (room, height * 2) if below else (right - left, height)
    used = ink.text(left, y, card.title, style="strong" if slim else "name", most=max(room, 1)) + gap
    if ink.width(card.subtitle) <= room - used:
        ink.text(left + used, y + (0 if slim else 1), card.subtitle, "muted")
        return height
    return height + ink.paragraph(left, y + height, whole, card.subtitle[:300], "muted")


def _path(ink: Ink, left: int, top: int, width: int, path: tuple[Stage, ...]) -> int:
    x, y = left, top
    for place, stage in enumerate(path):
        text = f"✓ {stage.text}" if stage.state == "done" else stage.text
        if place:
            x += ink.text(x, y, "  ›  ", "muted")
        if place and x + ink.width(text, "strong") > left + width:
            x, y = left, y + ink.em
        tone: Tone = "good" if stage.state == "done" else "plain" if stage.state == "now" else "muted"
        x += ink.text(x, y, text, tone, "strong" if stage.state == "now" else "body", most=width)
    return y + ink.em - top


class CardList(InkList):
    def __init__(self, name: str, commands: Commands) -> None:
        super().__init__(name, _draw)
        self._commands = commands
        self.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.entered_row.connect(lambda: self._clicked(next(iter(self.offers()), MORE)))
        self.customContextMenuRequested.connect(self.show_menu)

    def offers(self) -> tuple[Offer, ...]:
        """What the current row's buttons do."""
        content = self.current.content if self.current else None
        if isinstance(content, CardRow) and content.card.offer:
            return (content.card.offer,)
        return content.offers if isinstance(content, Heading) else ()

    def fill_menu(self, menu: QMenu) -> None:
        for offer in self.offers():
            item(menu, f"{offer.label}…", partial(self.take, offer))
        if self.current and isinstance(self.current.content, Badge):
            counter_menu(menu, self.current.content, self._commands)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not count_by_key(self, event, self._commands):
            super().keyPressEvent(event)

    def show_menu(self, point: QPoint) -> None:
        self.fill_menu(menu := popup(self))
        self.open_menu(menu, point)

    def take(self, offer: Offer) -> None:
        self._commands.open(offer.step)

    def _clicked(self, spot: object) -> None:
        if isinstance(spot, Offer):
            self.take(spot)
        elif isinstance(spot, dict):
            self._commands.commit(spot)
        else:
            self.show_menu(self.viewport().mapFromGlobal(self.cursor().pos()))
