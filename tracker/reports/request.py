"""What to put in a report."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.api.system import System
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.reports.game_nights import GameNights
from tracker.reports.history import History
from tracker.reports.phrases import joined
from tracker.reports.recap import recap
from tracker.reports.record import Record, record
from tracker.reports.rests import Rests
from tracker.reports.rules_sheet import Topic, rules_sheet
from tracker.reports.summary import Summary
from tracker.reports.view import View

Layout: TypeAlias = Literal["party", "slips", "record", "rules", "journal", "recap"]


class Request(NamedTuple):
    layout: Layout = "party"
    for_players: bool = False
    who: Sequence[str] = ()
    """Names or ids. None of them means everybody."""
    since: str | None = None
    until: str | None = None
    """With `since`, the journal's span as it was typed."""
    night: str | None = None
    """The number of the one game night that the journal or the recap covers, or `last`."""
    fold_rests: bool = False


class Chapter(NamedTuple):
    """The entries of one game night. It has no title if the journal has only one night."""

    title: str
    entries: Sequence[Entry]


class Report(NamedTuple):
    """All that a request selects, ready to be set as pages or as text."""

    layout: Layout
    view: View
    title: str
    chapters: Sequence[Chapter] = ()
    span: str = ""
    summary: Summary | None = None
    records: Sequence[Record] = ()
    rules: Sequence[Topic] = ()

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]


def report(system: System, campaign: Campaign, journal: Sequence[Entry], request: Request) -> Report:
    """Raises Refusal for a character or a time that makes no sense."""
    with_retired = request.layout != "slips"
    view = View(
        system,
        campaign,
        for_players=request.for_players,
        who=request.who,
        with_retired=with_retired,
        journal=journal,
    )
    if request.layout == "journal":
        return _journal(view, campaign, journal, request)
    for field in ("since", "until"):
        if getattr(request, field):
            raise Refusal("Only the journal covers a span of time.", field)
    if request.night and request.layout != "recap":
        raise Refusal("Only the journal and the recap cover one game night.", "night")
    if request.layout == "record":
        history = History(view.campaign, view.entries(journal))
        records = [record(view, member, history) for member in view.party]
        whose = view.party[0].sheet.name if len(records) == 1 else view.name
        return Report("record", view, f"{whose}: medical record", records=records)
    if request.layout == "rules":
        return Report("rules", view, view.system.info.title, span=view.name, rules=rules_sheet(view))
    if request.layout == "recap":
        told = recap(system, campaign, journal, time.time(), request.who, request.night)
        told = told._replace(private=()) if request.for_players else told
        return Report("recap", view, told.title, span=joined(view.name, told.subtitle), summary=told)
    return Report(request.layout, view, f"{view.name}: injuries")


def _journal(view: View, campaign: Campaign, journal: Sequence[Entry], request: Request) -> Report:
    since = _instant(campaign, request.since, "since", 0)
    until = _instant(campaign, request.until, "until", DAY - 1)
    if since is not None and until is not None and until < since:
        raise Refusal("The span ends before it begins.", "until")
    nights, rests, chapters = GameNights(journal), Rests(view.system, view.campaign), []
    for night in nights.all() if request.night is None else [nights.named(request.night)]:
        entries = [
            entry
            for entry in view.entries(night.entries(journal))
            if (since is None or entry.at >= since) and (until is None or entry.at <= until)
        ]
        if entries:
            heading = night.title if len(nights) > 1 or request.night else ""
            folds = request.fold_rests and not view.chosen
            chapters.append(Chapter(heading, rests.folded(entries) if folds else entries))
    ends = (("from", since), ("until", until))
    span = " ".join(f"{word} {view.when(at)}" for word, at in ends if at is not None)
    title = (
        f"{view.party[0].sheet.name}: medical history" if len(view.chosen) == 1 else f"{view.name}: journal"
    )
    return Report("journal", view, title, chapters, span)


def _instant(campaign: Campaign, typed: str | None, field: str, time_of_day: int) -> int | None:
    """A time alone is today's, and a date alone falls at `time_of_day`, so that it covers the whole day."""
    if not typed or not typed.strip():
        return None
    midnight = campaign.now - campaign.now % DAY
    try:
        return campaign.calendar.parse(typed, midnight + time_of_day, ahead=False)
    except ValueError as error:
        raise Refusal(str(error), field) from None
