"""Stacking blocks on pages."""

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar

from tracker.ui.paper.column import Column, Run
from tracker.ui.paper.marks import ASIDE, BLACK, LABEL, MUTED, STRONG, TITLE, Mark, Together
from tracker.ui.paper.pages import Pages, Piece

T = TypeVar("T")
Steps: TypeAlias = Generator[float, None, T]
"""Long work that yields the fraction done, so that it can show progress and be stopped between any two steps."""

_LEAST_START = 220
"""A block that is longer than a page does not begin in less room than this."""
_LONGEST_REPEATED_NAME = 60


class Galley:
    """Pages being filled from the top down."""

    def __init__(self, pages: Pages) -> None:
        self.pages, self._body = pages, pages.body
        self.width, self.height = self._body.width(), self._body.height()
        self._used = 0.0
        self._above: Column | None = None
        pages.pages.append([])

    @property
    def room(self) -> float:
        return self.height - self._used

    def column(self) -> Column:
        return Column(self.width)

    def turn_page(self) -> None:
        """Start a new page, unless this one is still empty."""
        if self.pages.pages[-1]:
            self.pages.pages.append([])
        self._used, self._above = 0, None

    def put(self, height: float, *pieces: Piece) -> None:
        """Pieces that stand side by side, placed from the top left corner of the room that is left."""
        if height > self.room + 0.01:
            self.turn_page()
        left, top = self._body.left(), self._body.top() + self._used
        self.pages.pages[-1] += (piece._replace(x=piece.x + left, y=piece.y + top) for piece in pieces)
        self._used += height

    def add(self, block: Column, above: Column | None = None, name: str = "") -> None:
        """Keep the block on one page if a page can hold it, and else break it between lines.

        `above` is a heading that stands over the blocks which share it, on each page. `name` heads the later parts.
        """
        heading = above.y if above else 0
        needed = block.y if block.y + heading <= self.height else _LEAST_START
        if needed + (heading if above is not self._above else 0) > self.room:
            goes_on = above is not None and above is self._above
            self.turn_page()
            self._put_continued(name if goes_on else "")
        self._put_above(above)
        marks, start = block.marks, 0.0
        while block.y - start > self.room + 0.01:
            fitting, marks = divided(marks, start + self.room)
            self.put(self.room, Piece(fitting, 0, -start))
            if not marks:
                return
            start = min(mark.top for mark in marks)
            self.turn_page()
            self._put_continued(name)
            self._put_above(above)
        self.put(block.y - start, Piece(marks, 0, -start))

    def _put_above(self, above: Column | None) -> None:
        if above and above is not self._above:
            self.put(above.y, Piece(above.marks, 0, 0))
        self._above = above

    def _put_continued(self, name: str) -> None:
        if name:
            line = self.column()
            short = name if len(name) <= _LONGEST_REPEATED_NAME else f"{name[:_LONGEST_REPEATED_NAME]}…"
            line.write((short, STRONG), (", continued", MUTED))
            self.put(line.y + 6, Piece(line.marks, 0, 0))

    def add_title(self, title: str, now: str = "", subtitle: str = "") -> None:
        block = self.column()
        block.split((title, TITLE), right=(now and f"as of {now}", MUTED))
        block.text(subtitle, MUTED)
        block.y += 8
        self.add(block)

    def subheading(self, title: str) -> Column:
        """A heading to give to `add`."""
        block = self.column()
        block.text(title.upper(), LABEL, gap=14)
        block.rule(BLACK, gap=2)
        return block

    def add_lines(self, title: str, lines: Sequence[str]) -> None:
        above = self.subheading(title)
        for line in lines:
            block = self.column()
            block.text(line, gap=3)
            self.add(block, above)


def divided(marks: Sequence[Mark], at: float) -> tuple[list[Mark], list[Mark]]:
    """The marks that end above that height, and the rest."""
    groups = (mark for mark in marks if isinstance(mark, Together))
    at = next((group.top + 0.01 for group in groups if group.top < at < group.top + group.height), at)
    above: list[Mark] = []
    below: list[Mark] = []
    for mark in marks:
        (above if mark.top + mark.height <= at else below).append(mark)
    return above, below


def gm_note(column: Column, text: str) -> None:
    if text:
        column.write(("GM NOTE ", LABEL), (text, ASIDE._replace(colour=BLACK)), gap=2)


def secrecy_label(secrecy: str) -> Run:
    return secrecy and f" [{secrecy.upper()}]", LABEL
