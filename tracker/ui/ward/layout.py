"""Where the ward's cards go. Each is put under the shortest column, so the unhurt fill the gaps between the hurt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QSize

Shape = Literal["card", "line", "heading"]
Density = Literal["auto", "roomy", "compact"]

_LEAST_WIDTH = 18.5
_GAP = 0.5
_HEIGHTS: dict[Shape, float] = {"line": 2.7, "heading": 1.6}
_ROOMY = (11.5, 17.0)
_COMPACT = (6.0, 9.0)
"""All in em. The pairs are the least and the greatest height of a card."""


class Arrangement(NamedTuple):
    rects: tuple[QRect, ...] = ()
    height: int = 0
    compact: bool = False


def arrange(shapes: Sequence[Shape], room: QSize, em: int, density: Density) -> Arrangement:
    """The tallest cards with which everyone is in view. If none will do, the shortest, and the ward scrolls."""
    styles = {"auto": (False, True), "roomy": (False,), "compact": (True,)}[density]
    for compact in styles:
        least, greatest = (round(height * em) for height in (_COMPACT if compact else _ROOMY))
        for height in (*range(greatest, least, -max(em // 4, 1)), least):
            if (columns := _stacked(shapes, room.width(), em, height))[1] <= room.height():
                return Arrangement(*columns, compact)
    return Arrangement(*columns, compact)


def _stacked(shapes: Sequence[Shape], width: int, em: int, card_height: int) -> tuple[tuple[QRect, ...], int]:
    gap = round(em * _GAP)
    across = max((width + gap) // (round(em * _LEAST_WIDTH) + gap), 1)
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
