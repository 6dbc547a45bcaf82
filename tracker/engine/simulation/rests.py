"""The inputs and helpers that every game's rests share. Each game decides what a rest gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import AfterValidator, Field

from tracker.engine.api.working_campaign import SheetT, WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import MAX_CHARACTERS, Nights, Ref, Refs
from tracker.engine.model.campaign import Character, Named, Work
from tracker.engine.model.inputs import FixedDuration, Inputs, Time
from tracker.engine.simulation.conditions.course import awaits_rest
from tracker.engine.simulation.nights import make_way
from tracker.engine.simulation.work import claim, concerned

T = TypeVar("T")
RestT = TypeVar("RestT", bound=Work)

UNEVENTFUL_NIGHT = "uneventful_night"
"""The `action` of a journal entry that only counts a night. A preview has no need of it."""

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
    """Return when the step's rests start, after calling off the nights that they replace.

    Refuses if one of the `claimed` is busy.
    """
    nights = step.nights if isinstance(step, BookNights) else 1
    make_way(state, sleepers, state.now if step.start is None else step.start, length, nights)
    return claim(state, claimed, "who", step.start)


def new_rest(state: WorkingCampaign, model: type[RestT], sleeper: Character, **fields: Any) -> RestT:
    """One character's rest, ready for `book`. They are its only worker, and its patient."""
    return model(id=state.new_id("w"), workers=(sleeper.id,), patients=(sleeper.id,), **fields)


def each_named(
    state: WorkingCampaign[Any, SheetT, Any], given: Mapping[str, T], field: str
) -> Iterator[tuple[SheetT, T]]:
    """Each character in a `ByName` input, with their value. A sheet is read only when the loop reaches it."""
    for ref, value in given.items():
        yield state.character(ref, (field, ref)), value


def log_uneventful_night(state: WorkingCampaign, rest: Work) -> None:
    """Record one of several nights that changed nothing, so that a summary can count all that was rested."""
    if rest.nights > 1 and state.keeps_journal:
        state.log(f"{state.person(rest.workers[0]).name} rests another night.", about=concerned(rest))
        state.entries[-1] = state.entries[-1].replace(action=UNEVENTFUL_NIGHT)


def in_need_of_rest(
    state: WorkingCampaign[Any, SheetT, Any], gains: Callable[[SheetT], object], rest: str
) -> list[SheetT]:
    """Those present for whom `gains` holds, or who have a condition or a counter that waits for that rest."""
    return [sheet for sheet in state.everyone() if gains(sheet) or awaits_rest(state, sheet, rest)]
