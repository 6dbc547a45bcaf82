"""The timeline's scale, and the stops at which the party can be looked at."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import DAY, HOUR, MINUTE
from tracker.engine.base.wording import capitalised

_NEAR = 12 * HOUR
"""What happens within this time is drawn on a scale of hours."""
_NEAR_SHARE = 0.24
_HOUR_STEPS = (MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR)
_MOST_HOUR_STOPS, _MOST_DAY_STOPS = 8, 120
_OUTLIER = 5
"""The scale is squeezed from where the next end is this many times as far off."""


class Tick(NamedTuple):
    at: int
    label: str
    short: str = ""
    """The label where the one before it makes the unit plain."""


class Scale(NamedTuple):
    """It is even between each two knots. A knot is a time, and how far along the width it is drawn."""

    knots: tuple[tuple[int, float], ...]
    ticks: tuple[Tick, ...]
    stops: tuple[int, ...]

    @property
    def now(self) -> int:
        return self.knots[0][0]

    def along(self, at: int) -> float:
        for (since, left), (until, right) in pairwise(self.knots):
            if at <= until:
                return left + (right - left) * max(at - since, 0) / (until - since)
        return 1

    def nearest_stop(self, along: float) -> int:
        after = bisect_left(self.stops, along, key=self.along)
        return min(self.stops[max(after - 1, 0) : after + 1], key=lambda stop: abs(self.along(stop) - along))


def clock_scale(calendar: Calendar, now: int, instants: Iterable[int]) -> Scale:
    """Hours near now, then days. Each of the `instants` is a stop, as is each day at today's hour."""
    ahead = sorted({at for at in instants if at > now}) or [now + HOUR]
    end = ahead[-1]
    near = end if end - now <= DAY else max((at for at in ahead if at - now <= _NEAR), default=now)
    knots = [(now, 0.0), *([(near, _NEAR_SHARE)] if now < near < end else [])]
    gaps = [at for at, later in pairwise(ahead) if at - now > 2 * DAY and later - now > _OUTLIER * (at - now)]
    knots += [*((at, 0.7) for at in gaps[-1:]), (end, 1.0)]
    step = next((step for step in _HOUR_STEPS if (near - now) // step <= _MOST_HOUR_STOPS), _HOUR_STEPS[-1])
    hours = range(now - now % step + step, near + 1, step)
    days = [
        at
        for (since, _), (until, _) in pairwise(knots)
        for at in range(now + DAY, until + 1, DAY * ((until - now) // DAY // _MOST_DAY_STOPS + 1))
        if at > since
    ]
    ticks = (
        Tick(now, "now"),
        *(Tick(at, calendar.clock(at)) for at in hours),
        *(_day_tick(calendar, at) for at in days),
    )
    return Scale(tuple(knots), ticks, tuple(sorted({now, *hours, *days, *ahead})))


def _day_tick(calendar: Calendar, at: int) -> Tick:
    if calendar.kind == "plain":
        return Tick(at, calendar.day(at), str(at // DAY + 1))
    date = calendar.date(at // DAY)
    month = calendar.months[date.month]
    return Tick(at, month.name if calendar.is_one_day(month) else f"{date.day} {month.name}")


def story_scale(beats: Sequence[str]) -> Scale:
    """One even step for each story beat, such as `session`."""
    ticks = [Tick(0, "now")]
    for stop, beat in enumerate(beats, 1):
        number = f" {beats[:stop].count(beat)}" if beats.count(beat) > 1 else ""
        ticks.append(Tick(stop, f"{capitalised(beat)}{number}"))
    return Scale(((0, 0.0), (max(len(beats), 1), 1.0)), tuple(ticks), tuple(range(len(beats) + 1)))
