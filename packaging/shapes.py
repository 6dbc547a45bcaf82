"""Finding a drawing in a screenshot, whatever its size and place. A missing glyph leaves a box, not a gap."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import TypeAlias

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter

Shape: TypeAlias = set[tuple[int, int]]
"""The pixels that a drawing covers."""

_LEAST_PIXELS = 60
_GAP = 3
"""Pixels so near each other belong to one drawing, as the regions of the figure do."""


def drawn(draw: Callable[[QPainter, QRect, QColor], None]) -> Shape:
    picture = QImage(200, 200, QImage.Format.Format_RGB32)
    picture.fill(QColor("white"))
    with QPainter(picture) as painter:
        draw(painter, picture.rect(), QColor("black"))
    return pixels_of(picture, "#000000", within=127)


def pixels_of(picture: QImage, colour: str, *, within: int) -> Shape:
    """Those whose red, green and blue are each that near to the colour's."""
    opaque = picture.convertToFormat(QImage.Format.Format_RGBX8888)
    levels = bytes.fromhex(colour.removeprefix("#"))
    pixel = b"".join(
        rb"[\x%02x-\x%02x]" % (max(level - within, 0), min(level + within, 255)) for level in levels
    )
    starts = (found.start() for found in re.finditer(b"(?=%s)" % pixel, bytes(opaque.constBits())))
    return {
        (start // 4 % picture.width(), start // 4 // picture.width()) for start in starts if not start % 4
    }


def best_likeness(pixels: Shape, wanted: Shape) -> float:
    """From 0 to 1: how well the best of the separate drawings among the pixels covers the wanted one."""
    return max((_likeness(part, wanted) for part in _parts(pixels) if len(part) >= _LEAST_PIXELS), default=0)


def _parts(pixels: Shape) -> Iterator[Shape]:
    left, steps = set(pixels), list(product(range(-_GAP, _GAP + 1), repeat=2))
    while left:
        part = [left.pop()]
        for x, y in part:  # which grows as it is walked
            near = left.intersection((x + across, y + down) for across, down in steps)
            left -= near
            part += near
        yield set(part)


def _likeness(part: Shape, wanted: Shape) -> float:
    """The share of their pixels that both have, once the wanted shape is as wide as the part and centred on it."""
    here, there = _bounds(part), _bounds(wanted)
    scale = there.width() / here.width()
    top = there.y() + (there.height() - here.height() * scale) / 2
    shared = sum(
        (int(there.x() + (x - here.x() + 0.5) * scale), int(top + (y - here.y() + 0.5) * scale)) in wanted
        for x, y in part
    )
    return shared / (len(part) + len(wanted) / scale**2 - shared)


def _bounds(shape: Shape) -> QRect:
    xs, ys = zip(*shape, strict=True)
    return QRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
