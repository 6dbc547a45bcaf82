"""When characters go to sleep. The Rest dialog, a skip with rest and the forecast all follow this one rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, HOUR, LONGEST
from tracker.engine.base.values import MAX_NIGHTS, Step
from tracker.engine.simulation.work import bookings, usual_bedtime


def is_a_night(length: int) -> bool:
    """Whether a rest of that length waits for bedtime. A shorter or a longer one starts at once."""
    return 4 * HOUR < length <= 12 * HOUR


class NightRun(NamedTuple):
    """Nightly rests that start 24 hours apart."""

    start: int
    nights: int


class NightlyRest(NamedTuple):
    action: str
    """The id of the action that books it, which is also the `kind` of its work."""
    length: int

    def free_nights(
        self,
        state: WorkingCampaign,
        person: str,
        until: int,
        first: int | None = None,
        most: int = MAX_NIGHTS,
    ) -> Iterator[NightRun]:
        """The nights that end by `until` and fit around the person's bookings, `most` of them in all.

        They start at `first`, by default the usual bedtime. After booked nights they go on at the same hour.
        """
        bedtime, free_at = usual_bedtime(state.now) if first is None else first, state.now
        for work in sorted(bookings(state, person), key=lambda work: work.start):
            same_rest = work.kind == self.action
            wake_by = work.start - DAY + self.length if same_rest else work.start
            if nights := self._count(bedtime, min(until, wake_by), most):
                yield NightRun(bedtime, nights)
                bedtime, most = bedtime + nights * DAY, most - nights
            if same_rest:
                booked = work.nights - work.night
                bedtime, most = work.start + booked * DAY, most - booked
            free_at = max(free_at, work.last_end)
            if bedtime < free_at:
                bedtime = usual_bedtime(free_at)
        if nights := self._count(bedtime, until, most):
            yield NightRun(bedtime, nights)

    def _count(self, bedtime: int, wake_by: int, most: int) -> int:
        return max(min((wake_by - bedtime - self.length) // DAY + 1, most, MAX_NIGHTS), 0)

    def steps(self, runs: Iterable[tuple[str, NightRun]]) -> list[Step]:
        """The steps that book each person's runs. Those who sleep the same nights share a step."""
        sleepers: dict[NightRun, list[str]] = {}
        for person, run in runs:
            sleepers.setdefault(run, []).append(person)
        return [
            {"do": self.action, "who": who, "nights": run.nights, "start": plain_time(run.start)}
            for run, who in sorted(sleepers.items())
        ]


class NextNight:
    """For one forecast: the next night that a skip with rest would book.

    A skip books all its nights at the outset, but a forecast books them only when they prove to be needed. So it
    must remember the hour of the nights that are over. Call `look_ahead` at every turn.
    """

    def __init__(self) -> None:
        self._bedtime: int | None = None

    def look_ahead(
        self, state: WorkingCampaign, person: str, rest: NightlyRest, first: int | None = None
    ) -> NightRun | None:
        """The nights to book now. None while something that is booked comes before them."""
        if self._bedtime is not None and self._bedtime >= state.now:
            first = self._bedtime
        run = next(rest.free_nights(state, person, state.now + 2 * LONGEST, first, LONGEST // DAY), None)
        self._bedtime = run.start if run else None
        return None if run and any(work.start < run.start for work in bookings(state, person)) else run
