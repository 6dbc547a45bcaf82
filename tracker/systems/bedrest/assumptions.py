"""The rest that a forecast, or a restful skip, takes for granted."""

from collections.abc import Iterator

from tracker.engine.api.goals import Assumption
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, LONGEST
from tracker.engine.base.values import Step
from tracker.engine.simulation.rests import in_need_of_rest
from tracker.systems.bedrest.model import Sheet, WorkingCampaign, rests_of
from tracker.systems.bedrest.rules.rest import days_needed


def assume(state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    """The rest that a skip would book, once it is due to start."""
    start, days = next(_free_days(state, sheet, state.now + 2 * LONGEST), (None, None))
    if start != state.now:
        return None
    step: Step = {"do": "rest", "who": [sheet.id]}
    return Assumption(step | ({"days": days} if days else {}), "they rest from now on")


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    resters: dict[tuple[int, int | None], list[str]] = {}
    for sheet in in_need_of_rest(state, lambda sheet: sheet.injuries, "rest"):
        for span in _free_days(state, sheet, until):
            resters.setdefault(span, []).append(sheet.id)
    return [
        {"do": "rest", "who": who, "start": plain_time(start), "days": days}
        for (start, days), who in resters.items()
    ]


def _free_days(state: WorkingCampaign, sheet: Sheet, until: int) -> Iterator[tuple[int, int | None]]:
    """The start and whole days of each gap around their booked rests. None for the days means until healthy."""
    start, needed = state.now, days_needed(state, sheet)
    for booked in (*sorted(rests_of(state, sheet.id), key=lambda rest: rest.start), None):
        days = max((min(booked.start if booked else until, until) - start) // DAY, 0)
        if needed > 0 and days:
            yield start, None if needed <= days else days
        if booked is None or booked.until_healthy:
            return
        start, needed = max(start, booked.end), needed - days - (booked.end - booked.counted_to) // DAY
