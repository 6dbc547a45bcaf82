"""What to put in a report."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.campaign import Campaign
from tracker.engine.durations import DAY
from tracker.engine.journal import Entry
from tracker.engine.refusal import Refusal
from tracker.engine.system import AnySystem
from tracker.reports.view import View

Layout: TypeAlias = Literal["party", "slips", "journal"]


class Request(NamedTuple):
    layout: Layout = "party"
    for_players: bool = False
    who: Sequence[str] = ()
    """Names or ids. None of them means everybody."""
    since: str | None = None
    until: str | None = None
    """With `since`, the journal's span as it was typed."""


class Report(NamedTuple):
    """All that a request selects, ready to be set as pages or as text."""

    layout: Layout
    view: View
    title: str
    entries: Sequence[Entry] = ()
    span: str = ""


def report(system: AnySystem, campaign: Campaign, journal: Iterable[Entry], request: Request) -> Report:
    """Raises Refusal for a character or a time that makes no sense."""
    with_retired = request.layout != "slips"
    view = View(system, campaign, for_players=request.for_players, who=request.who, with_retired=with_retired)
    if request.layout != "journal":
        if request.since or request.until:
            raise Refusal("Only the journal covers a span of time.", "since" if request.since else "until")
        return Report(request.layout, view, f"{view.name}: injuries")
    since = _instant(campaign, request.since, "since", 0)
    until = _instant(campaign, request.until, "until", DAY - 1)
    if since is not None and until is not None and until < since:
        raise Refusal("The span ends before it begins.", "until")
    entries = [
        entry
        for entry in view.entries(journal)
        if (since is None or entry.at >= since) and (until is None or entry.at <= until)
    ]
    ends = (("from", since), ("until", until))
    span = " ".join(f"{word} {view.when(at)}" for word, at in ends if at is not None)
    title = (
        f"{view.party[0].sheet.name}: medical history" if len(view.chosen) == 1 else f"{view.name}: journal"
    )
    return Report("journal", view, title, entries, span)


def _instant(campaign: Campaign, typed: str | None, field: str, time_of_day: int) -> int | None:
    """A time alone is today's, and a date alone falls at `time_of_day`, so that it covers the whole day."""
    if not typed or not typed.strip():
        return None
    midnight = campaign.now - campaign.now % DAY
    try:
        return campaign.calendar.parse(typed, midnight + time_of_day, ahead=False)
    except ValueError as error:
        raise Refusal(str(error), field) from None
