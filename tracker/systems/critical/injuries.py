"""Critical Injuries: suffering them, their two timers, reopening and recovery."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from tracker.engine.campaign import Mark
from tracker.engine.display import Event
from tracker.engine.durations import spell
from tracker.engine.game import find
from tracker.engine.inputs import Duration, Elapsed, Harm, InjuryNotes, Inputs, Timespan
from tracker.engine.journal import Line, moved, stamp
from tracker.engine.values import Flag, Label, Name, Names, Ref, Whole
from tracker.engine.work import disturb
from tracker.systems.critical.model import TREATABLE_FOR, Countdown, Game, Injury, Procedure, Sheet, care_of

NO_PROCEDURE = "Say which procedure it needs: Advanced or Extraordinary Treatment."
NO_RECOVERY = "Say how long recovery takes in all."


class Trauma(Harm):
    reopens: Names | None = None
    """Treated injuries whose treatment did not hold."""


class Injure(Trauma, InjuryNotes):
    who: Ref
    name: Name = "Critical Injury"
    location: Label = ""
    timer: Timespan | None = None
    treatment_required: Flag = False
    procedure: Procedure | None = None
    to_survive: Flag = False
    consequence: Label = ""
    recovery: Duration | None = None
    bleeding: Whole = 0
    stabilized: Flag = False
    treated: Flag = False
    operated: Flag = False
    recovered: Elapsed = 0

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.procedure is None and (self.to_survive or self.consequence):
            raise ValueError(NO_PROCEDURE)
        if self.recovered and self.recovery is None:
            raise ValueError(NO_RECOVERY)
        return self


class Reopen(Inputs):
    who: Ref
    injury: Ref


def injury_of(sheet: Sheet, ref: str, field: str = "injury") -> Injury:
    return find(sheet.injuries, ref, f"injury of {sheet.name}'s", field)


def paced(injury: Injury, now: int) -> Injury:
    """Recovery counts calendar time while the injury has no death timer and waits for no care."""
    if injury.recovery is None:
        return injury
    return injury.but(recovery=injury.recovery.running(injury.can_recover, now))


def outlook(injury: Injury) -> Line | None:
    """What the injury's running timer now says, for the journal."""
    if injury.deadline is not None and injury.unstable:
        return ("danger", f"Unstable: dies at {stamp(injury.deadline)}")
    if injury.deadline is not None:
        return ("warning", f"Surgery needed by {stamp(injury.deadline)}")
    if injury.awaits_surgery:
        return ("warning", "Needs surgery before it can recover")
    if injury.needs_treatment:
        return ("warning", "Needs Treatment before it can recover")
    if injury.recovers_at is not None:
        return ("info", f"Recovers by {stamp(injury.recovers_at)}")
    return None if injury.recovery else ("muted", "It has no recovery time, and stays until it is removed")


def injure(game: Game, step: Injure) -> None:
    sheet, at = game.character(step.who), game.now - step.ago
    injury = _new_injury(game.new_id("i"), step, at)
    if step.timer:
        injury = injury.but(first_timer=as_typed(game, step.timer))
    # The days that the GM says are done already include those since it happened.
    injury = paced(injury, game.now if step.recovered else at)
    after = game.put(sheet.with_injury(injury).but(bleeding=sheet.bleeding + step.bleeding))
    game.log(
        f"{sheet.name} suffers {injury.name}{step.earlier}.",
        outlook(injury),
        moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False),
        about=[sheet, injury],
    )
    if step.reopens is None:
        for other in treated_at(sheet, step.location):
            game.warn(f"Did the treatment of {other.name} hold? If not, reopen it.")
    reopen_struck(game, sheet.id, step)
    disturb(game, sheet.id, step)


def as_typed(game: Game, timer: Timespan) -> str:
    return game.length(timer.seconds, in_rounds=True) if timer.in_rounds else spell(timer.seconds)


def _new_injury(new_id: str, step: Injure, at: int) -> Injury:
    injury = Injury(
        id=new_id,
        name=step.name,
        location=step.location,
        stabilized=step.stabilized,
        treatment_required=step.treatment_required,
        treated=step.treated or step.operated,
        procedure=step.procedure,
        to_survive=step.to_survive,
        consequence=step.consequence,
        operated=step.operated,
        untimed=step.to_survive and not step.timer,
        first_bleeding=step.bleeding,
        **step.notes(),
    )
    if step.timer and not injury.out_of_danger:
        injury = injury.but(timer=Countdown.of(step.timer.seconds, at), in_rounds=step.timer.in_rounds)
    if step.recovery:
        injury = injury.but(
            recovery=Countdown(length=step.recovery, left=max(step.recovery - step.recovered, 0))
        )
    return injury


def treated_at(sheet: Sheet, location: str) -> list[Injury]:
    place = location.strip().casefold()
    return [one for one in sheet.injuries if one.treated and place and one.location.casefold() == place]


def reopen_struck(game: Game, person: str, step: Trauma) -> None:
    for ref in step.reopens or ():
        _reopen(game, game.party[person], ref, "reopens")


def reopen(game: Game, step: Reopen) -> None:
    _reopen(game, game.character(step.who), step.injury, "injury")


def reopened(injury: Injury) -> Injury:
    if not injury.treatment_required:
        injury = injury.but(first_treatment_required=False)
    return injury.but(treatment_required=True, treated=False)


def _reopen(game: Game, sheet: Sheet, ref: str, field: str) -> None:
    injury = injury_of(sheet, ref, field)
    game.rule(injury.treated, f"{injury.name} has had no treatment that could fail.", field)
    injury = paced(reopened(injury), game.now)
    game.put(sheet.with_injury(injury))
    paused: Line = ("warning", "Needs Treatment again; recovery keeps its progress")
    game.log(f"The treatment of {sheet.name}'s {injury.name} fails.", paused, about=[sheet, injury])


def hold_timers(game: Game, person: str) -> None:
    """House rule: a death timer stands still while a procedure on its injury is under way."""
    timed = [(injury, injury.timer) for injury in game.party[person].injuries if injury.timer]
    if not timed:
        return
    in_surgery = {care.injury for care in care_of(game, person) if care.begun and care.is_procedure}
    for injury, timer in timed:
        runs = game.options.timer_runs_in_surgery or injury.id not in in_surgery
        if runs != (injury.deadline is not None):
            game.put(game.party[person].with_injury(injury.but(timer=timer.running(runs, game.now))))


def move_deadline(injury: Injury, now: int, to: int | None) -> Injury:
    return paced(injury.but(timer=None if to is None else Countdown.of(to - now, now)), now)


def events(sheet: Sheet) -> Iterator[Event]:
    for injury in sheet.injuries:
        if injury.deadline is not None:
            unless = "unless stabilized" if injury.unstable else "without surgery"
            yield Event(injury.deadline, "deadline", f"dies of {injury.name} {unless}", injury.id)
        if injury.recovers_at is not None:
            yield Event(injury.recovers_at, "recovery", f"{injury.name} heals", injury.id)
    for loss in sheet.losses:
        yield Event(loss.at + TREATABLE_FOR, "window", f"last chance to treat {loss.amount} Health")


def recover(game: Game, sheet: Sheet) -> None:
    for injury in sheet.injuries:
        if injury.recovery is None or injury.recovery.since is None or injury.recovery.remaining(game.now):
            continue
        marks = _marks_left(game, sheet, injury)
        sheet = sheet.healed_of(injury.but(recovery=injury.recovery.running(False, game.now)), game.now)
        sheet = game.put(sheet.but(marks=(*sheet.marks, *marks)))
        lines: list[Line] = [("warning", f"Lasting mark: {mark.name}") for mark in marks]
        game.log(f"{sheet.name} recovers from {injury.name}.", *lines, about=[sheet, injury, *marks])


def _marks_left(game: Game, sheet: Sheet, injury: Injury) -> list[Mark]:
    """The consequence that no procedure prevented. An injury that was brought back does not leave it twice."""
    left_before = any(mark.source == injury.id and mark.name == injury.consequence for mark in sheet.marks)
    if not injury.consequence or injury.operated or left_before:
        return []
    return [Mark(id=game.new_id("m"), name=injury.consequence, source=injury.id, secret=injury.secret)]


def shift(sheet: Sheet, by: int) -> Sheet:
    if not sheet.injuries and not sheet.losses:
        return sheet
    injuries = (
        one.but(timer=one.timer and one.timer.shifted(by), recovery=one.recovery and one.recovery.shifted(by))
        for one in sheet.injuries
    )
    # The hour for Field Treatment passes for the dead too, so that taking a death back opens no window.
    losses = sheet.losses if sheet.dead else tuple(one.but(at=one.at + by) for one in sheet.losses)
    return sheet.but(injuries=tuple(injuries), losses=losses)
