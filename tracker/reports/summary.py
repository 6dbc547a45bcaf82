"""A few lines to read aloud: what a long skip, a rest or a break did to the party."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.api.system import System
from tracker.engine.base.durations import DAY, format_rounded
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Campaign, Injury
from tracker.engine.model.display import Card, Gauge
from tracker.engine.model.journal import Entry, Line, Paragraph, moved
from tracker.engine.views.character_view import CharacterView, most_urgent
from tracker.reports.rests import Rests
from tracker.reports.secrets import secret_ids
from tracker.reports.view import View

_ENDLESS = "until it is ended"


class Summary(NamedTuple):
    title: str
    subtitle: str
    aloud: Sequence[Paragraph]
    """It holds no secret."""
    private: Sequence[Paragraph] = ()
    """What only the GM may know."""


def before_and_after(
    system: System, was: Campaign, now: Campaign, entries: Sequence[Entry]
) -> Summary | None:
    """Compare two campaigns, between which `entries` were written. None if nobody is hurt and nothing has changed."""
    old, new = (View(system, campaign, for_players=True) for campaign in (was, now))
    earlier, secrets = {member.sheet.id: member for member in old.party}, secret_ids(now) - secret_ids(was)
    told: list[Paragraph] = []
    for member in new.party:
        before = earlier.get(member.sheet.id, member)
        if member.sheet.dead:
            told += [] if before.sheet.dead else [(("danger", f"{member.sheet.name} has died."),)]
        elif (changes := list(_changes(new, before, member, secrets))) or (
            member.sheet.present and is_hurt(member)
        ):
            told.append((("plain", f"{member.sheet.name}:"), *changes, *_what_is_left(before, member)))
    rests = Rests(system, now).taken(new.entries(entries))
    if not told and not rests:
        return None
    passed = f"{format_rounded(now.now - was.now)} later" if now.now > was.now else ""
    title = f"After {listed(rests)}" if rests else passed
    when = now.calendar.about(now.now, now.now - DAY, dated=True) if system.clock.runs else ""  # no seconds
    subtitle = ", ".join(filter(None, (passed if rests else "", when)))
    return Summary(title, subtitle, [*(told or [(("good", "Nobody is hurt."),)]), *what_comes_next(new)])


def in_a_line(paragraph: Paragraph) -> str:
    """The paragraph as one line with punctuation, for output that has no colours."""
    first, *others = (text for _, text in paragraph)
    return f"{first}{' ' if first.endswith(':') else '; '}{'; '.join(others)}" if others else first


def is_hurt(member: CharacterView) -> bool:
    shown = member.description
    return bool(
        shown.injuries or member.conditions or troubles(member) or any(map(is_short, shown.gauges[:1]))
    )


def is_short(gauge: Gauge) -> bool:
    return gauge.value < gauge.maximum


def level(gauge: Gauge) -> str:
    """`Health 9 / 11`. A word such as `Badly wounded` needs no label."""
    return f"{gauge.label} {gauge.amount}" if any(map(str.isdigit, gauge.amount)) else gauge.amount


def troubles(member: CharacterView) -> list[str]:
    """The states that are bad news, such as Bleeding, less the conditions and the counts of injuries."""
    bad = (badge for badge in member.states if badge.tone in ("danger", "warning") and not badge.card)
    return [badge.text for badge in bad if not badge.text[:1].isdigit()]


def ailment(card: Card) -> Line:
    """`Punctured lung (4 days left)`."""
    ahead = card.timer.text if card.timer else "" if card.needs.endswith(_ENDLESS) else card.needs
    text = f"{card.title} ({ahead})" if ahead else card.title
    return card.tone if card.tone in ("danger", "warning") else "plain", text


def healing(view: View, injuries: Sequence[Injury], at: int) -> str:
    """`Cut and Burn healed on Day 15`."""
    names = listed(dict.fromkeys(injury.name for injury in injuries), most=5)
    return f"{names} healed on {view.calendar.day(at)}" if view.system.clock.runs else f"{names} healed"


def by_day(injuries: Sequence[Injury]) -> dict[int, list[Injury]]:
    """Healed injuries, by the start of the day on which they healed."""
    days: dict[int, list[Injury]] = {}
    for injury in injuries:
        days.setdefault((injury.healed_at or 0) // DAY * DAY, []).append(injury)
    return days


def what_comes_next(view: View) -> Iterator[Paragraph]:
    """What waits for the GM, every life at stake, the most pressing need, and the first of what is booked."""
    yield from ((("warning", f"The clock waits. {line}"),) for line in view.waiting()[:3])
    yield from ((("danger", f"▲ {alarm}"),) for alarm in view.alarms())
    if first := most_urgent(member for member in view.party if not member.description.need.alarm):
        need = first.description.need
        by = "" if need.by is None else f", by {view.when(need.by)}"
        yield (("warning", f"Next for {first.sheet.name}: {need.text}{by}."),)
    yield from ((("warning", f"Next: {line}"),) for line in (*view.reminders()[:1], *view.work()[:1]))


def _changes(view: View, was: CharacterView, now: CharacterView, secrets: set[str]) -> Iterator[Line]:
    """What changed for a character. `secrets` holds the ids that became secret since, which `was` still shows."""
    gauges = {gauge.label: gauge for gauge in was.description.gauges}
    yield from filter(
        None, (_gauge(gauges.get(gauge.label, gauge), gauge) for gauge in now.description.gauges)
    )
    known = {injury.id for injury in was.sheet.healed}
    for day, injuries in by_day([injury for injury in now.sheet.healed if injury.id not in known]).items():
        yield "good", f"✓ {healing(view, injuries, day)}"
    had = {card.id: card for card in (*was.description.injuries, *was.marks, *was.conditions)}
    for card in (*now.description.injuries, *now.marks, *now.conditions):
        if card.id not in had:
            yield "warning", f"now has {ailment(card)[1]}"
    left = {card.title for card in now.conditions}
    over = [card.title for card in was.conditions if card.title not in left and card.id not in secrets]
    still = {_without_number(trouble) for trouble in troubles(now)}
    over += (
        trouble for trouble in troubles(was) if trouble == _without_number(trouble) and trouble not in still
    )
    if over:
        yield "good", f"no longer {listed(over)}"


def _without_number(trouble: str) -> str:
    return trouble.rstrip("0123456789/ ")


def _gauge(was: Gauge, now: Gauge) -> Line | None:
    if was.amount == now.amount:
        return None
    if now.reading or not (line := moved(now.label, was.value, now.value)):
        return "good" if is_short(was) and not is_short(now) else "info", f"{level(was)} → {now.amount}"
    return line[0], f"{line[1]} of {now.maximum}"


def _what_is_left(was: CharacterView, now: CharacterView) -> Iterator[Line]:
    gauge = now.description.gauges[0]
    if is_short(gauge) and gauge.amount == was.description.gauges[0].amount:
        yield "plain", level(gauge)
    had = {card.id for card in (*was.description.injuries, *was.conditions)}
    yield from (ailment(card) for card in (*now.description.injuries, *now.conditions) if card.id in had)
    yield from (("warning", trouble) for trouble in troubles(now))
