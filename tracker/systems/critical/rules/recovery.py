"""Recovery: it runs while an injury needs nothing, and pauses if its treatment fails."""

from tracker.engine.base.values import Names, Ref
from tracker.engine.model.campaign import Mark
from tracker.engine.model.inputs import Harm, Inputs
from tracker.engine.model.journal import Line, stamp
from tracker.systems.critical.model import Injury, Sheet, WorkingCampaign


class ReopeningHarm(Harm):
    reopens: Names | None = None
    """Treated injuries whose treatment did not hold."""


class Reopen(Inputs):
    who: Ref
    injury: Ref


def prognosis(injury: Injury) -> Line | None:
    """The journal line that says what happens next to the injury, and when."""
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


def treated_in_location(sheet: Sheet, location: str) -> list[Injury]:
    place = location.strip().casefold()
    treated = (injury for injury in sheet.injuries if injury.treated)
    return [injury for injury in treated if place and injury.location.casefold() == place]


def reopen_struck(state: WorkingCampaign, person: str, step: ReopeningHarm) -> None:
    for ref in step.reopens or ():
        _reopen(state, state.party[person], ref, "reopens")


def reopen(state: WorkingCampaign, step: Reopen) -> None:
    _reopen(state, state.character(step.who), step.injury, "injury")


def reopened(injury: Injury) -> Injury:
    if not injury.treatment_required:
        injury = injury.replace(first_treatment_required=False)
    return injury.replace(treatment_required=True, treated=False)


def _reopen(state: WorkingCampaign, sheet: Sheet, ref: str, field: str) -> None:
    injury = sheet.injury(ref, field)
    state.require(injury.treated, f"{injury.name} has had no treatment that could fail.", field)
    injury = reopened(injury).with_recovery_paced(state.now)
    state.put(sheet.with_injury(injury))
    paused: Line = ("warning", "Needs Treatment again; recovery keeps its progress")
    state.log(f"The treatment of {sheet.name}'s {injury.name} fails.", paused, about=[sheet, injury])


def recover(state: WorkingCampaign, sheet: Sheet) -> None:
    for injury in sheet.injuries:
        if injury.recovery is None or injury.recovery.since is None or injury.recovery.remaining(state.now):
            continue
        marks = _marks_left(state, sheet, injury)
        sheet = sheet.healed_of(injury.replace(recovery=injury.recovery.running(False, state.now)), state.now)
        sheet = state.put(sheet.replace(marks=(*sheet.marks, *marks)))
        lines: list[Line] = [("warning", f"Lasting mark: {mark.name}") for mark in marks]
        state.log(f"{sheet.name} recovers from {injury.name}.", *lines, about=[sheet, injury, *marks])


def _marks_left(state: WorkingCampaign, sheet: Sheet, injury: Injury) -> list[Mark]:
    """The consequence that no procedure prevented. An injury that was brought back does not leave it twice."""
    left_before = any(mark.source == injury.id and mark.name == injury.consequence for mark in sheet.marks)
    if not injury.consequence or injury.operated or left_before:
        return []
    return [injury.leaving(state.new_id("m"), injury.consequence)]
