"""Adding and removing characters, their injuries and their lasting marks."""

from typing import Annotated

from pydantic import Field

from tracker.engine.actions.differences import differences
from tracker.engine.api.system import Revision
from tracker.engine.api.working_campaign import AnyGame, find, matching
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Json, Name, Names, Positive, Ref
from tracker.engine.base.wording import label_of, listed, quoted
from tracker.engine.model.campaign import Character, Injury, Mark
from tracker.engine.model.inputs import InjuryNotes, Inputs, OpenInputs
from tracker.engine.simulation.duplicate_names import told_apart
from tracker.engine.simulation.fight import foes
from tracker.engine.simulation.work import stop, withdraw


class SheetInputs(OpenInputs):
    marks: Names | None = None
    """The texts of all of the character's lasting marks."""


class Add(SheetInputs):
    foe: Flag = False
    count: Annotated[Positive, Field(le=MAX_COUNT)] = 1


class AddFoes(Add):
    foe: Flag = True


class Remove(Inputs):
    who: Ref
    injury: Ref | None = None
    give_back: Flag = False
    """Refill the pools that the injury cut."""


class AddMark(Inputs, InjuryNotes):
    who: Ref
    name: Name


def add(game: AnyGame, step: Add) -> None:
    given = step.others
    if step.foe:
        given = foes.filled_in(game, given)
    first = revised(game, None, given)
    names = foes.numbered(game, first.name, step.count) if step.foe or step.count > 1 else [first.name]
    alike = (first, *(revised(game, None, given) for _ in names[1:]))
    sheets = [
        game.put(told_apart(game, with_marks(game, sheet.but(name=name), step.marks)))
        for sheet, name in zip(alike, names, strict=True)
    ]
    if step.foe:
        foes.remember(game, first.name, given)
    link = "to" if names[2:] else "and"
    who = f"{names[0]} {link} {names[-1]} join" if names[1:] else f"{sheets[0].name} joins"
    where = "fight" if game.fight and first.presence == "present" else "campaign"
    game.log(f"{who} the {where}.", about=sheets)


def revised(game: AnyGame, before: Character | None, given: dict[str, Json]) -> Character:
    model = game.system.sheet_model
    for key in given.keys() & model.kept_by_rules:
        raise Refusal(f"{quoted(key)} cannot be set directly.", key)
    fields = {
        **(dict(before) if before else {"id": game.new_id("c")}),
        **game.system.sheet_fields(before, given),
    }
    sheet: Character = game.system.revise(
        game.read(model, fields), Revision(frozenset(given), before is None, before)
    )
    return sheet


def with_marks(game: AnyGame, sheet: Character, names: tuple[str, ...] | None) -> Character:
    """The sheet with just these lasting marks. One that it had already keeps its notes."""
    if names is None:
        return sheet
    had = {mark.name: mark for mark in sheet.marks}
    marks = tuple(had.pop(name) if name in had else Mark(id=game.new_id("m"), name=name) for name in names)
    return sheet.but(marks=marks)


def any_injury(sheet: Character, ref: str) -> Injury:
    """An open injury of that name, else a lasting mark, else a healed injury."""
    among = next((one for one in (sheet.injuries, sheet.marks, sheet.healed) if matching(one, ref)), ())
    return find(among, ref, f"injury of {sheet.name}'s", "injury")


def remove(game: AnyGame, step: Remove) -> None:
    sheet = game.anyone(step.who)
    if step.injury is None:
        withdraw(game, sheet.id)
        del game.party[sheet.id]
        game.log(f"{sheet.name} is removed from the campaign.", about=[sheet])
    else:
        _remove_injury(game, sheet.id, any_injury(sheet, step.injury), give_back=step.give_back)


def _remove_injury(game: AnyGame, person: str, injury: Injury, *, give_back: bool) -> None:
    for work in [work for work in game.work.values() if work.injury == injury.id]:
        stop(game, work)
    sheet = game.party[person]
    after, cut = sheet.without_injury(injury), sheet.cut_by(injury)
    if give_back:
        after = after.but(**{pool: getattr(after, pool) + amount for pool, amount in cut.items()})
    after = game.put(game.system.injuries_revised(sheet, after, None))
    lines = [] if isinstance(injury, Mark) else list(differences(game, sheet, after))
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
