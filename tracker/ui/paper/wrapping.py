"""Plain text broken into lines. A journal has thousands of entries, and rich text would take ten times as long."""

from collections.abc import Iterator

from PySide6.QtGui import QFontMetricsF, QTextLayout

from tracker.ui.paper.documents import body_font, text_option


class Wrapper:
    def __init__(self) -> None:
        self._font = body_font()
        self._metrics = QFontMetricsF(self._font)
        self.line_height, self.ascent = self._metrics.lineSpacing(), self._metrics.ascent()

    def lines(self, text: str, width: float) -> Iterator[str]:
        for paragraph in text.splitlines():
            if self._metrics.horizontalAdvance(paragraph) <= width:
                yield paragraph
            else:
                yield from self._broken(paragraph, width)

    def _broken(self, paragraph: str, width: float) -> Iterator[str]:
        layout, units = QTextLayout(paragraph, self._font), paragraph.encode("utf-16-le")  # as Qt counts them
        layout.setTextOption(text_option())
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            yield units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le")
        layout.endLayout()
