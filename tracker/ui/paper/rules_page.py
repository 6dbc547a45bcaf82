"""The rules on one page, in three columns."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tracker.reports.request import Report
from tracker.reports.rules_sheet import Passage, Topic
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import Galley, Steps, divided
from tracker.ui.paper.marks import BLACK, Box, Mark, Style
from tracker.ui.paper.pages import Piece

_COLUMNS, _GUTTER = 3, 14
_SIZES, _SMALLEST = (12, 11, 10), 9
_ABRIDGED = "Shortened to fit one page. The Rules tab has the rest."


class _Setting(NamedTuple):
    size: int
    kept: int
    """How many of the passages are on the sheet, taken by rank."""


def set_rules(galley: Galley, report: Report) -> Steps[None]:
    """The type shrinks, and then the least important passages go. House rules stay, even past one page."""
    topics, width = report.rules, (galley.width - _GUTTER * (_COLUMNS - 1)) / _COLUMNS
    ranked = sorted(
        (passage for topic in topics for passage in topic.passages), key=lambda passage: passage.rank
    )
    own = sum(passage.is_house_rule for passage in ranked)
    standing = "This table's own rules have a black bar." if own else "This table plays by the book."
    galley.add_title(report.title, subtitle=f"{report.span} · {standing}")
    set_passage = cache(lambda passage, size: _passage(Column(width), passage, size))
    room = galley.room - 18

    def columns(setting: _Setting) -> list[list[Piece]]:
        kept = {id(passage) for passage in ranked[: setting.kept]}
        blocks = (
            block
            for topic in topics
            if (passages := [passage for passage in topic.passages if id(passage) in kept])
            for block in (
                (_heading(Column(width), topic, setting.size), True),
                *((set_passage(passage, setting.size), False) for passage in passages),
            )
        )
        return _flowed(blocks, room)

    def overflows(setting: _Setting) -> bool:
        return len(columns(setting)) > _COLUMNS

    yield 0
    whole = (_Setting(size, len(ranked)) for size in _SIZES)
    chosen = next((setting for setting in whole if not overflows(setting)), None)
    if chosen is None:
        yield 0.5
        rules = sum(not passage.is_ruling for passage in ranked)
        size = _SMALLEST if overflows(_Setting(_SIZES[-1], rules)) else _SIZES[-1]
        too_many = bisect_left(range(len(ranked) + 1), True, key=lambda kept: overflows(_Setting(size, kept)))
        chosen = _Setting(size, max(too_many - 1, own))
    filled = columns(chosen)
    for start in range(0, len(filled), _COLUMNS):
        page = enumerate(filled[start : start + _COLUMNS])
        galley.put(
            room, *(piece._replace(x=place * (width + _GUTTER)) for place, pieces in page for piece in pieces)
        )
    if chosen.kept < len(ranked):
        note = galley.column()
        note.text(_ABRIDGED, Style(9), gap=4)
        galley.add(note)


def _heading(column: Column, topic: Topic, size: int) -> Column:
    column.text(topic.heading, Style(size + 2, bold=True), gap=size * 0.6)
    column.rule(BLACK, gap=1)
    return column


def _passage(column: Column, passage: Passage, size: int) -> Column:
    column.y += size * 0.3
    for line in passage.lines:
        top, text = column.y, column.inset(left=8 if passage.listed or passage.is_house_rule else 0)
        if passage.listed:
            column.inset().text("•", Style(size))
        text.write(*((span.text, Style(size, span.bold)) for span in line))
        column.clear(text)
        if passage.is_house_rule:
            pitch = Style(size).pitch
            bars = range(round((column.y - top) / pitch))  # one for each line, so that it can break with them
            column.marks += (Box(0, top + place * pitch, 3, pitch, fill=BLACK) for place in bars)
    return column


def _flowed(blocks: Iterator[tuple[Column, bool]], room: float) -> list[list[Piece]]:
    """Blocks, each with whether it is a heading, poured into columns. A heading is never the last in its column."""
    columns: list[list[Piece]] = [[]]
    used = 0.0
    for block, is_heading in blocks:
        if is_heading and used + block.y + 30 > room:
            columns.append([])
            used = 0
        marks: Sequence[Mark] = block.marks
        start = 0.0
        while marks:
            fitting, marks = divided(marks, start + room - used)
            columns[-1].append(Piece(fitting, 0, used - start))
            if marks:
                columns.append([])
                start, used = min(mark.top for mark in marks), 0
        used += block.y - start
    return columns
