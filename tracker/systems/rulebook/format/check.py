"""Checking that a rulebook hangs together: every name, every formula, and no circles."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from tracker.engine.formulas import Formula, FormulaError
from tracker.engine.formulas.tree import Roll
from tracker.engine.values import Path
from tracker.engine.wording import listed
from tracker.systems.rulebook.format import check_ids
from tracker.systems.rulebook.format.book import Action, Entry, InjuryKind, Ranged, Rulebook, Stage, Trigger
from tracker.systems.rulebook.format.check_effects import Script, modifiable
from tracker.systems.rulebook.format.fields import MAX_CHAIN, MAX_PARTS
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Enough, Survey

SHEET = Scope()


def surveyed(book: Rulebook, *, new: bool = True) -> Survey:
    """All that is known of the rulebook, with its `faults`. One that is not `new` is in a campaign already."""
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


def _parts(survey: Survey) -> None:
    book = survey.book
    _sheet(survey)
    for key, kind in book.injuries.items():
        _injury(survey, key, kind)
    for key, action in book.actions.items():
        _action(survey, key, action)
    for place, trigger in enumerate(book.triggers):
        _trigger(survey, ("triggers", place), trigger)
    for key, table in book.tables.items():
        survey.formula(("tables", key, "roll"), table.roll, SHEET, dice=True)
        _ranges(survey, {("tables", key, "rows", place): row for place, row in enumerate(table.rows)})
        for place, row in enumerate(table.rows):
            Script(survey, ("tables", key, "rows", place, "then"), row.then, Scope(event="row"))
    for key, beat in book.beats.items():
        survey.refer_each(("beats", key, "includes"), beat.includes, book.beats.keys() - {key}, "other beat")
        Script(survey, ("beats", key, "then"), beat.then, SHEET)
    _main(survey)
    _forecast(survey)


def _entry(survey: Survey, path: Path, entry: Entry, scope: Scope = SHEET) -> None:
    choice, default = entry.kind == "choice", (*path, "default")
    survey.require(
        entry.choices or not choice, (*path, "choices"), "A choice needs something to choose from."
    )
    survey.require(
        choice or not entry.choices, (*path, "kind"), "It has choices, so its kind must be “choice”."
    )
    if choice and entry.default is not None:
        survey.refer(default, str(entry.default), entry.choices, "choice")
    elif entry.kind == "flag":
        survey.require(isinstance(entry.default, bool | None), default, "The default must be true or false.")
    else:
        mend = "For yes or no, its kind must be “flag”."
        survey.require(
            type(entry.default) in (int, type(None)), default, f"The default must be a number. {mend}"
        )
    for key, text in (("min", entry.min), ("max", entry.max)):
        survey.require(
            entry.kind == "number" or not text, (*path, key), "Only a number has a least and a most."
        )
        survey.formula((*path, key), text, scope)


def _sheet(survey: Survey) -> None:
    book = survey.book
    survey.require(book.pools, ("pools",), "A rulebook needs at least one pool, such as hit points.")
    for key, number in book.numbers.items():
        _entry(survey, path := ("numbers", key), number)
        survey.formula((*path, "formula"), number.formula, SHEET)
        typed = number.default is not None or number.choices or number.min or number.max
        survey.require(
            not (number.formula and typed), path, "A formula has no default, choices, least or most."
        )
    for key, pool in book.pools.items():
        at, scope = ("pools", key), Scope(pools=survey.pools_in([key]))
        mend = "Give it one, or let it start empty."
        survey.require(
            pool.max or pool.starts == "empty", (*at, "max"), f"It has no maximum to start at. {mend}"
        )
        survey.formula((*at, "max"), pool.max, scope)
        survey.formula((*at, "min"), pool.min, scope, needed=True)
        for name, band in pool.bands.items():
            survey.formula((*at, "bands", name, "if"), band.when, scope, needed=True)
            if band.injury:
                survey.refer((*at, "bands", name, "injury"), band.injury, survey.injuries, "injury")
    _no_circles(survey)


def worked_out(survey: Survey) -> dict[str, tuple[Path, str]]:
    """Each name on a sheet that is a formula: its place, and the pool in question there."""
    found: dict[str, tuple[Path, str]] = {}
    for key, pool in survey.pools.items():
        found |= {f"{end}_{key}": ((*pool.path, end), key) for end in ("min", "max")}
    found |= {key: (("numbers", key, "formula"), "") for key in survey.book.numbers}
    return {key: place for key, place in found.items() if place[0] in survey.formulas}


def names_in(formula: Formula, pool: str) -> list[str]:
    """Its names, with those of the pool in question spelt out."""
    own = {"pool": pool, "max_pool": f"max_{pool}", "min_pool": f"min_{pool}"}
    return sorted(own.get(name, name) for name in formula.names)


def _no_circles(survey: Survey) -> None:
    places = worked_out(survey)
    uses = {key: names_in(survey.formulas[path], pool) for key, (path, pool) in places.items()}
    for key, (path, pool) in places.items():
        reason = "A pool’s least and most cannot depend on what is in it."
        survey.require(pool not in uses[key], path, reason)
    depth: dict[str, int] = {}
    try:
        for key in TopologicalSorter(uses).static_order():
            depth[key] = 1 + max((depth[other] for other in uses.get(key, ())), default=-1)
            if depth[key] == MAX_CHAIN + 1:
                reason = f"It ends a chain of formulas that is over the limit of {MAX_CHAIN}."
                survey.require(False, places[key][0], reason)
    except CycleError as error:
        circle = list(dict.fromkeys(error.args[1]))
        names = listed(survey.scopes.sheet[key] for key in circle)
        what = "are worked out from one another" if circle[1:] else "is worked out from itself"
        survey.require(False, places[circle[0]][0], f"{names} {what}. Let one be typed on the sheet.")


def _pools(survey: Survey, path: Path, refs: Sequence[str]) -> None:
    survey.refer_each(path, refs, [*survey.pools, *survey.book.pools], "pool")


def _injury(survey: Survey, key: str, kind: InjuryKind) -> None:
    path, scope = ("injuries", key), survey.scopes.of_injury((key,))
    _pools(survey, (*path, "pool"), kind.pool)
    for name, number in kind.numbers.items():
        _entry(survey, (*path, "numbers", name), number)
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
        _entry(survey, at := (*path, "inputs", name), entry, scope._replace(action=""))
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
    Script(survey, (*path, "then"), action.then, scope)
    if survey.formula((*path, "roll"), action.roll, scope, dice=True):
        survey.require(action.outcomes, (*path, "roll"), "A roll picks an outcome, and there are none.")
        _ranges(survey, {(*path, "outcomes", name): one for name, one in action.outcomes.items()})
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
        action.on or "injury" not in limit.per, (*path, "per"), "The action is not done on an injury."
    )
    survey.require(action.healer or "healer" not in limit.per, (*path, "per"), "The action has no healer.")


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
        pools = [*survey.pools, *survey.book.pools]
        events = ["harm", "heal", *(f"{verb}.{pool}" for verb in ("harm", "heal") for pool in pools)]
        if not survey.refer((*path, "on"), trigger.on, events, "event"):
            return
        verb, _, pool = trigger.on.partition(".")
        scope = Scope(pools=survey.pools_in([pool] if pool else pools), event=verb)
    survey.require(trigger.on or trigger.when, path, "Say what sets it off: harm, healing, or a test.")
    survey.formula((*path, "if"), trigger.when, scope)
    Script(survey, (*path, "then"), trigger.then, scope)


def _main(survey: Survey) -> None:
    if not (main := survey.book.main):
        return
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
    for place, one in enumerate(forecast.suppose):
        path = ("forecast", "suppose", place)
        survey.formula((*path, "if"), one.when, SHEET)
        if not survey.refer((*path, "do"), one.do, survey.book.actions, "action"):
            continue
        action, name = survey.book.actions[one.do], survey.action_label(one.do)
        if one.outcome:
            survey.refer((*path, "outcome"), one.outcome, action.outcomes, f"outcome of {name}")
        for key, text in one.given.items():
            survey.refer((*path, "with", key), key, action.inputs, f"input of {name}")
            survey.formula((*path, "with", key), text, SHEET, needed=True)
