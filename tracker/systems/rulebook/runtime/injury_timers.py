"""Starting and moving the timers of an injury's stage, and working out what the stage modifies."""

import math

from tracker.engine.base.dice import read_rolled_length
from tracker.engine.base.durations import LONGEST
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.values import Json, Path
from tracker.engine.base.wording import capitalised, counted
from tracker.engine.model.journal import because, stamp
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.loading import place
from tracker.systems.rulebook.format.outline import repeats
from tracker.systems.rulebook.runtime import telling, turn_timers
from tracker.systems.rulebook.runtime.entries import broken
from tracker.systems.rulebook.runtime.model import Context, Injury, Sheet, Task, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers, bounded
from tracker.systems.rulebook.runtime.rules import rules_of, stage_path
from tracker.systems.rulebook.runtime.run import EMPTY, Run, spend
from tracker.systems.rulebook.runtime.situation import Situation


def context_of(injury: Injury) -> Context:
    return EMPTY.replace(injury=injury.id, pool=injury.pool, cause=injury.name)


def stage_modifies(state: WorkingCampaign, injury: Injury, values: Situation) -> dict[str, int]:
    rules, path = rules_of(state), (*stage_path(injury), "modifies")
    keys = rules.stage_of(injury).modifies
    spend(state, sum(len(text) for text in keys.values()))
    return {key: bounded(rules.formulas[(*path, key)].whole(values)) for key in keys}


def _wait(now: int, key: str, amount: int, beat: str) -> Wait:
    """Start a timer. One that repeats lasts at least 1, or it would fall due for ever."""
    amount = max(amount, 1) if beat or key == "every" else amount
    return Wait(length=amount, left=amount, since=None if beat else now, beat=beat)


def as_if_entered(state: WorkingCampaign, sheet: Sheet, injury: Injury, timers: tuple[str, ...]) -> Injury:
    """Return the injury with its stage's modifiers and those timers set. No effect runs, and dice take their lowest."""
    rules, bare = rules_of(state), injury.replace(stage_modifies={})
    values = Situation(state, SheetNumbers(rules, sheet.with_injury(bare)), context_of(injury), injury)
    try:
        for key in timers:
            if rules.stage_timer(injury, key):
                length = rules.lengths[(*stage_path(injury), key, "time")]
                amount = length.amount(state.options.round_seconds, values, lambda _, dice: dice.lowest)
                injury = injury.replace(**{key: _wait(state.now, key, amount, length.beat or "")})
        return injury.replace(stage_modifies=stage_modifies(state, injury, values))
    except FormulaError as error:
        raise broken(stage_path(injury), error) from None


def start_timers(
    run: Run, injury: Injury, keys: tuple[str, ...] = ("after", "every"), *, again: bool = False
) -> None:
    for key in keys:
        if run.rules.stage_timer(injury, key):
            run.then("timer", (*stage_path(injury), key), context_of(injury), again=again)


def timer_wanted(injury: Injury | None, path: Path) -> bool:
    return injury is not None and stage_path(injury) == path[:-1] and getattr(injury, str(path[-1])) is None


def start_timer(run: Run, task: Task) -> None:
    injury, key = run.sheet.injury(task.context.injury), str(task.path[-1])
    if not injury or not timer_wanted(injury, task.path):
        return
    title, words = run.rules.title_of(injury), run.rules.lengths[(*task.path, "time")].in_words()
    plain = read_rolled_length(words) if key == "after" else None
    purpose, around = f"how long {title} {'lasts' if key == 'after' else 'waits'} ({words})", None
    if plain:
        purpose, lead = telling.timer_roll(run.rules, run.sheet, injury, plain[1])
        around = lead, plain[1]
    wait, arithmetic = new_wait(run, task, injury.name, purpose, around)
    if wait is None:
        return
    injury = run.put(injury.replace(**{key: wait}))
    if key == "after":
        run.lines += (("muted", capitalised(_until(run, injury, wait))), because(arithmetic))


def new_wait(
    run: Run, task: Task, owner: str, purpose: str, around: tuple[str, str] | None = None
) -> tuple[Wait | None, str]:
    """The task's timer, started, and its arithmetic. One that would repeat in no time is a fault, and None."""
    path, key = (*task.path, "time"), "every" if repeats(task.path) else "after"
    amount, arithmetic, beat = length_at(run, task, path, purpose, around)
    if key == "every" and not amount and not beat:
        run.about |= {injury.id: injury for injury in targets(run, task.context)}
        run.fault(f"The timer of {owner} comes to no time at all, and was not started. Mend {place(path)}.")
        return None, ""
    wait = _wait(run.now, key, amount, beat)
    if not run.ago:
        cue = turn_timers.cue_at(run.rules, run.sheet, task.path)
        wait = turn_timers.on_its_turn(run.state, cue, wait, again=task.again)
    return wait, arithmetic


def length_at(
    run: Run, task: Task, path: Path, purpose: str, around: tuple[str, str] | None = None
) -> tuple[int, str, str]:
    length, values = run.rules.lengths[path], run.situation(task.context)
    spend(run.state, len(length.text))
    rolls = run.roller(task, path, purpose, high_is_good=False, around=around)
    return *length.worked(run.state.options.round_seconds, values, rolls), length.beat or ""


def _until(run: Run, injury: Injury, wait: Wait) -> str:
    if wait.ends_at is None:
        return f"for {counted(wait.left, run.rules.beat_label(wait.beat).lower())}"
    return f"{'time runs out at' if run.rules.ends_in_deadline(injury) else 'until'} {stamp(wait.ends_at)}"


def targets(run: Run, context: Context, of: tuple[str, ...] = (), *, here: bool = False) -> list[Injury]:
    """The injuries of those kinds, or with no kinds, the one in the context."""
    found = run.sheet.injuries_of(of) if of else filter(None, [run.sheet.injury(context.injury)])
    return [injury for injury in found if not here or injury.pool == context.pool]


def retime(run: Run, task: Task, path: Path, effect: effects.Retime) -> None:
    found = targets(run, task.context, effect.of, here=effect.here)
    timed = [injury for injury in found if any(_waits_of(injury).values())]
    if effect.retime == "restart":
        for injury in found:
            start_timers(run, run.put(injury.replace(after=None, every=None, timers=())))
    elif timed and effect.retime == "times":
        rolls = run.roller(task, (*path, "by"), "the time", high_is_good=False)
        factor = run.rules.formulas[(*path, "by")].value(run.situation(task.context), rolls)
        for injury in timed:
            _retimed(run, injury, None, factor, 0)
    elif timed:
        amount, arithmetic, beat = length_at(run, task, (*path, "by"), "the time")
        for injury in timed:
            _retimed(
                run, injury, beat, effect.retime != "to", -amount if effect.retime == "shorter" else amount
            )
        run.lines.append(because(arithmetic))


def _waits_of(injury: Injury) -> dict[str | int, Wait | None]:
    """Its timers by field, or by place among its ongoing ones. Those that fall once come first."""
    ongoing = list(enumerate(injury.timers))
    return {
        "after": injury.after,
        **{index: timer.wait for index, timer in ongoing if not repeats(timer.path)},
        "every": injury.every,
        **{index: timer.wait for index, timer in ongoing if repeats(timer.path)},
    }


def _with_wait(injury: Injury, key: str | int, wait: Wait) -> Injury:
    if isinstance(key, str):
        return injury.replace(**{key: wait})
    timers = (
        timer.replace(wait=wait) if index == key else timer for index, timer in enumerate(injury.timers)
    )
    return injury.replace(timers=tuple(timers))


def _retimed(run: Run, injury: Injury, beat: str | None, times: Json, plus: int) -> None:
    """Change the time left on the `after` timer, or else on `every`. A timer in another unit is left alone."""
    key, wait = next((key, wait) for key, wait in _waits_of(injury).items() if wait)
    if beat in (None, wait.beat):
        left = max(min(math.floor(wait.remaining(run.now) * times) + plus, LONGEST), 0)
        injury = run.put(_with_wait(injury, key, wait := wait.with_left(left, run.now)))
        run.lines.append(
            (
                "info",
                f"{run.rules.title_of(injury)}: {_until(run, injury, wait) if left else 'the time is up'}",
            )
        )
