"""Where the ward's cards go. Each is put under the shortest column, so the unhurt fill the gaps between the hurt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QSize

Shape = Literal["card", "line", "heading"]
Density = Literal["auto", "roomy", "compact"]

_LEAST_WIDTH = 18.5
_GREATEST_WIDTH = 28
_GAP = 0.5
_HEIGHTS: dict[Shape, float] = {"line": 2.7, "heading": 1.6}
_WIDE = (12.5, 19.0)
_ROOMY = (11.5, 15.0)
_COMPACT = (5.9, 9.5)
"""All in em. The pairs are the least and the greatest height of a card."""
_ZOOM = 1.2


class Arrangement(NamedTuple):
    rects: tuple[QRect, ...] = ()
    height: int = 0
    compact: bool = False
    zoom: float = 1
    """How much larger than usual the text of a card can be, since few cards share the room."""


def arrange(shapes: Sequence[Shape], room: QSize, em: int, density: Density) -> Arrangement:
    """The largest cards with which everyone is in view. If none will do, the smallest, and the ward scrolls."""
    most_across = max(round(room.width() + em * _GAP) // round(em * (_LEAST_WIDTH + _GAP)), 1)
    fewest_across = min(max(room.width() // (em * _GREATEST_WIDTH), 2), most_across)
    wide = [(across, _WIDE, False) for across in range(fewest_across, most_across)]
    roomy, compact = (most_across, _ROOMY, False), (most_across, _COMPACT, True)
    tries = {"auto": (*wide, roomy, compact), "roomy": (*wide, roomy), "compact": (compact,)}[density]
    for across, heights, is_compact in tries:
        least, greatest = (round(height * em) for height in heights)
        for height in (*range(greatest, least, -max(em // 4, 1)), least):
            zoom = _ZOOM if heights is _WIDE and height >= _ROOMY[0] * _ZOOM * em else 1
            stacked = Arrangement(*_stacked(shapes, room.width(), across, em, height), is_compact, zoom)
            if stacked.height <= room.height():
                return stacked
    return stacked


def _stacked(
    shapes: Sequence[Shape], width: int, across: int, em: int, card_height: int
) -> tuple[tuple[QRect, ...], int]:
    gap = round(em * _GAP)
    pitch, tops, rects = (width + gap) // across, [0] * across, []
    for shape in shapes:
        height = card_height if shape == "card" else round(em * _HEIGHTS[shape])
        if shape == "heading":
            rects.append(QRect(0, max(tops), width, height))
            tops = [max(tops) + height] * across
        else:
            column = tops.index(min(tops))
            rects.append(QRect(column * pitch, tops[column], pitch - gap, height))
            tops[column] += height + gap
    return tuple(rects), max((rect.bottom() + 1 for rect in rects), default=0)


def neighbour(rects: Sequence[QRect], start: int, across: int, down: int) -> int:
    """The card that an arrow key leads to. Past the end of a row or a column, it is the next or previous in order."""
    here = rects[start]

    def is_that_way(rect: QRect) -> bool:
        if down:
            return (rect.y() - here.y()) * down > 0 and rect.x() <= here.right() and here.x() <= rect.right()
        beside = rect.x() > here.right() if across > 0 else rect.right() < here.x()
        return beside and rect.y() <= here.bottom() and here.y() <= rect.bottom()

    return min(
        (place for place, rect in enumerate(rects) if is_that_way(rect)),
        key=lambda place: (rects[place].topLeft() - here.topLeft()).manhattanLength(),
        default=min(max(start + across + down, 0), len(rects) - 1),
    )
