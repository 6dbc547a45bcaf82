"""The rule reference as short passages, ranked so that one page can hold what matters most."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.bundle import bundled
from tracker.engine.views.rule_differences import remarks
from tracker.reports.view import View

_ABOUT_THE_APP = ("Quick keys", "House rules", "Suggest a plan", "Catching up", "Forecasts")
"""Sections that tell how to work Sawbones, and not how to play."""
_CREDITS = "Source and licence"
_RULING = "**Ruling:**"
_RANK_OF_RULINGS = 1_000
_ITEM = re.compile(r"(?:[-*]|\d+\.) ")
_LINK = re.compile(r"(?<!\\)\[([^\]]+)\]\([^)]+\)")
_MARKUP = re.compile(r"\\(.)|(\*\*)|[*`]")


class Span(NamedTuple):
    text: str
    bold: bool = False


class Passage(NamedTuple):
    """A paragraph, a list or a table."""

    lines: tuple[tuple[Span, ...], ...]
    rank: int
    """The highest is the first to be left out. The table's own rules have 0, and never are."""
    listed: bool = False

    @property
    def is_house_rule(self) -> bool:
        return not self.rank

    @property
    def is_ruling(self) -> bool:
        """Whether it only settles a case that the game leaves open."""
        return self.rank > _RANK_OF_RULINGS


class Topic(NamedTuple):
    heading: str
    passages: list[Passage]


def rules_sheet(view: View) -> list[Topic]:
    """Each heading of the reference, with this table's house rules and notes before the book's words."""
    info = view.system.info
    markdown = info.write_reference() or bundled(info.reference).read_text(encoding="utf-8")
    topics, own = list(_topics(markdown)), remarks(view.campaign)
    for topic in topics:
        if topic.heading == _CREDITS:
            topic.passages[:] = [passage._replace(rank=1) for passage in topic.passages]
        topic.passages[:0] = _house_rules(own.pop(topic.heading, []))
    others = (Topic(heading, _house_rules(lines)) for heading, lines in own.items())
    return [topic for topic in (*others, *topics) if topic.passages]


def _house_rules(lines: list[tuple[str, str]]) -> list[Passage]:
    return [Passage(((Span(f"{lead} ", bold=True), Span(sentence)),), 0) for lead, sentence in lines]


def _topics(markdown: str) -> Iterator[Topic]:
    """What stands before the first heading is an introduction, and is left out."""
    _, *parts = re.split(r"^(#{2,}) (.+)$", markdown, flags=re.MULTILINE)
    parent = ""
    for level, written, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        heading = "".join(span.text for span in _spans(written))
        if len(level) > 3:  # a stage makes no sense without its injury
            heading = f"{parent}: {heading}"
        else:
            parent = heading
        if len(level) > 2 or heading not in _ABOUT_THE_APP:
            yield Topic(heading, list(_passages(body)))


def _passages(body: str) -> Iterator[Passage]:
    """Earlier paragraphs say more. A list ranks with the line that leads to it, and a run of definitions as one."""
    rank, leads_on = 0, False
    for paragraph in filter(None, map(str.strip, body.split("\n\n"))):
        is_ruling = paragraph.startswith(_RULING)
        if not (leads_on or (rank and paragraph.startswith("**") and not is_ruling)):
            rank += 1
        leads_on = paragraph.rstrip("*").endswith(":")
        if paragraph.startswith("|"):
            lines = list(_rows(paragraph))
        else:
            lines = [
                _spans(" ".join(item.split())) for item in re.split(rf"(?:^|\n){_ITEM.pattern}", paragraph)
            ]
        yield Passage(
            tuple(filter(None, lines)), rank + _RANK_OF_RULINGS * is_ruling, bool(_ITEM.match(paragraph))
        )


def _rows(table: str) -> Iterator[tuple[Span, ...]]:
    """A line for each row, since a column of the sheet is too narrow for a table."""
    headings, _, *rows = (
        ["".join(span.text for span in _spans(cell.strip())) for cell in line.strip("| ").split("|")]
        for line in table.splitlines()
    )
    if len(headings) == 2:
        yield (Span(" · ".join(filter(None, headings)), bold=True),)
    for first, *cells in rows:
        told = (
            f"{heading}: {cell}" if heading and cells[1:] else cell
            for heading, cell in zip(headings[1:], cells, strict=False)
            if cell
        )
        yield (
            Span(f"{first} ", bold=len(headings) > 2),
            Span(("· " if len(headings) == 2 else "") + " · ".join(told)),
        )


def _spans(markdown: str) -> tuple[Span, ...]:
    text, spans, start = _LINK.sub(r"\1", markdown), [Span("")], 0
    for found in _MARKUP.finditer(text):
        spans[-1] = spans[-1]._replace(text=spans[-1].text + text[start : found.start()] + (found[1] or ""))
        if found[2]:
            spans.append(Span("", not spans[-1].bold))
        start = found.end()
    spans[-1] = spans[-1]._replace(text=spans[-1].text + text[start:])
    return tuple(span for span in spans if span.text)
