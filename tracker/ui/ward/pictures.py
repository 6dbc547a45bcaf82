"""Turning a picture of any size into the few kilobytes that a campaign keeps as a portrait."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRect, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import quoted
from tracker.engine.model.portrait import LONGEST_PORTRAIT

MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 50
_SIDE = 112
_QUALITIES = (80, 60, 35, 10)
_FORMATS = ("png", "jpeg", "webp", "gif", "bmp")
_BEHIND_TRANSPARENCY = "#8a909c"


def portrait_from_file(path: Path) -> str:
    """Raises a Refusal if the file is too large, damaged or no picture."""
    name, most = quoted(path.name), MOST_MEGABYTES * 2**20
    if not path.is_file():
        raise Refusal(f"{name} is not a file.")
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Refusal(f"{name} could not be read: {error.strerror}.") from error
    if len(data) > most:
        raise Refusal(
            f"{name} is too large. A portrait can be made from a file of up to {MOST_MEGABYTES} MB."
        )
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    kind = reader.format().toStdString()
    if kind not in _FORMATS:
        raise Refusal(f"{name} is not a picture. A portrait can be a PNG, JPEG, WebP, GIF or BMP file.")
    _refuse_if_huge(reader.size().width(), reader.size().height(), name)
    if (kind == "jpeg" and _is_cut_short(data)) or (picture := reader.read()).isNull():
        raise Refusal(f"{name} is damaged, and cannot be read as a picture.")
    return portrait_from_image(picture)


def _is_cut_short(jpeg: bytes) -> bool:
    """Whether its last scan has no end. Qt would fill in the rest with grey. A phone's video may follow the picture."""
    picture = jpeg.partition(b"ftyp")[0]
    return picture.rfind(b"\xff\xd9") < picture.rfind(b"\xff\xda")


def _refuse_if_huge(width: int, height: int, name: str) -> None:
    if width * height > MOST_MEGAPIXELS * 10**6:
        size = f"{width:,} × {height:,} pixels"
        raise Refusal(
            f"{name} is too large at {size}. A portrait can be made from up to {MOST_MEGAPIXELS} megapixels."
        )


def portrait_from_image(picture: QImage) -> str:
    """A square from the middle, or from near the top of a tall picture, where a face usually is."""
    if picture.isNull():
        raise Refusal("That picture is damaged, and cannot be read.")
    _refuse_if_huge(picture.width(), picture.height(), "That picture")
    side = min(picture.width(), picture.height())
    square = picture.copy(QRect((picture.width() - side) // 2, (picture.height() - side) // 6, side, side))
    small = QImage(_SIDE, _SIDE, QImage.Format.Format_RGB32)
    small.fill(QColor(_BEHIND_TRANSPARENCY))
    with QPainter(small) as painter:
        smooth = Qt.TransformationMode.SmoothTransformation
        painter.drawImage(small.rect(), square.scaled(small.size(), mode=smooth))
    return next(text for quality in _QUALITIES if len(text := _jpeg(small, quality)) <= LONGEST_PORTRAIT // 2)


def _jpeg(picture: QImage, quality: int) -> str:
    written = QBuffer()
    written.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(written, "JPEG", quality)  # type: ignore[call-overload]  # the stub asks for bytes, which PySide refuses
    return written.data().toBase64().toStdString()
