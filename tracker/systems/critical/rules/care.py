"""What the four grades of treatment share: a healer is booked, and a test is made when the time is up."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from tracker.engine.base.dice import Dice
from tracker.engine.base.durations import format_duration
from tracker.engine.base.values import Flag, Json, Ref
from tracker.engine.model.campaign import Mark
from tracker.engine.model.house_rules import dice_of
from tracker.engine.model.inputs import Duration, Helper, Inputs
from tracker.engine.model.journal import Line, stamp
from tracker.engine.simulation.work import book, concerned
from tracker.systems.critical.model import Care, CareKind, Carer, Result, WorkingCampaign
from tracker.systems.critical.options import Options
from tracker.systems.critical.rules.complications import (
    apply_complication,
    apply_side_effects,
    with_injury_id,
)
from tracker.systems.critical.rules.injuries import hold_timers
from tracker.systems.critical.rules.supplies import use_supplies


class Grade(NamedTuple):
    title: str
    rank: int
    """Care of a higher rank also counts as care of each lower rank."""
    dice_option: Callable[[Options], str]
    unit: Literal["minutes", "hours"]

    def dice(self, state: WorkingCampaign) -> Dice:
        return dice_of(self.dice_option(state.options))


GRADES: dict[str, Grade] = {
    "field_treatment": Grade("Field Treatment", 0, lambda rules: rules.field_treatment_minutes, "minutes"),
    "treatment": Grade("Treatment", 1, lambda rules: rules.treatment_minutes, "minutes"),
    "advanced_treatment": Grade(
        "Advanced Treatment", 2, lambda rules: rules.advanced_treatment_hours, "hours"
    ),
    "extraordinary_treatment": Grade(
        "Extraordinary Treatment", 3, lambda rules: rules.extraordinary_treatment_hours, "hours"
    ),
}


class BookCare(Inputs):
    healer: Helper
    who: Ref
    takes: Duration
    supplies: Flag = True
    result: Result | None = None


def target_text(state: WorkingCampaign, kind: str, healer: Carer, supplies: bool) -> str:
    """What the healer rolls against, and why."""
    if kind == "extraordinary_treatment":
        return f"Expertise: {', '.join(healer.expertises) or 'none'}"
    if kind not in ("field_treatment", "stabilize"):
        return f"Medicine {healer.reckoning('medicine')}"
    less = 0 if supplies else state.options.penalty_for(kind)
    return f"First Aid {healer.reckoning('first_aid').plus(-less, 'no supplies')}"


def new_care(
    state: WorkingCampaign, kind: CareKind, step: BookCare, healer: str, patient: str, start: int
) -> Care:
    care = Care(
        id=state.new_id("w"),
        kind=kind,
        workers=(healer,),
        patients=(patient,),
        start=start,
        length=step.takes,
        supplies=step.supplies,
    )
    return _store_result(state, care, step.result)


def _store_result(state: WorkingCampaign, care: Care, result: Result | None) -> Care:
    if result:
        result = result.replace(complication=with_injury_id(state, care.patient, result.complication))
    return care.replace(result=result, overrun=result.delay if result else 0)


def with_result(state: WorkingCampaign, care: Care, given: Json) -> Care:
    return _store_result(state, care, None if given is None else state.read(Result, given, ("result",)))


def awaits_result(state: WorkingCampaign, care: Care) -> bool:
    return care.result is None


def whose(state: WorkingCampaign, healer: str, patient: str) -> str:
    """`Ilse's`, or `their own` for a healer who is the patient."""
    return "their own" if healer == patient else f"{state.party[patient].name}'s"


def book_care(state: WorkingCampaign, care: Care, subject: str) -> None:
    healer = state.person(care.healer).name
    later = care.start > state.now
    starts = f"{'will start' if later else 'starts'} {care.title} on {subject}"
    text = f"{healer} {starts}{f' at {stamp(care.start)}' if later else ''}. It takes {format_duration(care.length)}."
    state.log(text, about=[care.patient, *concerned(care)])
    use_supplies(state, used=care.supplies)
    book(state, care)


def finish_care(
    state: WorkingCampaign, care: Care, text: str, *lines: Line | None, about: Iterable[Mark] = ()
) -> None:
    """Log the outcome, with any Complication."""
    complication = care.result.complication if care.result else None
    setback = apply_complication(state, care.patient, complication)
    state.log(text, *lines, *setback, about=[care.patient, *concerned(care), *about])
    apply_side_effects(state, care.patient, complication)
    hold_timers(state, care.patient)
