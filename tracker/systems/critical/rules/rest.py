"""Natural and Assisted Recovery: an unbroken night, then one Vigor check."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal, TypeVar

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Json, Number, Step
from tracker.engine.base.wording import counted, listed, signed
from tracker.engine.model.campaign import Named
from tracker.engine.model.house_rules import Worked
from tracker.engine.model.inputs import Helper, Inputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.conditions.course import rested
from tracker.engine.simulation.rests import (
    BookNights,
    ByName,
    bedtime,
    each_named,
    free_to_rest,
    new_rest,
    nights_during,
)
from tracker.engine.simulation.work import book, bookings, excuse
from tracker.systems.critical.model import HEALTH, Carer, Game, Healer, NightlyHits, Rest, Result, Sheet
from tracker.systems.critical.options import OF_CAREGIVER, OF_SLEEPER
from tracker.systems.critical.rules.care import and_then
from tracker.systems.critical.rules.complications import aftermath, complicate, pinned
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


def _by_sleeper(game: Game, given: Mapping[str, T], named: list[Sheet], key: str) -> Iterator[tuple[str, T]]:
    resting = {sheet.id for sheet in named}
    for ref, (sheet, value) in zip(given, each_named(game, given, key), strict=True):
        if sheet.id not in resting:
            raise Refusal(f"{sheet.name} is not among those who rest.", (key, ref))
        yield sheet.id, value


def book_rest(game: Game, step: TakeRest) -> None:
    named, length = game.characters(step.who), game.options.rest_takes
    hits = dict(_by_sleeper(game, step.hits, named, "hits"))
    for person, nightly in hits.items():
        if len(nightly) > step.nights:
            given = f"{game.party[person].name} has {len(nightly)} results"
            raise Refusal(f"{given} for {counted(step.nights, 'night')}.", ("hits", person))
    carers = {
        patient: game.helper(carer, Healer, ("caregivers", patient))
        for patient, carer in _by_sleeper(game, step.caregivers, named, "caregivers")
    }
    with game.waivers() as waived:
        sleepers = _sleepers(game, named, carers, by_name=step.who is not None)
        wanted = game.now if step.start is None else step.start
        resting = (sheet for sheet in sleepers if not _can_add(game, sheet.id, "rest", wanted))
        caring = (carer for carer in carers.values() if not _can_add(game, carer.id, "care", wanted))
        start = bedtime(game, step, sleepers, length, chain(resting, caring))
    for sheet in sleepers:
        rest = new_rest(
            game, Rest, sheet, start=start, length=length, nights=step.nights, waived=bool(waived)
        )
        helpers = (carers[sheet.id].id,) if sheet.id in carers else ()
        book(game, rest.but(helpers=helpers, hits=hits.get(sheet.id, ())))
    nights = f"{step.nights} nights from {stamp(start)}"
    span = nights if step.nights > 1 else f"until {stamp(start + length)}"
    game.log(
        f"{listed(sheet.name for sheet in sleepers)} will rest {span}.",
        *(because(f"{carer.name} tends {game.party[patient].name}.") for patient, carer in carers.items()),
        about=[*sleepers, *carers.values()],
    )


def kept_awake(game: Game, carers: Mapping[str, str]) -> set[str]:
    """Of these caregivers, by patient, those who get no rest. One who is kept awake is nobody's patient."""
    caring = set(carers.values())
    awake = {carer for patient, carer in carers.items() if patient not in caring}
    return set() if game.options.caregiver_rests else awake


def _sleepers(game: Game, named: list[Sheet], carers: Mapping[str, Named], *, by_name: bool) -> list[Sheet]:
    """Caregivers stay awake, but for the house rule. Asking by name that one should rest is refused."""
    for patient, carer in carers.items():
        game.rule(
            carer.id != patient, f"{carer.name} cannot be their own caregiver.", ("caregivers", patient)
        )
    if game.options.caregiver_rests:
        return named
    awake = {carer.id for patient, carer in carers.items() if carer.id != patient}
    sleepers = []
    for sheet in named:
        reason = f"{sheet.name} is giving care, and gets no rest."
        if sheet.id in awake and sheet.id not in carers and not by_name:
            game.warn(reason)
        else:
            game.rule(sheet.id not in awake, reason, ("caregivers", sheet.id))
            sleepers.append(sheet)
    return sleepers


def _can_add(game: Game, person: str, role: Literal["rest", "care"], at: int) -> bool:
    """Whether someone who has a part in other rests at that time can take this role as well.

    A caregiver may tend several patients, and by the house rule may rest while they do.
    """
    booked = [work for work in bookings(game, person) if work.end_of_span_at(at) is not None]
    if not booked or not all(work.is_rest for work in booked):
        return False
    resting = any(person in work.workers for work in booked)
    if role == "rest":
        return game.options.caregiver_rests and not resting
    return game.options.caregiver_rests or not resting


def release_sleeping_carers(game: Game, people: Iterable[str]) -> None:
    """A caregiver whose own rest has begun gives no care that night, but for the house rule."""
    for person in () if game.options.caregiver_rests else people:
        rests = [work for work in bookings(game, person) if isinstance(work, Rest) and work.begun]
        rests = [rest for rest in rests if not rest.waived]
        if any(rest.sleeper == person for rest in rests):
            for tended in (rest for rest in rests if person in rest.helpers):
                excuse(game, tended, person, "is asleep")


def retime_rests(game: Game) -> None:
    """A rest under way keeps its length."""
    for work in game.campaign.work:
        if work.is_rest and not work.begun:
            game.work[work.id] = work.but(length=game.options.rest_takes)


def begin(game: Game, rest: Rest) -> None:
    game.work[rest.id] = rest.but(length=game.options.rest_takes)
    release_sleeping_carers(game, (rest.sleeper, *rest.helpers))


def carers_of(game: Game, rest: Rest) -> list[Carer]:
    return [game.helper(helper, Healer) for helper in rest.helpers]


def target(game: Game, sleeper: Sheet, carers: Iterable[Carer]) -> Worked:
    """The sleeper's Vigor, with what a caregiver adds."""
    vigor, reckoning = sleeper.number("vigor"), sleeper.reckoning("vigor")
    for carer in carers:
        if game.options.caregiver_bonus != "medicine":
            bonus, why = OF_CAREGIVER.worked(game.options.caregiver_bonus, carer.number)
        else:  # a bare skill may be below 0
            bonus, skill = carer.number("medicine"), carer.reckoning("medicine")
            why = f"Medicine {skill}" if " = " in skill else ""
        vigor, reckoning = vigor + bonus, and_then(reckoning, vigor, bonus, why)
    terms = reckoning.rpartition(" = ")[0]  # the total comes first, where a narrow column cannot hide it
    return Worked(
        vigor, f"{signed(vigor).removeprefix('+')} = Vigor {terms}" if terms else f"Vigor {reckoning}"
    )


def regained(game: Game, sheet: Sheet, hits: int) -> int:
    """The Health that one night gives."""
    sure = OF_SLEEPER.worked(game.options.rest_health, sheet.number).value
    return max(hits, 0) * game.options.rest_health_per_hit + sure


def gives(game: Game, sheet: Sheet) -> str:
    """`1 Health per Hit, and 3 more`."""
    sure = regained(game, sheet, 0)
    return f"{game.options.rest_health_per_hit} Health per Hit{f', and {sure} more' if sure else ''}"


def _why(game: Game, sheet: Sheet) -> Line | None:
    by_the_book = (regained(game, sheet, 0), game.options.rest_health_per_hit) == (0, 1)
    return because("" if by_the_book else f"A rest gives {gives(game, sheet)}.")


def needs_check(game: Game, rest: Rest) -> bool:
    return rest.tonights_hits is None and game.party[rest.sleeper].missing > 0


def with_result(game: Game, rest: Rest, given: Json) -> Rest:
    if given is None:
        return rest.but(hits=(), complication=None)
    if "success" in given:  # a verdict alone is a result with no Hits; with neither, the Hits are asked for
        given = {"hits": 0, **given}
    result = game.read(RestResult, given, ("result",))
    nights_to_follow = rest.nights - rest.night - 1
    if len(result.later) > nights_to_follow:
        raise Refusal(f"Only {counted(nights_to_follow, 'night')} will follow.", ("result", "later"))
    entered = (result.hits if result.success else 0, *result.later)
    hits = [*rest.hits, *[None] * (rest.night - len(rest.hits))]
    hits[rest.night : rest.night + len(entered)] = entered
    rest = rest.but(hits=tuple(hits), overrun=result.delay)
    return rest.but(
        complication=pinned(game, rest.sleeper, result.complication), complicated_night=rest.night
    )


def finish(game: Game, rest: Rest) -> None:
    sheet, hits, complication = game.party[rest.sleeper], rest.tonights_hits, rest.tonights_complication
    if hits is None or not (sheet.missing or complication):
        return
    gain = regained(game, sheet, hits)
    lines = HEALTH.moved(sheet, restore(game, sheet, gain)), _why(game, sheet), HEALTH.limit(sheet, gain)
    text = f"{sheet.name} wakes from a rest: {counted(hits, 'Hit')}."
    game.log(text, *lines, *complicate(game, sheet.id, complication), about=[sheet])
    aftermath(game, sheet.id, complication)


def catch_up(game: Game, step: CatchUp) -> None:
    if not any(step.hits.values()):
        raise Refusal("Give the Hits of at least one night.", "hits", "missing")
    for sheet, nightly in each_named(game, step.hits, "hits"):
        after = restore(game, sheet, sum(regained(game, sheet, hits or 0) for hits in nightly))
        text = f"{sheet.name} is credited with {counted(len(nightly), 'night')} of rest."
        game.log(text, HEALTH.moved(sheet, after), _why(game, sheet), about=[sheet])
        rested(game, [sheet.id] if nightly else [], "rest")


def rests_during(game: Game, until: int) -> list[Step]:
    free = free_to_rest(game, HEALTH.missing, "rest")
    return nights_during(game, "rest", free, game.options.rest_takes, until)
