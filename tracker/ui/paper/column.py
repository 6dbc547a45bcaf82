"""Setting text and boxes down a column."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

from tracker.ui.paper.marks import BODY, HAIRLINE, Box, Mark, Style, Words

Run: TypeAlias = tuple[str, Style]

# Without a left-to-right mark, the number in "treats שרה: 4 Hits" would jump to the other side of the name.
_END_OF_RIGHT_TO_LEFT = re.compile("(?<=[\u0590-\u08ff])(?=[:,] [0-9]| [·(])")

# Spaces that must not break, to keep "Day 5, 15:20" and "21 days" on one line.
_INSIDE_A_TIME = re.compile(r"(?<=Day) (?=-?\d)|(?<=\d,) (?=\d\d:\d\d)|(?<=\d) (?=days?\b|h\b|min\b)")


class Column:
    """Each call adds marks below the last. Text is only ever text, and wraps rather than being cut."""

    def __init__(self, width: float, x: float = 0, y: float = 0, marks: list[Mark] | None = None) -> None:
        self.x, self.y, self.width = x, y, width
        self.marks: list[Mark] = [] if marks is None else marks

    def inset(self, left: float = 0, right: float = 0) -> Column:
        """A narrower column that starts at this height, and adds to the same marks. `clear` moves on past it."""
        return Column(self.width - left - right, self.x + left, self.y, self.marks)

    def clear(self, *columns: Column) -> None:
        self.y = max(self.y, *(column.y for column in columns))

    def rule(self, colour: str = HAIRLINE, weight: float = 0.7, gap: float = 4) -> None:
        self.marks.append(Box(self.x, self.y + gap, self.width, 0, colour, weight))
        self.y += 2 * gap

    def text(self, text: str, style: Style = BODY, gap: float = 0) -> None:
        self.write((text, style), gap=gap)

    def write(self, *runs: Run, gap: float = 0) -> None:
        """One paragraph in several styles, with a gap above it. Without any text it takes no room."""
        runs = tuple(run for run in runs if run[0])
        if not runs:
            return
        pitch, used = max(style.pitch for _, style in runs), 0.0
        self.y += gap
        for text, style in runs:
            for place, line in enumerate(_lines(text, style, self.width, used)):
                if place:
                    self.y, used = self.y + pitch, 0
                if line.strip():
                    self.marks.append(Words(self.x + used, self.y, pitch, line, style))
                used += style.width(line)
        self.y += pitch

    def split(self, *left: Run, right: Run, gap: float = 0) -> None:
        """Text at both ends of a line. What is on the right goes below if it would crowd the left."""
        text, style = right
        needed = style.width(text)
        if not text or needed > self.width / 2:
            self.write(*left, gap=gap)
            self.text(text, style)
            return
        self.y += gap
        beside = self.inset(right=needed + 8)
        beside.write(*left)
        pitch = max(style.pitch, *(other.pitch for _, other in left))
        self.marks.append(Words(self.x + self.width - needed, self.y, pitch, text, style))
        self.y = max(beside.y, self.y + pitch)


def _lines(text: str, style: Style, width: float, used: float) -> Iterator[str]:
    """The first line has `used` less room, and is empty if not even a word fits there."""
    for paragraph in _END_OF_RIGHT_TO_LEFT.sub("\u200e", text).expandtabs(4).splitlines():
        if style.width(paragraph) <= width - used:
            yield paragraph
        else:
            paragraph = _INSIDE_A_TIME.sub("\u00a0", paragraph)
            if used and style.width(" " + paragraph.lstrip(" ").partition(" ")[0]) > width - used:
                yield ""
                paragraph, used = paragraph.lstrip(" "), 0
            yield from (line.replace("\u00a0", " ") for line in _broken(paragraph, style, width, used))
        used = 0


def _broken(paragraph: str, style: Style, width: float, used: float) -> Iterator[str]:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    option.setUseDesignMetrics(True)
    layout, units = QTextLayout(paragraph, style.font), paragraph.encode("utf-16-le")  # as Qt counts them
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width - used)
        yield units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le")
        used = 0
    layout.endLayout()
