"""Light and Full Rests, and the run of Full Rests that heals a Harmful injury."""

from functools import partial
from math import ceil
from typing import Annotated

from pydantic import Field

from tracker.engine.api.pool import FieldPool
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY
from tracker.engine.base.prose import format_in_words
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NIGHTS, Step, Whole
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.house_rules import Worked
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because, stamp
from tracker.engine.simulation.bedtimes import NightlyRest, NightRun
from tracker.engine.simulation.conditions import course
from tracker.engine.simulation.rests import (
    BookNights,
    BookRest,
    ByName,
    bedtime,
    each_named,
    in_need_of_rest,
    log_uneventful_night,
    new_rest,
)
from tracker.engine.simulation.work import book, bookings, usual_bedtime
from tracker.systems.tiered.model import CHANCE, GUARD, SP, VITALITY, Injury, Rest, Sheet, WorkingCampaign
from tracker.systems.tiered.options import OF_SLEEPER, RestKind
from tracker.systems.tiered.rules.heal import skill_of
from tracker.systems.tiered.rules.injuries import heal_injuries, whose_injury
from tracker.systems.tiered.rules.pools import changes


class CatchUp(Inputs):
    full_rests: ByName[Annotated[Whole, Field(le=MAX_NIGHTS)]] = {}
    light_rests: ByName[Annotated[Whole, Field(le=MAX_NIGHTS)]] = {}


def light_rest(state: WorkingCampaign, step: BookRest) -> None:
    _book(state, step, "light_rest", nights=1)


def full_rest(state: WorkingCampaign, step: BookNights) -> None:
    _book(state, step, "full_rest", step.nights)


def _book(state: WorkingCampaign, step: BookRest, kind: RestKind, nights: int) -> None:
    sheets, length = state.characters(step.who), state.options.length_of(kind)
    start = bedtime(state, step, sheets, length, sheets)
    rests = [
        new_rest(state, Rest, sheet, kind=kind, start=start, length=length, nights=nights) for sheet in sheets
    ]
    once = f"a {rests[0].title} until {stamp(start + length)}"
    what = f"{nights} nightly Full Rests from {stamp(start)}" if nights > 1 else once
    state.log(f"{listed(sheet.name for sheet in sheets)} will take {what}.", about=sheets)
    for rest in rests:
        book(state, rest)


def enough_nights(state: WorkingCampaign) -> int:
    """Nightly rests after which more can heal no injury, even if only every other one counts."""
    return 2 * state.options.harmful_rests + 1


def too_soon(state: WorkingCampaign, injury: Injury, start: int) -> bool:
    """Whether a Full Rest begun then would follow too closely on the last that counted."""
    return injury.counted_at is not None and start - injury.counted_at < state.options.shortest_gap


def first_bedtime(state: WorkingCampaign, sheet: Sheet) -> int:
    """The usual bedtime, unless a Full Rest begun then would not count or would break a run of them."""
    usual, harmful = usual_bedtime(state.now), sheet.in_tier("harmful")
    most = max((injury.rests_left(state.now, state.options) for injury in harmful), default=0)
    a_day_after_the_last = (
        max(injury.counted_at + state.options.nightly_gap, state.now)
        for injury in harmful
        if injury.counted_at is not None and injury.rests_left(state.now, state.options) == most
        if too_soon(state, injury, usual) or injury.rests_at(usual) < injury.rests_at(state.now)
    )
    return max(a_day_after_the_last, default=usual)


def unusual_start(state: WorkingCampaign, sheet: Sheet) -> Step:
    """The `start` of a Full Rest's step, if the usual bedtime will not do."""
    start = first_bedtime(state, sheet)
    return {} if start == usual_bedtime(state.now) else {"start": plain_time(start)}


def nightly_rest(state: WorkingCampaign) -> NightlyRest:
    return NightlyRest("full_rest", state.options.full_rest_takes)


def needs_light_rest(state: WorkingCampaign, sheet: Sheet) -> bool:
    """Whether a Light Rest now would make them fit, or save a Trivial injury that cannot wait for the night."""
    trivial = sheet.in_tier("trivial")
    if not trivial or any(rest.start < state.now + DAY for rest in bookings(state, sheet.id)):
        return False
    wakes = first_bedtime(state, sheet) + state.options.full_rest_takes
    worsens = any(injury.worsens_at is not None and injury.worsens_at < wakes for injury in trivial)
    return worsens or not sheet.in_tier("harmful")


def heal_the_rested(state: WorkingCampaign) -> None:
    """Care or a correction can leave an injury with all the rests that it needs. It heals at once."""
    for sheet in list(state.party.values()):
        rested = [
            injury
            for injury in sheet.in_tier("harmful")
            if injury.rests_at(state.now) >= injury.rests_needed(state.options)
        ]
        if rested and not sheet.dead:
            heal_injuries(state, sheet, rested, "with the rest already taken")


def _with_current_length(state: WorkingCampaign, rest: Rest) -> Rest:
    state.work[rest.id] = rest = rest.replace(length=state.options.length_of(rest.kind))
    return rest


def retime_rests(state: WorkingCampaign) -> None:
    """Give the booked rests the length in the house rules. A rest under way keeps its own."""
    for rest in state.campaign.work:
        if not rest.begun:
            _with_current_length(state, rest)


def begin_light_rest(state: WorkingCampaign, rest: Rest) -> None:
    _with_current_length(state, rest)


def finish_light_rest(state: WorkingCampaign, rest: Rest) -> None:
    sheet = state.party[rest.workers[0]]
    _after_light_rests(state, sheet, 1, f"{sheet.name} finishes a Light Rest.")


def begin_full_rest(state: WorkingCampaign, rest: Rest) -> None:
    """A Full Rest that starts in time keeps each run going. One that starts late begins a new run."""
    rest = _with_current_length(state, rest)
    sheet = state.party[rest.workers[0]]
    late = [injury for injury in sheet.injuries if injury.rests > injury.rests_at(state.now)]
    gap = format_in_words(state.options.longest_gap)
    sheet = _restart(state, sheet, late, f"More than {gap} passed between Full Rests.")
    for injury in sheet.injuries:
        if injury.rests:
            sheet = state.put(sheet.with_injury(injury.replace(rest_by=rest.end + state.options.longest_gap)))


def break_full_rest(state: WorkingCampaign, rest: Rest) -> None:
    if rest.begun:
        sheet = state.party[rest.workers[0]]
        _restart(
            state,
            sheet,
            [injury for injury in sheet.injuries if injury.rests],
            "A Full Rest was interrupted.",
        )


def _restart(state: WorkingCampaign, sheet: Sheet, injuries: list[Injury], reason: str) -> Sheet:
    for injury in injuries:
        sheet = state.put(sheet.with_injury(injury.without_rests()))
        state.log(
            f"{whose_injury(sheet, injury)} must start healing again.",
            ("danger", f"Full Rests {injury.rests} → 0"),
            because(reason),
            about=[sheet, injury],
        )
    return sheet


def finish_full_rest(state: WorkingCampaign, rest: Rest) -> None:
    sheet = state.party[rest.workers[0]]
    counting, logged = [], len(state.entries)
    for injury in sheet.in_tier("harmful"):
        if too_soon(state, injury, rest.start):
            reason = because(
                f"It began under {format_in_words(state.options.shortest_gap)} after the last that counted."
            )
            text = f"This Full Rest does not count for {whose_injury(sheet, injury)}."
            state.log(text, reason, about=[sheet, injury])
        elif injury.since <= rest.start:
            counting.append(injury.replace(counted_at=state.now))
    _after_full_rests(state, sheet, counting, 1, f"{sheet.name} finishes a Full Rest.")
    if len(state.entries) == logged:
        log_uneventful_night(state, rest)


def _after_light_rests(state: WorkingCampaign, sheet: Sheet, rests: int, text: str) -> None:
    sheet = heal_injuries(state, sheet, sheet.in_tier("trivial"), "with rest")
    _refill(state, sheet, CHANCE.changed(sheet, rests * state.options.light_rest_chance), text)


def _after_full_rests(
    state: WorkingCampaign, sheet: Sheet, counting: list[Injury], rests: int, text: str
) -> None:
    for injury in counting:
        total = min(injury.rests + rests, state.options.harmful_rests)
        sheet = sheet.with_injury(injury.replace(rests=total, rest_by=state.now + state.options.longest_gap))
        if total < injury.rests_needed(state.options):
            progress = f"{total} of {injury.rests_needed(state.options)} Full Rests"
            state.log(f"{whose_injury(sheet, injury)} is mending: {progress}.", about=[sheet, injury])
    rested = [
        injury for injury in sheet.in_tier("harmful") if injury.rests >= injury.rests_needed(state.options)
    ]
    after = sheet = heal_injuries(state, sheet, [*sheet.in_tier("trivial"), *rested], "with rest")
    for pool in _filled_by_full_rest(state):
        after = pool.changed(after, pool.missing(after))
    gain, arithmetic = vitality_of_full_rest(state, sheet)
    why = f"A Full Rest gives {arithmetic or f'{gain} Vitality'}."
    _refill(state, sheet, VITALITY.changed(after, gain * rests), text, why if gain else "")


def vitality_of_full_rest(state: WorkingCampaign, sheet: Sheet) -> Worked:
    def number(key: str) -> int:
        return VITALITY.maximum(sheet) if key == "max_vitality" else getattr(skill_of(state, sheet), key)

    return OF_SLEEPER.worked(state.options.full_rest_vitality, number, "Vitality")


def _filled_by_full_rest(state: WorkingCampaign) -> tuple[FieldPool, ...]:
    return (CHANCE, SP, GUARD) if state.options.full_rest_restores_guard_and_sp else (CHANCE,)


def _refill(state: WorkingCampaign, before: Sheet, after: Sheet, text: str, why: str = "") -> None:
    if lines := [line for line in changes(before, state.put(after)) if line]:
        state.log(text, *lines, because(why), about=[after])


def catch_up(state: WorkingCampaign, step: CatchUp) -> None:
    if not any((*step.full_rests.values(), *step.light_rests.values())):
        raise Refusal("Say how many rests were taken.", cause="missing")
    for sheet, rests in each_named(state, step.light_rests, "light_rests"):
        if rests:
            state.log(f"{sheet.name} has already had {counted(rests, 'Light Rest')}.", about=[sheet])
            with course.finishing_rest(state, [sheet.id], "light_rest"):
                _after_light_rests(state, state.party[sheet.id], rests, f"{sheet.name} is rested.")
    for sheet, rests in each_named(state, step.full_rests, "full_rests"):
        if rests:
            state.log(f"{sheet.name} has already had {counted(rests, 'Full Rest')}.", about=[sheet])
            with course.finishing_rest(state, [sheet.id], "full_rest"):
                sheet = state.party[sheet.id]
                _after_full_rests(state, sheet, sheet.in_tier("harmful"), rests, f"{sheet.name} is rested.")


def gains_from_rest(state: WorkingCampaign, sheet: Sheet) -> bool:
    heals = any(injury.tier != "grave" for injury in sheet.injuries)
    mends = VITALITY.missing(sheet) and vitality_of_full_rest(state, sheet).value
    return bool(heals or mends or any(pool.missing(sheet) for pool in _filled_by_full_rest(state)))


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    """A Light Rest at once for those who need it, and then a Full Rest each night."""
    resters = in_need_of_rest(state, partial(gains_from_rest, state), "full_rest")
    light_ends = state.now + state.options.light_rest_takes
    light = [sheet.id for sheet in resters if light_ends <= until and needs_light_rest(state, sheet)]
    most = min(max((_useful_nights(state, sheet) for sheet in resters), default=0), MAX_NIGHTS)
    rest, runs = nightly_rest(state), list[tuple[str, NightRun]]()
    for sheet in resters:
        first = first_bedtime(state, sheet)
        if first < light_ends and sheet.id in light:
            first = usual_bedtime(light_ends)
        runs += ((sheet.id, run) for run in rest.free_nights(state, sheet.id, until, first, most))
    return [*([{"do": "light_rest", "who": light}] if light else []), *rest.steps(runs)]


def _useful_nights(state: WorkingCampaign, sheet: Sheet) -> int:
    gain = vitality_of_full_rest(state, sheet).value
    return enough_nights(state) + (ceil((VITALITY.missing(sheet) - sheet.penalty) / gain) if gain else 0)
