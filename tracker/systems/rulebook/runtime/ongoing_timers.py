"""Starting and firing the timers that follow the sheet."""

from collections.abc import Iterator

from tracker.engine.model.display import Event
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import repeats
from tracker.systems.rulebook.runtime import injury_timers, telling, turn_timers
from tracker.systems.rulebook.runtime.model import Injury, Sheet, Task, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.ongoing import TimerPlace, is_tested_as_it_falls, stored, storing
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import Run, timer_context
from tracker.systems.rulebook.runtime.sayings import said

_MENDS = (effects.Heal, effects.End)


def _put(run: Run, place: TimerPlace, wait: Wait | None) -> None:
    run.state.put(storing(run.sheet, stored(run.sheet) | {place: wait}))


def waits_to_start(sheet: Sheet, task: Task) -> bool:
    timers, place = stored(sheet), TimerPlace.of(task.path, task.context)
    return place in timers and timers[place] is None


def start(run: Run, task: Task) -> None:
    if waits_to_start(run.sheet, task):
        wait, _ = injury_timers.new_wait(run, task, task.context.cause, f"the time of {task.context.cause}")
        _put(run, TimerPlace.of(task.path, task.context), wait)


def running(rules: Rules, sheet: Sheet) -> Iterator[tuple[TimerPlace, Wait]]:
    for place, wait in stored(sheet).items():
        if wait and place.path in rules.timers and (place.injury or place.pool in rules.pools):
            yield place, wait


def due(state: WorkingCampaign, sheet: Sheet) -> dict[TimerPlace, int]:
    """Those that have fallen due, each with when it did."""
    rules = rules_of(state)
    times = {
        place: turn_timers.fell_at(state, wait, turn_timers.cue_at(rules, sheet, place.path))
        for place, wait in running(rules, sheet)
    }
    return {place: at for place, at in times.items() if at is not None}


def _mends(rules: Rules, place: TimerPlace) -> bool:
    reached = list(rules.reach((*place.path, "then")))
    worsens = any(isinstance(effect, effects.Harm | effects.Deadline) for effect in reached)
    return not worsens and any(isinstance(effect, _MENDS) for effect in reached)


def events(rules: Rules, sheet: Sheet) -> Iterator[Event]:
    for place, wait in running(rules, sheet):
        if wait.ends_at is not None:
            name, mends = timer_context(rules, sheet, place).cause, _mends(rules, place)
            usual = (
                ("mends" if mends else "runs its course")
                if place.injury
                else "recovers"
                if mends
                else "changes"
            )
            cue = turn_timers.cue_at(rules, sheet, place.path)
            yield Event(
                wait.ends_at, "recovery" if mends else "worsening", f"{name} {usual}", place.injury, cue=cue
            )


def fire(run: Run, place: TimerPlace) -> None:
    rules, injury = run.rules, run.sheet.injury(place.injury)
    context = timer_context(rules, run.sheet, place)
    if injury:
        run.about[injury.id] = injury
    _put(run, place, None)
    if is_tested_as_it_falls(rules, place.path):
        run.then("trigger", place.path, context.replace(cause=""))
    else:
        run.then("effects", (*place.path, "then"), context)
    if repeats(place.path):
        run.then("ongoing", place.path, context, again=True)
    run.go()
    if any(run.lines):
        saying = rules.timers[place.path].says
        run.heading = said(run.state, (*place.path, "says"), saying, run.sheet, context, injury)
    run.log(_heading(run, place, injury), always=False)


def _heading(run: Run, place: TimerPlace, injury: Injury | None) -> str:
    if injury:
        return telling.time_passed(run.rules, injury, run.sheet)
    return f"{run.sheet.name} recovers." if _mends(run.rules, place) else f"Time passes for {run.sheet.name}."
