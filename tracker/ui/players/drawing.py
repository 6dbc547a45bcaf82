"""Drawing a board as large as a screen allows. It is laid out at one font size, and the painter is scaled."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from tracker.engine.base.values import Tone
from tracker.engine.model.display import Badge
from tracker.ui.players.board import Board, BoardRow, Tile
from tracker.ui.widgets.painting import Ink

_MOST_ALARMS = 2
_MOST_FOES = 16
_LONGEST_ALARM = 160
_LONGEST_NAME = 48
# In em. The last two are the size of the screen when its text is at its largest.
_NARROWEST_TILE = 13
_FEWEST_LINES = 13
_FEWEST_ACROSS = 21
_SHRINK = 0.95


class Fit(NamedTuple):
    scale: float
    cells: list[QRect]
    """Where each tile goes, before scaling."""


def best_fit(ink: Ink, board: Board, screen: QSize) -> Fit:
    """The largest text at which every tile is whole."""
    scale = min(screen.height() / _FEWEST_LINES, screen.width() / _FEWEST_ACROSS) / ink.em
    while board.tiles:
        room = _room(ink, board, screen / scale)
        most_columns = min(len(board.tiles), room.width() // (_NARROWEST_TILE * ink.em))
        for columns in range(1, most_columns + 1):
            if cells := _cells(ink, board, room, columns):
                return Fit(scale, cells)
        scale *= _SHRINK
    return Fit(scale, [])


def draw(ink: Ink, board: Board, fit: Fit, screen: QSize) -> None:
    """Paint with an ink whose painter is scaled by `fit.scale`."""
    room = _room(ink, board, screen / fit.scale)
    for tile, cell in zip(board.tiles, fit.cells, strict=True):
        ink.card(cell, tile.tone, selected=tile.has_turn, focused=tile.has_turn)
        _tile(ink, tile, cell, _most_rows(board))
    if not board.tiles:
        text = "Nobody is here yet."
        ink.text(room.center().x() - ink.width(text) // 2, room.center().y() - ink.em, text, "muted")


def _most_rows(board: Board) -> int:
    """A crowded screen lists fewer of each character's injuries."""
    return 6 if len(board.tiles) <= 6 else 3


def _room(ink: Ink, board: Board, size: QSize) -> QRect:
    """Draw the clock, the alarms, the foes and the notices, and return what is left for the tiles."""
    pad = ink.em * 2 // 3
    width, top = size.width() - 2 * pad, pad * 2 // 3
    clock = ink.text(pad, top, board.now, style="title", most=width)
    if (beside := width - clock - ink.em) > 3 * ink.em:
        line = top + (ink.height("title") - ink.em) * 3 // 4
        ink.text(pad + width, line, board.title, "muted", most=beside, right=True)
    top += ink.height("title") + pad // 2
    alarms = list(board.alarms[:_MOST_ALARMS])
    if more := len(board.alarms) - len(alarms):
        alarms[-1] += f" {more} more in danger."
    for alarm in alarms:
        text = f"▲ {_shortened(alarm, _LONGEST_ALARM)}"
        height = ink.paragraph(2 * pad, top + pad // 2, width - 2 * pad, text, "danger", "strong") + pad
        ink.box(QRect(pad, top, width, height), None, "danger")
        top += height + pad * 2 // 3
    foes = list(board.foes[:_MOST_FOES])
    if more := len(board.foes) - len(foes):
        foes.append(Badge(f"and {more} more"))
    for badges in filter(None, (foes, list(board.notices))):
        top += ink.pills(pad, top, width, badges) + pad * 2 // 3
    return QRect(pad, top, width, size.height() - top - pad)


def _shortened(text: str, most: int) -> str:
    """The middle is left out, since the end of an alarm says when."""
    return text if len(text) <= most else f"{text[: most // 3]}…{text[-most * 2 // 3 :]}"


def _cells(ink: Ink, board: Board, room: QRect, columns: int) -> list[QRect]:
    """A grid that fills the room, each row as tall as it needs and a share more. Empty if it does not fit."""
    gap = ink.em // 2
    width = (room.width() + gap) // columns - gap
    heights, spare = [], room.height() + gap
    for first in range(0, len(board.tiles), columns):
        row = board.tiles[first : first + columns]
        heights.append(max(_tile(ink, tile, QRect(0, 0, width, 0), _most_rows(board)) for tile in row))
        spare -= heights[-1] + gap
        if spare < 0:
            return []
    cells, top = [], room.y()
    for needed in heights:
        height = needed + spare // len(heights)
        cells += [QRect(room.x() + column * (width + gap), top, width, height) for column in range(columns)]
        top += height + gap
    return cells[: len(board.tiles)]


def _tile(ink: Ink, tile: Tile, cell: QRect, most_rows: int) -> int:
    """Draw the tile's contents, and return the height that they need."""
    pad, gap = ink.em * 2 // 3, ink.em // 3
    left, top, width = cell.x() + pad, cell.y() + pad * 2 // 3, cell.width() - 2 * pad
    name_tone: Tone = "muted" if tile.tone == "muted" else "plain"
    beside = ink.width(tile.name, "title") + ink.width(tile.reading, "name") + gap <= width
    if ink.width(tile.name, "title") <= width:
        ink.text(left, top, tile.name, name_tone, "title")
        top += ink.height("title")
    else:
        top += ink.paragraph(left, top, width, _shortened(tile.name, _LONGEST_NAME), name_tone, "name")
    if beside:
        ink.text(
            left + width, top - ink.height("name") - ink.em // 10, tile.reading, style="name", right=True
        )
    else:
        ink.text(left, top, tile.reading, style="name", most=width)
        top += ink.height("name")
    if tile.reading:
        ink.gauge(QRect(left, top + gap // 2, width, ink.em // 2), tile.gauge)
        top += ink.em // 2 + gap // 2
    top += gap
    top += ink.paragraph(left, top, width, tile.pools, "muted", "small")
    top += ink.paragraph(left, top, width, tile.penalty, "warning", "strong")
    if tile.badges:
        top += gap // 2
        top += ink.pills(left, top, width, tile.badges) + gap
    top += _rows(ink, tile.rows, QRect(left, top, width, 0), most_rows)
    return top + pad * 2 // 3 - cell.y()


def _rows(ink: Ink, rows: Sequence[BoardRow], room: QRect, most: int) -> int:
    shown = rows if len(rows) <= most else rows[: most - 1]
    left, top, width = room.x(), room.y(), room.width()
    for row in shown:
        taken = ink.text(left, top, row.title, most=width)
        if taken + ink.em // 2 + ink.width(row.detail, "small") <= width:
            ink.text(left + width, top + ink.em // 10, row.detail, row.tone, "small", right=True)
            top += ink.em
        else:
            top += ink.em
            top += ink.paragraph(left, top, width, row.detail, row.tone, "small")
        top += ink.em // 8
    if len(shown) < len(rows):
        top += ink.paragraph(left, top, width, f"and {len(rows) - len(shown)} more", "muted", "small")
    return top - room.y()
