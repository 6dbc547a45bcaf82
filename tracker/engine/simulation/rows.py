"""A step with `rows`: many characters, templates, kinds of foe or items at once, with one line in the journal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_LIST, Json, Step
from tracker.engine.base.wording import listed
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.model.campaign import Template
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.engine.simulation.bestiary import SaveFoeKind, build_kind, save_kinds
from tracker.engine.simulation.templates import SaveTemplate, build_template, save_templates


def apply_rows(state: WorkingCampaign, table: ImportSpec, rows: Json) -> None:
    """Apply the table's action to each row. A refusal's field is `rows`, the row's index, and then the input."""
    if not isinstance(rows, list) or not rows or not all(isinstance(row, dict) for row in rows):
        raise Refusal("Rows must be a list of objects.", "rows")
    if len(rows) > MAX_LIST:
        raise Refusal(f"Rows is over the limit of {MAX_LIST:,} entries.", "rows")
    first, taken = len(state.entries), []
    with _row_applier(state, table) as take:
        for place, row in enumerate(rows):
            try:
                taken.append(take(row))
            except Refusal as refusal:
                refusal.field = ("rows", place, *refusal.field)
                raise
    if templates := [template for template in taken if isinstance(template, Template)]:
        save_templates(state, templates)
    if kinds := [kind for kind in taken if isinstance(kind, FoeKind)]:
        save_kinds(state, kinds)
    row_entries, state.entries[first:] = state.entries[first:], []
    names = listed((str(row.get(table.columns[0].key, "")).strip() for row in rows), most=6)
    state.log(
        f"Imported {table.counted(len(rows))}: {names}.",
        about=(subject for entry in row_entries for subject in entry.about),
        private=bool(templates or kinds) or any(entry.private for entry in row_entries),
    )


@contextmanager
def _row_applier(state: WorkingCampaign, table: ImportSpec) -> Iterator[Callable[[Step], Json]]:
    """Yield a function that applies one row. It returns a template or kind unsaved: saving them singly is slow."""
    action = state.system.action(table.action)
    with table.together(state) if table.together else nullcontext(partial(action.resolve, state)) as resolve:

        def take(row: Step) -> Json:
            state.action, state.inputs = action.id, state.read(action.inputs, row)
            if isinstance(state.inputs, SaveTemplate):
                return build_template(state, state.inputs)
            if isinstance(state.inputs, SaveFoeKind):
                return build_kind(state, state.inputs)
            return resolve(state.inputs)

        yield take


def row_refusals(
    state: WorkingCampaign,
    table: ImportSpec,
    rows: Mapping[int, Step],
    needed: Callable[[Step], Iterable[Column]],
) -> Iterator[tuple[int, Refusal]]:
    """Find every fault of each row, by trying it again without each bad input. Throw `state` away afterwards."""
    with _row_applier(state, table) as take:
        for number, given in rows.items():
            row, kept = dict(given), {column.key for column in needed(given)}
            while True:
                try:
                    take(row)
                    break
                except Refusal as refusal:
                    yield number, refusal
                    key = str(refusal.field[0]) if refusal.field else ""
                    if key in kept or row.pop(key, None) is None:
                        break
