"""Giving and ending conditions. The campaign remembers each, so that the second time it is only a name."""

from typing import Annotated

from pydantic import BeforeValidator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Label, Name, Ref, Whole
from tracker.engine.base.wording import capitalised, listed, quoted
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.model.tracked import Condition, KnownCondition
from tracker.engine.simulation.conditions import course, doses
from tracker.engine.simulation.conditions.wording import does, each, until
from tracker.engine.simulation.modifiers import pools_moved


def _null_as(nothing: Json) -> BeforeValidator:
    """Read null as `nothing`, which overrides what the campaign remembers."""
    return BeforeValidator(lambda given: nothing if given is None else given)


class Give(Inputs, KnownCondition):
    who: Ref
    lasts: Annotated[Label, _null_as("")] = ""
    every: Annotated[Label, _null_as("")] = ""
    ask: Annotated[Label, _null_as("")] = ""
    ends_with: Label | None = ""  # type: ignore[assignment]
    """Null says that no rest ends it, not even one that clears all conditions."""
    damage: Annotated[Whole, _null_as(0)] = 0
    heal: Annotated[Whole, _null_as(0)] = 0


class End(Inputs):
    who: Ref
    name: Ref


class Forget(Inputs):
    name: Name


def rest_called(state: WorkingCampaign, name: str, field: str) -> str:
    """The key of the system's rest that has that key or title."""
    rests = state.system.rests
    for key, title in rests.items():
        if name.casefold() in (key.casefold(), title.casefold()):
            return key
    hint = f"Use {listed(rests.values(), 'or')}." if rests else f"{state.system.info.title} has none."
    raise Refusal(f"There is no rest called {quoted(name)}. {hint}", field)


def give(state: WorkingCampaign, step: Give) -> None:
    before = state.character(step.who)
    terms = _terms(state, before, step)
    again = course.condition_called(before, terms.name) is not None
    condition = doses.start(state, before.id, terms)
    if condition.ticks_at and condition.ends_at and condition.ticks_at > condition.ends_at and not again:
        state.warn(f"{condition.name} ends before its first tick.")
    remembered = terms.replace(secret=False, gm_notes="")
    if remembered not in state.known_conditions[:1]:
        others = (known for known in state.known_conditions if known.name != terms.name)
        state.change(known_conditions=(remembered, *others))
    left = condition.ends_at and state.length(condition.ends_at - state.now, in_rounds=condition.in_rounds)
    span = listed(filter(None, (f"for {left}" if left else "", until(state, condition))), "or")
    state.log(
        f"{before.name}: {condition.name}{' again' * again}{f', {span}' if span else ''}.",
        *(("warning", capitalised(text)) for text in does(state, condition)),
        *pools_moved(state, before, state.party[before.id]),
        _ending(state, condition),
        about=[before, condition],
    )


def _ending(state: WorkingCampaign, condition: Condition) -> Line | None:
    if condition.ask and condition.every:
        return because(f"The clock stops for it {each(state, condition.every)}.")
    if condition.ends_at is None or condition.in_rounds:
        return None
    return because(f"Ends at {stamp(condition.ends_at)}.")


def _terms(state: WorkingCampaign, sheet: Character, step: Give) -> KnownCondition:
    """The step's inputs, with what they leave out taken from the condition's last use."""
    terms = doses.terms_for(state, sheet, step.name)
    given = {key: getattr(step, key) for key in step.model_fields_set & KnownCondition.model_fields.keys()}
    if step.damage and step.heal:
        raise Refusal("A condition deals damage or heals, not both.", "heal")
    if step.damage or step.heal:
        given |= {"damage": step.damage, "heal": step.heal}
    if step.ends_with is None:
        given = {"outlasts_rest": bool(state.system.clock.clears_conditions), **given, "ends_with": ""}
    terms = terms.replace(**given | {"name": terms.name})
    ticking = "damage" if terms.damage else "heal" if terms.heal else ""
    if ticking and not terms.every:
        raise Refusal("Say how often, such as every 1 round.", "every", "missing")
    if terms.ask and not (terms.lasts or terms.every):
        raise Refusal("It would never ask. Say how long it lasts, or how often it asks.", "lasts", "missing")
    if terms.every and not (ticking or terms.ask):
        state.warn(f"Nothing happens every {terms.every}: it has no damage, healing or question.")
    return terms.replace(ends_with=terms.ends_with and rest_called(state, terms.ends_with, "ends_with"))


def end(state: WorkingCampaign, step: End) -> None:
    sheet = state.anyone(step.who)
    if (condition := course.condition_called(sheet, step.name)) is None:
        raise Refusal(f"{sheet.name} has no condition called {quoted(step.name)}.", "name")
    course.end(state, sheet.id, condition)


def forget(state: WorkingCampaign, step: Forget) -> None:
    if (known := doses.known_as(state, step.name)) is None:
        raise Refusal(f"The campaign knows no condition called {quoted(step.name)}.", "name")
    state.change(known_conditions=tuple(other for other in state.known_conditions if other is not known))
    state.log(f"The campaign forgets the condition {known.name}. Whoever has it keeps it.", private=True)
