"""Carries out each kind of task, and creates runs."""

from collections.abc import Mapping
from typing import TypeVar

from tracker.engine.api.working_campaign import WorkingCampaign as EngineGame
from tracker.engine.base.formulas import figure
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Path
from tracker.engine.base.wording import listed
from tracker.engine.model.journal import because
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action, Ranged
from tracker.systems.rulebook.format.outline import label, labels, numeric, usual
from tracker.systems.rulebook.runtime import condition_effects, injury_effects, injury_timers, pool_effects
from tracker.systems.rulebook.runtime.answer_source import RESULT, AnswerSource, Asked
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.limits import limit_blockers, record_use, stage_blockers
from tracker.systems.rulebook.runtime.model import STEP, Context, Origin, Sheet, Task, Value, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.runtime.run import Doer, Run
from tracker.systems.rulebook.runtime.sayings import said

RowKey = TypeVar("RowKey", str, int)


def new_run(
    state: WorkingCampaign,
    person: str,
    supply: AnswerSource | None = None,
    ago: int = 0,
    origin: Origin = STEP,
) -> Run:
    return Run(state, person, _DOERS, supply, ago, origin)


def trial_run(state: WorkingCampaign, person: str, healer: str | None, supply: AnswerSource) -> Run:
    """A run on a copy, to learn what effects would ask for or do."""
    people = (
        state.party[member] for member in dict.fromkeys((person, healer or person)) if member in state.party
    )
    trial: WorkingCampaign = EngineGame(state.system, state.with_only(people, state.work.of(person), ()))
    trial.keeps_journal = False
    trial.inputs, trial.effort = state.inputs, 0 if state.keeps_journal else state.effort
    return new_run(trial, person, supply)


def begin_action(run: Run, key: str, context: Context) -> Run:
    """Run the action. The result that the run was given belongs to this action."""
    if injury := run.sheet.injury(context.injury):
        run.about[injury.id] = injury
    if context.healer:
        run.about[context.healer] = run.state.party.get(context.healer)
    run.then("action", ("actions", key), context, own=True)
    run.go()
    return run


def with_inputs(context: Context, action: Action, inputs: Mapping[str, Value]) -> Context:
    seen = (numeric(key, action.inputs[key], value) for key, value in inputs.items())
    return context.replace(
        values=context.values | {key: number for numbers in seen for key, number in numbers.items()}
    )


def is_obsolete(rules: Rules, sheet: Sheet, task: Task) -> bool:
    """Whether the task's injury has since ended or changed stage."""
    injury = sheet.injury(task.context.injury)
    if task.do == "timer":
        return not injury_timers.timer_wanted(injury, task.path)
    on = rules.book.actions[str(task.path[1])].on if task.do == "action" else ()
    return bool(on) and not (injury and injury.is_one_of(on))


def _effect(run: Run, task: Task) -> None:
    effect, path, context = run.rules.scripts[task.path][task.at], (*task.path, task.at), task.context
    if run.holds(task, (*path, "if")):
        match effect:
            case effects.Harm() | effects.Heal():
                context = pool_effects.strike(run, task, path, effect)
            case effects.Set():
                pool_effects.set_value(run, task, path, effect)
            case effects.Add():
                injury_effects.add(run, task, path, effect)
            case effects.Move():
                injury_effects.move_stage(run, task, path, effect)
            case effects.End():
                injury_effects.end_some(run, task, path, effect)
            case effects.Retime():
                injury_timers.retime(run, task, path, effect)
            case effects.Deadline():
                injury_effects.raise_deadline(run, task, path, effect)
            case effects.Mark():
                injury_effects.leave_mark(run, task, path, effect)
            case effects.Run():
                _call(run, task, path, effect)
            case effects.LookUp():
                _look_up(run, task, path, effect)
            case effects.GiveCondition():
                condition_effects.give(run, task, path, effect)
            case effects.EndCondition():
                condition_effects.end(run, effect.end_condition)
            case effects.Ask():
                condition_effects.ask(run, task, path, effect)
            case effects.Say() if effect.value:
                value, arithmetic = run.worked(task, (*path, "value"), effect.say)
                run.lines += (("info", f"{effect.say} {figure(value)}"), arithmetic)
            case effects.Say():
                run.lines.append(("info", effect.say))
    run.go_on(task, context)


def _call(run: Run, task: Task, path: Path, effect: effects.Run) -> None:
    """Run another action, in no time. It is passed over if a stage, a need or its limit forbids it."""
    action, at = run.rules.book.actions[effect.run], ("actions", effect.run)
    context = task.context.replace(values={})
    if action.on:
        fitting = run.sheet.injuries_of(action.on)
        if not fitting:
            return
        injury = next((injury for injury in fitting if injury.id == context.injury), fitting[0])
        context = context.replace(injury=injury.id, pool=context.pool if action.pool else injury.pool)
    inputs = {}
    for key in effect.given:
        slot = Slot.at(run.rules, (*at, "inputs", key), action.inputs[key], run.situation(context))
        number = run.worked(task, (*path, "with", key), slot.label)[0]
        inputs[key] = slot.nearest(number)
    called = task.replace(context=with_inputs(context, action, inputs))
    if _may_run(run, called, effect.run):
        record_use(run.state, run.sheet, effect.run, called.context, run.now, run.now)
        run.then("action", at, called.context)


def _may_run(run: Run, task: Task, key: str) -> bool:
    needs = (
        ("actions", key, "needs", place, "if") for place in range(len(run.rules.book.actions[key].needs))
    )
    if any(stage_blockers(run.state, run.sheet, key, task.context)) or not all(
        run.holds(task, need) for need in needs
    ):
        return False
    try:
        return not any(limit_blockers(run.state, run.sheet, key, task.context, run.now))
    except Refusal as refusal:
        run.fault(refusal.reason)
        return False


def _row_for(rows: Mapping[RowKey, Ranged], value: int) -> RowKey | None:
    """The key of the row that covers the value, or None in a gap. A value beyond either end counts as that end."""
    if not rows:
        return None
    if all(row.least is not None for row in rows.values()):
        value = max(value, min(row.least or 0 for row in rows.values()))
    if all(row.most is not None for row in rows.values()):
        value = min(value, max(row.most or 0 for row in rows.values()))
    return next(
        (
            key
            for key, row in rows.items()
            if (row.least is None or value >= row.least) and (row.most is None or value <= row.most)
        ),
        None,
    )


def _look_up(run: Run, task: Task, path: Path, effect: effects.LookUp) -> None:
    table, at = run.rules.book.tables[effect.table], ("tables", effect.table)
    name = label(effect.table, table)
    if effect.by:
        value, arithmetic = run.worked(task, (*path, "by"), name)
    else:
        value, arithmetic = run.worked(task.replace(slot=None, rolls=()), (*at, "roll"), name)
    place = _row_for(dict(enumerate(table.rows)), value)
    row = table.rows[place].label if place is not None else ""
    run.lines += (("plain", f"{name} {figure(value)}{f': {row}' if row else ''}"), arithmetic)
    if place is None:
        run.fault(f"{name} has no row for {figure(value)}. Mend its ranges in the rulebook.")
    else:
        context = task.context.replace(values={"roll": value}, row=row or task.context.row, cause=row or name)
        run.then("effects", (*at, "rows", place, "then"), context)


def _begin_action(run: Run, task: Task) -> None:
    if is_obsolete(run.rules, run.sheet, task):
        return
    key = str(task.path[1])
    if run.rules.limits_on(key) and key not in run.origin.actions:
        run.origin = run.origin.replace(actions=(*run.origin.actions, key))
    action, name = run.rules.book.actions[key], run.rules.action_label(key)
    may_pick = bool(action.outcomes) and run.supply.claim("outcome")
    outcome = run.supply.outcome(key, action, own=task.own) if may_pick else None
    inputs = _inputs(run, task, key, spare=run.rules.only_for_the_roll.get(key, ()) if outcome else ())
    context = with_inputs(task.context, action, {slot.key: value for slot, value in inputs})
    context, arithmetic = context.replace(cause=name), None
    if action.roll and outcome is None:
        value, arithmetic = run.worked(task.replace(context=context), (*task.path, "roll"), name)
        if (outcome := _row_for(action.outcomes, value)) is None:
            run.fault(
                f"{name} has no outcome for a roll of {figure(value)}. Mend its ranges in the rulebook."
            )
    elif action.outcomes and outcome is None:
        missing = Refusal(
            f"Pick the outcome: {listed(action.outcomes, 'or')}.", (*RESULT, "outcome"), "missing"
        )
        raise Asked(name, missing if may_pick else None)
    if told := listed(filter(None, (slot.told(value) for slot, value in inputs))):
        run.lines.append(because(told))
    at, saying = (*task.path, "says"), action.says
    if outcome and action.outcomes[outcome].says:
        at, saying = (*task.path, "outcomes", outcome, "says"), action.outcomes[outcome].says
    if (sentence := said(run.state, at, saying, run.sheet, context)) and task.own:
        run.heading = sentence
    elif sentence:
        run.lines.append(("plain", sentence))
    if outcome:
        text = labels(action.outcomes)[outcome]
        run.lines += (("plain", text if task.own else f"{name}: {text}"), arithmetic)
    for path in ((*task.path, "then"), *([(*task.path, "outcomes", outcome, "then")] if outcome else ())):
        slot, rolls = run.supply.reserve(run.rules.roll_count[path]) if task.own else (None, ())
        run.then("effects", path, context, slot=slot, rolls=rolls, own=task.own)


def _inputs(run: Run, task: Task, key: str, spare: frozenset[str] | tuple[()]) -> list[tuple[Slot, Value]]:
    """Collect the inputs that the task lacks. The GM is asked only if one of them has no default."""
    action, values = run.rules.book.actions[key], run.situation(task.context)
    open_keys = [name for name in action.inputs if name not in task.context.values and name not in spare]
    slots = [
        Slot.at(run.rules, (*task.path, "inputs", name), action.inputs[name], values) for name in open_keys
    ]
    asks = any(slot.required for slot in slots) and run.supply.claim("inputs")
    found, missing = [], []
    for slot in slots:
        value = run.supply.input(slot, own=task.own) if asks else None
        if value is None and slot.required and slot.least < slot.most:
            missing.append(slot)
        else:
            found.append(
                (slot, (slot.least if slot.required else usual(slot.entry)) if value is None else value)
            )
    if missing:
        refusal = FieldFault((*RESULT, missing[0].key), "is needed", "missing")
        raise Asked(run.rules.action_label(key), refusal if asks else None)
    return found


def _test_trigger(run: Run, task: Task) -> None:
    if run.holds(task, (*task.path, "if")):
        if task.context.cause:
            run.lines.append(because(task.context.cause))
        run.then("effects", (*task.path, "then"), task.context, depth=task.depth)


_DOERS: dict[str, Doer] = {
    "action": _begin_action,
    "trigger": _test_trigger,
    "timer": injury_timers.start_timer,
    "bands": injury_effects.follow_bands,
    "effects": _effect,
}
