"""Giving and ending conditions. The campaign remembers each, so that the second time it is only a name."""

from typing import Annotated

from pydantic import BeforeValidator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.states import is_now
from tracker.engine.base.values import MAX_NAME, Json, Label, Model, Name, Number, Path, Ref
from tracker.engine.base.wording import capitalised, listed, quoted
from tracker.engine.model.campaign import Character
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.model.tick_amount import TickAmount, formula_of
from tracker.engine.model.tracked import Condition, KnownCondition, Tie, Verdict
from tracker.engine.simulation.conditions import course, doses, levels
from tracker.engine.simulation.conditions.borne import Borne, borne_called
from tracker.engine.simulation.conditions.spans import A_ROUND
from tracker.engine.simulation.conditions.wording import (
    effect_words,
    ending_rest_words,
    interval_words,
    titled,
    turn_moment,
)
from tracker.engine.simulation.modifiers import pools_moved


def _null_as(nothing: Json) -> BeforeValidator:
    """Read null as `nothing`, which overrides what the campaign remembers."""
    return BeforeValidator(lambda given: nothing if given is None else given)


class TiedTo(Model):
    who: Ref
    name: Ref


class Give(Inputs, KnownCondition):
    who: Ref
    lasts: Annotated[Label, _null_as("")] = ""
    every: Annotated[Label, _null_as("")] = ""
    ask: Annotated[Label, _null_as("")] = ""
    ends_with: Label | None = ""  # type: ignore[assignment]
    """Null says that no rest ends it, not even one that clears all conditions."""
    damage: Annotated[TickAmount, _null_as(0)] = 0
    heal: Annotated[TickAmount, _null_as(0)] = 0
    passed: Annotated[Verdict, _null_as("stay")] = "stay"
    failed: Annotated[Verdict, _null_as("stay")] = "stay"
    turn_of: Ref | None = None
    tied_to: TiedTo | None = None
    by: Number | None = None
    """Change only its level, by so much."""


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
    before, given = state.character(step.who), step.model_fields_set - {"who", "name", *Inputs.model_fields}
    if had := borne_called(state, before, step.name):  # it may be named by its id
        step = step.model_copy(update={"name": had.name})
    if step.by is not None:
        if not step.by or given != {"by"}:
            raise Refusal("“by” raises or lowers the level, and takes no other input.", "by")
        if had is None and step.by > 0:
            first = state.read(Give, {"who": before.id, "name": step.name, "level": step.by})
            _start(state, before, first, again=False)
        else:
            levels.change_level(state, before.id, _borne(state, before, step.name).id, step.by)
    elif step.level == 0:
        levels.end(state, before.id, _borne(state, before, step.name))
    elif had and had.condition and given == {"icon"}:
        state.put(course.with_condition(before, had.condition.replace(icon=step.icon)))
        doses.remember(state, doses.terms_for(state, before, had.name).replace(icon=step.icon))
        state.log(
            f"{before.name}'s {had.name} has another icon.", about=[before, had.condition], private=True
        )
    else:
        _start(state, before, step, again=had is not None)


def _start(state: WorkingCampaign, before: Character, step: Give, *, again: bool) -> None:
    terms, logged = _terms(state, before, step), len(state.entries)
    turn_of = state.anyone(step.turn_of, "turn_of").id if step.turn_of else None
    condition = doses.give(state, before.id, terms, turn_of, _tie(state, before, step))
    doses.remember(state, terms)
    if condition is None:
        if again and len(state.entries) == logged:
            state.warn(f"{before.name} {is_now(terms.name)} already.")
        return
    if condition.ticks_at and condition.ends_at and condition.ticks_at > condition.ends_at and not again:
        state.warn(f"{condition.name} will end before it first takes effect.")
    span = listed(
        filter(None, (_length(state, before, condition), ending_rest_words(state, condition))), "or"
    )
    whose_turn = state.party.get(condition.turn_of or before.id, before)
    is_named = not (whose_turn.foe or whose_turn.secret)  # and so must be left out if they become secret
    state.log(
        f"{before.name} {is_now(titled(condition.name, condition.level))}{' again' * again}{span and f' {span}'}.",
        *(("warning", capitalised(text)) for text in effect_words(state, condition)),
        *pools_moved(state, before, state.party[before.id]),
        _ending(state, condition),
        about=[before, condition, *([whose_turn] if is_named else [])],
    )
    if (tie := condition.tied_to) and step.tied_to:
        other = state.party[tie.who]
        state.log(
            f"{before.name}'s {condition.name} will end with {other.name}'s {tie.name}.",
            about=[before, condition, other],
            private=True,
        )
    state.system.conditions.changed(state, before)


def _length(state: WorkingCampaign, sheet: Character, condition: Condition) -> str:
    if condition.ends_at is None:
        return ""
    left = state.length(condition.ends_at - state.now, in_rounds=condition.in_rounds)
    if condition.turn_at and condition.length <= state.round_seconds:
        return f"until {turn_moment(state, sheet, condition, 'next turn', for_players=True)}"
    return (
        f"for {state.length(condition.length, in_rounds=condition.in_rounds) if condition.turn_at else left}"
    )


def _tie(state: WorkingCampaign, sheet: Character, step: Give) -> Tie | None:
    if step.tied_to is None:
        return None
    other = state.character(step.tied_to.who, ("tied_to", "who"))
    anchor = _borne(state, other, step.tied_to.name, ("tied_to", "name"))
    if other.id == sheet.id and anchor.name.casefold() == step.name.casefold():
        raise Refusal("A condition cannot be tied to itself.", "tied_to")
    return Tie(who=other.id, name=anchor.name)


def _borne(state: WorkingCampaign, sheet: Character, ref: str, field: str | Path = "name") -> Borne:
    if (borne := borne_called(state, sheet, ref)) is None:
        raise Refusal(f"{sheet.name} has no condition called {quoted(ref)}.", field)
    return borne


def _ending(state: WorkingCampaign, condition: Condition) -> Line | None:
    if condition.ask and condition.every:
        return because(f"The clock stops for it {interval_words(state, condition.every)}.")
    if condition.ends_at is None or condition.in_rounds or condition.turn_at:
        return None
    return because(f"It ends at {stamp(condition.ends_at)}.")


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
    if "lasts" in given and "turn_at" not in given and not terms.every:  # the last use's "next turn" is over
        terms = terms.replace(turn_at=None)
    if step.turn_of and not terms.turn_at:
        terms = terms.replace(turn_at="start")
    terms = _completed(terms)
    if terms.every and not (terms.amount or terms.ask or terms.fades):
        state.warn(f"Nothing happens every {terms.every}: it has no damage, healing or question.")
    return terms.replace(ends_with=terms.ends_with and rest_called(state, terms.ends_with, "ends_with"))


def _completed(terms: KnownCondition) -> KnownCondition:
    """The terms with what they imply filled in. Refuses those that could never do what they say."""
    recurs = terms.amount or terms.fades
    if terms.turn_at and not terms.every and (recurs or ((terms.ask or terms.is_judged) and not terms.lasts)):
        terms = terms.replace(every=A_ROUND)
    if terms.turn_at and not (terms.every or terms.lasts):
        terms = terms.replace(lasts=A_ROUND)
    if recurs and not terms.every:
        raise Refusal("Say how often, such as every 1 round.", "every", "missing")
    if terms.is_judged and terms.every and not terms.ask:
        terms = terms.replace(ask=f"Save against {terms.name}"[:MAX_NAME])
    if terms.ask and not (terms.lasts or terms.every):
        raise Refusal("It would never ask. Say how long it lasts, or how often it asks.", "lasts", "missing")
    scales = isinstance(terms.amount, str) and bool(formula_of(terms.amount).names)
    if terms.level is None and (scales or terms.fades or {"lower", "raise"} & {terms.passed, terms.failed}):
        terms = terms.replace(level=1)
    return terms


def end(state: WorkingCampaign, step: End) -> None:
    sheet = state.anyone(step.who)
    levels.end(state, sheet.id, _borne(state, sheet, step.name))


def forget(state: WorkingCampaign, step: Forget) -> None:
    if (known := doses.known_as(state, step.name)) is None:
        raise Refusal(f"The campaign knows no condition called {quoted(step.name)}.", "name")
    state.change(known_conditions=tuple(other for other in state.known_conditions if other is not known))
    state.log(f"{known.name} is no longer offered as a condition. Whoever has it keeps it.", private=True)
