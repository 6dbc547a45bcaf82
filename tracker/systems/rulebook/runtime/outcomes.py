"""Picking what follows from an action, a check or a table: by the GM's word, by a roll, or by tests."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from tracker.engine.base.formulas import figure
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import MAX_SECONDS, Path
from tracker.engine.base.wording import listed
from tracker.engine.model.journal import Line, because
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action, Entry, Ranged, Table
from tracker.systems.rulebook.format.outline import label, labels, numeric, usual
from tracker.systems.rulebook.runtime.action_rules import picks_its_outcome
from tracker.systems.rulebook.runtime.answer_source import RESULT, Asked
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Context, Task, Value
from tracker.systems.rulebook.runtime.run import EMPTY, Run
from tracker.systems.rulebook.runtime.sayings import said

RowKey = TypeVar("RowKey", str, int)


def with_inputs(context: Context, owner: Action | Table, inputs: Mapping[str, Value]) -> Context:
    seen = (numeric(key, owner.inputs[key], value) for key, value in inputs.items())
    return context.replace(
        values=context.values | {key: number for numbers in seen for key, number in numbers.items()}
    )


def _with_roll(context: Context, roll: int) -> Context:
    return context.replace(values=context.values | {"roll": max(min(roll, MAX_SECONDS), -MAX_SECONDS)})


def _in_range(value: int, least: int | None, most: int | None) -> bool:
    return (least is None or value >= least) and (most is None or value <= most)


def _row_for(run: Run, task: Task, path: Path, rows: Mapping[RowKey, Ranged], value: int) -> RowKey | None:
    """The first row that fits. Among plain ranges, a value beyond either end counts as that end."""
    if any(row.is_tested for row in rows.values()):
        return next((key for key, row in rows.items() if _fits(run, task, (*path, key), row, value)), None)
    lows, highs = ([row.bounds[end] for row in rows.values()] for end in (0, 1))
    if rows and None not in lows:
        value = max(value, min(low or 0 for low in lows))
    if rows and None not in highs:
        value = min(value, max(high or 0 for high in highs))
    return next((key for key, row in rows.items() if _in_range(value, *row.bounds)), None)


def _fits(run: Run, task: Task, path: Path, row: Ranged, value: int) -> bool:
    least, most = (
        run.worked(task, (*path, key), "its range")[0] if isinstance(bound, str) else bound
        for key, bound in (("from", row.least), ("to", row.most))
    )
    return _in_range(value, least, most) and run.holds(task, (*path, "if"))


def given_inputs(
    run: Run, task: Task, path: Path, owner: Path, entries: Mapping[str, Entry], context: Context
) -> dict[str, Value]:
    """Work out the `with` of the effect at that path, for those inputs of the action or table at `owner`."""
    inputs = {}
    for key, entry in entries.items():
        slot = Slot.at(run.rules, (*owner, "inputs", key), entry, run.situation(context))
        inputs[key] = slot.nearest(run.worked(task, (*path, "with", key), slot.label)[0])
    return inputs


def row_values(table: Table, roll: int, given: Mapping[str, Value]) -> dict[str, int]:
    """What the formulas in a row of the table can read, besides the sheet."""
    inputs = {key: given.get(key, usual(entry)) for key, entry in table.inputs.items()}
    return _with_roll(with_inputs(EMPTY, table, inputs), roll).values


def look_up(run: Run, task: Task, path: Path, effect: effects.LookUp) -> None:
    table, at = run.rules.book.tables[effect.table], ("tables", effect.table)
    name, entries = label(effect.table, table), {key: table.inputs[key] for key in effect.given}
    given = given_inputs(run, task, path, at, entries, task.context)
    if effect.by:
        value, arithmetic = run.worked(task, (*path, "by"), name)
    else:
        context = task.context.replace(values=row_values(table, 0, given))
        value, arithmetic = run.worked(
            task.replace(slot=None, rolls=(), context=context), (*at, "roll"), name
        )
    context = task.context.replace(values=row_values(table, value, given))
    place = _row_for(run, task.replace(context=context), (*at, "rows"), dict(enumerate(table.rows)), value)
    row = table.rows[place].label if place is not None else ""
    run.lines += (("plain", f"{name} {figure(value)}{f': {row}' if row else ''}"), arithmetic)
    if place is not None:
        if sentence := said(
            run.state, (*at, "rows", place, "says"), table.rows[place].says, run.sheet, context
        ):
            run.lines.append(("plain", sentence))
        context = context.replace(row=row or context.row, cause=row or name)
        run.then("effects", (*at, "rows", place, "then"), context)
    elif not any(row.when for row in table.rows):
        run.fault(f"{name} has no row for {figure(value)}. Mend its ranges in the rulebook.")


def begin_action(run: Run, task: Task) -> None:
    key = str(task.path[1])
    if run.rules.limits_on(key) and key not in run.origin.actions:
        run.origin = run.origin.replace(actions=(*run.origin.actions, key))
    action = run.rules.book.actions[key]
    outcome, context = _decide(run, task, key, action, run.rules.action_label(key))
    _follow(run, task, context, (*task.path, "then"))
    if outcome:
        _follow(run, task, context, (*task.path, "outcomes", outcome, "then"))


def begin_check(run: Run, task: Task) -> None:
    """A check is decided as an action with no id is. Its inputs hide any of the same ids around it."""
    check = run.rules.checks[task.path]
    name, number = run.rules.check_label(check), run.rules.number_checked_by(check)
    name += f" ({figure(run.numbers[number])})" if number else ""
    outcomes = check.outcomes or {"success": Ranged.model_construct(when=check.passes), "failure": Ranged()}
    action = Action.model_construct(label=name, inputs=check.inputs, roll=check.roll, outcomes=outcomes)
    around = {key: value for key, value in task.context.values.items() if key not in check.inputs}
    outcome, context = _decide(
        run, task.replace(context=task.context.replace(values=around)), "", action, name
    )
    if outcome:
        keys = ("outcomes", outcome, "then") if check.outcomes else (outcome,)
        _follow(run, task, context.replace(cause=task.context.cause or name), (*task.path, *keys))


def _follow(run: Run, task: Task, context: Context, path: Path) -> None:
    slot, rolls = run.supply.reserve(run.rules.roll_count[path]) if task.own else (None, ())
    run.then("effects", path, context, slot=slot, rolls=rolls, own=task.own)


def _decide(run: Run, task: Task, key: str, action: Action, name: str) -> tuple[str | None, Context]:
    """Gather the inputs, settle the outcome and tell of both. Returns it, with the context for its effects."""
    may_pick = bool(action.outcomes) and run.supply.claim("outcome")
    outcome = run.supply.outcome(key, action, own=task.own) if may_pick else None
    inputs = _inputs(run, task, action, name, run.rules.only_for_picking(task.path) if outcome else ())
    context = with_inputs(task.context, action, {slot.key: value for slot, value in inputs}).replace(
        cause=name
    )
    reasons: list[Line | None] = []
    roll, names_it = 0, "roll" not in action.inputs
    if action.roll and (outcome is None or (names_it and run.rules.reads_the_roll(task.path, outcome))):
        roll, arithmetic = run.worked(task.replace(context=context), (*task.path, "roll"), name)
        context, reasons = _with_roll(context, roll) if names_it else context, [arithmetic]
    if outcome is None and picks_its_outcome(action):
        outcome, reason = _pick(run, task.replace(context=context), action, name, roll)
        reasons.append(reason)
    elif outcome is None and action.outcomes:
        missing = Refusal(
            f"Pick the outcome: {listed(labels(action.outcomes).values(), 'or')}.",
            (*RESULT, "outcome"),
            "missing",
        )
        raise Asked(name, missing if may_pick else None)
    if told := listed(filter(None, (slot.told(value) for slot, value in inputs))):
        run.lines.append(because(told))
    _tell(run, task, action, name, outcome, context)
    run.lines += reasons
    return outcome, context


def _pick(run: Run, task: Task, action: Action, name: str, roll: int) -> tuple[str | None, Line | None]:
    """The outcome that the roll and the tests give, with the test that settled it."""
    if (passes := (*task.path, "passes")) in run.rules.formulas:
        outcome = "success" if run.holds(task, passes) else "failure"
        return outcome, because(run.test_in_words(task.context, passes) if run.state.keeps_journal else "")
    picked = _row_for(run, task, (*task.path, "outcomes"), action.outcomes, roll)
    if picked is None and not any(outcome.when for outcome in action.outcomes.values()):
        run.fault(f"{name} has no outcome for a roll of {figure(roll)}. Mend its ranges in the rulebook.")
    if picked and action.outcomes[picked].when and run.state.keeps_journal:
        return picked, because(run.test_in_words(task.context, (*task.path, "outcomes", picked, "if")))
    return picked, None


def _tell(run: Run, task: Task, action: Action, name: str, outcome: str | None, context: Context) -> None:
    at, saying = (*task.path, "says"), action.says
    if outcome and action.outcomes[outcome].says:
        at, saying = (*task.path, "outcomes", outcome, "says"), action.outcomes[outcome].says
    if (sentence := said(run.state, at, saying, run.sheet, context)) and task.own:
        run.heading = sentence
    elif sentence:
        run.lines.append(("plain", sentence))
    if outcome and not action.outcomes[outcome].says:
        text = labels(action.outcomes)[outcome]
        run.lines.append(("plain", text if task.own else f"{name}: {text}"))


def _inputs(
    run: Run, task: Task, action: Action, title: str, spare: Collection[str]
) -> list[tuple[Slot, Value]]:
    """Collect the inputs that the task lacks. The GM is asked only if one of them has no default."""
    values = run.situation(task.context)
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
        raise Asked(title, refusal if asks else None)
    return found
