"""The styles of text, each a font with its measures."""

from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

Style = Literal["body", "strong", "small", "label", "caption", "name", "heading", "title"]
_STYLES: dict[Style, tuple[float, bool]] = {
    "body": (1, False),
    "strong": (1, True),
    "small": (0.88, False),
    "label": (0.88, True),
    "caption": (0.8, True),
    "name": (1.1, True),
    "heading": (1.25, True),
    "title": (1.55, True),
}
_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignAbsolute.value
_WRAPPED_ANYWHERE = Qt.TextFlag.TextWrapAnywhere.value | Qt.AlignmentFlag.AlignAbsolute.value


class Face:
    """A font with its measures. Asking Qt for them each time is much of the cost of a repaint."""

    def __init__(self, family: str, size: float, style: Style) -> None:
        scale, bold = _STYLES[style]
        self.font = QFont(family)
        self.font.setPointSizeF(size * scale)
        self.font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        if style == "caption":
            self.font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
        self.metrics = QFontMetrics(self.font)
        self.height, self.ascent = self.metrics.height(), self.metrics.ascent()
        self.width = lru_cache(maxsize=512)(self._width)
        self.wrapped = lru_cache(maxsize=128)(self._wrapped)

    def _width(self, text: str) -> int:
        # Caching Qt's method itself would read its docstring, which makes PySide parse every signature.
        return self.metrics.horizontalAdvance(text)

    def _wrapped(self, text: str, width: int) -> tuple[int, int]:
        """The height of wrapped text, and the flags that make it fit."""
        room = QRect(0, 0, width, 1_000_000)
        needed = self.metrics.boundingRect(room, _WRAPPED, text)
        if needed.width() <= width:
            return needed.height(), _WRAPPED
        return self.metrics.boundingRect(room, _WRAPPED_ANYWHERE, text).height(), _WRAPPED_ANYWHERE


face_of = cache(Face)


def styled(base: QFont, style: Style) -> QFont:
    return face_of(base.family(), base.pointSizeF(), style).font
