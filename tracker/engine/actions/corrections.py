"""The `correct` step, which sets right a sheet, an injury or the result of work. It triggers no rule."""

from collections.abc import Set

from tracker.engine.actions.characters import SheetInputs, any_injury, revised, with_marks
from tracker.engine.actions.correction_words import set_to
from tracker.engine.actions.differences import differences, timers_stopped
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Note, Ref
from tracker.engine.base.wording import quoted
from tracker.engine.model.campaign import Character, Injury, Mark
from tracker.engine.model.inputs import InjuryEdit, InjuryNotes
from tracker.engine.model.journal import Line, because
from tracker.engine.simulation.captions import work_line
from tracker.engine.simulation.duplicate_names import with_unique_name
from tracker.engine.simulation.work import concerned, stay_behind, withdraw

_MOVES = {
    "present": "is with the party again",
    "away": "is away",
    "resting": "stays behind to rest",
    "frozen": "is away, with timers frozen",
    "retired": "retires",
}


class Correct(SheetInputs):
    who: Ref
    injury: Ref | None = None
    work: Ref | None = None
    note: Note = ""


def correct(state: WorkingCampaign, step: Correct) -> None:
    sheet = state.anyone(step.who)
    if not step.others and not step.note and step.marks is None:
        raise Refusal("Nothing has been changed yet.", cause="missing")
    if step.marks is not None:
        if step.injury or step.work:
            raise Refusal("Lasting marks are corrected with the rest of the sheet.", "marks")
        _correct_sheet(state, sheet, step)
    elif step.work is not None or (step.injury is None and "result" in step.others):
        _correct_result(state, sheet, step)
    elif step.injury is not None:
        _correct_injury(state, sheet, any_injury(sheet, step.injury), step)
    elif _only_an_injury_has(state, step.others.keys()):
        _correct_injury(state, sheet, _sole_injury(sheet), step)
    else:
        _correct_sheet(state, sheet, step)


def _correct_sheet(state: WorkingCampaign, sheet: Character, step: Correct) -> None:
    after = with_marks(state, revised(state, sheet, step.others), step.marks)
    if "name" in step.others:
        after = (
            after.replace(name=sheet.name)
            if after.name == sheet.given_name
            else with_unique_name(state, after)
        )
    lines = list(differences(state, sheet, state.put(after)))
    text = f"{after.name}'s sheet is corrected."
    if news := _news(sheet, after):
        text, lines = (
            news,
            list(differences(state, sheet.replace(dead=after.dead, presence=after.presence), after)),
        )
    state.log(text, *lines, because(step.note), about=[sheet], private=True)
    if sheet.dead and not after.dead and after.injuries and state.system.injuries.move_deadline is not None:
        state.warn("A deadline that ran out stays ended. Edit the injury to give it a new one.")
    if (sheet.present and not after.present) or (after.timeless and not sheet.timeless):
        if after.presence == "resting" and not after.dead:
            stay_behind(state, sheet.id)
        else:
            withdraw(state, sheet.id)


def _news(before: Character, after: Character) -> str:
    """A sentence for a death or a change of whereabouts, which is an event and not a mere correction."""
    told = []
    if before.dead != after.dead:
        told.append("is dead" if after.dead else "is alive after all")
    if before.presence != after.presence:
        told.append(_MOVES[after.presence])
    return f"{after.name} {' and '.join(told)}." if told else ""


def _only_an_injury_has(state: WorkingCampaign, keys: Set[str]) -> bool:
    theirs = state.system.models.injury_edit.model_fields.keys() - state.system.sheet_keys
    return bool(keys) and keys <= theirs


def _sole_injury(sheet: Character) -> Injury:
    if len(sheet.injuries) != 1:
        fault = "Say which one." if sheet.injuries else f"{sheet.name} has none."
        raise Refusal(f"That is a correction to an injury. {fault}", "injury")
    return sheet.injuries[0]


def _correct_injury(state: WorkingCampaign, sheet: Character, injury: Injury, step: Correct) -> None:
    edit = state.read(
        InjuryEdit if isinstance(injury, Mark) else state.system.models.injury_edit, step.others
    )
    after = injury.replace(**edit.given("name", *InjuryNotes.model_fields))
    healed = edit.leaves_healed(was_healed=injury.healed_at is not None)
    if isinstance(injury, Mark):
        if healed:
            raise Refusal("A lasting mark does not heal. Remove it instead.", "healed")
        sheet = sheet.replace(marks=tuple(after if mark is injury else mark for mark in sheet.marks))
    else:
        healed_at = None if not healed else state.now if injury.healed_at is None else injury.healed_at
        after = state.system.injuries.correct(state, after, edit).replace(healed_at=healed_at)
        if healed:
            sheet = sheet.without_injury(injury)
            sheet = sheet.replace(healed=(*sheet.healed, after))
        else:
            sheet = sheet.replace(healed=tuple(old for old in sheet.healed if old is not injury)).with_injury(
                after
            )
    if after.secret and not injury.secret:  # a mark that it left may bear its name
        marks = (mark.replace(secret=True) if mark.source == injury.id else mark for mark in sheet.marks)
        sheet = sheet.replace(marks=tuple(marks))
    before = state.party[sheet.id]
    sheet = state.put(state.system.injuries_revised(before, sheet, edit))
    lines: list[Line] = [] if healed or injury.healed_at is None else [("warning", "Brought back")]
    in_its_words = None if isinstance(injury, Mark) else state.system.injuries.corrected
    for key, typed in step.others.items():
        lines.append(
            ("plain", (in_its_words and in_its_words(state, after, key)) or set_to(state, edit, key, typed))
        )
    lines += (*differences(state, before, sheet), *timers_stopped(state, before, sheet))
    text = f"{sheet.name}'s {injury.name} is corrected."
    state.log(text, *lines, because(step.note), about=[sheet, injury], private=True)


def _correct_result(state: WorkingCampaign, sheet: Character, step: Correct) -> None:
    for key in step.others.keys() - {"result"}:
        raise Refusal(f"{quoted(key)} is not known here. Only the result of work can be corrected.", key)
    if not isinstance(step.others.get("result"), dict | None):
        raise Refusal("A result must be an object.", "result")
    theirs = [work for work in state.work.of(sheet.id) if step.work in (None, work.id)]
    if len(theirs) != 1:
        ids = ", ".join(work.id for work in theirs)
        fault = (
            f"is part of several pieces of work. Give one as “work”: {ids}"
            if theirs
            else "has nothing under way to correct"
        )
        raise Refusal(f"{sheet.name} {fault}.", "work")
    work = state.system.kind_of(theirs[0]).with_result(state, theirs[0], step.others.get("result"))
    state.work[work.id] = work
    given = step.others.get("result") or {}
    lines: list[Line] = [
        ("plain", set_to(state, step, key, value)) for key, value in given.items() if isinstance(value, int)
    ]
    text = f"The result of {work_line(state, work)} is {'corrected' if given else 'taken back'}."
    state.log(text, *lines, because(step.note), about=concerned(work), private=True)
