"""Checking a rulebook's numbers and pools, and that none is worked out from itself."""

from graphlib import CycleError, TopologicalSorter

from tracker.engine.base.body import regions_of
from tracker.engine.base.formulas import Formula
from tracker.engine.base.values import Path
from tracker.engine.base.wording import listed, quoted
from tracker.systems.rulebook.format.book import Entry, Pool
from tracker.systems.rulebook.format.fields import MAX_CHAIN
from tracker.systems.rulebook.format.scopes import SCORE, Scope
from tracker.systems.rulebook.format.survey import Survey

SHEET = Scope()


def check_entry(survey: Survey, path: Path, entry: Entry, scope: Scope = SHEET) -> None:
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


def check_sheet(survey: Survey) -> None:
    book = survey.book
    survey.require(book.pools, ("pools",), "A rulebook needs at least one pool, such as hit points.")
    for key, number in book.numbers.items():
        check_entry(survey, path := ("numbers", key), number)
        survey.formula((*path, "formula"), number.formula, SHEET)
        survey.formula((*path, "show_if"), number.show_if, SHEET)
        survey.formula((*path, "from_score"), number.from_score, SCORE)
        survey.require(
            not number.from_score or (number.kind == "number" and not number.formula),
            (*path, "from_score"),
            "Only a number that is typed on the sheet can be imported from a score.",
        )
        typed = number.default is not None or number.choices or number.min or number.max
        survey.require(
            not (number.formula and typed), path, "A formula has no default, choices, least or most."
        )
    for key, pool in book.pools.items():
        at, scope = ("pools", key), Scope(pools=survey.pools_in([key]))
        mend = "Give it one, or let it start empty."
        survey.require(
            pool.max or pool.starts != "full", (*at, "max"), f"It has no maximum to start at. {mend}"
        )
        survey.formula((*at, "max"), pool.max, scope)
        survey.formula((*at, "min"), pool.min, scope, needed=True)
        survey.formula((*at, "show_if"), pool.show_if, scope)
        survey.formula((*at, "starts"), pool.starting_formula, scope, needed=not pool.starts)
        for name, part in pool.parts.items():
            for field, text in part.numbers.items():
                if isinstance(text, str):
                    survey.formula((*at, "parts", name, "numbers", field), text, SHEET)
        _check_regions(survey, at, pool)
        if pool.shared:
            _check_shared(survey, at, pool)
        if pool.extends:
            _check_extends(survey, key, pool)
        for name, band in pool.bands.items():
            survey.formula((*at, "bands", name, "if"), band.when, scope, needed=True)
            if band.injury:
                survey.refer((*at, "bands", name, "injury"), band.injury, survey.injuries, "injury")
    reason = "A rulebook needs a pool that each character has, such as hit points."
    survey.require(not book.pools or not all(pool.shared for pool in book.pools.values()), ("pools",), reason)
    _no_circles(survey)
    _check_starts(survey)


def _check_regions(survey: Survey, path: Path, pool: Pool) -> None:
    survey.require(
        not (pool.regions and pool.parts), (*path, "regions"), "Give each of its parts its own regions."
    )
    places = {path: pool.regions} | {(*path, "parts", key): part.regions for key, part in pool.parts.items()}
    for at, regions in places.items():
        for words in regions:
            mend = "Name a part of the body, and for a limb its side, as in “left arm”."
            survey.require(
                regions_of(words), (*at, "regions"), f"{quoted(words)} is not on the figure. {mend}"
            )


def _check_shared(survey: Survey, path: Path, pool: Pool) -> None:
    for key in ("parts", "every", "regions", "extends"):
        reason = "This belongs to one character, and the pool is the whole party’s."
        survey.require(not getattr(pool, key), (*path, key), reason)
    for key in ("min", "max", "starts"):
        formula = survey.formulas.get((*path, key))
        reason = "The pool is the whole party’s, so this cannot depend on a sheet. Use a plain number."
        survey.require(not (formula and formula.names), (*path, key), reason)


def _check_starts(survey: Survey) -> None:
    """A starting value is worked out before any pool has one, and so can read none."""
    places = worked_out(survey)
    for key, pool in survey.pools.items():
        if formula := survey.formulas.get(path := (*pool.path, "starts")):
            read = names_in(formula, key)
            for name in read:
                if name in places:
                    at, owner = places[name]
                    read += set(names_in(survey.formulas[at], owner)).difference(read)
            reason = "A starting value cannot depend on what is in a pool."
            survey.require(survey.pools.keys().isdisjoint(read), path, reason)


def _check_extends(survey: Survey, key: str, pool: Pool) -> None:
    path = ("pools", key, "extends")
    if survey.refer(path, pool.extends, survey.pools.keys() - {key}, "other pool"):
        survey.require(not pool.parts, path, "A pool with parts cannot be drawn in another’s bar.")
        other = survey.pools[pool.extends]
        survey.require(not other.rule.extends, path, f"{other.label} has no bar of its own.")


def worked_out(survey: Survey) -> dict[str, tuple[Path, str]]:
    """Each name on a sheet that is a formula: its place, and the pool in question there."""
    found: dict[str, tuple[Path, str]] = {}
    for key, pool in survey.pools.items():
        found |= {f"{end}_{key}": ((*pool.path, end), key) for end in ("min", "max")}
        found |= {
            f"{key}.{name}": ((*pool.path, "parts", key, "numbers", name), key) for name in pool.numbers
        }
    found |= {key: (("numbers", key, "formula"), "") for key in survey.book.numbers}
    return {key: place for key, place in found.items() if place[0] in survey.formulas}


def names_in(formula: Formula, pool: str) -> list[str]:
    """The formula's names, with `pool`, its limits and its numbers replaced by that pool's own."""
    own = {"pool": pool, "max_pool": f"max_{pool}", "min_pool": f"min_{pool}"}
    return sorted(
        pool + name[4:] if name.startswith("pool.") else own.get(name, name) for name in formula.names
    )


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
        names = listed(survey.scopes.sheet.get(key, key) for key in circle)
        what = "are worked out from one another" if circle[1:] else "is worked out from itself"
        survey.require(False, places[circle[0]][0], f"{names} {what}. Let one be typed on the sheet.")
