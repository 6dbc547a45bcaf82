"""The effects that give, end and ask about the conditions that a rulebook brings ready made."""

from typing import cast

from tracker.engine.base.durations import LONGEST
from tracker.engine.base.formulas import figure
from tracker.engine.base.values import MAX_COUNT, Path
from tracker.engine.model.journal import because
from tracker.engine.model.tracked import MAX_LEVEL
from tracker.engine.simulation.conditions import course, doses
from tracker.engine.simulation.conditions.rules import check
from tracker.engine.simulation.conditions.wording import titled
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import in_rounds
from tracker.systems.rulebook.runtime import injury_effects, pool_effects
from tracker.systems.rulebook.runtime.injury_timers import length_at
from tracker.systems.rulebook.runtime.model import Sheet, Task, Wait
from tracker.systems.rulebook.runtime.run import Run


def give(run: Run, task: Task, path: Path, effect: effects.GiveCondition) -> None:
    """A level or a length that comes to nothing gives no condition."""
    rules, key = run.rules, effect.condition
    name, level, seconds, arithmetic = rules.conditions[key], None, None, ""
    if effect.level:
        level = min(
            run.worked(task, (*path, "level"), f"the level of {name}", high_is_good=False)[0], MAX_LEVEL
        )
    if effect.lasts:
        seconds, arithmetic, _ = length_at(run, task, (*path, "lasts"), f"the time of {name}")
    if any(amount is not None and amount <= 0 for amount in (level, seconds)):
        return
    if kind := rules.kind_called_like(key):
        if not run.sheet.injuries_of((kind,)):
            after = None if seconds is None else Wait.of(seconds, run.now)
            injury_effects.suffer(run, kind, task.context.replace(name=name), after=after)
    elif pool := rules.book.conditions[key].pool:
        now = run.numbers[pool]
        pool_effects.set_track(run, pool, now + 1 if level is None else max(level, now))
    elif seconds is None or seconds > run.ago:  # or it would be over already
        lasts = "" if seconds is None else _as_typed(run, path, min(seconds - run.ago, LONGEST))
        _start(run, task, name, level, lasts)
    run.lines.append(because(arithmetic))


def _as_typed(run: Run, path: Path, seconds: int) -> str:
    rounds, spare = divmod(seconds, run.state.round_seconds)
    return (
        f"{rounds} rounds" if in_rounds(run.rules.lengths[(*path, "lasts")]) and not spare else f"{seconds}s"
    )


def _start(run: Run, task: Task, name: str, level: int | None, lasts: str) -> None:
    """A new one is secret if the injury that caused it is."""
    state, had = run.state, run.sheet.condition_called(name)
    if not had and len(run.sheet.active_conditions) >= MAX_COUNT:
        return
    cause = run.about.get(task.context.injury or "") or run.sheet.injury(task.context.injury)
    terms = doses.for_bearer(state, run.sheet, state.system.conditions.ready[name.casefold()].terms)
    secret = terms.secret if had else bool(cause and cause.secret)
    condition = doses.start(state, run.person, terms.replace(level=level, lasts=lasts, secret=secret))
    run.about[condition.id] = condition
    run.lines.append(("warning", titled(condition.name, condition.level)))
    injury_effects.settle(run)


def end(run: Run, key: str) -> None:
    """Whatever is tied to it ends once the step is over."""
    rules = run.rules
    if kind := rules.kind_called_like(key):
        for injury in run.sheet.injuries_of((kind,)):
            injury_effects.end(run, injury)
    elif pool := rules.book.conditions[key].pool:
        pool_effects.set_track(run, pool, 0)
    elif condition := run.sheet.condition_called(rules.conditions[key]):
        run.state.put(cast(Sheet, course.without_condition(run.sheet, condition)))
        run.about[condition.id] = condition
        run.lines.append(("info", f"{condition.name} ends"))
        injury_effects.settle(run)


def ask(run: Run, task: Task, path: Path, effect: effects.Ask) -> None:
    """A forecast asks nothing, and so leaves the condition as it is."""
    name = run.rules.conditions[effect.about]
    if run.sheet.condition_called(name):
        value = figure(run.worked(task, (*path, "value"), effect.ask)[0]) if effect.value else ""
        if run.state.keeps_journal:
            check(run.state, run.person, name, f"{effect.ask} {value}".strip())
