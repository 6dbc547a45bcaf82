"""Checks a rulebook's actions, with their limits, outcomes and broken rests."""

from collections.abc import Sequence

from tracker.engine.base.values import Path
from tracker.systems.rulebook.format.book import Action, Ranged
from tracker.systems.rulebook.format.check_effects import Script
from tracker.systems.rulebook.format.check_rolls import check_inputs, check_rows
from tracker.systems.rulebook.format.check_sheet import SHEET
from tracker.systems.rulebook.format.sayings import check_saying
from tracker.systems.rulebook.format.scopes import Scope
from tracker.systems.rulebook.format.survey import Survey


def check_pools(survey: Survey, path: Path, refs: Sequence[str]) -> None:
    survey.refer_each(path, refs, [*survey.pools, *survey.book.pools], "pool")


def check_action(survey: Survey, key: str, action: Action) -> None:
    path, scope = ("actions", key), survey.scopes.of_action(key)
    survey.refer_each((*path, "on"), action.on, survey.injuries, "injury")
    check_pools(survey, (*path, "pool"), action.pool)
    alone = not (action.healer or action.on or action.pool)
    survey.require(
        alone or not action.rest, (*path, "rest"), "A rest has no healer, injury or choice of pool."
    )
    check_inputs(survey, path, action.inputs, scope._replace(action=""))
    for place, need in enumerate(action.needs):
        survey.formula((*path, "needs", place, "if"), need.when, scope, needed=True)
    if takes := survey.length((*path, "takes"), action.takes, scope, dice=True):
        survey.require(not takes.beat, (*path, "takes"), "Work takes time on the clock, not story beats.")
    _limit(survey, (*path, "limit"), action, scope._replace(action=""))
    _broken(survey, key, action)
    Script(survey, (*path, "then"), action.then, scope)
    _work(survey, path, action, scope)
    check_saying(survey, (*path, "says"), action.says, scope)
    if survey.formula((*path, "roll"), action.roll, scope, dice=True):
        survey.require(action.outcomes, (*path, "roll"), "A roll picks an outcome, and there are none.")
    rows: dict[Path, Ranged] = {(*path, "outcomes", name): row for name, row in action.outcomes.items()}
    scope = survey.scopes.with_roll(scope) if action.roll else scope
    check_rows(survey, rows, scope, rolled=bool(action.roll))
    for at, outcome in rows.items():
        Script(survey, (*at, "then"), outcome.then, scope)


def _work(survey: Survey, path: Path, action: Action, scope: Scope) -> None:
    Script(survey, (*path, "start"), action.start, scope)
    Script(survey, (*path, "stopped"), action.stopped, scope)
    check_saying(survey, (*path, "says_start"), action.says_start, scope)
    for key in ("start", "stopped", "says_start"):
        reason = "This is only for an action that takes time. Say how long it takes."
        survey.require(action.takes or not getattr(action, key), (*path, key), reason)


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
        action.on or "injury" not in limit.counted_per,
        (*path, "per"),
        "The action is not done on an injury. Give it one, or count it after each “harm”.",
    )
    survey.require(
        action.healer or "healer" not in limit.counted_per, (*path, "per"), "The action has no healer."
    )
    for key in limit.shared_with:
        at = (*path, "shared_with")
        if survey.refer(at, key, survey.book.actions.keys() - {path[1]}, "other action"):
            other, name = survey.book.actions[key], survey.action_label(key)
            survey.require(
                other.on or "injury" not in limit.counted_per, at, f"{name} is not done on an injury."
            )
            survey.require(other.healer or "healer" not in limit.counted_per, at, f"{name} has no healer.")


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


def check_counts_as(survey: Survey, key: str, shorter: str) -> None:
    """Call it once the lengths of all actions have been read."""
    path = ("actions", key, "broken", "counts_as")
    rests = [name for name, action in survey.book.actions.items() if action.rest and action.show != "hidden"]
    if survey.refer(path, shorter, [name for name in rests if name != key], "other rest"):
        takes = survey.lengths.get(("actions", shorter, "takes"))
        survey.require(
            takes and takes.is_fixed, path, f"{survey.action_label(shorter)} must take a fixed time."
        )
