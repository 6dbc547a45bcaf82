"""Critical Injuries: suffering one, and its death timer."""

from typing import Annotated, Self

from pydantic import model_validator

from tracker.engine.base.durations import format_duration
from tracker.engine.base.values import Name, Ref, Whole
from tracker.engine.forms.fields import Shown
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.inputs import Duration, Elapsed, InjuryNotes, Timespan
from tracker.engine.model.journal import moved
from tracker.engine.simulation.work import disturb
from tracker.systems.critical.model import Injury, InjuryFields, WorkingCampaign, care_of
from tracker.systems.critical.rules.recovery import (
    ReopeningHarm,
    prognosis,
    reopen_struck,
    treated_in_location,
)

NO_PROCEDURE = "Say which procedure it needs: Advanced or Extraordinary Treatment."
NO_RECOVERY = "Say how long recovery takes in all."


class Injure(ReopeningHarm, InjuryFields, InjuryNotes):
    who: Ref
    name: Name = "Critical Injury"
    timer: Annotated[
        Timespan | None, Shown("Death timer", "duration", ("Unstable", "Time limit"), first=True)
    ] = None
    bleeding: Annotated[Whole, Shown("Bleeding", "number", first=True)] = 0
    recovery: Annotated[Duration | None, Shown("Recovery", "duration", ("Recovery time", "Healing time"))] = (
        None
    )
    recovered: Elapsed = 0

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.procedure is None and (self.to_survive or self.consequence):
            raise ValueError(NO_PROCEDURE)
        if self.recovered and self.recovery is None:
            raise ValueError(NO_RECOVERY)
        return self


def injure(state: WorkingCampaign, step: Injure) -> None:
    sheet, at = state.character(step.who), state.now - step.ago
    injury = _new_injury(state.new_id("i"), step, at)
    if step.timer:
        injury = injury.replace(first_timer=timer_text(state, step.timer))
    # The days that the GM says are done already include those since it happened.
    injury = injury.with_recovery_paced(state.now if step.recovered else at)
    after = state.put(sheet.with_injury(injury).replace(bleeding=sheet.bleeding + step.bleeding))
    state.log(
        f"{sheet.name} is injured: {injury.name}{step.earlier}.",
        prognosis(injury),
        moved("Bleeding", sheet.bleeding, after.bleeding, up_is_good=False),
        about=[sheet, injury],
    )
    if step.reopens is None:
        for other in treated_in_location(sheet, step.location):
            state.warn(f"Did the treatment of {other.name} hold? If not, reopen it.")
    reopen_struck(state, sheet.id, step)
    disturb(state, sheet.id, step)


def timer_text(state: WorkingCampaign, timer: Timespan) -> str:
    return state.length(timer.seconds, in_rounds=True) if timer.in_rounds else format_duration(timer.seconds)


def _new_injury(new_id: str, step: Injure, at: int) -> Injury:
    traits = step.model_dump(include=set(InjuryFields.model_fields))
    injury = Injury(id=new_id, name=step.name, first_bleeding=step.bleeding, **traits, **step.notes())
    if step.timer and not injury.out_of_danger:
        injury = injury.replace(timer=Countdown.of(step.timer.seconds, at), in_rounds=step.timer.in_rounds)
    if step.recovery:
        injury = injury.replace(
            recovery=Countdown.of(step.recovery).replace(left=max(step.recovery - step.recovered, 0))
        )
    return injury.replace(treated=step.treated or step.operated, untimed=step.to_survive and not step.timer)


def hold_timers(state: WorkingCampaign, person: str) -> None:
    """House rule: a death timer stands still while a procedure on its injury is under way."""
    timed = [(injury, injury.timer) for injury in state.party[person].injuries if injury.timer]
    if not timed:
        return
    in_surgery = {care.injury for care in care_of(state, person) if care.begun and care.is_procedure}
    for injury, timer in timed:
        runs = state.options.timer_runs_in_surgery or injury.id not in in_surgery
        if runs != (injury.deadline is not None):
            state.put(state.party[person].with_injury(injury.replace(timer=timer.running(runs, state.now))))


def hold_all_timers(state: WorkingCampaign) -> None:
    for person in list(state.party):
        hold_timers(state, person)


def move_deadline(injury: Injury, now: int, to: int | None) -> Injury:
    return injury.replace(timer=None if to is None else Countdown.of(to - now, now)).with_recovery_paced(now)
