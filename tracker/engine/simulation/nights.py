"""A new rest takes the place of the booked nights that it overlaps."""

from collections.abc import Iterable

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import Named, Work
from tracker.engine.model.journal import stamp
from tracker.engine.simulation.work import concerned


def make_way(state: WorkingCampaign, sleepers: Iterable[Named], start: int, length: int, nights: int) -> None:
    """Call off the sleepers' booked nights that such a rest would overlap. Call it before `claim`.

    It keeps a night that is under way and a first night that covers `start`, so `claim` finds them busy.
    It does nothing if the step has `if_busy`.
    """
    if state.inputs and state.inputs.if_busy:
        return
    for sleeper in sleepers:
        for rest in state.work.of(sleeper.id):
            booked_twice = not rest.begun and rest.night == 0 and rest.start <= start < rest.end
            if not rest.is_rest or sleeper.id not in rest.workers or booked_twice:
                continue
            if lost := _overlapped(rest, start, length, nights):
                what = f"{counted(len(lost), 'night')} of {sleeper.name}'s {rest.title}"
                text = f"The new rest replaces {what}, from {stamp(_bedtime(rest, lost.start))}."
                state.warn(text)
                state.log(text, about=concerned(rest))
                _call_off(state, rest, lost)


def _bedtime(rest: Work, night: int) -> int:
    return rest.start + (night - rest.night) * DAY


def _overlapped(rest: Work, start: int, length: int, nights: int) -> range:
    """The numbers of the booked nights that the new rest overlaps. Both recur daily, so they are one range."""
    clashing = []
    for night in range(rest.night + rest.begun, rest.nights):
        bedtime = _bedtime(rest, night)
        nearest = min((bedtime + rest.length - 1 - start) // DAY, nights - 1)
        if nearest >= 0 and start + nearest * DAY + length > bedtime:
            clashing.append(night)
    return range(clashing[0], clashing[-1] + 1) if clashing else range(0)


def _call_off(state: WorkingCampaign, rest: Work, lost: range) -> None:
    """Remove those nights, splitting the booking if need be. The others keep their numbers, and so their results."""
    if earlier := lost.start > rest.night:
        state.work[rest.id] = rest.replace(nights=lost.start)
    else:
        del state.work[rest.id]
    if lost.stop < rest.nights:
        later = rest.on_night(lost.stop, _bedtime(rest, lost.stop))
        # Named for its first night, so that the split moves no other id.
        key = f"{rest.id.partition('.')[0]}.{lost.stop + 1}" if earlier else rest.id
        state.work[key] = later.replace(id=key)
