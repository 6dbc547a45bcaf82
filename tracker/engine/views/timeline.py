"""What lies ahead of each character, as bars on a lane."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import capitalised, counted
from tracker.engine.model.campaign import Character, Injury
from tracker.engine.simulation.captions import doing
from tracker.engine.simulation.downtime import is_unwell
from tracker.engine.views.course import RestSpan
from tracker.engine.views.prognosis import Prognosis
from tracker.engine.views.projection import StoryProjection

BarKind = Literal[
    "injury", "deadline", "worsening", "work", "rest", "condition", "window", "reminder", "check"
]


class Bar(NamedTuple):
    """Its ends are instants, or in a game with no clock the number of story beats from now."""

    since: int
    until: int | None
    """None if no end is in sight. For a single event it equals `since`."""
    kind: BarKind
    text: str
    dashed: bool = False
    """Its end hangs on a roll or on treatment."""
    injury: str | None = None


class Lane(NamedTuple):
    key: str
    name: str
    bars: tuple[Bar, ...]
    fit_at: int | None = None
    """When their injuries have healed and their pools are full."""


def lane(state: WorkingCampaign, sheet: Character, ahead: Prognosis) -> Lane:
    injuries = [_injury_bar(state, sheet, injury, ahead) for injury in sheet.injuries if not injury.permanent]
    bars = (*injuries, *_rests(state, sheet, ahead), *_work(state, sheet), *_events(state, sheet, injuries))
    dated = is_unwell(state, sheet) and ahead.fit.at is not None and ahead.full.at is not None
    return Lane(sheet.id, sheet.name, bars, ahead.at if dated else None)


def _injury_bar(state: WorkingCampaign, sheet: Character, injury: Injury, ahead: Prognosis) -> Bar:
    healing = ahead.injuries.healed.get(injury.id) or ahead.by_rest.healed.get(injury.id)
    recoveries = (
        event.at for event in state.events(sheet) if event.injury == injury.id and event.kind == "recovery"
    )
    by_itself, name = next(recoveries, None), state.system.injuries.name_of(injury)
    if healing and not ahead.fit.after:
        dashed = not healing.certain and healing.at != by_itself
        return Bar(state.now, healing.at, "injury", name, dashed, injury.id)
    if by_itself is not None:
        return Bar(state.now, by_itself, "injury", name, injury=injury.id)
    awaited = (ahead.fit.waits_for or ahead.fit.after).removesuffix(f" for {injury.name}")
    return Bar(state.now, None, "injury", f"{name}{awaited and f': waits for {awaited}'}", True, injury.id)


def _rests(state: WorkingCampaign, sheet: Character, ahead: Prognosis) -> Iterator[Bar]:
    """One bar for all that they will rest, whether it is booked or supposed."""
    supposed = [part for part in ahead if part.rests and (part.forecast.at or part.last_gain)]
    spans = [part.rests for part in supposed if part.rests and part.rests.since < part.rests.until]
    spans += (
        RestSpan(work.start, work.last_end, work.title)
        for work in state.work.of(sheet.id)
        if work.is_rest and sheet.id in work.workers
    )
    if spans:
        since, last = (
            max(min(span.since for span in spans), state.now),
            max(spans, key=lambda span: span.until),
        )
        days = -(-(last.until - since) // DAY)
        text = f"{last.title}, {counted(days, 'day')}" if days > 1 else last.title
        yield Bar(since, last.until, "rest", text, any(part.rolled for part in supposed))


def _work(state: WorkingCampaign, sheet: Character) -> Iterator[Bar]:
    for work in state.work.of(sheet.id):
        if not (work.is_rest and sheet.id in work.workers):
            treated = work.injury if sheet.id in work.patients else None
            yield Bar(
                max(work.start, state.now),
                work.last_end,
                "work",
                doing(state, work, sheet.id),
                injury=treated,
            )


def _events(state: WorkingCampaign, sheet: Character, injuries: list[Bar]) -> Iterator[Bar]:
    """All but what would befall an injury after rest has healed it."""
    healed = {bar.injury: bar.until for bar in injuries if bar.until is not None and not bar.dashed}
    for event in state.events(sheet):
        if not state.now <= event.at <= healed.get(event.injury, event.at) or event.kind == "recovery":
            continue
        runs_up = event.kind in ("deadline", "condition", "window")
        yield Bar(
            state.now if runs_up else event.at,
            event.at,
            event.kind,
            capitalised(event.text),
            injury=event.injury,
        )


def reminders_lane(state: WorkingCampaign) -> Lane:
    """The reminders that are about nobody."""
    bars = (Bar(reminder.due_at, reminder.due_at, "reminder", reminder.name) for reminder in state.reminders)
    return Lane("reminders", "Party", tuple(bars))


def story_lane(story: StoryProjection, sheet: Character, ahead: Prognosis) -> Lane:
    """The lane of a character in a game with no clock."""
    states = [story.at(stop) for stop in range(story.length + 1)]
    ends: dict[str, int] = {}
    fit_at = None
    for stop, state in reversed(list(enumerate(states))):
        then = state.party[sheet.id]
        left = {injury.id for injury in then.injuries}
        ends |= {injury.id: stop for injury in sheet.injuries if injury.id not in left}
        if not state.system.forecast.fit_goal.unmet(then):
            fit_at = stop
    bars = (
        Bar(
            0,
            ends.get(injury.id),
            "injury",
            injury.name,
            injury.id not in ends or not ahead.fit.certain,
            injury.id,
        )
        for injury in sheet.injuries
        if not injury.permanent
    )
    return Lane(sheet.id, sheet.name, tuple(bars), fit_at or None)
