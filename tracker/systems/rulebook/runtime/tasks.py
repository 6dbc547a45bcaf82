"""Carries out each kind of task, and creates runs."""

from tracker.engine.api.working_campaign import WorkingCampaign as EngineGame
from tracker.engine.base.formulas import figure
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Path
from tracker.engine.model.journal import because
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action
from tracker.systems.rulebook.runtime import (
    bands,
    condition_effects,
    injury_effects,
    injury_timers,
    ongoing_timers,
    outcomes,
    pool_effects,
)
from tracker.systems.rulebook.runtime.answer_source import AnswerSource
from tracker.systems.rulebook.runtime.limits import limit_blockers, record_use, stage_blockers
from tracker.systems.rulebook.runtime.model import STEP, Context, Origin, Sheet, Task, WorkingCampaign
from tracker.systems.rulebook.runtime.outcomes import with_inputs
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.runtime.run import Doer, Run

__all__ = ["begin_action", "is_moot", "is_obsolete", "new_run", "trial_run", "with_inputs"]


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


def is_obsolete(rules: Rules, sheet: Sheet, task: Task) -> bool:
    """Whether the task's injury has since ended or changed stage."""
    injury = sheet.injury(task.context.injury)
    if task.do == "timer":
        return not injury_timers.timer_wanted(injury, task.path)
    if task.do == "ongoing":
        return not ongoing_timers.waits_to_start(sheet, task)
    if task.do == "check":
        return task.context.stage is not None and not (injury and injury.stage == task.context.stage)
    return task.do == "action" and is_moot(rules.book.actions[str(task.path[1])], sheet, task.context)


def is_moot(action: Action, sheet: Sheet, context: Context) -> bool:
    """Whether its injury has ended, or is neither in a stage that it is for nor in the one that its start gave."""
    injury = sheet.injury(context.injury)
    return bool(action.on) and not (injury and (injury.is_one_of(action.on) or injury.stage == context.stage))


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
                outcomes.look_up(run, task, path, effect)
            case effects.Check():
                injury = run.sheet.injury(context.injury) if path[0] == "injuries" else None
                run.then("check", path, context.replace(stage=injury.stage if injury else None))
            case effects.Each():
                _for_each(run, context, path, effect)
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
    elif run.explains:
        run.explain(f"An effect is passed over: {run.test_in_words(context, (*path, 'if'))}")
    run.go_on(task, context)


def _for_each(run: Run, context: Context, path: Path, effect: effects.Each) -> None:
    if run.rules.are_pools(effect.each):
        for pool in run.rules.pools_in(effect.each):
            run.then("effects", (*path, "then"), context.replace(pool=pool))
        return
    for injury in injury_timers.targets(run, context, effect.each, here=effect.here):
        run.about[injury.id] = injury
        own = context.replace(injury=injury.id, pool=injury.pool or context.pool, moving=False)
        run.then("effects", (*path, "then"), own)


def _call(run: Run, task: Task, path: Path, effect: effects.Run) -> None:
    """Run another action, in no time. It is passed over if a stage, a need or its limit forbids it."""
    action, at = run.rules.book.actions[effect.run], ("actions", effect.run)
    context = task.context.replace(values={}, stage=None)
    if action.on:
        fitting = run.sheet.injuries_of(action.on)
        if not fitting:
            return
        injury = next((injury for injury in fitting if injury.id == context.injury), fitting[0])
        context = context.replace(injury=injury.id, pool=context.pool if action.pool else injury.pool)
    entries = {key: action.inputs[key] for key in effect.given}
    inputs = outcomes.given_inputs(run, task, path, at, entries, context)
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


def _begin_action(run: Run, task: Task) -> None:
    if not is_obsolete(run.rules, run.sheet, task):
        outcomes.begin_action(run, task)


def _begin_check(run: Run, task: Task) -> None:
    if not is_obsolete(run.rules, run.sheet, task):
        outcomes.begin_check(run, task)


def _test_trigger(run: Run, task: Task) -> None:
    fires = run.holds(task, test := (*task.path, "if"))
    if run.explains and test in run.rules.formulas:
        verdict = "applies" if fires else "does not apply"
        run.explain(f"{task.context.cause or 'A rule'} {verdict}: {run.test_in_words(task.context, test)}")
    if fires:
        if task.context.cause:
            run.lines.append(because(task.context.cause))
        run.then("effects", (*task.path, "then"), task.context, depth=task.depth)


_DOERS: dict[str, Doer] = {
    "action": _begin_action,
    "check": _begin_check,
    "ongoing": ongoing_timers.start,
    "lapse": bands.lapse,
    "trigger": _test_trigger,
    "timer": injury_timers.start_timer,
    "bands": bands.follow_bands,
    "effects": _effect,
}
