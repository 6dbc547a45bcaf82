"""Checking that a rulebook hangs together: every name, every formula, and no circles."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.formulas.tree import Roll
from tracker.engine.base.values import Path
from tracker.systems.rulebook.format import check_ids, check_values
from tracker.systems.rulebook.format.book import Action, InjuryKind, Ranged, Rulebook, Stage, Trigger
from tracker.systems.rulebook.format.check_effects import Script, modifiable
from tracker.systems.rulebook.format.check_sheet import SHEET, check_entry, check_sheet
from tracker.systems.rulebook.format.fields import MAX_PARTS
from tracker.systems.rulebook.format.outline import POOL_EVENTS
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Enough, Survey


def surveyed(book: Rulebook, *, new: bool = True) -> Survey:
    """Check the rulebook and return its survey. `new` adds the checks that are skipped when a campaign opens."""
    examine(survey := Survey(book), new=new)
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
    for key, kind in book.injuries.items():
        _injury(survey, key, kind)
    for key, action in book.actions.items():
        _action(survey, key, action)
    for key, action in book.actions.items():
        if action.broken and action.broken.counts_as:
            _counts_as(survey, key, action.broken.counts_as)
    for place, trigger in enumerate(book.triggers):
        _trigger(survey, ("triggers", place), trigger)
    for key, table in book.tables.items():
        survey.formula(("tables", key, "roll"), table.roll, SHEET, dice=True)
        survey.require(
            not _D66.search(table.roll) or any((row.least or 0) < 11 for row in table.rows),
            ("tables", key, "roll"),
            "That is one die with 66 sides. For tens and units, write “10 * 1d6 + 1d6”.",
        )
        _ranges(survey, {("tables", key, "rows", place): row for place, row in enumerate(table.rows)})
        for place, row in enumerate(table.rows):
            Script(survey, ("tables", key, "rows", place, "then"), row.then, Scope(event="row"))
    for key, beat in book.beats.items():
        survey.refer_each(("beats", key, "includes"), beat.includes, book.beats.keys() - {key}, "other beat")
        Script(survey, ("beats", key, "then"), beat.then, SHEET)
    _main(survey)
    _forecast(survey)


def _pools(survey: Survey, path: Path, refs: Sequence[str]) -> None:
    survey.refer_each(path, refs, [*survey.pools, *survey.book.pools], "pool")


def _injury(survey: Survey, key: str, kind: InjuryKind) -> None:
    path, scope = ("injuries", key), survey.scopes.of_injury((key,))
    _pools(survey, (*path, "pool"), kind.pool)
    for name, number in kind.numbers.items():
        check_entry(survey, (*path, "numbers", name), number)
    _capacity(survey, path, kind, scope)
    survey.formula((*path, "absorbs"), kind.absorbs, SHEET)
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
    for key, timer in (("every", stage.every), ("after", stage.after)):
        if timer:
            survey.length((*path, key, "time"), timer.time, scope, needed=True, dice=True)
            Script(survey, (*path, key, "then"), timer.then, scope)
    if stage.blocks:
        healing = (f"heal.{pool}" for pool in (*survey.pools, *survey.book.pools))
        survey.refer_each(
            (*path, "blocks"), stage.blocks, [*survey.book.actions, *healing], "action or healing"
        )
    for name, text in stage.modifies.items():
        survey.refer((*path, "modifies", name), name, modifiable(survey), "number or maximum")
        survey.formula((*path, "modifies", name), text, scope, needed=True)
    _capacity(survey, path, stage, scope)


def _action(survey: Survey, key: str, action: Action) -> None:
    path, scope = ("actions", key), survey.scopes.of_action(key)
    survey.refer_each((*path, "on"), action.on, survey.injuries, "injury")
    _pools(survey, (*path, "pool"), action.pool)
    alone = not (action.healer or action.on or action.pool)
    survey.require(
        alone or not action.rest, (*path, "rest"), "A rest has no healer, injury or choice of pool."
    )
    for name, entry in action.inputs.items():
        check_entry(survey, at := (*path, "inputs", name), entry, scope._replace(action=""))
        if dice := survey.formula((*at, "dice"), entry.dice, scope._replace(action=""), dice=True):
            plain = isinstance(dice.tree, Roll) and entry.kind == "number"
            survey.require(
                plain, (*at, "dice"), "Give dice alone, such as 2d6, to an input that is a number."
            )
    for place, need in enumerate(action.needs):
        survey.formula((*path, "needs", place, "if"), need.when, scope, needed=True)
    if takes := survey.length((*path, "takes"), action.takes, scope, dice=True):
        survey.require(not takes.beat, (*path, "takes"), "Work takes time on the clock, not story beats.")
    _limit(survey, (*path, "limit"), action, scope._replace(action=""))
    _broken(survey, key, action)
    Script(survey, (*path, "then"), action.then, scope)
    if survey.formula((*path, "roll"), action.roll, scope, dice=True):
        survey.require(action.outcomes, (*path, "roll"), "A roll picks an outcome, and there are none.")
        _ranges(survey, {(*path, "outcomes", name): outcome for name, outcome in action.outcomes.items()})
    for name, outcome in action.outcomes.items():
        Script(survey, (*path, "outcomes", name, "then"), outcome.then, scope)


def _limit(survey: Survey, path: Path, action: Action, scope: Scope) -> None:
    if not (limit := action.limit):
        return
    survey.require(
        limit.times or limit.once_in or limit.within, path, "Say how many times, how often or how soon."
    )
    survey.formula((*path, "times"), limit.times, scope)
    survey.length((*path, "once_in"), limit.once_in, scope)
    if within := survey.length((*path, "within"), limit.within, scope):
        survey.require(not within.beat, (*path, "within"), "This is time on the clock, not story beats.")
    survey.require(
        action.on or "injury" not in limit.per,
        (*path, "per"),
        "The action is not done on an injury. Give it one, or count it after each “harm”.",
    )
    survey.require(action.healer or "healer" not in limit.per, (*path, "per"), "The action has no healer.")
    for key in limit.shared_with:
        at = (*path, "shared_with")
        if survey.refer(at, key, survey.book.actions.keys() - {path[1]}, "other action"):
            other, name = survey.book.actions[key], survey.action_label(key)
            survey.require(other.on or "injury" not in limit.per, at, f"{name} is not done on an injury.")
            survey.require(other.healer or "healer" not in limit.per, at, f"{name} has no healer.")


def _broken(survey: Survey, key: str, action: Action) -> None:
    if not (broken := action.broken):
        return
    path = ("actions", key, "broken")
    survey.require(action.rest and action.takes, path, "Only a rest that takes time can be broken.")
    survey.require(
        broken.resume_within or broken.counts_as, path, "Say how soon it can go on, or what it counts as."
    )
    survey.require(
        broken.resume_within or not broken.resume_adds, (*path, "resume_within"), "Say how soon it can go on."
    )
    for name, text in (("resume_within", broken.resume_within), ("resume_adds", broken.resume_adds)):
        if length := survey.length((*path, name), text, SHEET):
            survey.require(length.is_fixed, (*path, name), "Give a plain time on the clock, such as 1 hour.")


def _counts_as(survey: Survey, key: str, shorter: str) -> None:
    """Call it once the lengths of all actions have been read."""
    path = ("actions", key, "broken", "counts_as")
    rests = [name for name, action in survey.book.actions.items() if action.rest and action.show != "hidden"]
    if survey.refer(path, shorter, [name for name in rests if name != key], "other rest"):
        takes = survey.lengths.get(("actions", shorter, "takes"))
        survey.require(
            takes and takes.is_fixed, path, f"{survey.action_label(shorter)} must take a fixed time."
        )


def _ranges(survey: Survey, rows: Mapping[Path, Ranged]) -> None:
    endless = float("inf")
    spans = sorted(
        (-endless if row.least is None else row.least, endless if row.most is None else row.most, path)
        for path, row in rows.items()
    )
    for least, most, path in spans:
        survey.require(least <= most, (*path, "to"), "The range ends before it starts.")
    for (_, most, _), (least, _, path) in pairwise(spans):
        survey.require(
            least > most, (*path, "from"), "Its range overlaps another. Give each a “from” and a “to”."
        )


def _trigger(survey: Survey, path: Path, trigger: Trigger) -> None:
    scope = SHEET
    if trigger.on:
        if not survey.refer((*path, "on"), trigger.on, survey.events, "event"):
            return
        verb, _, subject = trigger.on.partition(".")
        if verb in POOL_EVENTS:
            scope = Scope(pools=survey.pools_in([subject] if subject else survey.pools), event=verb)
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
        survey.refer(("main", "pool"), main.pool, survey.pools, "pool")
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
