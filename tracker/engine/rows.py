"""A step with `rows`: many characters, templates or items at once, with one line in the journal."""

from collections.abc import Iterator, Sequence

from tracker.engine.game import AnyGame
from tracker.engine.refusal import Refusal
from tracker.engine.tables import Table
from tracker.engine.templates import SaveTemplate, keep_templates, template_of
from tracker.engine.values import MAX_LIST, Json, Step
from tracker.engine.wording import listed


def take_rows(game: AnyGame, table: Table, rows: Json) -> None:
    """A refusal's field is `rows`, the row's place, and then the input."""
    if not isinstance(rows, list) or not rows or not all(isinstance(row, dict) for row in rows):
        raise Refusal("Rows must be a list of objects.", "rows")
    if len(rows) > MAX_LIST:
        raise Refusal(f"Rows is over the limit of {MAX_LIST:,} entries.", "rows")
    first, taken = len(game.entries), []
    for place, row in enumerate(rows):
        try:
            taken.append(_take(game, table, row))
        except Refusal as refusal:
            refusal.field = ("rows", place, *refusal.field)
            raise
    if templates := [template for template in taken if template]:
        keep_templates(game, templates)
    each, game.entries[first:] = game.entries[first:], []
    names = listed((str(row.get(table.columns[0].key, "")).strip() for row in rows), most=6)
    game.log(
        f"Imported {table.counted(len(rows))}: {names}.",
        about=(one for entry in each for one in entry.about),
        private=bool(templates) or any(entry.private for entry in each),
    )


def _take(game: AnyGame, table: Table, row: Step) -> Json:
    """A template is only made, and returned: keeping each in turn would go through all of the others."""
    action = game.system.action(table.action)
    game.action, game.inputs = action.id, game.read(action.inputs, row)
    if isinstance(game.inputs, SaveTemplate):
        return template_of(game, game.inputs)
    return action.resolve(game, game.inputs)


def refusals_of(game: AnyGame, table: Table, row: Step, needed: Sequence[str]) -> Iterator[Refusal]:
    """All that is wrong with a row, found by trying it again without each bad input. It spoils the game."""
    row = dict(row)
    while True:
        try:
            _take(game, table, row)
            return
        except Refusal as refusal:
            yield refusal
            key = str(refusal.field[0]) if refusal.field else ""
            if key in needed or row.pop(key, None) is None:
                return
