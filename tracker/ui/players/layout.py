"""Where things go on the players' screen, and how large their text can be.

A card's place depends only on the size of the party, so nobody's card moves when somebody is hurt.
"""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from tracker.engine.model.display import Badge
from tracker.ui.players.board import Board, Tile
from tracker.ui.ward.ailments import height_in_full
from tracker.ui.widgets.painting import Ink

COUNTDOWN_HEIGHT = 2.7
"""In em, as are the sizes below."""
_CARD_WIDTH, _CARD_HEIGHT = 18.5, 7.5
_NARROWEST_CARD = 16
_HEAD_AND_FOOT = 4
_ORDER_WIDTH = 9
_LINES_ON_SCREEN = 26
"""Of the heading and the notices, along the screen's shorter side."""
_MOST_LINES, _FEWEST_LINES = 36, 15
"""Of the cards. Past the most, a card says how many injuries it leaves out."""
_LEAST_EM = 8
MOST_NOTICE_ROWS = 2


class Layout(NamedTuple):
    frame_em: int
    """The height of a line of the heading and the notices, in pixels."""
    card_em: int
    heading: QRect
    order: QRect
    notices: QRect
    cells: list[QRect]


def sized(ink: Ink, em: int) -> Ink:
    """An ink whose lines are about so many pixels high."""
    return ink.zoomed(em / ink.em)


def lay_out(ink: Ink, board: Board, screen: QSize) -> Layout:
    side = min(screen.width(), screen.height())
    em = max(side // _LINES_ON_SCREEN, _LEAST_EM)
    frame, gap = sized(ink, em).measuring(), em // 3
    room = QRect(0, 0, screen.width(), screen.height()).adjusted(em // 2, gap, -em // 2, -em // 2)
    heading = QRect(room.x(), room.y(), room.width(), frame.height("title"))
    room.setTop(heading.bottom() + gap)
    columns = _columns(len(board.tiles), room.size())
    notices = order = QRect()
    if board.notices:
        height = frame.pills(0, 0, room.width(), board.notices, most_rows=MOST_NOTICE_ROWS)
        notices = QRect(room.x(), room.bottom() - height, room.width(), height)
        room.setBottom(notices.y() - gap)
    if board.order:
        order = QRect(room)
        room.setRight(room.right() - min(em * _ORDER_WIDTH, room.width() // 4) - gap)
        order.setLeft(room.right() + gap)
    cells = _grid(len(board.tiles), columns, room, gap)
    card_em = _card_em(ink.measuring(), board, cells[0].size(), side) if cells else em
    return Layout(em, card_em, heading, order, notices, cells)


def _columns(count: int, room: QSize) -> int:
    """The number of columns that gives a typical card the largest text."""

    def em(columns: int) -> float:
        rows = -(-count // columns)
        return min(room.width() / columns / _CARD_WIDTH, room.height() / rows / _CARD_HEIGHT)

    return max(range(1, count + 1), key=em, default=1)


def _grid(count: int, columns: int, room: QRect, gap: int) -> list[QRect]:
    rows = max(-(-count // columns), 1)
    across, down = (room.width() + gap) // columns, (room.height() + gap) // rows
    return [
        QRect(
            room.x() + place % columns * across, room.y() + place // columns * down, across - gap, down - gap
        )
        for place in range(count)
    ]


def _card_em(ink: Ink, board: Board, cell: QSize, side: int) -> int:
    """The largest text at which every card is whole."""
    least = max(side // _MOST_LINES, _LEAST_EM)
    largest = min(side // _FEWEST_LINES, cell.width() // _NARROWEST_CARD)
    for em in range(largest, least, -max(side // 540, 1)):
        if all(_is_whole(sized(ink, em), tile, cell) for tile in board.tiles):
            return em
    return least


def _is_whole(ink: Ink, tile: Tile, cell: QSize) -> bool:
    card, small = tile.card, ink.height("small")
    width = (cell.width() - 2 * ink.em) * (72 if card.has_figure else 100) // 100
    text_width = max(width - ink.em * 4 // 3, 1)
    titles = (
        ink.width(line.title, "strong") + ink.width(f"{line.time}  ", "label") for line in card.ailments
    )
    head = ink.width(card.name, "name") + ink.width(card.gauge.amount, "name") + ink.em * 2
    if card.gauge.fills:  # a track is named, within half of the line
        head = max(head, 2 * ink.width(card.gauge.text, "name"))
    pools = sum(ink.width(gauge.text, "label") + ink.em for gauge in card.other_gauges)
    if max((head, pools - ink.em, *titles)) > text_width:
        return False
    effects = [ink.width(line.effect, "small") for line in card.ailments]
    chips = [*([Badge(card.penalty, "warning")] if card.penalty else ()), *card.chips]
    if max(effects, default=0) > text_width * 9 // 5 or max(map(ink.pill_width, chips), default=0) > width:
        return False
    lines = height_in_full(ink, card.ailments) + small * sum(effect > text_width for effect in effects)
    rest = max(ink.pills(0, 0, width, chips), ink.em) + small * bool(card.other_gauges)
    countdown = COUNTDOWN_HEIGHT if tile.countdown else 0
    return lines + rest + ink.em * (_HEAD_AND_FOOT + countdown) <= cell.height()
