"""Booking a rest, or catching up on it. What a rest gives, and what harm costs it, is the system's own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import AfterValidator, Field

from tracker.engine.api.working_campaign import SheetT, WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import MAX_CHARACTERS, MAX_NIGHTS, Nights, Ref, Refs, Step
from tracker.engine.model.campaign import Character, Named, Work
from tracker.engine.model.inputs import FixedDuration, Inputs, Time
from tracker.engine.simulation.conditions.course import awaits_rest
from tracker.engine.simulation.nights import make_way
from tracker.engine.simulation.work import bookings, claim, tonight

T = TypeVar("T")
RestT = TypeVar("RestT", bound=Work)

ByName: TypeAlias = Annotated[dict[Ref, T], Field(max_length=MAX_CHARACTERS)]
"""An input that holds something for each of some characters."""


def _within_a_day(seconds: int) -> int:
    if seconds > DAY:
        raise ValueError("A rest can take a day at most. For more, book several nights.")
    return seconds


RestLength = Annotated[FixedDuration, AfterValidator(_within_a_day)]
"""An option that says how long a nightly rest takes."""


class BookRest(Inputs):
    who: Refs | None = None
    start: Time | None = None


class BookNights(BookRest):
    nights: Nights = 1


def bedtime(
    state: WorkingCampaign,
    step: BookRest,
    sleepers: Sequence[Character],
    length: int,
    claimed: Iterable[Named],
) -> int:
    """When nightly rests can start. They replace the booked nights that they overlap; the `claimed` must be free."""
    nights = step.nights if isinstance(step, BookNights) else 1
    make_way(state, sleepers, state.now if step.start is None else step.start, length, nights)
    return claim(state, claimed, "who", step.start)


def new_rest(state: WorkingCampaign, model: type[RestT], sleeper: Character, **fields: Any) -> RestT:
    """One character's rest, ready for `book`. They are its only worker, and its patient."""
    return model(id=state.new_id("w"), workers=(sleeper.id,), patients=(sleeper.id,), **fields)


def each_named(
    state: WorkingCampaign[Any, SheetT, Any], given: Mapping[str, T], field: str
) -> Iterator[tuple[SheetT, T]]:
    """Each character in a `ByName` input, as they are when their turn comes, and what it holds for them."""
    for ref, value in given.items():
        yield state.character(ref, (field, ref)), value


def free_to_rest(
    state: WorkingCampaign[Any, SheetT, Any], gains: Callable[[SheetT], object], *rests: str
) -> list[str]:
    """The ids of those present who would gain from a rest, and have nothing booked.

    It is a gain, too, if one of those `rests` would end a condition or refill a counter.
    """
    needy = (
        one for one in state.everyone() if gains(one) or any(awaits_rest(state, one, rest) for rest in rests)
    )
    return [sheet.id for sheet in needy if not bookings(state, sheet.id)]


def nights_during(
    state: WorkingCampaign, action: str, who: list[str], length: int, until: int, most: int = MAX_NIGHTS
) -> list[Step]:
    """For `System.rests_during`: the step that books every night which ends by `until`, if there is one."""
    start = tonight(state.now)
    nights = min((until - start - length) // DAY + 1, most)
    step = {"do": action, "who": who, "nights": nights, "start": plain_time(start)}
    return [step] if who and nights > 0 else []
