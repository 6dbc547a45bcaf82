"""Checks on the values that formulas can come to: no roll between two ranges, and no timer that takes no time.

They apply when a rulebook is imported or edited. A campaign that already holds such a rulebook still opens.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from tracker.engine.base.formulas import Exact, FormulaError
from tracker.engine.base.formulas.tree import Call, Chain, Constant, Count, Name, Node, Roll, is_test
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.book import Action, Entry, Ranged
from tracker.systems.rulebook.format.outline import numeric, repeats, usual
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey

Possible: TypeAlias = set[Exact] | None
"""All that a formula can come to. None stands for any number."""

_MOST_PAIRS = 1_000
"""A sum with more combinations than this is taken to give any number, which keeps the check quick."""
_BINARY: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda above, below: Fraction(above, below) if below else 0,
    "min": min,
    "max": max,
}
_UNARY: dict[str, Callable[[Exact], Exact]] = {"-": lambda value: -value, "up": math.ceil, "down": math.floor}


def check_gaps(survey: Survey) -> None:
    for path, rows in _rolls_on_ranges(survey):
        if not any(row.is_tested for row in rows.values()) and (gaps := list(_gaps(rows))):
            values = _possible(survey.formulas[path].tree, _entries(survey, survey.scope_at[path]))
            for gap, row in gaps:
                hit = (
                    gap[0]
                    if values is None
                    else min(filter(gap.__contains__, map(math.floor, values)), default=None)
                )
                reason = f"A roll of {hit} would land between two ranges. Widen one of them, or add another."
                if all(fault.path != (*row, "from") for fault in survey.faults):
                    survey.require(hit is None, (*row, "from"), reason)


def _rolls_on_ranges(survey: Survey) -> Iterator[tuple[Path, Mapping[Path, Ranged]]]:
    """The place of each formula that picks an outcome or a row, with the ranges that it picks from."""
    rows: dict[str, dict[Path, Ranged]] = {}
    for key, table in survey.book.tables.items():
        rows[key] = {("tables", key, "rows", place): row for place, row in enumerate(table.rows)}
        if table.roll:
            yield ("tables", key, "roll"), rows[key]
    actions = ((("actions", key), action) for key, action in survey.book.actions.items())
    rolled: list[tuple[Path, Action | effects.Check]] = [*actions, *survey.checks.items()]
    for path, action in rolled:
        if action.roll:
            yield (*path, "roll"), {(*path, "outcomes", name): row for name, row in action.outcomes.items()}
    for at, script in survey.scripts.items():
        for place, effect in enumerate(script):
            if isinstance(effect, effects.LookUp) and effect.by:
                yield (*at, place, "by"), rows[effect.table]


def _gaps(rows: Mapping[Path, Ranged]) -> Iterator[tuple[range, Path]]:
    """Each run of numbers between two ranges, with the place of the range above it."""
    spans = [(*row.bounds, path) for path, row in rows.items()]
    spans.sort(key=lambda span: -math.inf if span[0] is None else span[0])
    for (_, end, _), (start, _, path) in pairwise(spans):
        if end is not None and start is not None and start > end + 1:
            yield range(end + 1, start), path


def _entries(survey: Survey, scope: Scope) -> dict[str, Entry]:
    """The numbers and inputs that a formula in this scope can name."""
    book = survey.book
    entries: dict[str, Entry] = {
        **book.numbers,
        **(book.actions[scope.action].inputs if scope.action else {}),
    }
    for kind in scope.kinds:
        entries |= {f"injury.{key}": entry for key, entry in book.injuries[kind].numbers.items()}
    return entries


def _possible(node: Node, entries: Mapping[str, Entry]) -> Possible:
    possible = partial(_possible, entries=entries)
    if is_test(node):
        return {0, 1}
    match node:
        case Constant():
            return {node.value}
        case Count():
            return {0, 1} if node.any else None
        case Name():
            return _values_of(entries[node.id]) if node.id in entries else None
        case Roll(number=Constant(value=int(number)), sides=Constant(value=int(sides))):
            return set(range(number, number * sides + 1)) if number * sides <= _MOST_PAIRS else None
        case Chain():
            values = possible(node.first)
            for sign, term in node.rest:
                values = _combined(sign, values, possible(term))
            return values
        case Call(function="if"):
            either, other = map(possible, node.arguments[1:])
            return None if either is None or other is None else either | other
        case Call(function="min" | "max"):
            values = possible(node.arguments[0])
            for argument in node.arguments[1:]:
                values = _combined(node.function, values, possible(argument))
            return values
        case Call():
            values = possible(node.arguments[0])
            return values and set(map(_UNARY[node.function], values))
    return None


def _values_of(entry: Entry) -> Possible:
    if entry.kind == "number":
        return None
    return {0, 1} if entry.kind == "flag" else {numeric("", entry, choice)[""] for choice in entry.choices}


def _combined(sign: str, lefts: Possible, rights: Possible) -> Possible:
    if lefts is None or rights is None or len(lefts) * len(rights) > _MOST_PAIRS:
        return None
    return {_BINARY[sign](left, right) for left in lefts for right in rights}


def check_intervals(survey: Survey) -> None:
    """Tries each `every` on a new character, with its dice at their lowest and at their highest."""
    for path, length in survey.lengths.items():
        if path[-1] == "time" and repeats(path[:-1]):
            values = _NewSheet(survey, survey.scope_at[path])
            with suppress(KeyError, FormulaError):  # it depends on how play goes
                lowest = length.amount(1, values, lambda _, dice: dice.lowest)
                highest = length.amount(1, values, lambda _, dice: dice.highest)
                reason = "This can come to no time at all. Keep it above 0, as in “max(…, 1) hours”."
                survey.require(lowest and highest, path, reason)


class _NewSheet:
    """The numbers of a new character, and the defaults of an injury's. Any other name raises KeyError."""

    def __init__(self, survey: Survey, scope: Scope) -> None:
        self._formulas, self._entries, self._known = (
            survey.formulas,
            _entries(survey, scope),
            dict[str, Exact](),
        )

    def __getitem__(self, key: str) -> Exact:
        if key not in self._known:
            self._known[key] = self._find(key)
        return self._known[key]

    def _find(self, key: str) -> Exact:
        if formula := self._formulas.get(("numbers", key, "formula")):
            return formula.whole(self)
        entry = self._entries[key]
        if entry.kind == "number" and entry.default is None and (entry.min or key.startswith("injury.")):
            raise KeyError(key)
        return numeric(key, entry, usual(entry))[key]
