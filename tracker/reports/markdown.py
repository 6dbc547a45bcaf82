"""Reports as Markdown, for a group's chat or the GM's notes. It has no tables, which chat programs do not draw."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from tracker.engine.api.system import System
from tracker.engine.base.wording import capitalised
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.display import Card
from tracker.engine.views.character_view import CharacterView
from tracker.reports import phrases
from tracker.reports.phrases import Ailment, details, joined, named
from tracker.reports.record import Case, Record
from tracker.reports.request import Report, Request, report
from tracker.reports.rules_sheet import Topic
from tracker.reports.summary import TABLE_HEADINGS, Summary, in_a_line
from tracker.reports.view import View

# Inline markup, an entity, and whatever would begin a heading or a list at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>~|#]|&(?=#?\w+;)|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def party_markdown(system: System, campaign: Campaign, *, for_players: bool) -> str:
    return as_markdown(report(system, campaign, (), Request(for_players=for_players)))


def as_markdown(chosen: Report) -> str:
    as_of = chosen.view.now and f"As of {chosen.view.now}"
    heading = f"# {_text(chosen.title)}\n{_text(joined(as_of, chosen.span))}".rstrip()
    if chosen.summary:
        body = _summary(chosen.summary)
    elif chosen.records:
        body = (part for record in chosen.records for part in _record(record))
    elif chosen.layout == "rules":
        body = map(_topic, chosen.rules)
    else:
        body = _journal(chosen) if chosen.layout == "journal" else _party(chosen.view)
    return "\n\n".join(filter(None, (heading, *body))) + "\n"


def summary_markdown(told: Summary) -> str:
    heading = f"# {_text(told.title)}\n{_text(capitalised(told.subtitle))}".rstrip()
    return "\n\n".join(filter(None, (heading, *_summary(told)))) + "\n"


def _summary(told: Summary) -> Iterator[str]:
    if told.table:
        rows = (
            [_text(row.name), *(_text("; ".join(text for _, text in cell)) for cell in row.cells)]
            for row in told.table
        )
        yield "\n".join(
            f"| {' | '.join(cells)} |" for cells in (["Who", *TABLE_HEADINGS], ["---"] * 4, *rows)
        )
    yield "\n".join(f"- {_lines(in_a_line(paragraph))}" for paragraph in told.aloud)
    yield _list("For you alone", (_lines(in_a_line(paragraph)) for paragraph in told.private))


def _text(typed: str) -> str:
    """Text on one line that Markdown shows as it was typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(typed.split())))


def _lines(typed: str) -> str:
    """As `_text`, for a bullet that keeps its line breaks."""
    return "  \n  ".join(filter(None, map(_text, typed.splitlines())))


def _list(title: str, items: Iterable[str]) -> str:
    bullets = "".join(f"\n- {item}" for item in items)
    return bullets and f"## {_text(title)}{bullets}"


def _journal(chosen: Report) -> Iterator[str]:
    calendar = chosen.view.calendar
    for chapter in chosen.chapters:
        yield chapter.title and f"# {_text(chapter.title)}"
        for day, entries in groupby(chapter.entries, lambda entry: calendar.day(entry.at)):
            lines = (
                f"{chosen.view.time_of(entry)} {_text(entry.as_text(calendar))}".lstrip() for entry in entries
            )
            yield (
                _list(day, lines)
                if chosen.view.system.clock.runs
                else "\n".join(f"- {line}" for line in lines)
            )
    if not chosen.chapters:
        yield "The journal has nothing to show."


def _record(record: Record) -> Iterator[str]:
    card = record.today.card
    yield f"## {_text(card.name)}\n{_text('Dead' if card.dead else joined(card.gauge.text, card.outlook))}"
    marks = (f"Lasting mark: {_case(mark)}" for mark in record.marks)
    yield "\n".join(f"- {line}" for line in (*marks, *map(_case, record.cases)))


def _case(case: Case) -> str:
    began, carers = case.began and f"from {case.began}", case.carers and f"treated by {case.carers}"
    notes = case.gm_notes and f"GM: {case.gm_notes}"
    return joined(
        f"**{_text(case.title)}**",
        _text(joined(case.detail, began, case.outcome, carers, case.secrecy, notes)),
    )


def _topic(topic: Topic) -> str:
    lines = (line for passage in topic.passages for line in passage.lines)
    return _list(topic.heading, (_text("".join(span.text for span in line)) for line in lines))


def _party(view: View) -> Iterator[str]:
    yield from (f"> **{_text(alarm)}**" for alarm in view.alarms())
    for member in view.by_urgency():
        yield _list(
            member.sheet.name + (" (secret)" if member.sheet.secret else ""), _character(view, member)
        )
    yield _text(view.outlook()) if view.party else "Nobody is in the party yet."
    for section in view.shared():
        yield _list(section.title, map(_card, section.cards))
    yield from (_list(title, map(_text, lines)) for title, lines in view.lists())
    yield _list("Waiting for the GM", map(_text, view.waiting()))


def _character(view: View, member: CharacterView) -> Iterator[str]:
    gauges = (gauge.text for gauge in member.description.gauges)
    yield _text(joined(*gauges, *phrases.state(member)))
    yield from map(_ailment, phrases.injuries(view, member))
    yield from map(_ailment, phrases.conditions(view, member))
    if need := phrases.other_need(view, member):
        yield f"Next: {_text(details(need))}"
    yield from (f"Lasting mark: {_ailment(mark)}" for mark in phrases.marks(view, member))
    for section in member.description.sections:
        if section.cards:
            yield _text(f"{section.title}: {phrases.summary(section.cards)}")
    if fit := view.fit_again(member.sheet):
        yield _text(fit)
    if member.sheet.gm_notes.strip():
        yield f"GM: {_text(member.sheet.gm_notes)}"


def _card(card: Card) -> str:
    return joined(f"**{_text(named(card))}**", _text(details(card)))


def _ailment(ailment: Ailment) -> str:
    return joined(_card(ailment.card), ailment.secrecy, ailment.gm_notes and f"GM: {_text(ailment.gm_notes)}")
