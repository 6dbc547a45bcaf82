"""The journal and the recap on paper."""

from itertools import groupby

from tracker.engine.base.durations import DAY
from tracker.engine.model.journal import Entry, as_told
from tracker.reports import phrases
from tracker.reports.phrases import joined
from tracker.reports.request import Report
from tracker.reports.summary import in_a_line
from tracker.reports.view import View
from tracker.ui.paper.column import Column
from tracker.ui.paper.galley import Galley, Steps
from tracker.ui.paper.marks import BLACK, BODY, HEADING, MUTED, Style

_ALOUD = Style(15)


def set_journal(galley: Galley, report: Report) -> Steps[None]:
    view, total, done = report.view, len(report.entries), 0
    names = ", ".join(member.sheet.name for member in view.party) if view.chosen else ""
    galley.add_title(
        report.title, view.now, joined(view.name if len(view.chosen) == 1 else names, report.span)
    )
    if len(view.chosen) == 1:
        galley.add_lines("Record", _record(view))
    if not total:
        block = galley.column()
        block.text("The journal has nothing to show.")
        galley.add(block)
    for chapter in report.chapters:
        night = chapter.title
        for day, entries in groupby(chapter.entries, lambda entry: entry.at // DAY):
            above, night = _headings(galley.column(), view, night, day * DAY), ""
            for entry in entries:
                galley.add(_entry(galley.column(), view, entry), above)
                yield (done := done + 1) / total


def _record(view: View) -> list[str]:
    """A line for each injury and mark of the one character whose history it is."""
    member = view.party[0]
    healed = (
        joined(old.name, "Healed" if old.healed_at is None else f"Healed {view.when(old.healed_at)}")
        for old in member.sheet.healed
    )
    return [
        *(joined(phrases.named(card), phrases.details(card)) for card in member.description.injuries),
        *healed,
        *(joined(mark.title, "Lasting mark", mark.effect) for mark in member.marks),
    ]


def _headings(column: Column, view: View, night: str, day: int) -> Column:
    if night:
        column.text(night, Style(17, bold=True), gap=16)
        column.rule(BLACK, 2, gap=2)
    if view.system.clock.runs:
        column.write((view.calendar.day(day), HEADING), (f"  {view.calendar.weekday(day)}", MUTED), gap=12)
    return column


def _entry(column: Column, view: View, entry: Entry) -> Column:
    column.rule(gap=3)
    width = column.width
    time, text, results = (
        column.inset(0, width * 0.9),
        column.inset(width * 0.11, width * 0.45),
        column.inset(width * 0.57),
    )
    time.text(view.time_of(entry), MUTED)
    for place, (tone, words) in enumerate(as_told(entry, view.calendar, dated=True)):
        (results if place else text).text(words, MUTED if tone == "muted" else BODY)
    column.clear(time, text, results)
    return column


def set_recap(galley: Galley, report: Report) -> Steps[None]:
    assert report.summary
    galley.add_title(report.title, subtitle=report.span)
    parts = (
        (None, report.summary.aloud, _ALOUD),
        (galley.subheading("For you alone"), report.summary.private, BODY),
    )
    for above, paragraphs, style in parts:
        for done, paragraph in enumerate(paragraphs):
            block = galley.column()
            block.text(
                in_a_line(paragraph), style._replace(bold=paragraph[0][0] == "danger"), gap=style.size * 0.6
            )
            galley.add(block, above)
            yield done / len(paragraphs)
