"""Adding and removing characters, their injuries and their lasting marks."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.engine.actions.differences import differences
from tracker.engine.api.pool import Revision
from tracker.engine.api.working_campaign import WorkingCampaign, find, matching
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Json, Name, Names, Positive, Ref, Step
from tracker.engine.base.wording import label_of, listed, quoted
from tracker.engine.model.campaign import Character, Injury, Mark
from tracker.engine.model.inputs import InjuryNotes, Inputs, OpenInputs
from tracker.engine.simulation.duplicate_names import with_unique_name
from tracker.engine.simulation.fight import foes
from tracker.engine.simulation.sheet_extras import SheetExtras, restore_extras
from tracker.engine.simulation.work import stop, withdraw


class SheetInputs(OpenInputs):
    marks: Names | None = None
    """The texts of all of the character's lasting marks."""


class Add(SheetInputs):
    foe: Flag = False
    count: Annotated[Positive, Field(le=MAX_COUNT)] = 1
    sheet_extras: SheetExtras | None = None
    """Given by an exported party, whose characters come back just as they were."""


class Remove(Inputs):
    who: Ref
    injury: Ref | None = None
    give_back: Flag = False
    """Refill the pools that the injury cut."""


class AddMark(Inputs, InjuryNotes):
    who: Ref
    name: Name


def add(state: WorkingCampaign, step: Add, each: Sequence[Step] = ()) -> None:
    """`each`, if given, holds for each of those who are added the inputs that are theirs alone."""
    if step.sheet_extras is not None:
        _add_exported(state, step, step.sheet_extras)
        return
    given = step.others
    if step.foe:
        given = foes.filled_in(state, given)
    own = [{**given, **inputs} for inputs in each] or [given] * step.count
    first = revised(state, None, own[0])
    names = foes.numbered(state, first.name, step.count) if step.foe or step.count > 1 else [first.name]
    alike = (first, *(revised(state, None, inputs) for inputs in own[1:]))
    sheets = [
        state.put(with_unique_name(state, with_marks(state, sheet.replace(name=name), step.marks)))
        for sheet, name in zip(alike, names, strict=True)
    ]
    if step.foe:
        foes.remember(state, first.name, given)
    link = "to" if names[2:] else "and"
    who = f"{names[0]} {link} {names[-1]} join" if names[1:] else f"{sheets[0].name} joins"
    where = "fight" if state.fight and first.presence == "present" else "campaign"
    state.log(f"{who} the {where}.", about=sheets)


def _add_exported(state: WorkingCampaign, step: Add, extras: SheetExtras) -> None:
    given = {**extras.fields, **step.others, "foe": step.foe}
    sheet = revised(state, None, given, **restore_extras(state, extras))
    sheet = state.put(with_unique_name(state, sheet))
    state.log(f"{sheet.name} joins the campaign.", about=[sheet])


def revised(
    state: WorkingCampaign, before: Character | None, given: dict[str, Json], **kept: Json
) -> Character:
    """The sheet with what the GM gave, checked by the rules. `kept` holds fields that the GM cannot give."""
    model = state.system.models.sheet
    for key in (given.keys() & model.kept_by_rules) - state.system.sheets.extra.keys:
        raise Refusal(f"{quoted(key)} cannot be set directly.", key)
    fields = {
        **(dict(before) if before else {"id": state.new_id("c")}),
        **state.system.sheets.extra.store(before, given),
        **kept,
    }
    sheet: Character = state.system.revise(
        state.read(model, fields), Revision(frozenset(given), before is None, before)
    )
    if sheet.lurking and not (before and before.lurking):
        return sheet.replace(secret=True)
    return sheet if sheet.secret else sheet.replace(lurking=False)


def with_marks(state: WorkingCampaign, sheet: Character, names: tuple[str, ...] | None) -> Character:
    """The sheet with just these lasting marks. One that it had already keeps its notes."""
    if names is None:
        return sheet
    had = {mark.name: mark for mark in sheet.marks}
    marks = tuple(had.pop(name) if name in had else Mark(id=state.new_id("m"), name=name) for name in names)
    return sheet.replace(marks=marks)


def any_injury(sheet: Character, ref: str) -> Injury:
    """An open injury of that name, else a lasting mark, else a healed injury."""
    among = next((group for group in (sheet.injuries, sheet.marks, sheet.healed) if matching(group, ref)), ())
    return find(among, ref, f"injury of {sheet.name}'s", "injury")


def remove(state: WorkingCampaign, step: Remove) -> None:
    sheet = state.anyone(step.who)
    if step.injury is None:
        withdraw(state, sheet.id)
        del state.party[sheet.id]
        state.log(f"{sheet.name} is removed from the campaign.", about=[sheet])
    else:
        _remove_injury(state, sheet.id, any_injury(sheet, step.injury), give_back=step.give_back)


def _remove_injury(state: WorkingCampaign, person: str, injury: Injury, *, give_back: bool) -> None:
    for work in [work for work in state.work.values() if work.injury == injury.id]:
        stop(state, work)
    sheet = state.party[person]
    after, cut = sheet.without_injury(injury), sheet.cut_by(injury)
    if give_back:
        after = after.replace(**{pool: getattr(after, pool) + amount for pool, amount in cut.items()})
    after = state.put(state.system.injuries_revised(sheet, after, None))
    lines = [] if isinstance(injury, Mark) else list(differences(state, sheet, after))
    if cut and not give_back:
        lines.append(("warning", f"Not given back: the {amounts(cut)} that it cut"))
    state.log(f"{sheet.name}'s {injury.name} is removed.", *lines, about=[sheet, injury])


def amounts(pools: dict[str, int]) -> str:
    """`2 Vitality and 1 SP`."""
    return listed(f"{amount} {label_of(pool)}" for pool, amount in pools.items())


def add_mark(state: WorkingCampaign, step: AddMark) -> None:
    sheet = state.character(step.who)
    mark = Mark(id=state.new_id("m"), name=step.name, **step.notes())
    state.put(sheet.replace(marks=(*sheet.marks, mark)))
    state.log(f"{sheet.name} is left with a lasting mark: {mark.name}.", about=[sheet, mark])
