"""The effects that add, move and end injuries."""

from tracker.engine.base.body import as_location, regions_of
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.states import is_now
from tracker.engine.base.values import MAX_INJURIES, Json, Path
from tracker.engine.model.campaign import Mark
from tracker.engine.model.journal import because, moved
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.runtime import telling
from tracker.systems.rulebook.runtime.entries import Slot, broken
from tracker.systems.rulebook.runtime.injury_timers import context_of, stage_modifies, start_timers, targets
from tracker.systems.rulebook.runtime.model import Context, Injury, Task, Value
from tracker.systems.rulebook.runtime.numbers import bounded
from tracker.systems.rulebook.runtime.rules import Rules, stage_path
from tracker.systems.rulebook.runtime.run import EMPTY, Run, spend
from tracker.systems.rulebook.runtime.sayings import said


def settle(run: Run, *, limits: bool = True) -> None:
    """Keep each pool within its limits, and give or end the injuries that bands bring."""
    for key, pool in run.rules.pools.items() if limits else ():
        before = run.numbers[key]
        if (after := run.numbers.within(key, before)) != before:
            run.state.put(run.sheet.with_value(key, after))
            run.lines.append(moved(pool.label, before, after, up_is_good=not pool.rule.harm_fills))
    if run.rules.banded and run.numbers.injuring_bands() != run.sheet.bands:
        run.then("bands", (), EMPTY)


def _place(rules: Rules, kind: str, context: Context) -> str:
    places = rules.pools_in(rules.book.injuries[kind].pool) if kind else ()
    return context.pool if context.pool in places else next(iter(places), "")


def _free_slots(run: Run, path: Path, ref: str, pool: str) -> int:
    """How many more injuries the capacity of that kind or stage allows."""
    if (*path, "capacity") not in run.rules.formulas:
        return MAX_INJURIES
    held = sum(injury.is_one_of((ref,)) and injury.pool == pool for injury in run.sheet.injuries)
    return run.numbers.whole((*path, "capacity")) - held


def _room(run: Run, path: Path, ref: str, pool: str) -> int:
    return min(_free_slots(run, path, ref, pool), MAX_INJURIES - len(run.sheet.injuries))


def room_for(run: Run, kind: str, context: Context) -> int:
    return max(_room(run, ("injuries", kind), kind, _place(run.rules, kind, context)), 0)


def full_at(run: Run, ref: str, context: Context) -> Path | None:
    """The path of the kind or stage that has no room for this injury, or None if there is room."""
    kind, _, stage = ref.partition(".")
    stage = stage or next(iter(run.rules.book.injuries[kind].stages), "")
    pool = _place(run.rules, kind, context)
    places: list[tuple[Path, str]] = [(("injuries", kind), kind)]
    places += [(("injuries", kind, "stages", stage), f"{kind}.{stage}")] if stage else []
    return next((path for path, held in places if _room(run, path, held, pool) < 1), None)


def add(run: Run, task: Task, path: Path, effect: effects.Add) -> None:
    (kind, _, stage), context, numbers = effect.add.partition("."), task.context, {}
    if context.moving and (moving := run.sheet.injury(context.injury)) and moving.kind == kind:
        if (stage := stage or next(iter(run.rules.kind_of(moving).stages))) != moving.stage:
            _move_if_room(run, moving, stage)
        return
    if full := full_at(run, effect.add, context):
        is_a_state = run.rules.book.injuries[kind].condition
        what = run.rules.injuries[effect.add]
        run.lines.append(
            because(
                f"Already {is_now(what).removeprefix('is ')}."
                if is_a_state
                else f"There is no room for {what}."
            )
        )
        run.then("effects", (*full, "full"), context.replace(name=effect.name or context.name))
        return
    arithmetic, name = [], effect.name or context.name or context.row or run.rules.injuries[kind]
    for key in effect.given:
        entry = run.rules.book.injuries[kind].numbers[key]
        slot = Slot.at(run.rules, ("injuries", kind, "numbers", key), entry, run.numbers)
        number, line = run.worked(task, (*path, "with", key), f"{slot.label} ({name})", high_is_good=False)
        numbers[key] = slot.nearest(number)
        arithmetic.append(line)
    suffer(run, effect.add, context.replace(name=effect.name or context.name), numbers, effect=effect.effect)
    run.lines += arithmetic


def _notes(run: Run, context: Context) -> dict[str, Json]:
    """The notes for a new injury. It is secret if the injury that caused it is."""
    notes = context.notes.notes() if context.notes else {}
    cause = run.about.get(context.injury or "") or run.sheet.injury(context.injury)
    return notes | ({"secret": True} if cause and cause.secret else {})


def suffer(
    run: Run,
    ref: str,
    context: Context,
    numbers: dict[str, Value] | None = None,
    *,
    effect: str = "",
    **fields: Json,
) -> Injury:
    """Add an injury whether or not there is room. An empty `ref` is one that the rulebook does not describe."""
    rules, (kind, _, stage) = run.rules, ref.partition(".")
    pool, notes = _place(rules, kind, context), _notes(run, context)
    notes |= {"effect": notes.get("effect") or effect, **fields}
    name = rules.injuries.get(kind, "Injury") + (f" ({rules.pools[pool].label})" if pool else "")
    injury = Injury(
        id=run.state.new_id("i"),
        name=context.name or context.row or name,
        kind=kind,
        stage=stage or (next(iter(rules.book.injuries[kind].stages), "") if kind else ""),
        pool=pool,
        numbers=numbers or {},
        began=run.now,
        **notes,
    )
    staged = len(rules.kind_of(injury).stages) > 1
    usual = telling.staged(rules, injury, rules.stage_label(injury)) if staged else injury.name
    run.lines.append(("danger", _own_words(run, injury, "says") or usual))
    return _enter(run, run.put(injury))


def _own_words(run: Run, injury: Injury, key: str, *, or_the_kinds: bool = True) -> str:
    """What the injury's stage says at that point, or else what its kind does."""
    path, saying = stage_path(injury), getattr(run.rules.stage_of(injury), key)
    if not saying and or_the_kinds:
        path, saying = ("injuries", injury.kind), getattr(run.rules.kind_of(injury), key)
    return said(run.state, (*path, key), saying, run.sheet, context_of(injury), injury)


def _enter(run: Run, injury: Injury) -> Injury:
    if injury.stage:
        run.then("effects", (*stage_path(injury), "start"), context_of(injury))
    start_timers(run, injury)
    if injury.stage:
        try:
            modifies = stage_modifies(run.state, injury, run.situation(context_of(injury)))
            injury = run.put(injury.replace(stage_modifies=modifies))
        except FormulaError as error:
            run.fault(broken(stage_path(injury), error).reason)
    settle(run)
    return injury


def move(run: Run, injury: Injury, stage: str) -> None:
    whole = tuple(timer for timer in injury.timers if "stages" not in timer.path[2:])
    after = injury.replace(
        stage=stage, every=None, after=None, timers=whole, deadline=None, stage_modifies={}
    )
    was, now = run.rules.stage_label(injury), run.rules.stage_label(after)
    usual = telling.staged(run.rules, injury, f"{now} again" if was == now else f"{was} → {now}")
    run.lines.append(("info", _own_words(run, after, "says", or_the_kinds=False) or usual))
    _enter(run, run.put(after))


def _move_if_room(run: Run, injury: Injury, stage: str) -> None:
    """If the stage is full, the injury stays where it is and the stage's `full` effects run."""
    path, ref = ("injuries", injury.kind, "stages", stage), f"{injury.kind}.{stage}"
    if stage == injury.stage or _free_slots(run, path, ref, injury.pool) > 0:
        move(run, injury, stage)
    else:
        run.about[injury.id] = injury
        run.lines.append(because(f"There is no room for {run.rules.injuries[ref]}."))
        run.then("effects", (*path, "full"), context_of(injury).replace(moving=True))


def move_stage(run: Run, task: Task, path: Path, effect: effects.Move) -> None:
    found = targets(run, task.context, effect.of, here=effect.here)
    if effect.stage not in ("next", "previous"):
        for injury in found:
            _move_if_room(run, injury, effect.stage)
        return
    steps = run.worked(task, (*path, "by"), "the stages")[0] if effect.by and found else 1
    steps *= 1 if effect.stage == "next" else -1
    # Those in front move first, and so make room for those behind.
    for injury in sorted(found, key=lambda injury: -steps * _stage_index(run, injury)) if steps else ():
        stages, place = list(run.rules.kind_of(injury).stages), _stage_index(run, injury) + steps
        if place < 0:
            end(run, injury)
        else:
            _move_if_room(run, injury, stages[min(place, len(stages) - 1)])


def _stage_index(run: Run, injury: Injury) -> int:
    return list(run.rules.kind_of(injury).stages).index(injury.stage)


def end(run: Run, injury: Injury) -> None:
    spend(run.state, 10 + len(run.sheet.injuries))
    kind, ended = run.rules.kind_of(injury), injury.replace(every=None, after=None, timers=(), deadline=None)
    light = kind.condition or injury.passing
    run.state.put(run.sheet.without_injury(injury) if light else run.sheet.healed_of(ended, run.now))
    run.about[injury.id] = injury
    if not injury.passing:
        run.lines.append(("good", _own_words(run, injury, "says_end") or telling.ended(run.rules, injury)))
    if injury.kind:
        run.then("effects", ("injuries", injury.kind, "healed"), context_of(injury))
    settle(run)


def end_some(run: Run, task: Task, path: Path, effect: effects.End) -> None:
    found = targets(run, task.context, effect.of, here=effect.here)
    most = run.worked(task, (*path, "most"), "how many end")[0] if effect.most and found else len(found)
    for injury in found[: max(most, 0)]:
        end(run, injury)


def raise_deadline(run: Run, task: Task, path: Path, effect: effects.Deadline) -> None:
    injury, name = run.sheet.injury(task.context.injury), effect.name or task.context.cause or "Mortal harm"
    if injury and not effect.name:
        run.put(injury.replace(deadline=run.state.now))
        run.lines.append(("danger", f"Time runs out: {run.rules.title_of(injury)}"))
    elif not any(injury.passing and injury.name == name for injury in run.sheet.injuries):
        suffer(run, "", task.context.replace(name=name), deadline=run.state.now, passing=True)


def leave_mark(run: Run, task: Task, path: Path, effect: effects.Mark) -> None:
    modifies = {
        key: bounded(run.worked(task, (*path, "modifies", key), effect.mark)[0]) for key in effect.modifies
    }
    if len(run.sheet.marks) < MAX_INJURIES:
        secret, source = bool(_notes(run, task.context).get("secret")), task.context.injury
        cause = run.sheet.injury(source) or run.about.get(source or "")
        key = run.state.new_id("m")
        mark = (
            cause.leaving(key, effect.mark) if isinstance(cause, Injury) else Mark(id=key, name=effect.mark)
        )
        pool = run.rules.pools.get(task.context.pool)
        if pool and not mark.location and not regions_of("", mark.name):
            mark = mark.replace(location=as_location(pool.regions))
        mark = mark.replace(effect=effect.effect, secret=secret, source=source)
        run.state.put(run.sheet.replace(marks=(*run.sheet.marks, mark.replace(modifies=modifies))))
        run.about[mark.id] = None
        run.lines.append(("warning", f"Lasting mark: {mark.name}"))
        settle(run)
