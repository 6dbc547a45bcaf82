"""Booking rest, and crediting it in whole days. The clock stops only on the days when something heals."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.base.durations import DAY, format_rounded
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.conditions.course import awaits_rest
from tracker.engine.simulation.rests import BookRest, new_rest
from tracker.engine.simulation.work import book, claim
from tracker.systems.bedrest.model import Rest, Sheet, SomeDays, WorkingCampaign, rests_of, severity
from tracker.systems.bedrest.rules.recovery import (
    days_at_this_pace,
    days_left,
    days_to_milestone,
    rested,
    with_due_healing,
)
from tracker.systems.bedrest.wording import sheet_and_wounds, status_moved


class BookDays(BookRest):
    days: SomeDays | None = None
    """Left out, each rests until healthy."""


def days_needed(state: WorkingCampaign, sheet: Sheet) -> int:
    """Days of rest until healthy. With no wound it is one day if a condition or a counter waits for rest."""
    return days_left(sheet, state.options) if sheet.injuries else int(awaits_rest(state, sheet, "rest"))


def book_rest(state: WorkingCampaign, step: BookDays) -> None:
    named = state.characters(step.who)
    resters = [sheet for sheet in named if step.days or sheet.injuries or days_needed(state, sheet)]
    if not resters:
        names = listed((sheet.name for sheet in named), most=4)
        needless = f"{names} {'is' if len(named) == 1 else 'are'} healthy already, so no rest is booked."
        state.warn(needless)
        state.log(needless, about=named)
    for sheet in resters:
        start = claim(state, [sheet], "who", step.start)
        days = step.days or days_needed(state, sheet)
        rest = new_rest(state, Rest, sheet, start=start, length=days * DAY, counted_to=start)
        rest = _fitted(state, rest.replace(until_healthy=step.days is None and bool(sheet.injuries)))
        length = counted(rest.length // DAY, "day")
        span = f"until healthy: {length}" if rest.until_healthy else length
        since = f" from {stamp(start)}" if start > state.now else ""
        state.log(
            f"{sheet.name} will rest {span}{since}, ending {stamp(rest.end)}.",
            about=sheet_and_wounds(sheet) if rest.until_healthy else [sheet],
        )
        book(state, rest)


def begin(state: WorkingCampaign, rest: Rest) -> None:
    """A rest that the GM allowed on top of another takes its place, so that no day is lost or counted twice."""
    for other in rests_of(state, rest.workers[0]):
        if other.begun and other.id != rest.id:
            del state.work[other.id]
            rest = rest.replace(start=other.start, length=rest.end - other.start, counted_to=other.counted_to)
    state.work[rest.id] = _fitted(state, rest)


def keep_pace(state: WorkingCampaign) -> None:
    """Credit every rest with its whole days so far, pay for them, and fit it to what is now left to heal."""
    # In order of time, because a queued rest is fitted to what the earlier ones will leave.
    booked = sorted(state.work.values(), key=lambda work: work.start)
    rests = [_credited(state, work) for work in booked if isinstance(work, Rest)]
    for sheet in list(state.party.values()):
        _pay_up(state, sheet)
    for rest in rests:
        state.work[rest.id] = _fitted(state, rest)


@contextmanager
def rest_settled(state: WorkingCampaign, person: str) -> Iterator[Sheet]:
    """Wraps a change made during a skip. Yields the sheet with its rested days credited, then refits its rests."""
    rests = [_credited(state, rest) for rest in sorted(rests_of(state, person), key=lambda rest: rest.start)]
    yield state.party[person]
    _pay_up(state, state.party[person])
    for rest in rests:
        state.work[rest.id] = _fitted(state, rest)


def _pay_up(state: WorkingCampaign, before: Sheet) -> None:
    """A check, a spell, a correction or an option may make the days already rested enough."""
    after = before if before.dead else with_due_healing(before, state.options, state.now)
    if after is not before:
        _log_recovery(state, before, state.put(after), because("The days already rested pay for it."))


def _credited(state: WorkingCampaign, rest: Rest) -> Rest:
    days = (state.now - rest.counted_to) // DAY
    if not rest.begun or not days:
        return rest
    sheet = state.party[rest.workers[0]]
    if sheet.injuries:
        state.put(rested(sheet, state.options, days, state.now))
    return rest.replace(counted_to=rest.counted_to + days * DAY)


def _fitted(state: WorkingCampaign, rest: Rest) -> Rest:
    """The rest with its next checkpoint and, if it lasts until healthy, with its end."""
    sheet = state.party[rest.workers[0]]
    # A forecast logs no milestones, and stopping at each would be quadratic in the number of wounds.
    stops = days_to_milestone if state.keeps_journal else days_at_this_pace
    days = stops(sheet, state.options) if rest.begun else None
    checkpoint = None if days is None else rest.counted_to + days * DAY
    length = rest.length
    if rest.until_healthy:
        needed = max(days_left(sheet, state.options) - _days_booked_before(state, rest), 0)
        length = max(rest.counted_to + needed * DAY, state.now) - rest.start
    if (checkpoint, length) == (rest.checkpoint, rest.length):
        return rest
    return rest.replace(checkpoint=checkpoint, length=length)


def _days_booked_before(state: WorkingCampaign, rest: Rest) -> int:
    earlier = [] if rest.begun else rests_of(state, rest.workers[0])
    return sum(
        (other.end - other.counted_to) // DAY
        for other in earlier
        if other.start < rest.start and other.end <= rest.start
    )


def reach_milestone(state: WorkingCampaign, rest: Rest) -> None:
    before = state.party[rest.workers[0]]
    with rest_settled(state, before.id) as after:
        _log_recovery(state, before, after)


def _log_recovery(state: WorkingCampaign, before: Sheet, after: Sheet, why: Line | None = None) -> None:
    if not after.injuries:
        text = f"{after.name} is healthy again."
    elif after.levels < before.levels:
        text = f"{after.name}'s status improves."
    else:
        text = f"{'Some of ' if after.minor else ''}{after.name}'s minor injuries have healed."
    gone: list[Line] = [("good", f"Healed: {wound.name}") for wound in after.healed[len(before.healed) :]]
    state.log(text, status_moved(state.options, before, after), *gone, why, about=sheet_and_wounds(before))


def finish(state: WorkingCampaign, rest: Rest) -> None:
    _credited(state, rest)
    if not rest.until_healthy:
        sheet = state.party[rest.workers[0]]
        text = f"{sheet.name} has rested {counted(rest.length // DAY, 'day')}."
        state.log(text, _still_to_heal(state, sheet), about=sheet_and_wounds(sheet))


def _still_to_heal(state: WorkingCampaign, sheet: Sheet) -> Line | None:
    if not sheet.injuries:
        return None
    days = counted(days_left(sheet, state.options), "day")
    return ("info", f"Still to heal: {severity(sheet.levels, sheet.minor)}, in {days} of rest")


def cut_short(state: WorkingCampaign, rest: Rest) -> None:
    sheet = state.party[rest.workers[0]]
    if rest.begun and sheet.injuries and state.now > rest.counted_to:
        part = format_rounded(state.now - rest.counted_to)
        state.log(f"{sheet.name} loses {part} of rest: only whole days count.", about=sheet_and_wounds(sheet))
