"""Reports as blocks of the HTML that Qt's rich text understands, from the templates in resources/templates."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tracker.bundle import bundled
from tracker.engine.base.durations import DAY
from tracker.engine.model.journal import Entry, as_told
from tracker.reports import phrases
from tracker.reports.request import Report
from tracker.reports.summary import Summary, in_a_line

MOST_BOXES = 200
"""A pool or a count that is larger gets a blank to write in."""

# Without a left-to-right mark, the number in "treats שרה: 4 Hits" would jump to the other side of the name.
_END_OF_RIGHT_TO_LEFT = re.compile("(?<=[\u0590-\u08ff])(?=[:,] [0-9]| [·(])")

# Spaces that must not break, to keep "Day 5, 15:20" and "21 days" on one line.
_INSIDE_A_TIME = re.compile(r"(?<=Day) (?=-?\d)|(?<=\d,) (?=\d\d:\d\d)|(?<=\d) (?=days?\b|h\b|min\b)")


class Block(NamedTuple):
    """HTML that is kept on one page, unless it is longer than a page."""

    html: str
    above: str = ""
    """Repeated over it at the top of a page: the column headings, or the day."""
    continued: str = ""
    """The heading of its later parts, if it has to be split."""


class Cell(NamedTuple):
    share: float
    """Its fraction of the page's width."""
    paragraphs: list[tuple[str, bool]]
    """Each a text, and whether it is muted."""


class PlainRow(NamedTuple):
    """Plain text in columns, under a rule. It is kept on one page as a block is."""

    cells: tuple[Cell, ...]
    above: str = ""


class Copy(NamedTuple):
    """A report ready for typesetting. Blocks are made as they are asked for, so that a long print can be stopped."""

    title: str
    footer: str
    blocks: Iterator[Block | PlainRow]
    length: int
    """About how many blocks there are, for a progress bar."""
    slips: bool = False
    """The blocks stand side by side, inside cut lines."""


def stylesheet() -> str:
    return bundled("resources/templates/paper.css").read_text(encoding="utf-8")


def as_html(report: Report) -> Copy:
    view = report.view
    footer = phrases.joined(view.system.info.title, "Players' copy" if view.for_players else "GM's copy")
    if report.layout == "journal":
        return Copy(report.title, footer, _journal(report), len(report.entries) + 1)
    if told := report.summary:
        return Copy(report.title, footer, _summary(report, told), len(told.aloud) + len(told.private) + 1)
    if report.layout == "slips" and view.party:
        return Copy(report.title, footer, _slips(report), len(view.party), slips=True)
    return Copy(report.title, footer, _party(report), len(view.party) + 1)


def _party(report: Report) -> Iterator[Block]:
    view, macros = report.view, _macros("party")
    yield Block(macros.opening(report))
    if not view.party:
        return
    party = view.by_urgency()
    label = party[0].description.gauges[0].label
    columns = macros.columns(label)
    for member in party:
        yield Block(macros.character(view, member, label), columns, _continued(member.sheet.name))
    yield Block(macros.closing(view.outlook()))
    for section in view.shared():
        yield Block(macros.section(section), continued=_continued(section.title))
    for title, lines in (*view.lists(), ("Waiting for you", view.waiting())):
        if lines:
            yield Block(macros.lines(title, lines), continued=_continued(title))


def _slips(report: Report) -> Iterator[Block]:
    for member in report.view.party:
        yield Block(_macros("slip").slip(report.view, member), continued=_continued(member.sheet.name))


def _journal(report: Report) -> Iterator[Block | PlainRow]:
    macros, calendar = _macros("journal"), report.view.calendar
    yield Block(macros.opening(report))
    for chapter in report.chapters:
        night = macros.night(chapter.title) if chapter.title else ""
        for _, entries in groupby(chapter.entries, lambda entry: entry.at // DAY):
            day = ""
            for entry in entries:
                if report.view.system.clock.runs:
                    day = day or macros.day(calendar.day(entry.at), calendar.weekday(entry.at))
                yield PlainRow(_cells(report, entry), f"{night}{day}")
            night = ""


def _cells(report: Report, entry: Entry) -> tuple[Cell, ...]:
    text, *lines = (
        (_for_paper(words), tone == "muted")
        for tone, words in as_told(entry, report.view.calendar, dated=True)
    )
    return Cell(0.11, [(report.view.time_of(entry), True)]), Cell(0.46, [text]), Cell(0.43, lines)


def _summary(report: Report, told: Summary) -> Iterator[Block]:
    macros = _macros("summary")
    yield Block(macros.opening(report))
    for above, paragraphs in (("", told.aloud), (_macros("parts").subheading("For you alone"), told.private)):
        yield from (Block(macros.paragraph(in_a_line(paragraph)), above) for paragraph in paragraphs)


def _continued(name: str) -> str:
    return str(_macros("parts").continued(name))


def _boxes(marks: str, first: int, total: int, group: int) -> str:
    """So many of the first mark and then the second, as `☐☐☐☐☐ ☐☒☒`. Empty if they are too many to count by eye."""
    if total > MOST_BOXES:
        return ""
    first = min(max(first, 0), total)
    boxes = marks[0] * first + marks[1] * (total - first)
    return " ".join(boxes[start : start + group] for start in range(0, total, group))


def _for_paper(text: str) -> str:
    return _INSIDE_A_TIME.sub("\u00a0", _END_OF_RIGHT_TO_LEFT.sub("\u200e", text))


def _as_typed(value: object) -> Markup:
    """Whatever a template prints, with the line breaks and runs of spaces that HTML would drop."""
    if isinstance(value, Markup):
        return value
    text = str(escape(_for_paper(str(value))))
    return Markup(text.replace("\n", "<br>").replace("  ", "&nbsp; "))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(bundled("resources/templates")),
        autoescape=True,
        finalize=_as_typed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(phrases=phrases, boxes=_boxes)
    return environment


def _macros(name: str) -> Any:
    return _templates().get_template(f"{name}.html").module
