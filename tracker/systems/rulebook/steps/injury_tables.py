"""A rulebook's tables of injuries as rows for the picker, and the action that is its own way to injure."""

from collections.abc import Iterator

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.table_rolls import Band, table_dice
from tracker.engine.base.values import MAX_NUMBER, Path
from tracker.engine.model.campaign import Template
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Ranged
from tracker.systems.rulebook.format.outline import label
from tracker.systems.rulebook.runtime.rules import Rules


def table_rows(rules: Rules) -> Iterator[Template]:
    """The rows of each table that can leave an injury or a mark. A row's `table_row` says whose effects to run."""
    for key, table in rules.book.tables.items():
        paths = [("tables", key, "rows", place, "then") for place in range(len(table.rows))]
        if not any(isinstance(effect, effects.Add | effects.Mark) for effect in rules.reach(*paths)):
            continue
        name, dice = label(key, table), table_dice(table.roll)
        for place, row in enumerate(table.rows):
            rolls = _rolls(row)
            yield Template.model_construct(
                name=row.label or f"{name} {rolls}".strip(),
                table=name,
                roll=rolls,
                dice=str(dice or ""),
                inputs={"table_row": f"{key}.{place + 1}"},
            )


def _rolls(row: Ranged) -> str:
    """Empty where a table of the GM's could not have them: with no bound, or one of over four digits."""
    least, most = row.bounds
    bounds = [bound for bound in row.bounds if bound is not None]
    if row.is_tested or not bounds or max(map(abs, bounds)) > 9999:
        return ""
    return str(Band(-MAX_NUMBER if least is None else least, MAX_NUMBER if most is None else most))


def find_row(rules: Rules, table_row: str) -> tuple[Path, Ranged]:
    """The path of the effects of `scars.5`, the fifth row of that table, and the row."""
    key, _, number = table_row.rpartition(".")
    rows = rules.book.tables[key].rows if key in rules.book.tables else ()
    for place, row in enumerate(rows):
        if number == str(place + 1):
            return ("tables", key, "rows", place, "then"), row
    raise Refusal("The rulebook's tables have no such row.", "table_row")


def plainly_adds(rules: Rules, key: str) -> str:
    """The kind of injury, if all that the action does is to add one at once with the numbers that it is given."""
    action = rules.book.actions[key]
    is_simple = not (
        action.takes or action.healer or action.on or action.pool or action.outcomes or action.rest
    )
    match action.then:
        case (effects.Add(name="", when="") as add,) if is_simple and not (action.needs or action.limit):
            passes_on = add.given == {name: name for name in action.inputs}
            return add.add if passes_on and add.add == rules.usual_kind else ""
    return ""
