"""Light and Full Rests, and the run of Full Rests that heals a Harmful injury."""

from functools import partial
from typing import Annotated

from pydantic import Field

from tracker.engine.calendar import plain_time
from tracker.engine.durations import DAY
from tracker.engine.inputs import Inputs
from tracker.engine.journal import because, stamp
from tracker.engine.pool import Pool
from tracker.engine.refusal import Refusal
from tracker.engine.rests import (
    BookNights,
    BookRest,
    ByName,
    bedtime,
    each_named,
    free_to_rest,
    new_rest,
    nights_during,
)
from tracker.engine.values import MAX_NIGHTS, Step, Whole
from tracker.engine.wording import counted, listed
from tracker.engine.work import book
from tracker.systems.tiered.model import CHANCE, GUARD, SP, Game, Injury, Rest, Sheet
from tracker.systems.tiered.options import LONGEST_GAP, RESTS_TO_HEAL, SHORTEST_GAP, RestKind
from tracker.systems.tiered.rules.injuries import mend
from tracker.systems.tiered.rules.pools import changes

ENOUGH_NIGHTS = 7
"""Nightly rests after which more can change nothing, even if only every other one counts."""


class CatchUp(Inputs):
    full_rests: ByName[Annotated[Whole, Field(le=MAX_NIGHTS)]] = {}
    light_rests: ByName[Annotated[Whole, Field(le=MAX_NIGHTS)]] = {}


def light_rest(game: Game, step: BookRest) -> None:
    _book(game, step, "light_rest", nights=1)


def full_rest(game: Game, step: BookNights) -> None:
    _book(game, step, "full_rest", step.nights)


def _book(game: Game, step: BookRest, kind: RestKind, nights: int) -> None:
    sheets, length = game.characters(step.who), game.options.length_of(kind)
    start = bedtime(game, step, sheets, length, sheets)
    rests = [
        new_rest(game, Rest, one, kind=kind, start=start, length=length, nights=nights) for one in sheets
    ]
    once = f"a {rests[0].title} until {stamp(start + length)}"
    what = f"{nights} nightly Full Rests from {stamp(start)}" if nights > 1 else once
    game.log(f"{listed(sheet.name for sheet in sheets)} will take {what}.", about=sheets)
    for rest in rests:
        book(game, rest)


def too_soon(injury: Injury, start: int) -> bool:
    """Whether a Full Rest begun then would follow too closely on the last that counted."""
    return injury.counted_at is not None and start - injury.counted_at < SHORTEST_GAP


def next_to_count(game: Game, sheet: Sheet) -> Step:
    """The start of the next Full Rest, as a step has it. If one begun now would be wasted, a day after the last."""
    harmful = sheet.in_tier("harmful")
    most = max(injury.rests_left(game.now) for injury in harmful)
    slowest = (one for one in harmful if one.rests_left(game.now) == most)
    ends = [one.counted_at for one in slowest if one.counted_at is not None and too_soon(one, game.now)]
    gap = max(DAY - game.options.full_rest_takes, SHORTEST_GAP)
    return {"start": plain_time(max(ends) + gap)} if ends else {}


def heal_the_rested(game: Game) -> None:
    """Care or a correction can leave an injury with all the rests that it needs. It heals at once."""
    for sheet in list(game.party.values()):
        rested = [one for one in sheet.in_tier("harmful") if one.rests_at(game.now) >= one.rests_needed]
        if rested and not sheet.dead:
            mend(game, sheet, rested, "with the rest already taken")


def _at_todays_length(game: Game, rest: Rest) -> Rest:
    game.work[rest.id] = rest = rest.but(length=game.options.length_of(rest.kind))
    return rest


def follow_options(game: Game) -> None:
    """A rest under way keeps its length."""
    for rest in game.campaign.work:
        if not rest.begun:
            _at_todays_length(game, rest)


def begin_light_rest(game: Game, rest: Rest) -> None:
    _at_todays_length(game, rest)


def finish_light_rest(game: Game, rest: Rest) -> None:
    sheet = game.party[rest.workers[0]]
    _after_light_rests(game, sheet, 1, f"{sheet.name} finishes a Light Rest.")


def begin_full_rest(game: Game, rest: Rest) -> None:
    """A Full Rest that starts in time keeps each run going. One that starts late begins a new run."""
    rest = _at_todays_length(game, rest)
    sheet = game.party[rest.workers[0]]
    late = [injury for injury in sheet.injuries if injury.rests > injury.rests_at(game.now)]
    sheet = _restart(game, sheet, late, "More than 24 hours passed between Full Rests.")
    for injury in sheet.injuries:
        if injury.rests:
            sheet = game.put(sheet.with_injury(injury.but(rest_by=rest.end + LONGEST_GAP)))


def break_full_rest(game: Game, rest: Rest) -> None:
    if rest.begun:
        sheet = game.party[rest.workers[0]]
        _restart(game, sheet, [one for one in sheet.injuries if one.rests], "A Full Rest was interrupted.")


def _restart(game: Game, sheet: Sheet, injuries: list[Injury], reason: str) -> Sheet:
    for injury in injuries:
        sheet = game.put(sheet.with_injury(injury.unrested()))
        game.log(
            f"{sheet.name}'s {injury.name} starts its count again.",
            ("danger", f"Full Rests {injury.rests} → 0"),
            because(reason),
            about=[sheet, injury],
        )
    return sheet


def finish_full_rest(game: Game, rest: Rest) -> None:
    sheet = game.party[rest.workers[0]]
    counting = []
    for injury in sheet.in_tier("harmful"):
        if too_soon(injury, rest.start):
            reason = because("It began under 8 hours after the last that counted.")
            text = f"This Full Rest does not count for {sheet.name}'s {injury.name}."
            game.log(text, reason, about=[sheet, injury])
        elif injury.since <= rest.start:
            counting.append(injury.but(counted_at=game.now))
    _after_full_rests(game, sheet, counting, 1, f"{sheet.name} finishes a Full Rest.")


def _after_light_rests(game: Game, sheet: Sheet, rests: int, text: str) -> None:
    sheet = mend(game, sheet, sheet.in_tier("trivial"), "with rest")
    _refill(game, sheet, CHANCE.changed(sheet, rests), text)


def _after_full_rests(game: Game, sheet: Sheet, counting: list[Injury], rests: int, text: str) -> None:
    for injury in counting:
        total = min(injury.rests + rests, RESTS_TO_HEAL)
        sheet = sheet.with_injury(injury.but(rests=total, rest_by=game.now + LONGEST_GAP))
        if total < injury.rests_needed:
            progress = f"{total} of {injury.rests_needed} Full Rests"
            game.log(f"{sheet.name}'s {injury.name} is mending: {progress}.", about=[sheet, injury])
    rested = [injury for injury in sheet.in_tier("harmful") if injury.rests >= injury.rests_needed]
    after = sheet = mend(game, sheet, [*sheet.in_tier("trivial"), *rested], "with rest")
    for pool in _filled_by_full_rest(game):
        after = pool.changed(after, pool.missing(after))
    _refill(game, sheet, after, text)


def _filled_by_full_rest(game: Game) -> tuple[Pool, ...]:
    return (CHANCE, SP, GUARD) if game.options.full_rest_restores_guard_and_sp else (CHANCE,)


def _refill(game: Game, before: Sheet, after: Sheet, text: str) -> None:
    """Nights that change nothing stay out of the journal."""
    if lines := [line for line in changes(before, game.put(after)) if line]:
        game.log(text, *lines, about=[after])


def catch_up(game: Game, step: CatchUp) -> None:
    if not any((*step.full_rests.values(), *step.light_rests.values())):
        raise Refusal("Say how many rests were taken.", cause="missing")
    for sheet, rests in each_named(game, step.light_rests, "light_rests"):
        if rests:
            game.log(f"{sheet.name} is credited with {counted(rests, 'Light Rest')}.", about=[sheet])
            _after_light_rests(game, sheet, rests, f"{sheet.name} is rested.")
    for sheet, rests in each_named(game, step.full_rests, "full_rests"):
        if rests:
            game.log(f"{sheet.name} is credited with {counted(rests, 'Full Rest')}.", about=[sheet])
            _after_full_rests(game, sheet, sheet.in_tier("harmful"), rests, f"{sheet.name} is rested.")


def gains_from_rest(game: Game, sheet: Sheet) -> bool:
    heals = any(injury.tier != "grave" for injury in sheet.injuries)
    return heals or any(pool.missing(sheet) for pool in _filled_by_full_rest(game))


def rests_during(game: Game, until: int) -> list[Step]:
    free = free_to_rest(game, partial(gains_from_rest, game))
    return nights_during(game, "full_rest", free, game.options.full_rest_takes, until, ENOUGH_NIGHTS)
