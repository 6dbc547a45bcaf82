"""Checking that a rulebook hangs together: every name, every formula, and no circles."""

import re
from contextlib import suppress

from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format import check_ids, check_values
from tracker.systems.rulebook.format.book import (
    Action,
    InjuryKind,
    Ranged,
    Rulebook,
    Stage,
    Table,
    Timer,
    Trigger,
)
from tracker.systems.rulebook.format.check_actions import check_action, check_counts_as, check_pools
from tracker.systems.rulebook.format.check_conditions import check_conditions
from tracker.systems.rulebook.format.check_effects import Script, modifiable
from tracker.systems.rulebook.format.check_rolls import check_rows
from tracker.systems.rulebook.format.check_sheet import SHEET, check_entry, check_sheet
from tracker.systems.rulebook.format.fields import MAX_PARTS
from tracker.systems.rulebook.format.outline import POOL_EVENTS, in_rounds
from tracker.systems.rulebook.format.sayings import check_saying
from tracker.systems.rulebook.format.scopes import THE_ROLL, Scope, entry_names
from tracker.systems.rulebook.format.survey import MAX_FAULTS, Enough, Survey


def surveyed(book: Rulebook, *, new: bool = True, most_faults: int = MAX_FAULTS) -> Survey:
    """Check the rulebook and return its survey. `new` adds the checks that are skipped when a campaign opens."""
    examine(survey := Survey(book, most_faults), new=new)
    return survey


def examine(survey: Survey, *, new: bool) -> None:
    with suppress(Enough):
        if survey.require(
            len(survey.pools) <= MAX_PARTS, ("pools",), f"There are over {MAX_PARTS} pools in all."
        ):
            check_ids.check_names(survey)
            if new:
                check_ids.check_against_engine(survey)
            _parts(survey)
            if new and not survey.faults:
                check_values.check_gaps(survey)
                check_values.check_intervals(survey)


_D66 = re.compile(r"\b1?d66\b", re.IGNORECASE)


def _parts(survey: Survey) -> None:
    book = survey.book
    check_sheet(survey)
    for key, pool in book.pools.items():
        for place, timer in enumerate(pool.every):
            scope = Scope(pools=survey.pools_in([key]), timed=True)
            _timer(survey, ("pools", key, "every", place), timer, scope)
    for key, kind in book.injuries.items():
        _injury(survey, key, kind)
    check_conditions(survey)
    for key, action in book.actions.items():
        check_action(survey, key, action)
    for key, action in book.actions.items():
        if action.broken and action.broken.counts_as:
            check_counts_as(survey, key, action.broken.counts_as)
    for place, trigger in enumerate(book.triggers):
        _trigger(survey, ("triggers", place), trigger)
    for key, table in book.tables.items():
        _table(survey, ("tables", key), table)
    for key, beat in book.beats.items():
        survey.refer_each(("beats", key, "includes"), beat.includes, book.beats.keys() - {key}, "other beat")
        Script(survey, ("beats", key, "then"), beat.then, SHEET)
    _main(survey)
    _forecast(survey)


def _table(survey: Survey, path: Path, table: Table) -> None:
    for name, entry in table.inputs.items():
        check_entry(survey, (*path, "inputs", name), entry)
    scope = Scope(timed=True).with_names(entry_names(table.inputs))
    survey.formula((*path, "roll"), table.roll, scope, dice=True)
    survey.require(
        not _D66.search(table.roll) or any((row.bounds[0] or 0) < 11 for row in table.rows),
        (*path, "roll"),
        "That is one die with 66 sides. For tens and units, write “10 * 1d6 + 1d6”.",
    )
    rows: dict[Path, Ranged] = {(*path, "rows", place): row for place, row in enumerate(table.rows)}
    scope = scope._replace(event="row").with_names(THE_ROLL)
    check_rows(survey, rows, scope, rolled=True)
    for at, row in rows.items():
        Script(survey, (*at, "then"), row.then, scope)


def _timer(survey: Survey, path: Path, timer: Timer, scope: Scope) -> None:
    survey.timers[path] = timer
    length = survey.length((*path, "time"), timer.time, scope, needed=True, dice=True)
    reason = "Only a timer that is in rounds can wait for a turn."
    survey.require(not (timer.at and length) or in_rounds(length), (*path, "at"), reason)
    survey.formula((*path, "if"), timer.when, scope.with_names({"resting": "resting"}))
    check_saying(survey, (*path, "says"), timer.says, scope)
    Script(survey, (*path, "then"), timer.then, scope)


def _course(survey: Survey, path: Path, part: InjuryKind | Stage, scope: Scope) -> None:
    """The timers and the sayings, which a whole injury and a stage both have."""
    for key, timer in (("every", part.every), ("after", part.after)):
        if timer:
            _timer(survey, (*path, key), timer, scope)
    check_saying(survey, (*path, "says"), part.says, scope)
    check_saying(survey, (*path, "says_end"), part.says_end, scope)


def _injury(survey: Survey, key: str, kind: InjuryKind) -> None:
    path, scope = ("injuries", key), survey.scopes.of_injury((key,))
    check_pools(survey, (*path, "pool"), kind.pool)
    for name, number in kind.numbers.items():
        check_entry(survey, (*path, "numbers", name), number)
    _capacity(survey, path, kind, scope)
    survey.formula((*path, "absorbs"), kind.absorbs, SHEET)
    _course(survey, path, kind, scope)
    Script(survey, (*path, "healed"), kind.healed, scope)
    for name, stage in kind.stages.items():
        _stage(survey, (*path, "stages", name), stage, scope)


def _capacity(survey: Survey, path: Path, part: InjuryKind | Stage, scope: Scope) -> None:
    survey.formula((*path, "capacity"), part.capacity, SHEET)
    survey.require(
        part.capacity or not part.full, (*path, "full"), "It has no capacity, so it is never full."
    )
    Script(survey, (*path, "full"), part.full, Scope(pools=scope.pools))


def _stage(survey: Survey, path: Path, stage: Stage, scope: Scope) -> None:
    Script(survey, (*path, "start"), stage.start, scope)
    _course(survey, path, stage, scope)
    if stage.blocks:
        healing = (f"heal.{pool}" for pool in (*survey.pools, *survey.book.pools))
        survey.refer_each(
            (*path, "blocks"), stage.blocks, [*survey.book.actions, *healing], "action or healing"
        )
    for name, text in stage.modifies.items():
        survey.refer((*path, "modifies", name), name, modifiable(survey), "number or maximum")
        survey.formula((*path, "modifies", name), text, scope, needed=True)
    _capacity(survey, path, stage, scope)


def _trigger(survey: Survey, path: Path, trigger: Trigger) -> None:
    scope = SHEET
    if trigger.on:
        if not survey.refer((*path, "on"), trigger.on, survey.events, "event"):
            return
        verb, _, subject = trigger.on.partition(".")
        if verb in POOL_EVENTS:
            scope = Scope(
                pools=survey.pools_in([subject] if subject else survey.pools), event=verb, timed=True
            )
        elif subject:
            scope = survey.scopes.of_injury(survey.kinds_in([subject]))
    survey.require(trigger.on or trigger.when, path, "Say what sets it off: harm, healing, or a test.")
    survey.formula((*path, "if"), trigger.when, scope)
    Script(survey, (*path, "then"), trigger.then, scope)


def _main(survey: Survey) -> None:
    if not (main := survey.book.main):
        return
    survey.formula(("main", "down"), main.down, SHEET)
    if main.pool:
        own = [key for key, pool in survey.pools.items() if not pool.rule.shared]
        survey.refer(("main", "pool"), main.pool, own, "pool")
    for key, ref in (("harm", main.harm), ("heal", main.heal)):
        if ref and survey.refer(("main", key), ref, survey.book.actions, "action"):
            reason = "It must have a number among its inputs, take no time, and need no healer or injury."
            survey.require(amount_of(survey.book.actions[ref]), ("main", key), reason)


def amount_of(action: Action) -> str:
    """The input that a typed number fills, if the action can stand for plain harm or healing."""
    if action.healer or action.on or action.takes or action.rest:
        return ""
    return next((key for key, entry in action.inputs.items() if entry.kind == "number"), "")


def _forecast(survey: Survey) -> None:
    if not (forecast := survey.book.forecast):
        return
    if (fit := survey.formula(("forecast", "fit"), forecast.fit, SHEET)) and not fit.names:
        with suppress(FormulaError):
            survey.require(fit.holds(), ("forecast", "fit"), "Nobody would ever be fit.")
    for place, supposition in enumerate(forecast.suppose):
        path = ("forecast", "suppose", place)
        survey.formula((*path, "if"), supposition.when, SHEET)
        if not survey.refer((*path, "do"), supposition.do, survey.book.actions, "action"):
            continue
        action, name = survey.book.actions[supposition.do], survey.action_label(supposition.do)
        if supposition.outcome:
            survey.refer((*path, "outcome"), supposition.outcome, action.outcomes, f"outcome of {name}")
        for key, text in supposition.given.items():
            survey.refer((*path, "with", key), key, action.inputs, f"input of {name}")
            survey.formula((*path, "with", key), text, SHEET, needed=True)
