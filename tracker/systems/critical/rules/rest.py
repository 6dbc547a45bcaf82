"""Natural and Assisted Recovery: an unbroken night, then one Vigor check."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal, TypeVar

from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Json, Number, Step
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.campaign import Named
from tracker.engine.model.house_rules import Worked
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.bedtimes import NightlyRest
from tracker.engine.simulation.conditions.course import finishing_rest
from tracker.engine.simulation.rests import (
    BookNights,
    ByName,
    bedtime,
    each_named,
    in_need_of_rest,
    log_uneventful_night,
    new_rest,
)
from tracker.engine.simulation.work import book, bookings, excuse
from tracker.systems.critical.model import (
    HEALTH,
    Carer,
    Healer,
    NightlyHits,
    Rest,
    Result,
    Sheet,
    WorkingCampaign,
)
from tracker.systems.critical.options import OF_CAREGIVER, OF_SLEEPER
from tracker.systems.critical.rules.complications import (
    apply_complication,
    apply_side_effects,
    with_injury_id,
)
from tracker.systems.critical.rules.health import restore

T = TypeVar("T")


class TakeRest(BookNights):
    hits: ByName[NightlyHits] = {}
    caregivers: ByName[Helper] = {}


class RestResult(Result):
    success: Flag = True
    hits: Number
    later: NightlyHits = ()
    """The Hits of the nights after this one."""


class CatchUp(Inputs):
    hits: ByName[NightlyHits] = {}


def _by_sleeper(
    state: WorkingCampaign, given: Mapping[str, T], named: list[Sheet], key: str
) -> Iterator[tuple[str, T]]:
    resting = {sheet.id for sheet in named}
    for ref, (sheet, value) in zip(given, each_named(state, given, key), strict=True):
        if sheet.id not in resting:
            raise Refusal(f"{sheet.name} is not among those who rest.", (key, ref))
        yield sheet.id, value


def book_rest(state: WorkingCampaign, step: TakeRest) -> None:
    named, length = state.characters(step.who), state.options.rest_takes
    hits = dict(_by_sleeper(state, step.hits, named, "hits"))
    for person, nightly in hits.items():
        if len(nightly) > step.nights:
            given = f"{state.party[person].name} has {len(nightly)} results"
            raise Refusal(f"{given} for {counted(step.nights, 'night')}.", ("hits", person))
    carers = {
        patient: state.helper(carer, Healer, ("caregivers", patient))
        for patient, carer in _by_sleeper(state, step.caregivers, named, "caregivers")
    }
    with state.waivers() as waived:
        sleepers = _sleepers(state, named, carers, by_name=step.who is not None)
        wanted = state.now if step.start is None else step.start
        resting = (sheet for sheet in sleepers if not _can_add(state, sheet.id, "rest", wanted))
        caring = (carer for carer in carers.values() if not _can_add(state, carer.id, "care", wanted))
        start = bedtime(state, step, sleepers, length, chain(resting, caring))
    for sheet in sleepers:
        rest = new_rest(
            state, Rest, sheet, start=start, length=length, nights=step.nights, waived=bool(waived)
        )
        helpers = (carers[sheet.id].id,) if sheet.id in carers else ()
        book(state, rest.replace(helpers=helpers, hits=hits.get(sheet.id, ())))
    nights = f"{step.nights} nights from {stamp(start)}"
    span = nights if step.nights > 1 else f"until {stamp(start + length)}"
    state.log(
        f"{listed(sheet.name for sheet in sleepers)} will rest {span}.",
        *(because(f"{carer.name} tends {state.party[patient].name}.") for patient, carer in carers.items()),
        about=[*sleepers, *carers.values()],
    )


def kept_awake(state: WorkingCampaign, carers: Mapping[str, str]) -> set[str]:
    """The caregivers who get no rest, given each patient's caregiver. One who is kept awake has no caregiver."""
    caring = set(carers.values())
    awake = {carer for patient, carer in carers.items() if patient not in caring}
    return set() if state.options.caregiver_rests else awake


def _sleepers(
    state: WorkingCampaign, named: list[Sheet], carers: Mapping[str, Named], *, by_name: bool
) -> list[Sheet]:
    """Those who sleep. Unless a house rule allows it, a caregiver is left out, or refused if they were named."""
    for patient, carer in carers.items():
        state.require(
            carer.id != patient, f"{carer.name} cannot be their own caregiver.", ("caregivers", patient)
        )
    if state.options.caregiver_rests:
        return named
    awake = {carer.id for patient, carer in carers.items() if carer.id != patient}
    sleepers = []
    for sheet in named:
        reason = f"{sheet.name} is giving care, and gets no rest."
        if sheet.id in awake and sheet.id not in carers and not by_name:
            state.warn(reason)
        else:
            state.require(sheet.id not in awake, reason, ("caregivers", sheet.id))
            sleepers.append(sheet)
    return sleepers


def _can_add(state: WorkingCampaign, person: str, role: Literal["rest", "care"], at: int) -> bool:
    """Whether someone who has a part in other rests at that time can take this role as well.

    A caregiver may tend several patients, and by the house rule may rest while they do.
    """
    booked = [work for work in bookings(state, person) if work.end_of_span_at(at) is not None]
    if not booked or not all(work.is_rest for work in booked):
        return False
    resting = any(person in work.workers for work in booked)
    if role == "rest":
        return state.options.caregiver_rests and not resting
    return state.options.caregiver_rests or not resting


def release_sleeping_carers(state: WorkingCampaign, people: Iterable[str]) -> None:
    """A caregiver whose own rest has begun gives no care that night, unless a house rule allows it."""
    for person in () if state.options.caregiver_rests else people:
        rests = [work for work in bookings(state, person) if isinstance(work, Rest) and work.begun]
        rests = [rest for rest in rests if not rest.waived]
        if any(rest.sleeper == person for rest in rests):
            for tended in (rest for rest in rests if person in rest.helpers):
                excuse(state, tended, person, "is asleep")


def retime_rests(state: WorkingCampaign) -> None:
    """Give the booked rests the length in the house rules. A rest under way keeps its own."""
    for work in state.campaign.work:
        if work.is_rest and not work.begun:
            state.work[work.id] = work.replace(length=state.options.rest_takes)


def begin(state: WorkingCampaign, rest: Rest) -> None:
    state.work[rest.id] = rest.replace(length=state.options.rest_takes)
    release_sleeping_carers(state, (rest.sleeper, *rest.helpers))


def carers_of(state: WorkingCampaign, rest: Rest) -> list[Carer]:
    return [state.helper(helper, Healer) for helper in rest.helpers]


def target(state: WorkingCampaign, sleeper: Sheet, carers: Iterable[Carer]) -> Worked:
    """The sleeper's Vigor, with what a caregiver adds."""
    vigor: Breakdown = sleeper.reckoning("vigor")
    for carer in carers:
        if state.options.caregiver_bonus == "medicine":  # a bare skill may be below 0
            vigor = vigor.plus(carer.number("medicine"), "the caregiver's Medicine")
        else:
            bonus = OF_CAREGIVER.worked(state.options.caregiver_bonus, carer.number).value
            vigor = vigor.plus(bonus, "the caregiver")
    return Worked(vigor.total, f"Vigor {vigor}")


def regained(state: WorkingCampaign, sheet: Sheet, hits: int) -> int:
    """The Health that one night gives."""
    sure = OF_SLEEPER.worked(state.options.rest_health, sheet.number).value
    return max(hits, 0) * state.options.rest_health_per_hit + sure


def gives(state: WorkingCampaign, sheet: Sheet) -> str:
    """`1 Health per Hit, and 3 more`."""
    sure = regained(state, sheet, 0)
    return f"{state.options.rest_health_per_hit} Health per Hit{f', and {sure} more' if sure else ''}"


def _why(state: WorkingCampaign, sheet: Sheet) -> Line | None:
    by_the_book = (regained(state, sheet, 0), state.options.rest_health_per_hit) == (0, 1)
    return because("" if by_the_book else f"A rest gives {gives(state, sheet)}.")


def needs_check(state: WorkingCampaign, rest: Rest) -> bool:
    return rest.tonights_hits is None and state.party[rest.sleeper].missing > 0


def with_result(state: WorkingCampaign, rest: Rest, given: Json) -> Rest:
    if given is None:
        return rest.replace(hits=(), complication=None)
    if "success" in given:  # a verdict alone is a result with no Hits; with neither, the Hits are asked for
        given = {"hits": 0, **given}
    result = state.read(RestResult, given, ("result",))
    nights_to_follow = rest.nights - rest.night - 1
    if len(result.later) > nights_to_follow:
        raise Refusal(f"Only {counted(nights_to_follow, 'night')} will follow.", ("result", "later"))
    entered = (result.hits if result.success else 0, *result.later)
    hits = [*rest.hits, *[None] * (rest.night - len(rest.hits))]
    hits[rest.night : rest.night + len(entered)] = entered
    rest = rest.replace(hits=tuple(hits), overrun=result.delay)
    return rest.replace(
        complication=with_injury_id(state, rest.sleeper, result.complication), complicated_night=rest.night
    )


def finish(state: WorkingCampaign, rest: Rest) -> None:
    sheet, hits, complication = state.party[rest.sleeper], rest.tonights_hits, rest.tonights_complication
    if hits is None or not (sheet.missing or complication):
        log_uneventful_night(state, rest)
        return
    gain = regained(state, sheet, hits)
    lines = HEALTH.moved(sheet, restore(state, sheet, gain)), _why(state, sheet), HEALTH.limit(sheet, gain)
    text = f"{sheet.name} wakes from a rest: {counted(hits, 'Hit')}."
    state.log(text, *lines, *apply_complication(state, sheet.id, complication), about=[sheet])
    apply_side_effects(state, sheet.id, complication)


def catch_up(state: WorkingCampaign, step: CatchUp) -> None:
    if not any(step.hits.values()):
        raise Refusal("Give the Hits of at least one night.", "hits", "missing")
    for sheet, nightly in each_named(state, step.hits, "hits"):
        with finishing_rest(state, [sheet.id] if nightly else [], "rest"):
            sheet = state.party[sheet.id]
            after = restore(state, sheet, sum(regained(state, sheet, hits or 0) for hits in nightly))
            text = f"{sheet.name} has already rested {counted(len(nightly), 'night')}."
            state.log(text, HEALTH.moved(sheet, after), _why(state, sheet), about=[sheet])


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    rest = NightlyRest("rest", state.options.rest_takes)
    sleepers = in_need_of_rest(state, HEALTH.missing, "rest")
    return rest.steps(
        (sheet.id, run) for sheet in sleepers for run in rest.free_nights(state, sheet.id, until)
    )
