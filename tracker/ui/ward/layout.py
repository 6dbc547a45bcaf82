"""Where the ward's cards go. Each is put under the shortest column, so the unhurt fill the gaps between the hurt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QSize

Shape = Literal["card", "line", "heading"]
Density = Literal["auto", "roomy", "compact"]


class _Size(NamedTuple):
    """A size of card, in em."""

    least_width: float
    least_height: float
    greatest_height: float
    compact: bool = False
    zoom: float = 1


_LARGE = _Size(25, 13.8, 19, zoom=1.2)
_WIDE = _Size(25, 12.5, 14)
_ROOMY = _Size(18.5, 11.5, 15)
_COMPACT = _Size(18.5, 5.9, 11.5, compact=True)
_NARROW = _Size(14.5, 5.9, 9.5, compact=True)
_GAP = 0.5
_HEIGHTS: dict[Shape, float] = {"line": 2.7, "heading": 1.6}


class Arrangement(NamedTuple):
    rects: tuple[QRect, ...] = ()
    height: int = 0
    compact: bool = False
    zoom: float = 1
    """How much larger than usual the text of a card can be, since few cards share the room."""


def arrange(
    shapes: Sequence[Shape], room: QSize, em: int, density: Density, has_figures: bool
) -> Arrangement:
    """The largest cards with which everyone is in view. If none will do, the smallest, and the ward scrolls."""
    sizes = {
        "auto": (_LARGE, _WIDE, _ROOMY, _COMPACT, _NARROW),
        "roomy": (_LARGE, _WIDE, _ROOMY),
        "compact": (_COMPACT, _NARROW),
    }
    for size in sizes[density]:
        across = max(round(room.width() + em * _GAP) // round(em * (size.least_width + _GAP)), 1)
        if across == 1 and size in (_LARGE, _WIDE):  # one card across a whole window is hard to read
            continue
        least = round(size.least_height * em)
        greatest = round(size.greatest_height * em) if has_figures else least + 2 * em
        if len(shapes) * em > room.height() * across:  # so many that no height can fit
            greatest = least
        for height in (*range(greatest, least, -max(em // 4, 1)), least):
            stacked = Arrangement(
                *_stacked(shapes, room.width(), across, em, height), size.compact, size.zoom
            )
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
