"""Painting the players' screen. The cards are the ward's own."""

from collections.abc import Sequence

from PySide6.QtCore import QRect

from tracker.engine.base.icons import Icon
from tracker.ui.players.board import Board, Combatant, Countdown, Tile
from tracker.ui.players.layout import COUNTDOWN_HEIGHT, MOST_NOTICE_ROWS, Layout, sized
from tracker.ui.theme import Colour
from tracker.ui.ward.drawing import CardLook, draw_card
from tracker.ui.widgets.painting import Ink

_RADIUS = 9


def paint_board(ink: Ink, board: Board, layout: Layout) -> None:
    frame, cards = sized(ink, layout.frame_em), sized(ink, layout.card_em)
    _heading(frame, layout.heading, board)
    for tile, cell in zip(board.tiles, layout.cells, strict=True):
        _tile(cards, cell, tile, shows_health=board.shows_health)
    if board.order:
        _order(sized(ink, layout.frame_em * 9 // 10), layout.order, board.order)
    notices = layout.notices
    frame.pills(notices.x(), notices.y(), notices.width(), board.notices, most_rows=MOST_NOTICE_ROWS)
    if not board.tiles:
        frame.text(layout.heading.x(), layout.heading.bottom() + frame.em, "Nobody is here yet.", "muted")


def _heading(ink: Ink, line: QRect, board: Board) -> None:
    spare = line.width() - ink.text(line.x(), line.y(), board.heading, style="title", most=line.width())
    if spare > 4 * ink.em:
        top = line.y() + ink.font_ascent("title") - ink.font_ascent("name")
        tone: Colour = "plain" if board.order else "muted"
        ink.text(line.right(), top, board.aside, tone, "name", most=spare - ink.em, right=True)


def _tile(ink: Ink, cell: QRect, tile: Tile, *, shows_health: bool) -> None:
    card = QRect(cell)
    if tile.countdown:
        band = QRect(cell)
        band.setTop(cell.bottom() - min(round(ink.em * COUNTDOWN_HEIGHT), cell.height() // 3))
        card.setBottom(band.y() + 1)
    look = CardLook(selected=tile.has_turn, focused=tile.has_turn, compact=True, shows_health=shows_health)
    draw_card(ink, card, tile.card, look)
    if tile.countdown:
        _countdown(ink, band, tile.countdown)


def _countdown(ink: Ink, band: QRect, countdown: Countdown) -> None:
    """A solid band, which stands out in any colours, with text as large as it holds."""
    ink.box(band, "danger", radius=_RADIUS)
    ink.rule(band.x(), band.y() - _RADIUS, band.width(), 2 * _RADIUS, "danger")
    band = band.adjusted(0, -_RADIUS, 0, 0)
    large = sized(ink, max(band.height() * 2 // 3, 1))
    width = _countdown_line(large.measuring(), 0, 0, countdown)
    if width > (room := band.width() * 9 // 10):
        large = sized(ink, max(large.em * room // width, 1))
        width = _countdown_line(large.measuring(), 0, 0, countdown)
    _countdown_line(large, band.center().x() - width // 2, band.center().y() - large.em // 2, countdown)


def _countdown_line(ink: Ink, x: int, y: int, countdown: Countdown) -> int:
    """Returns its width."""
    gap = ink.em // 3
    right = x + ink.icon(x, y, Icon.SKULL, "card") + gap
    right += ink.text(right, y, countdown.text, "card", "strong")
    for save in countdown.saves:
        right += ink.text(right, y, save.text.rpartition(" ")[2], "card", "strong") + gap
        assert save.pips
        side = ink.em * 3 // 5
        for place in range(save.pips.total):
            pip, rim = QRect(right, y + (ink.em - side) // 2, side, side), max(side // 8, 1)
            ink.box(pip, "card", radius=side / 2)
            if place >= save.pips.filled:
                ink.box(pip.adjusted(rim, rim, -rim, -rim), "danger", radius=side / 2)
            right += side + gap // 2
        right += gap
    return right - x


def _order(ink: Ink, room: QRect, order: Sequence[Combatant]) -> None:
    """A list that is too long is shown a page at a time: the page with whoever has the turn."""
    if len(order) * _row_height(ink) > room.height():
        ink = sized(ink, ink.em * 3 // 4)
    pitch = _row_height(ink)
    fitting = max(room.height() // pitch, 2)
    first, shown = 0, order
    if len(order) > fitting:
        turn = next((place for place, combatant in enumerate(order) if combatant.turn == "now"), 0)
        first = turn - turn % (fitting - 1)
        shown = order[first : first + fitting - 1]
        more = f"and {len(order) - len(shown)} more"
        ink.text(room.x() + ink.em // 2, room.y() + len(shown) * pitch, more, "muted", most=room.width())
    for place, combatant in enumerate(shown):
        _combatant(
            ink, QRect(room.x(), room.y() + place * pitch, room.width(), pitch - ink.em // 6), combatant
        )


def _row_height(ink: Ink) -> int:
    return ink.em * 9 // 4


def _combatant(ink: Ink, row: QRect, combatant: Combatant) -> None:
    has_turn, pad = combatant.turn == "now", ink.em // 2
    ink.box(row, "accent" if has_turn else "card", "info" if combatant.turn else "line", _RADIUS)
    tone: Colour = "on_accent" if has_turn else "muted" if combatant.down else "plain"
    left, right, middle = row.x() + pad, row.right() - pad, row.center().y()
    if combatant.turn:
        mark: Colour = "on_accent" if has_turn else "info"
        top = middle - ink.height("label") // 2
        right -= ink.text(right, top, combatant.turn.capitalize(), mark, "label", right=True) + pad
    top, most = (
        middle - ink.em // 2 - ink.height("caption") // 2 * bool(combatant.words),
        max(right - left, 1),
    )
    ink.text(left, top, combatant.name, tone, "body" if combatant.foe else "strong", most=most)
    ink.text(left, top + ink.em * 9 // 10, combatant.words, tone if has_turn else "muted", "small", most=most)
