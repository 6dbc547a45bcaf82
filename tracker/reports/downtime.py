"""What a long skip, a rest or a break did to the party: a row each, with before, after and what is left."""

from collections.abc import Iterator, Sequence

from tracker.engine.api.system import System
from tracker.engine.base.durations import DAY, format_rounded
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.display import Card, Gauge
from tracker.engine.model.journal import Entry, Line
from tracker.engine.views.character_view import CharacterView
from tracker.reports.rests import Rests
from tracker.reports.secrets import secret_ids
from tracker.reports.summary import (
    Summary,
    SummaryRow,
    ailment,
    by_day,
    healing,
    is_hurt,
    is_short,
    level,
    troubles,
    what_comes_next,
)
from tracker.reports.view import View


def before_and_after(
    system: System, was: Campaign, now: Campaign, entries: Sequence[Entry]
) -> Summary | None:
    """Compare two campaigns, between which `entries` were written. None if nobody is hurt and nothing has changed.

    It is made from the players' views, so it can be read aloud.
    """
    old, new = (View(system, campaign, for_players=True) for campaign in (was, now))
    earlier, secrets = {member.sheet.id: member for member in old.party}, secret_ids(now) - secret_ids(was)
    rows = [
        row
        for member in new.party
        if (row := _row(new, earlier.get(member.sheet.id, member), member, secrets))
    ]
    rests = Rests(system, now).taken(new.entries(entries))
    if not rows and not rests:
        return None
    passed = f"{format_rounded(now.now - was.now)} later" if now.now > was.now else ""
    title = f"After {listed(rests)}" if rests else passed
    when = now.calendar.about(now.now, now.now - DAY, dated=True) if system.clock.runs else ""  # no seconds
    subtitle = ", ".join(filter(None, (passed if rests else "", when)))
    unhurt: list[tuple[Line, ...]] = [] if rows else [(("good", "Nobody is hurt."),)]
    return Summary(title, subtitle, [*unhurt, *what_comes_next(new)], table=rows)


def _row(view: View, was: CharacterView, now: CharacterView, secrets: set[str]) -> SummaryRow | None:
    """`secrets` holds the ids that have become secret since, which `was` still shows."""
    if was.sheet.dead and now.sheet.dead:
        return None
    earlier = {gauge.label: gauge for gauge in was.description.gauges}
    gauges = [
        (earlier.get(gauge.label, gauge), gauge)
        for place, gauge in enumerate(now.description.gauges)
        if earlier.get(gauge.label, gauge).amount != gauge.amount or (place == 0 and is_short(gauge))
    ]
    had = [card for card in _cards(was) if card.id not in secrets]
    before: tuple[Line, ...] = (
        *(("plain", level(gauge)) for gauge, _ in gauges),
        *(("plain", card.title) for card in had),
        *(("plain", trouble) for trouble in troubles(was)),
    )
    if now.sheet.dead:
        return SummaryRow(now.sheet.name, before, (("danger", "Dead"),), ())
    after = (*(_gauge_now(*pair) for pair in gauges), *_changes(view, was, now, had))
    if not (after or troubles(was) != troubles(now) or (now.sheet.present and is_hurt(now))):
        return None
    left: tuple[Line, ...] = (
        *(
            ("plain", f"{gauge.maximum - gauge.value} {gauge.label}")
            for _, gauge in gauges
            if _is_low_pool(gauge)
        ),
        *map(ailment, _cards(now)),
        *(("warning", trouble) for trouble in troubles(now)),
    )
    return SummaryRow(
        now.sheet.name, before, after or (("muted", "No change"),), left or (("good", "Nothing"),)
    )


def _cards(member: CharacterView) -> tuple[Card, ...]:
    return (*member.description.injuries, *member.conditions)


def _is_low_pool(gauge: Gauge) -> bool:
    return is_short(gauge) and not (gauge.reading or gauge.fills)


def _gauge_now(was: Gauge, now: Gauge) -> Line:
    if was.amount == now.amount:
        return "plain", level(now)
    return "good" if now.value > was.value or not is_short(now) else "warning", level(now)


def _changes(view: View, was: CharacterView, now: CharacterView, had: list[Card]) -> Iterator[Line]:
    known = {injury.id for injury in was.sheet.healed}
    for day, injuries in by_day([injury for injury in now.sheet.healed if injury.id not in known]).items():
        yield "good", healing(view, injuries, day)
    left = {card.title for card in now.conditions}
    if over := [card.title for card in was.conditions if card in had and card.title not in left]:
        yield "good", f"No longer {listed(over)}"
    old = {card.id for card in (*_cards(was), *was.marks)}
    yield from (
        ("warning", f"New: {card.title}") for card in (*_cards(now), *now.marks) if card.id not in old
    )
