"""Field Treatment, Treatment, and Advanced and Extraordinary Treatment."""

from typing import NamedTuple

from tracker.engine.campaign import Mark
from tracker.engine.dice import Dice
from tracker.engine.durations import HOUR, MINUTE, spell
from tracker.engine.game import find, matching
from tracker.engine.inputs import Duration, Helper, Inputs
from tracker.engine.journal import Line, because, moved, stamp
from tracker.engine.refusal import Refusal
from tracker.engine.values import Flag, Json, Ref
from tracker.engine.wording import counted, listed, quoted
from tracker.engine.work import book, claim, concerned
from tracker.systems.critical import health
from tracker.systems.critical.injuries import hold_timers, injury_of, outlook, paced
from tracker.systems.critical.model import Care, CareKind, Game, Healer, Injury, Result, Sheet
from tracker.systems.critical.results import aggravate, complicate, pinned, verdict


class Grade(NamedTuple):
    title: str
    rank: int
    """A higher one also satisfies the lower ones."""
    dice: Dice
    unit: str
    seconds: int
    """In one of its units."""


GRADES: dict[str, Grade] = {
    "field_treatment": Grade("Field Treatment", 0, Dice(1, 6), "minutes", MINUTE),
    "treatment": Grade("Treatment", 1, Dice(1, 6, 10), "minutes", MINUTE),
    "advanced_treatment": Grade("Advanced Treatment", 2, Dice(1, 6), "hours", HOUR),
    "extraordinary_treatment": Grade("Extraordinary Treatment", 3, Dice(1, 6, 4), "hours", HOUR),
}


class FieldTreatment(Inputs):
    healer: Helper
    who: Ref
    takes: Duration
    supplies: Flag = True
    result: Result | None = None


class Treatment(FieldTreatment):
    injury: Ref


def performs(kind: str, injury: Injury) -> bool:
    """Whether success at that kind of care is the procedure that the injury still needs."""
    needed = injury.needs_procedure
    return needed is not None and GRADES[kind].rank >= GRADES[f"{needed}_treatment"].rank


def has_use(kind: str, injury: Injury) -> bool:
    return injury.needs_treatment or performs(kind, injury)


def field_treatment(game: Game, step: FieldTreatment) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    start = claim(game, [healer], "healer")
    reason = f"{patient.name} has lost no Health in the past hour that is still untreated."
    in_time = game.rule(health.treatable(patient, start), reason, "who")
    care = _care(game, "field_treatment", step, healer.id, patient.id, start)
    _start(game, care if in_time else care.but(covers=None), patient.name)


def treat(kind: CareKind, game: Game, step: Treatment) -> None:
    healer, patient = game.helper(step.healer, Healer), game.character(step.who)
    title, target = GRADES[kind].title, _injury_or_mark(patient, step.injury)
    if isinstance(target, Mark):
        reason = "Only Extraordinary Treatment can undo a lasting mark."
        game.rule(kind == "extraordinary_treatment", reason, "injury")
        if not matching([target], step.injury) and not _is_consequence(patient, target):
            game.warn(f"This would undo {target.name}, the mark that you gave at a deadline.")
    else:
        game.rule(has_use(kind, target), f"{target.name} has no use for {title}.", "injury")
    game.rule(step.supplies, f"{title} cannot be done without supplies and a fit place.", "supplies")
    if kind == "extraordinary_treatment":
        game.rule(healer.expertises, f"{healer.name} has no medical Expertise.", "healer")
    start = claim(game, [healer], "healer")
    care = _care(game, kind, step, healer.id, patient.id, start).but(injury=target.id)
    _start(game, care, f"{patient.name}'s {target.name}")
    if isinstance(target, Injury) and target.deadline is not None:
        _warn_if_late(game, care, target.deadline)


def _warn_if_late(game: Game, care: Care, deadline: int) -> None:
    holds_the_timer = care.is_procedure and not game.options.timer_runs_in_surgery
    if holds_the_timer and care.start > deadline:
        game.warn(f"It would start after the deadline at {stamp(deadline)}.")
    elif not holds_the_timer and care.end > deadline:
        latest = deadline - (care.end - care.start)
        advice = f"The latest start {'is' if latest >= game.now else 'was'} {stamp(latest)}."
        game.warn(f"It would end after the deadline at {stamp(deadline)}. {advice}")


def _injury_or_mark(sheet: Sheet, ref: str) -> Injury | Mark:
    """An open injury, or a lasting mark by its own name or by that of the injury that left it."""
    if matching(sheet.injuries, ref):
        return injury_of(sheet, ref)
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
    """Whether the injury itself threatened this mark. Any other is the GM's own."""
    return any(one.id == mark.source and one.consequence == mark.name for one in sheet.healed)


def _care(game: Game, kind: CareKind, step: FieldTreatment, healer: str, patient: str, start: int) -> Care:
    care = Care(
        id=game.new_id("w"),
        kind=kind,
        workers=(healer,),
        patients=(patient,),
        start=start,
        length=step.takes,
        supplies=step.supplies,
    )
    return _holding(game, care, step.result)


def _holding(game: Game, care: Care, result: Result | None) -> Care:
    if result:
        result = result.but(complication=pinned(game, care.patient, result.complication))
    return care.but(result=result, overrun=result.delay if result else 0)


def with_result(game: Game, care: Care, given: Json) -> Care:
    return _holding(game, care, None if given is None else game.read(Result, given, ("result",)))


def _start(game: Game, care: Care, subject: str) -> None:
    healer = game.person(care.healer).name
    if care.start == game.now:
        text = f"{healer} starts {care.title} on {subject}, {spell(care.length)}."
    else:
        text = f"{healer} will start {care.title} on {subject} at {stamp(care.start)}, {spell(care.length)}."
    game.log(text, about=concerned(care))
    book(game, care)


def begin(game: Game, care: Care) -> None:
    if care.kind == "field_treatment" and care.covers is not None:
        losses = health.recent(game.party[care.patient].losses, game.now)
        game.work[care.id] = care.but(covers=tuple(loss.id for loss in losses))
    hold_timers(game, care.patient)


def finish(game: Game, care: Care) -> None:
    assert care.result
    patient, healer = game.party[care.patient], game.person(care.healer)
    undone: list[Mark] = []
    if care.kind == "field_treatment":
        text = f"{healer.name} treats {patient.name}: {verdict(care.result)}."
        lines = _restore(game, patient, care, care.result)
    else:
        known = (*patient.injuries, *patient.marks, *patient.healed)
        name = next((one.name for one in known if one.id == care.injury), "injury")
        outcome = "succeeds" if care.result.success else "fails"
        text = f"{healer.name}'s {care.title} of {patient.name}'s {name} {outcome}."
        injury = next((injury for injury in patient.injuries if injury.id == care.injury), None)
        if not care.result.success:
            lines = []
        elif injury:
            lines = _succeed(game, patient, injury, care.kind)
        else:
            undone = _undo_marks(game, patient, care)
            lines = [("good", f"Undone: {mark.name}") for mark in undone]
    setback = complicate(game, patient.id, care.result.complication)
    game.log(text, *lines, *setback, about=[*concerned(care), *undone])
    aggravate(game, patient.id, care.result.complication)
    hold_timers(game, patient.id)


def _restore(game: Game, patient: Sheet, care: Care, result: Result) -> list[Line | None]:
    if care.covers is None:
        limit, what = patient.missing, "missing"
        after = health.restore(game, patient, result.positive_hits)
    else:
        limit = sum(loss.amount for loss in patient.losses if loss.id in care.covers)
        what, gained = "lost in the past hour", min(result.positive_hits, limit)
        losses = health.mended(patient.losses, gained, care.covers)
        after = game.put(patient.but(health=patient.health + gained, losses=losses))
    capped = f"{counted(result.hits, 'Hit')}, limited to the {limit} {what}."
    return [
        moved("Health", patient.health, after.health),
        because(capped if result.positive_hits > limit else ""),
    ]


def _succeed(game: Game, patient: Sheet, injury: Injury, kind: CareKind) -> list[Line | None]:
    lines: list[Line | None] = []
    if performs(kind, injury):
        injury = injury.but(operated=True)
        if injury.to_survive and injury.timer:
            injury = injury.but(timer=None)
            lines.append(("good", "Out of danger"))
        if injury.consequence:
            lines.append(("good", f"Prevented: {injury.consequence}"))
    injury = paced(injury.but(treated=True), game.now)
    game.put(patient.with_injury(injury))
    return [*lines, outlook(injury)]


def _undo_marks(game: Game, patient: Sheet, care: Care) -> list[Mark]:
    """Remove the mark that was operated on, or the consequence of an injury that recovered on the table."""
    undone = [mark for mark in patient.marks if mark.id == care.injury]
    if care.kind == "extraordinary_treatment":
        left = (mark for mark in patient.marks if mark.source == care.injury)
        undone += [mark for mark in left if _is_consequence(patient, mark)]
    game.put(patient.but(marks=tuple(mark for mark in patient.marks if mark not in undone)))
    return undone
