"""A rulebook's actions as the engine knows them, and the ticks of conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tracker.engine.api.action import Action, AnyAction
from tracker.engine.api.action_clashes import ClashFreeActions, without_clashes
from tracker.engine.api.system_parts import Aftermath
from tracker.engine.base.formulas import FormulaError
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import is_move_of
from tracker.systems.rulebook.format.check import amount_of
from tracker.systems.rulebook.format.check_ids import beat_step
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime import pool_effects, timers
from tracker.systems.rulebook.runtime.limits import situation
from tracker.systems.rulebook.runtime.model import TICK, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY, spend
from tracker.systems.rulebook.runtime.tasks import begin_action, new_run, with_inputs
from tracker.systems.rulebook.steps import (
    action_form,
    action_step,
    care_needs,
    edit_rulebook,
    injuries,
    rest_step,
)
from tracker.systems.rulebook.steps.add_injury_form import add_injury_form
from tracker.systems.rulebook.steps.injury_tables import plainly_adds
from tracker.systems.rulebook.steps.own_ids import yielding_to

BEATS = "Story beats"
"""The heading of the rule reference under which they stand."""
_TICK_EFFORT = 300

ADD_INJURY: AnyAction = Action(
    "add_injury", "Add injury", injuries.AddInjury, injuries.add_injury, add_injury_form
)
EDIT: AnyAction = Action(
    "rulebook",
    "Rulebook",
    edit_rulebook.EditRulebook,
    edit_rulebook.edit_rulebook,
    edit_rulebook.edit_form,
    "campaign",
    listed=False,
)


def beside(common: Sequence[AnyAction], rules: Rules) -> ClashFreeActions:
    """The rulebook's actions, then the common ones. Keys and verbs stay with the engine, and ids with the rulebook."""
    own = list(_own_actions(rules))
    order = {action.id: place for place, action in enumerate(own)}
    kept, notices = without_clashes((*(action for action in common if action.id not in order), *own))
    return ClashFreeActions(tuple(sorted(kept, key=lambda action: order.get(action.id, len(order)))), notices)


def _own_actions(rules: Rules) -> Iterator[AnyAction]:
    """Plain harm is first, since that is what a name and a number mean in quick entry."""
    for key in sorted(rules.book.actions, key=lambda key: key != rules.main_harm):
        if rules.book.actions[key].show != "hidden":
            yield _action(rules, key)
    yield from care_needs.care_plan_for(rules)
    has_its_own = any(plainly_adds(rules, key) for key in rules.book.actions)
    key_is_free = all(action.key.upper() != "I" for action in rules.book.actions.values())
    numbers = (number for kind in rules.book.injuries.values() for number in kind.numbers)
    yield replace(
        ADD_INJURY,
        inputs=yielding_to(injuries.AddInjury, numbers),
        key="I" if key_is_free else "",
        button=not has_its_own,
    )
    for key in rules.book.beats:
        resolve, form = partial(timers.end_beat, key), partial(timers.beat_form, key)
        title = f"End the {rules.beat_label(key).lower()}"
        yield Action(beat_step(key), title, Inputs, resolve, form, "campaign", button=True, rule=BEATS)
    yield EDIT


def _action(rules: Rules, key: str) -> AnyAction:
    rule, name = rules.book.actions[key], rules.action_label(key)
    make = partial(Action, key, name, key=rule.key.upper(), button=rule.show == "button", rule=name)
    make = partial(make, verbs=tuple(verb.casefold() for verb in rule.verbs))
    if rule.rest:
        return make(
            yielding_to(rest_step.Rest, rule.inputs),
            partial(rest_step.rest, key),
            partial(action_form.rest_form, key),
            "party",
        )
    resolve, form = partial(action_step.do, key), partial(action_form.action_form, key)
    unavailable = partial(_nothing_to_do_it_on, key) if rule.on else None
    return make(
        yielding_to(action_step.Do, rule.inputs),
        resolve,
        form,
        "each" if rules.is_for_each(key) else "character",
        unavailable=unavailable,
    )


def _nothing_to_do_it_on(key: str, state: WorkingCampaign, sheet: Sheet) -> str:
    on = rules_of(state).book.actions[key].on
    return "" if sheet.injuries_of(on) else f"{sheet.name} has nothing that it is for."


def tick(state: WorkingCampaign, sheet: Sheet, change: int) -> Aftermath:
    """Play one tick of a condition, through the rulebook's main harm or healing action if it has one."""
    rules, harms, amount = rules_of(state), change < 0, abs(change)
    spend(state, _TICK_EFFORT)
    run, key = new_run(state, sheet.id, origin=TICK), rules.main_harm if harms else rules.main_heal
    if key:
        action = rules.book.actions[key]
        inputs = {name: usual(entry) for name, entry in action.inputs.items()} | {amount_of(action): amount}
        pools = rules.pools_in(action.pool)
        pool = rules.main_pool if rules.main_pool in pools else next(iter(pools), "")
        begin_action(run, key, with_inputs(EMPTY.replace(pool=pool), action, inputs))
    else:
        pool_effects.deal(run, rules.main_pool, amount, harms=harms)
        run.go()
    labels = [pool.label for pool in rules.pools.values()]
    lines = [line for line in run.lines if line and not any(is_move_of(line, label) for label in labels)]
    if all(tone == "muted" for tone, _ in lines):  # mere arithmetic
        lines = []
    return Aftermath(tuple(lines), tuple(subject or key for key, subject in run.about.items()))


def rest_length(state: WorkingCampaign, sheet: Sheet, key: str) -> int:
    """The seconds that a rest takes, with any dice at their lowest. It is 0 if that cannot be worked out."""
    length = rules_of(state).lengths.get(("actions", key, "takes"))
    values = situation(state, sheet, EMPTY)
    try:
        return length.amount(state.round_seconds, values, lambda _, dice: dice.lowest) if length else 0
    except (FormulaError, KeyError):  # it may depend on an input of the rest
        return 0
