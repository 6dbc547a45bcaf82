"""Drawing who someone is: their portrait, or else their initial. A foe's is a diamond, and anyone else's round."""

from functools import lru_cache
from zlib import crc32

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QImageReader, QPolygonF, QTransform

from tracker.ui.widgets.painting import Ink

_GROUNDS = ("#7a55b3", "#1f7f7a", "#a8456b", "#55802b", "#a8611f", "#3a6bc4", "#6b6f2a", "#8a4f9e")
"""White text is legible on each, in either theme."""
_FOE_GROUND = "#8c3733"
_LONGEST_STORED_SIDE = 512


def initials(name: str) -> str:
    """`D` for Dov, and `G2` for Goblin 2."""
    words = name.split() or ["?"]
    number = words[-1] if words[1:] and words[-1].isdigit() and len(words[-1]) <= 2 else ""
    return words[0][0].upper() + number


@lru_cache(maxsize=64)
def _picture(portrait: str, side: int) -> QImage:
    """Null if the stored picture is damaged, or larger than any that the window stores."""
    stored = QBuffer()
    stored.setData(QByteArray.fromBase64(portrait.encode()))
    reader = QImageReader(stored)
    if max(reader.size().width(), reader.size().height()) > _LONGEST_STORED_SIDE:
        return QImage()
    picture = reader.read()
    if picture.isNull():
        return picture
    return picture.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    )


def draw_portrait(ink: Ink, rect: QRect, name: str, portrait: str = "", *, foe: bool = False) -> None:
    """Fill the square with the stored `portrait`, or with the initial on a colour that goes by the name."""
    if not (painter := ink.painter):
        return
    density = painter.device().devicePixelRatio()
    picture = _picture(portrait, round(rect.width() * density)) if portrait else QImage()
    if picture.isNull():
        brush = QBrush(QColor(_FOE_GROUND if foe else _GROUNDS[crc32(name.encode()) % len(_GROUNDS)]))
    else:
        brush = QBrush(picture)
        brush.setTransform(QTransform(1 / density, 0, 0, 1 / density, rect.x(), rect.y()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    if foe:
        middle, reach = QRectF(rect).center(), rect.width() * 0.56
        corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
        painter.drawPolygon(QPolygonF([middle + QPointF(*corner) for corner in corners]))
    else:
        painter.drawEllipse(rect)
    if picture.isNull():
        letters, font = initials(name), QFont(ink.font("strong"))
        font.setPixelSize(max(round(rect.height() * (0.42 if letters[1:] else 0.5)), 1))
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, letters)
