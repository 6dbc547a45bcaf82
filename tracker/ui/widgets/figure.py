"""The figure of a body, drawn as vectors, for the window and for paper. It knows regions, and nothing of injuries."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from tracker.bundle import bundled
from tracker.engine.base.body import Region

_SIZE = QSizeF(200, 424)
"""The `viewBox` of the drawing."""
WIDTH_PER_HEIGHT = _SIZE.width() / _SIZE.height()
_REACH = 14
"""How far from a region a click may fall, in the drawing's units. Hands and forearms are small targets."""


class Paint(NamedTuple):
    """How a region is drawn."""

    fill: QColor | None = None
    edge: QColor | None = None
    dashed: bool = False


@cache
def _outlines() -> dict[Region, QPolygonF]:
    """Each path of the drawing is a closed run of straight lines."""
    paths = re.findall(r'id="(\w+)" d="M(.+?)Z"', bundled("resources/body.svg").read_text(encoding="utf-8"))
    return {
        Region(name): QPolygonF([QPointF(*map(float, point.split(","))) for point in points.split()])
        for name, points in paths
    }


class Figure:
    """The figure, as large as fits a rectangle and in the middle of it. It faces the reader."""

    def __init__(self, room: QRect | QRectF) -> None:
        self._scale = max(min(room.width() / _SIZE.width(), room.height() / _SIZE.height()), 0.001)
        self.rect = QRectF(QPointF(), _SIZE * self._scale)
        self.rect.moveCenter(QRectF(room).center())
        self._placing = QTransform(self._scale, 0, 0, self._scale, self.rect.x(), self.rect.y())

    def draw(self, painter: QPainter, plain: Paint, marked: Mapping[Region, Paint]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self._placing, combine=True)
        for region, outline in _outlines().items():
            fill, edge, dashed = marked.get(region, plain)
            style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(edge, 2, style) if edge else Qt.PenStyle.NoPen)
            painter.setBrush(fill or Qt.BrushStyle.NoBrush)
            painter.drawPolygon(outline)
        painter.restore()

    def centre(self, region: Region) -> QPointF:
        return self._placing.map(_outlines()[region].boundingRect().center())

    def middle_of(self, regions: Iterable[Region]) -> QPointF:
        """The middle of the box around all those regions."""
        bounds = QRectF()
        for region in regions:
            bounds = bounds.united(_outlines()[region].boundingRect())
        return self._placing.map(bounds.center())

    def _number_place(self, region: Region, diameter: float) -> QPointF:
        """On the region, or beside a limb so narrow that the number would hide it."""
        centre, bounds = self.centre(region), self._placing.mapRect(_outlines()[region].boundingRect())
        if not region.side or bounds.width() >= diameter * 1.5:
            return centre
        if region.part == "hand":  # which is at the edge of the figure
            return centre + QPointF(0, diameter)
        outwards = 1 if centre.x() > self.rect.center().x() else -1
        return centre + QPointF(outwards * diameter * 0.7, -diameter / 5)

    def number_places(self, injuries: Iterable[Iterable[Region]], diameter: float) -> list[QPointF]:
        """Where to put a round number for each injury, given its regions, so that none covers another."""
        places: list[QPointF] = []
        for regions in injuries:
            beside = (self._number_place(region, diameter) for region in regions)
            centres = sorted(beside, key=lambda centre: centre.y())
            free = (centre for centre in centres if _is_clear(centre, places, diameter))
            place = next(free, centres[0])
            while not _is_clear(place, places, diameter):
                place += QPointF(0, diameter / 4)
            places.append(place)
        return places

    def region_at(self, point: QPointF) -> Region | None:
        """The region under the point, or else one that is close beside it."""
        point = self._placing.inverted()[0].map(point)

        def distance(region: Region) -> float:
            outline = _outlines()[region]
            if outline.containsPoint(point, Qt.FillRule.OddEvenFill):
                return 0
            return min((corner - point).manhattanLength() for corner in outline.toList())

        nearest = min(Region, key=distance)
        return nearest if distance(nearest) <= _REACH else None


def _is_clear(place: QPointF, others: list[QPointF], diameter: float) -> bool:
    return all(QPointF.dotProduct(place - other, place - other) >= diameter**2 for other in others)
