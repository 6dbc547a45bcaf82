"""Treatment, and Advanced and Extraordinary Treatment: one rule in three grades, each for one injury."""

from tracker.engine.api.working_campaign import find, matching
from tracker.engine.base.durations import HOUR, MINUTE
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Ref
from tracker.engine.base.wording import listed, quoted
from tracker.engine.model.campaign import Mark
from tracker.engine.model.journal import Line, stamp
from tracker.engine.simulation.work import claim
from tracker.systems.critical.model import PROCEDURES, Care, CareKind, Healer, Injury, Sheet, WorkingCampaign
from tracker.systems.critical.rules.care import GRADES, BookCare, book_care, finish_care, new_care, whose
from tracker.systems.critical.rules.injuries import hold_timers
from tracker.systems.critical.rules.recovery import prognosis


class Treatment(BookCare):
    injury: Ref


def counts_as_procedure(kind: str, injury: Injury) -> bool:
    """Whether that kind of care counts as the procedure that the injury still needs."""
    needed = injury.needs_procedure
    return needed is not None and GRADES[kind].rank >= GRADES[PROCEDURES[needed]].rank


def is_useful(kind: str, injury: Injury) -> bool:
    return injury.needs_treatment or counts_as_procedure(kind, injury)


def nothing_to_treat(kind: CareKind, state: WorkingCampaign, sheet: Sheet) -> str:
    undoes = kind == "extraordinary_treatment" and sheet.marks
    useful = undoes or any(is_useful(kind, injury) for injury in sheet.injuries)
    return "" if useful else f"{sheet.name} has no injury that needs it."


def treat(kind: CareKind, state: WorkingCampaign, step: Treatment) -> None:
    healer, patient = state.helper(step.healer, Healer), state.character(step.who)
    title, target = GRADES[kind].title, _injury_or_mark(patient, step.injury)
    if isinstance(target, Mark):
        reason = "Only Extraordinary Treatment can undo a lasting mark."
        state.require(kind == "extraordinary_treatment", reason, "injury")
        if not matching([target], step.injury) and not _is_consequence(patient, target):
            state.warn(f"This would undo {target.name}, the mark that you gave at a deadline.")
    else:
        state.require(is_useful(kind, target), f"{target.name} does not need {title}.", "injury")
    state.require(step.supplies, f"{title} cannot be done without supplies and a fit place.", "supplies")
    if kind == "extraordinary_treatment":
        state.require(healer.expertises, f"{healer.name} has no medical Expertise.", "healer")
    start = claim(state, [healer], "healer")
    care = new_care(state, kind, step, healer.id, patient.id, start).replace(injury=target.id)
    book_care(state, care, f"{whose(state, healer.id, patient.id)} {target.name}")
    if isinstance(target, Injury) and target.deadline is not None:
        _warn_if_late(state, care, target.deadline)


def _warn_if_late(state: WorkingCampaign, care: Care, deadline: int) -> None:
    holds_the_timer = care.is_procedure and not state.options.timer_runs_in_surgery
    if holds_the_timer and care.start > deadline:
        state.warn(f"It would start after the deadline at {stamp(deadline)}.")
    elif not holds_the_timer and care.end > deadline:
        latest = deadline - (care.end - care.start)
        advice = f"The latest start {'is' if latest >= state.now else 'was'} {stamp(latest)}."
        state.warn(f"It would end after the deadline at {stamp(deadline)}. {advice}")


def odds_in_time(state: WorkingCampaign, injury: Injury, kind: str) -> str:
    """The chance that care which starts now ends before the injury's deadline."""
    if injury.timer is None or not state.options.timer_runs_in_surgery:
        return ""
    grade, dice = GRADES[kind], GRADES[kind].dice(state)
    seconds_a_point = HOUR if grade.unit == "hours" else MINUTE
    chance = dice.chance_of_at_most(injury.timer.remaining(state.now) / seconds_a_point)
    if not chance:
        return f"Started now, {dice} {grade.unit} cannot end in time."
    if dice.number > 1:
        return f"Started now, {dice} {grade.unit} is in time on {chance:.0%} of rolls."
    faces = round(chance * dice.sides)
    rolls = {1: "a 1", 2: "a 1 or 2", dice.sides: "any roll"}.get(faces, f"1 to {faces}")
    return f"Started now, {dice} {grade.unit} is in time on {rolls} ({chance:.0%})."


def _injury_or_mark(sheet: Sheet, ref: str) -> Injury | Mark:
    """An open injury, or a lasting mark by its own name or by that of the injury that left it."""
    if matching(sheet.injuries, ref):
        return sheet.injury(ref)
    sources = {injury.id for injury in matching(sheet.healed, ref)}
    left_by_it = [mark for mark in sheet.marks if mark.source in sources]
    if matching(sheet.marks, ref) or not left_by_it:
        return find(sheet.marks, ref, f"injury or lasting mark of {sheet.name}'s", "injury")
    meant = [mark for mark in left_by_it if _is_consequence(sheet, mark)] or left_by_it
    if len(meant) > 1:
        names = listed((mark.name for mark in meant), "or")
        raise Refusal(f"{quoted(ref)} left more than one mark. Name the one to undo: {names}.", "injury")
    return meant[0]


def _is_consequence(sheet: Sheet, mark: Mark) -> bool:
    """Whether the mark is an injury's listed consequence, and not one that the GM gave at a deadline."""
    return any(injury.id == mark.source and injury.consequence == mark.name for injury in sheet.healed)


def begin(state: WorkingCampaign, care: Care) -> None:
    hold_timers(state, care.patient)


def finish(state: WorkingCampaign, care: Care) -> None:
    patient, success = state.party[care.patient], care.result and care.result.success
    name = next((part.name for part in patient.parts if part.id == care.injury), "injury")
    healer, subject = state.person(care.healer).name, f"{whose(state, care.healer, patient.id)} {name}"
    subject += f" with {care.title}" if care.is_procedure else ""
    if not success:
        finish_care(state, care, f"{healer} fails to treat {subject}.")
    elif injury := next((injury for injury in patient.injuries if injury.id == care.injury), None):
        finish_care(state, care, f"{healer} treats {subject}.", *_succeed(state, patient, injury, care.kind))
    else:
        undone = _undo_marks(state, patient, care)
        lines: list[Line] = [("good", f"Undone: {mark.name}") for mark in undone]
        finish_care(state, care, f"{healer} treats {subject}.", *lines, about=undone)


def _succeed(state: WorkingCampaign, patient: Sheet, injury: Injury, kind: CareKind) -> list[Line | None]:
    lines: list[Line | None] = []
    if counts_as_procedure(kind, injury):
        injury = injury.replace(operated=True)
        if injury.to_survive and injury.timer:
            injury = injury.replace(timer=None)
            lines.append(("good", "Out of danger"))
        if injury.consequence:
            lines.append(("good", f"Prevented: {injury.consequence}"))
    injury = injury.replace(treated=True).with_recovery_paced(state.now)
    state.put(patient.with_injury(injury))
    return [*lines, prognosis(injury)]


def _undo_marks(state: WorkingCampaign, patient: Sheet, care: Care) -> list[Mark]:
    """Remove the mark that was operated on, or the consequence of an injury that healed during the surgery."""
    undone = [mark for mark in patient.marks if mark.id == care.injury]
    if care.kind == "extraordinary_treatment":
        left = (mark for mark in patient.marks if mark.source == care.injury)
        undone += [mark for mark in left if _is_consequence(patient, mark)]
    state.put(patient.replace(marks=tuple(mark for mark in patient.marks if mark not in undone)))
    return undone
