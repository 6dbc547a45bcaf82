"""Adding any of the rulebook's injuries by hand, or one that it does not describe, and correcting one."""

from itertools import starmap
from typing import Annotated, ClassVar

from pydantic import Field

from tracker.engine.base.durations import format_duration
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Flag, Json, Label, Name, Path, Ref, Whole
from tracker.engine.base.wording import listed, quoted
from tracker.engine.forms.blocks import Field as Box
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.form import Form
from tracker.engine.model.import_spec import Column, ImportSpec, injury_table
from tracker.engine.model.inputs import (
    Duration,
    Elapsed,
    InjuryEdit,
    InjuryNotes,
    OpenInputs,
    Remaining,
    earlier,
)
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import label, labels
from tracker.systems.rulebook.runtime import injury_effects, injury_timers
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, read_result
from tracker.systems.rulebook.runtime.entries import Slot, id_of, unknown
from tracker.systems.rulebook.runtime.limits import note_harm
from tracker.systems.rulebook.runtime.model import Injury, Origin, Sheet, Value, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.outcomes import row_values
from tracker.systems.rulebook.runtime.rules import NO_KIND, Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY, Run
from tracker.systems.rulebook.runtime.tasks import new_run
from tracker.systems.rulebook.steps.injury_tables import find_row


class AddInjury(InjuryNotes, OpenInputs):
    """The injury's own numbers are the remaining keys."""

    who: Ref
    name: Name | None = None
    kind: Ref | None = None
    stage: Ref | None = None
    pool: Ref | None = None
    lasts: Duration | None = None
    """In place of its stage's own time. If the stage has none, it then heals."""
    table_row: Ref | None = None
    """A row of one of the rulebook's tables, as in `scars.5`. Its effects are run, in place of adding a `kind`."""
    result: dict[str, Json] | None = None
    ago: Elapsed = 0
    interrupts: Flag = True


def _numbers(
    rules: Rules, sheet: Sheet, kind: str, given: dict[str, Json], at: Path = ()
) -> dict[str, Value]:
    entries, values = rules.book.injuries.get(kind, NO_KIND).numbers, SheetNumbers(rules, sheet)
    for key in sorted(given.keys() - entries.keys()):
        raise unknown(key, entries, at)
    slots = (Slot.at(rules, ("injuries", kind, "numbers", key), entries[key], values) for key in given)
    return {slot.key: slot.checked(given[slot.key], at) for slot in slots if given[slot.key] is not None}


def _run_row(run: Run, step: AddInjury, table_row: str) -> Run:
    path, row = find_row(run.rules, table_row)
    for key in sorted(
        {*step.others, *(key for key in ("kind", "stage", "pool", "lasts") if getattr(step, key))}
    ):
        raise Refusal(f"A row of the rulebook's table takes no {quoted(key)}.", key)
    context = EMPTY.replace(
        values=row_values(run.rules.book.tables[str(path[1])], row.bounds[0] or row.bounds[1] or 0, {}),
        row=row.label,
        cause=row.label,
        name="" if step.name == row.label else step.name or "",
        notes=InjuryNotes(**step.notes()),
    )
    if row.label and not any(isinstance(effect, effects.Add | effects.Mark) for effect in row.then):
        run.lines.append(("plain", row.label))
    slot, rolls = run.supply.reserve(run.rules.roll_count[path])
    run.then("effects", path, context, slot=slot, rolls=rolls)
    run.go()
    return run


def inflict(run: Run, step: AddInjury) -> Run:
    rules, state = run.rules, run.state
    if step.table_row:
        return _run_row(run, step, step.table_row)
    kind = id_of(step.kind, labels(rules.book.injuries), ("kind",)) if step.kind else ""
    if not kind and not step.name:
        raise Refusal("Give the injury a kind, or a name.", "name", "missing")
    rule = rules.book.injuries.get(kind, NO_KIND)
    stage = id_of(step.stage, labels(rule.stages), ("stage",)) if step.stage else ""
    pools = {key: rules.pools[key].label for key in rules.pools_in(rule.pool)}
    pool = id_of(step.pool, pools, ("pool",)) if step.pool else ""
    ref, context = f"{kind}.{stage}" if stage else kind, EMPTY.replace(pool=pool, name=step.name or "")
    if kind and injury_effects.full_at(run, ref, context):
        state.require(False, f"{run.sheet.name} has no room for {rules.injuries[ref]}.", "kind")
    after = None if step.lasts is None else Wait.of(step.lasts, run.now)
    numbers = _numbers(rules, run.sheet, kind, step.others)
    injury_effects.suffer(run, ref, context, numbers, after=after, **step.notes())
    run.go()
    return run


def add_injury(state: WorkingCampaign, step: AddInjury) -> None:
    sheet = state.character(step.who)
    supply = AnswerSource(read_result(state, step.result), strict=True)
    run = inflict(new_run(state, sheet.id, supply, step.ago, Origin(interrupts=step.interrupts)), step)
    supply.refuse_what_is_left()
    note_harm(state, sheet.id, run.now)
    run.harmed.append(sheet.id)
    names = [injury.name for injury in run.sheet.injuries if not sheet.injury(injury.id)]
    run.lines = [line for line in run.lines if not (line and line[1] in names)]  # the heading names them
    run.finish(f"{sheet.name} is injured{earlier(step.ago)}{f': {listed(names)}' if names else ''}.")


def template_table(rules: Rules) -> ImportSpec:
    kinds = rules.book.injuries
    numbers = {
        key: Slot(key, entry).column() for kind in kinds.values() for key, entry in kind.numbers.items()
    }
    columns = [Column("kind", "Kind", "choice", ("Type",), choices=tuple(kinds))] if kinds else []
    if rules.book.clock:
        columns.append(
            Column("lasts", "Lasts", "duration", ("Recovery", "Recovery time", "Healing time", "Duration"))
        )
    return injury_table(*columns, *list(numbers.values())[: MAX_COUNT // 2])


class Edit(InjuryEdit):
    progress: ClassVar[tuple[str, ...]] = ("left",)

    stage: Label = ""
    left: Remaining | None = None
    """Of its `after` timer. Null stops it."""
    beats_left: Whole | None = None
    numbers: Annotated[dict[Label, Json], Field(max_length=MAX_COUNT)] = {}


def correct_injury(state: WorkingCampaign, injury: Injury, edit: Edit) -> Injury:
    """Changing the stage restarts its timers, with any dice at their lowest, and runs none of its effects."""
    rules = rules_of(state)
    sheet = next(owner for owner in state.party.values() if any(part.id == injury.id for part in owner.parts))
    brought_back = injury.healed_at is not None and not edit.leaves_healed(was_healed=True)
    if not rules.describes(injury):  # it healed under an earlier rulebook
        injury = injury.replace(kind="", stage="", pool="", numbers={})
    injury = injury.replace(
        numbers=injury.numbers | _numbers(rules, sheet, injury.kind, edit.numbers, ("numbers",))
    )
    stage = (
        id_of(edit.stage, labels(rules.kind_of(injury).stages), ("stage",)) if edit.stage else injury.stage
    )
    if brought_back or stage != injury.stage:
        injury = injury.replace(stage=stage, every=None, after=None, deadline=None)
        injury = injury_timers.as_if_entered(state, sheet, injury, ("after", "every"))
    elif edit.numbers:
        injury = injury_timers.as_if_entered(state, sheet, injury, ())
    if edit.given("left"):
        left, old = edit.left, injury.after if injury.after and not injury.after.beat else None
        injury = injury.replace(
            after=None if left is None else (old or Wait.of(left, state.now)).with_left(left, state.now)
        )
    if edit.beats_left is not None:
        if not (injury.after and injury.after.beat):
            raise Refusal(f"{injury.name} is not counting story beats.", "beats_left")
        injury = injury.replace(after=injury.after.with_left(max(edit.beats_left, 1), state.now))
    return injury


def injury_form(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    rules, boxes = rules_of(state), list[Box]()
    kind = rules.kind_of(injury) if rules.describes(injury) else NO_KIND
    if len(kind.stages) > 1:
        boxes.append(
            form.choice("stage", "Stage", starmap(Option, labels(kind.stages).items()), injury.stage)
        )
    wait = injury.after if form.get("stage", injury.stage) == injury.stage else None
    if wait and wait.beat:
        boxes.append(
            form.number("beats_left", f"{label(wait.beat, rules.book.beats[wait.beat])}s left", wait.left)
        )
    elif rules.book.clock:
        boxes.append(
            form.duration("left", "Time left", format_duration(wait.remaining(state.now)) if wait else None)
        )
    numbers = form.under("numbers")
    numbers.changes_only = True
    boxes += (Slot(key, entry).field(numbers, injury.numbers.get(key)) for key, entry in kind.numbers.items())
    if boxes:
        form.details(*boxes)
