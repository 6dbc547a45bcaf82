"""Checks what actions, checks and tables have in common: inputs, and the ranges and tests that a roll picks from."""

from collections.abc import Mapping
from itertools import pairwise

from tracker.engine.base.formulas.tree import Roll
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format.book import Input, Ranged
from tracker.systems.rulebook.format.check_sheet import check_entry
from tracker.systems.rulebook.format.sayings import check_saying
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey


def check_inputs(survey: Survey, path: Path, inputs: Mapping[str, Input], scope: Scope) -> None:
    for name, entry in inputs.items():
        check_entry(survey, at := (*path, "inputs", name), entry, scope)
        if dice := survey.formula((*at, "dice"), entry.dice, scope, dice=True):
            plain = isinstance(dice.tree, Roll) and entry.kind == "number"
            survey.require(
                plain, (*at, "dice"), "Give dice alone, such as 2d6, to an input that is a number."
            )
        _spends(survey, at, entry, scope)


def _spends(survey: Survey, path: Path, entry: Input, scope: Scope) -> None:
    if die := survey.formula(at := (*path, "spends"), entry.spends, scope, dice=True):
        is_one_die = isinstance(die.tree, Roll) and getattr(die.tree.number, "value", None) == 1
        survey.require(is_one_die, at, "Give one die, such as 1d8.")
        is_open = entry.kind == "number" and entry.default is None and not entry.dice
        survey.require(is_open, at, "Only a number with no default and no dice of its own can count dice.")
    survey.formula((*path, "at_least"), entry.at_least, scope)
    survey.require(entry.spends or not entry.at_least, (*path, "at_least"), "Say which die is spent.")


def check_rows(survey: Survey, rows: Mapping[Path, Ranged], scope: Scope, *, rolled: bool) -> None:
    """Check all of each row or outcome but its effects."""
    for path, row in rows.items():
        survey.formula((*path, "if"), row.when, scope)
        check_saying(survey, (*path, "says"), row.says, scope)
        for key, bound in (("from", row.least), ("to", row.most)):
            survey.formula((*path, key), bound if isinstance(bound, str) else "", scope)
    if any(row.is_tested for row in rows.values()):
        _check_order(survey, rows, rolled=rolled)
    elif rolled:
        _check_ranges(survey, rows)


def _check_order(survey: Survey, rows: Mapping[Path, Ranged], *, rolled: bool) -> None:
    """The first that fits wins, so only the last may fit everything."""
    for place, (path, row) in enumerate(rows.items(), 1):
        has_range = row.least is not None or row.most is not None
        survey.require(rolled or not has_range, (*path, "from"), "A range needs a roll, and there is none.")
        reason = "It fits every roll, so those after it would never come up. Give it a test, or put it last."
        survey.require(row.when or has_range or place == len(rows), (*path, "if"), reason)


def _check_ranges(survey: Survey, rows: Mapping[Path, Ranged]) -> None:
    endless = float("inf")
    bounds = {path: row.bounds for path, row in rows.items()}
    spans = sorted(
        (-endless if least is None else least, endless if most is None else most, path)
        for path, (least, most) in bounds.items()
    )
    for least, most, path in spans:
        survey.require(least <= most, (*path, "to"), "The range ends before it starts.")
    for (_, most, _), (least, _, path) in pairwise(spans):
        survey.require(
            least > most, (*path, "from"), "Its range overlaps another. Give each a “from” and a “to”."
        )
