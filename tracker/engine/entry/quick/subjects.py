"""Giving an action to those whom a line names, or who are selected."""

from typing import NamedTuple, Self

from tracker.engine.api.action import AnyAction
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path, Step
from tracker.engine.entry.quick.matching import could_be
from tracker.engine.entry.quick.people import Called
from tracker.engine.entry.quick.verbs import Verb, form_of
from tracker.engine.forms.blocks import Choice
from tracker.engine.forms.paths import put_at
from tracker.engine.simulation.play import apply


class Subjects(NamedTuple):
    people: tuple[str, ...]
    named: bool = False
    """They were typed, and are not merely selected."""
    everyone: bool = False
    """A whole group was named, so an action skips those who have no use for it."""

    @classmethod
    def of(cls, names: list[Called]) -> Self:
        people = dict.fromkeys(person for name in names for person in name.people)
        return cls(tuple(people), named=True, everyone=all(name.crowd for name in names))

    def require_living(self, state: WorkingCampaign) -> None:
        for person in self.people:
            if person not in state.party:
                raise Refusal(f"{state.person(person).name} is an outsider, and has no sheet.")
            state.character(person)


def why_not(state: WorkingCampaign, action: AnyAction, person: str) -> str:
    """Why that action is of no use for that character, or an empty string."""
    applies = action.unavailable and person in state.party and action.scope in ("character", "each")
    return action.unavailable(state, state.party[person]) if applies and action.unavailable else ""


def steps_for(state: WorkingCampaign, step: Step, subjects: Subjects) -> list[Step]:
    """One step, or one for each of them if the action takes a single character."""
    action, who = state.system.action(step["do"]), list(subjects.people)
    if (
        action.id == "count"
        and any(counter.each and counter.id == step.get("name") for counter in state.counters)
        and who
    ):
        return [{"who": who if who[1:] else who[0], **step}]
    if action.scope == "campaign" or not who or (action.scope == "party" and not subjects.named):
        return [step]
    if subjects.everyone:
        who = [person for person in who if not why_not(state, action, person)]
        if not who:
            raise Refusal(f"{action.title} is of no use to any of them.")
    if action.scope == "party" or (action.scope == "each" and len(who) > 1):
        Subjects(tuple(who)).require_living(state)
        return [{**step, "who": who}]
    steps = [{**step, "who": person} for person in who]
    for own_step in steps:
        _require_on_offer(state, action, own_step)
    return steps


def _require_on_offer(state: WorkingCampaign, action: AnyAction, step: Step) -> None:
    """A dialog that does not list somebody falls back on its first choice, who was not meant."""
    person = step["who"]
    if action.id not in ("correct", "remove") and person in state.party:
        state.character(person)
    try:
        fields = form_of(state, dict(step)).fields
    except Refusal as refusal:
        raise Refusal(why_not(state, action, person) or refusal.reason) from None
    if any(
        isinstance(field, Choice) and field.path == ("who",) and field.value != person for field in fields
    ):
        unfit = f"{action.title} is not for {state.person(person).name}."
        raise Refusal(why_not(state, action, person) or unfit)


def sole_verb(state: WorkingCampaign, said: list[str], verbs: list[Verb], subjects: Subjects) -> Verb:
    """Of the actions that share a word, such as `wakes`, the one that would change something."""
    useful = [verb for verb in verbs if _changes(state, verb, subjects)] if len(verbs) > 1 else verbs
    if len(useful) > 1:
        raise could_be(said, (verb.action.title for verb in useful), "Name the action.")
    return useful[0] if useful else verbs[-1]


def _changes(state: WorkingCampaign, verb: Verb, subjects: Subjects) -> bool:
    try:
        after = apply(state.system, state.campaign, steps_for(state, verb.step(), subjects)).campaign
    except Refusal as refusal:
        return refusal.cause == "missing"
    return bool(after != state.campaign)


def set_actor(state: WorkingCampaign, step: Step, actor: Subjects, filled: set[Path]) -> None:
    title, person = state.system.action(step["do"]).title, actor.people[0]
    if len(actor.people) > 1:
        raise Refusal(f"{title} is done by one character at a time.")
    for field in form_of(state, step).fields:
        offered = isinstance(field, Choice) and any(option.value == person for option in field.options)
        if offered and field.path not in filled:
            put_at(step, field.path, person)
            filled.add(field.path)
            return
    raise Refusal(f"{title} is not something that {state.person(person).name} does for another.")
