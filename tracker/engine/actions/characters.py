"""Adding, correcting and removing characters and their injuries. A correction triggers no rule."""

from collections.abc import Set

from tracker.engine.actions.differences import differences, shown, timers_stopped
from tracker.engine.campaign import Character, Injury, Mark
from tracker.engine.captions import work_line
from tracker.engine.game import AnyGame, find, matching
from tracker.engine.inputs import InjuryEdit, InjuryNotes, Inputs, Moment, OpenInputs
from tracker.engine.journal import Line, because, stamp
from tracker.engine.refusal import Refusal
from tracker.engine.system import Revision
from tracker.engine.values import Flag, Json, Name, Names, Note, Ref
from tracker.engine.wording import label_of, listed, quoted
from tracker.engine.work import concerned, stop, withdraw


class Add(OpenInputs):
    marks: Names | None = None
    """The texts of all of the character's lasting marks."""


class Correct(Add):
    who: Ref
    injury: Ref | None = None
    work: Ref | None = None
    note: Note = ""


class Remove(Inputs):
    who: Ref
    injury: Ref | None = None
    give_back: Flag = False
    """Refill the pools that the injury cut."""


class AddMark(Inputs, InjuryNotes):
    who: Ref
    name: Name


def add(game: AnyGame, step: Add) -> None:
    sheet = game.put(_marked(game, _revised(game, None, step.others), step.marks))
    game.log(f"{sheet.name} joins the campaign.", about=[sheet])


def _revised(game: AnyGame, before: Character | None, given: dict[str, Json]) -> Character:
    model = game.system.sheet_model
    for key in given.keys() & model.kept_by_rules:
        raise Refusal(f"{quoted(key)} cannot be set directly.", key)
    fields = {**(dict(before) if before else {"id": game.new_id("c")}), **given}
    sheet: Character = game.system.revise(
        game.read(model, fields), Revision(frozenset(given), before is None, before)
    )
    return sheet


def _marked(game: AnyGame, sheet: Character, names: tuple[str, ...] | None) -> Character:
    """The sheet with just these lasting marks. One that it had already keeps its notes."""
    if names is None:
        return sheet
    had = {mark.name: mark for mark in sheet.marks}
    marks = tuple(had.pop(name) if name in had else Mark(id=game.new_id("m"), name=name) for name in names)
    secrets = (mark.id for mark in sheet.marks if mark.secret and mark not in marks)
    game.change(removed_secrets=(*game.campaign.removed_secrets, *secrets))
    return sheet.but(marks=marks)


def correct(game: AnyGame, step: Correct) -> None:
    sheet = game.anyone(step.who)
    if not step.others and not step.note and step.marks is None:
        raise Refusal("Nothing has been changed yet.", cause="missing")
    if step.marks is not None:
        if step.injury or step.work:
            raise Refusal("Lasting marks are corrected with the rest of the sheet.", "marks")
        _correct_sheet(game, sheet, step)
    elif step.work is not None or (step.injury is None and "result" in step.others):
        _correct_result(game, sheet, step)
    elif step.injury is not None:
        _correct_injury(game, sheet, _any_injury(sheet, step.injury), step)
    elif _only_an_injury_has(game, step.others.keys()):
        _correct_injury(game, sheet, _sole_injury(sheet), step)
    else:
        _correct_sheet(game, sheet, step)


def _correct_sheet(game: AnyGame, sheet: Character, step: Correct) -> None:
    after = game.put(_marked(game, _revised(game, sheet, step.others), step.marks))
    lines = differences(sheet, after)
    game.log(f"{after.name} is corrected.", *lines, because(step.note), about=[sheet], private=True)
    if sheet.dead and not after.dead and after.injuries and game.system.has_deadlines:
        game.warn("A deadline that ran out stays ended. Edit the injury to give it a new one.")
    if (sheet.present and not after.present) or (after.timeless and not sheet.timeless):
        withdraw(game, sheet.id)


def _only_an_injury_has(game: AnyGame, keys: Set[str]) -> bool:
    theirs = game.system.injury_edit.model_fields.keys() - game.system.sheet_model.model_fields.keys()
    return bool(keys) and keys <= theirs


def _sole_injury(sheet: Character) -> Injury:
    if len(sheet.injuries) != 1:
        fault = "Say which one." if sheet.injuries else f"{sheet.name} has none."
        raise Refusal(f"That is a correction to an injury. {fault}", "injury")
    return sheet.injuries[0]


def _any_injury(sheet: Character, ref: str) -> Injury:
    """An open injury of that name, else a lasting mark, else a healed injury."""
    among = next((one for one in (sheet.injuries, sheet.marks, sheet.healed) if matching(one, ref)), ())
    return find(among, ref, f"injury of {sheet.name}'s", "injury")


def _correct_injury(game: AnyGame, sheet: Character, injury: Injury, step: Correct) -> None:
    edit = game.read(InjuryEdit if isinstance(injury, Mark) else game.system.injury_edit, step.others)
    after = injury.but(**edit.given("name", *InjuryNotes.model_fields))
    healed = edit.leaves_healed(was_healed=injury.healed_at is not None)
    if isinstance(injury, Mark):
        if healed:
            raise Refusal("A lasting mark does not heal. Remove it instead.", "healed")
        sheet = sheet.but(marks=tuple(after if mark is injury else mark for mark in sheet.marks))
    else:
        healed_at = None if not healed else game.now if injury.healed_at is None else injury.healed_at
        after = game.system.correct_injury(game, after, edit).but(healed_at=healed_at)
        if healed:
            sheet = _without(sheet, injury)
            sheet = sheet.but(healed=(*sheet.healed, after))
        else:
            sheet = sheet.but(healed=tuple(old for old in sheet.healed if old is not injury)).with_injury(
                after
            )
    if after.secret and not injury.secret:  # a mark that it left may bear its name
        marks = (mark.but(secret=True) if mark.source == injury.id else mark for mark in sheet.marks)
        sheet = sheet.but(marks=tuple(marks))
    before = game.party[sheet.id]
    sheet = game.put(game.system.injuries_revised(before, sheet, edit))
    lines: list[Line] = [] if healed or injury.healed_at is None else [("warning", "Brought back")]
    for key, typed in step.others.items():
        value = getattr(edit, key)
        lines.append(
            ("plain", f"{label_of(key)}: {stamp(value) if isinstance(value, Moment) else shown(key, typed)}")
        )
    lines += (*differences(before, sheet), *timers_stopped(game, before, sheet))
    text = f"The record of {sheet.name}'s {injury.name} is corrected."
    game.log(text, *lines, because(step.note), about=[sheet, injury], private=True)


def _correct_result(game: AnyGame, sheet: Character, step: Correct) -> None:
    for key in step.others.keys() - {"result"}:
        raise Refusal(f"{quoted(key)} is not known here. Only the result of work can be corrected.", key)
    if not isinstance(step.others.get("result"), dict | None):
        raise Refusal("A result must be an object.", "result")
    theirs = [work for work in game.work.of(sheet.id) if step.work in (None, work.id)]
    if len(theirs) != 1:
        ids = ", ".join(work.id for work in theirs)
        fault = (
            f"is part of several pieces of work. Give one as “work”: {ids}" if theirs else "has no such work"
        )
        raise Refusal(f"{sheet.name} {fault}.", "work")
    work = game.work[theirs[0].id] = game.system.with_result(game, theirs[0], step.others.get("result"))
    given = step.others.get("result") or {}
    lines: list[Line] = [
        ("plain", f"{label_of(key)}: {shown(key, value)}")
        for key, value in given.items()
        if isinstance(value, int)
    ]
    text = f"The result is {'corrected' if given else 'taken back'} for {work_line(game, work)}."
    game.log(text, *lines, because(step.note), about=concerned(work), private=True)


def _without(sheet: Character, injury: Injury) -> Character:
    lists = {"injuries": sheet.injuries, "healed": sheet.healed, "marks": sheet.marks}
    return sheet.but(
        **{key: tuple(one for one in kept if one.id != injury.id) for key, kept in lists.items()}
    )


def remove(game: AnyGame, step: Remove) -> None:
    sheet = game.anyone(step.who)
    if step.injury is None:
        withdraw(game, sheet.id)
        sheet = game.party.pop(sheet.id)
        gone = (*sheet.injuries, *sheet.healed, *sheet.marks)
        secrets = [sheet.id] if sheet.secret else []
        game.log(f"{sheet.name} is removed from the campaign.", about=[sheet])
    else:
        injury = _any_injury(sheet, step.injury)
        _remove_injury(game, sheet.id, injury, give_back=step.give_back)
        gone, secrets = (injury,), []
    secrets += [injury.id for injury in gone if injury.secret or injury.secret_deadline]
    game.change(removed_secrets=(*game.campaign.removed_secrets, *secrets))


def _remove_injury(game: AnyGame, person: str, injury: Injury, *, give_back: bool) -> None:
    for work in [work for work in game.work.values() if work.injury == injury.id]:
        stop(game, work)
    sheet = game.party[person]
    after, cut = _without(sheet, injury), sheet.cut_by(injury)
    if give_back:
        after = after.but(**{pool: getattr(after, pool) + amount for pool, amount in cut.items()})
    after = game.put(game.system.injuries_revised(sheet, after, None))
    lines = [] if isinstance(injury, Mark) else list(differences(sheet, after))
    if cut and not give_back:
        lines.append(("warning", f"Not given back: the {amounts(cut)} that it cut"))
    game.log(f"{sheet.name}'s {injury.name} is removed.", *lines, about=[sheet, injury])


def amounts(pools: dict[str, int]) -> str:
    """`2 Vitality and 1 SP`."""
    return listed(f"{amount} {label_of(pool)}" for pool, amount in pools.items())


def add_mark(game: AnyGame, step: AddMark) -> None:
    sheet = game.character(step.who)
    mark = Mark(id=game.new_id("m"), name=step.name, **step.notes())
    game.put(sheet.but(marks=(*sheet.marks, mark)))
    game.log(f"{sheet.name} bears a lasting mark: {mark.name}.", about=[sheet, mark])
