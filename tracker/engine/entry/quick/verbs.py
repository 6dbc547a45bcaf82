"""What the words for actions stand for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.api.action import AnyAction
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.entry.quick.matching import Fit, Match, Phrase, leading
from tracker.engine.forms.form import Form
from tracker.engine.simulation.conditions.borne import conditions_of
from tracker.engine.simulation.conditions.doses import names_on_offer

_COMMON_SHORTHANDS: list[tuple[tuple[str, ...], str, Step]] = [
    (("dead", "dies", "is dead"), "correct", {"dead": True}),
    (("alive", "lives"), "correct", {"dead": False}),
    (("away",), "correct", {"presence": "away"}),
    (("stays", "stays behind", "away resting"), "correct", {"presence": "resting"}),
    (("back", "returns", "rejoins"), "correct", {"presence": "present"}),
    (("retired", "retires"), "correct", {"presence": "retired"}),
    (("wakes", "wakes up"), "interrupt", {}),
]


class Verb(NamedTuple):
    action: AnyAction
    inputs: Step
    """What the word itself fills in."""
    yields: bool = False
    """Its first letters mean it only if they fit no other verb, since the GM has never used it."""

    def step(self) -> Step:
        return {"do": self.action.id, **self.inputs}


def known_verbs(state: WorkingCampaign) -> list[Phrase]:
    """Each action's title, id and verbs, which stay with the first that has them, and then its shorthands."""
    plain: dict[str, Verb] = {}
    for action in state.system.actions:
        for word in (action.title, action.id.replace("_", " "), *action.verbs):
            plain.setdefault(word.casefold(), Verb(action, {}))
    shorthands = (
        Phrase(word, Verb(action, inputs))
        for action in state.system.actions
        for word, inputs in action.shorthands.items()
    )
    common = (
        Phrase(word, Verb(state.system.action(action), inputs))
        for words, action, inputs in _COMMON_SHORTHANDS
        for word in words
    )
    verbs = [*(Phrase(*pair) for pair in plain.items()), *shorthands, *common]
    taken = {verb.text.casefold() for verb in verbs}
    return [*verbs, *(verb for verb in _condition_and_counter_verbs(state) if verb.text not in taken)]


def _condition_and_counter_verbs(state: WorkingCampaign) -> Iterator[Phrase]:
    """`stunned`, `not stunned` and `sanity`."""
    give, end, count = map(state.system.action, ("condition", "end_condition", "count"))
    active = dict.fromkeys(
        borne.name for sheet in state.party.values() for borne in conditions_of(state, sheet)
    )
    used = {*(known.name for known in state.known_conditions), *active}
    for name in dict.fromkeys((*names_on_offer(state), *active)):
        yield Phrase(name.casefold(), Verb(give, {"name": name}, yields=name not in used))
    for name in active:
        for words in ("not", "no longer", "end"):
            yield Phrase(f"{words} {name.casefold()}", Verb(end, {"name": name}))
    for counter in state.counters:
        action = replace(count, scope="each") if counter.each else count
        yield Phrase(counter.name.casefold(), Verb(action, {"name": counter.id}))


def verb_at(words: list[str], verbs: list[Phrase], at_worst: Fit = Fit.WHOLE) -> Match | None:
    """The verb that the words start with. It may have an `s` that its action does not list."""
    found = leading(words, verbs, at_worst, anywhere=False)
    if found and found.fit <= Fit.WHOLE:
        return found
    if found and (firm := [verb for verb in found.meanings if not verb.yields]):
        found = found._replace(meanings=firm)
    return leading(words, (Phrase(f"{verb.text}s", verb.means) for verb in verbs)) or found


def form_of(state: WorkingCampaign, step: Step) -> Form:
    state.system.action(step["do"]).form(form := Form(step), WorkingCampaign(state.system, state.campaign))
    return form
