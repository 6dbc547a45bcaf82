"""A rulebook's conditions as the engine knows them: its `conditions`, and each injury that is marked as one."""

from functools import partial

from tracker.engine.api.game_conditions import Conditions, GameCondition, Held, Storage
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.tracked import MAX_LEVEL, KnownCondition
from tracker.systems.rulebook.runtime import injury_effects, pool_effects
from tracker.systems.rulebook.runtime.model import Origin, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY, Run
from tracker.systems.rulebook.runtime.tasks import new_run


def conditions(rules: Rules) -> Conditions:
    ready = (_ready(rules, key) for key in rules.conditions if not rules.kind_called_like(key))
    stored = (_stored_as_injury(rules, kind) for kind in reversed(rules.condition_kinds.values()))
    return Conditions((*ready, *stored), changed=_follow_change)


def _ready(rules: Rules, key: str) -> GameCondition:
    rule = rules.book.conditions[key]
    terms = KnownCondition(
        name=rules.conditions[key], effect=rule.effect, icon=rule.icon, passed=rule.passed, failed=rule.failed
    )
    if not rule.pool:
        return GameCondition(terms)
    hooks = (partial(hook, key) for hook in (_held_as_track, _give_as_track, _end_as_track))
    return GameCondition(terms, Storage(*hooks), stacks=True)


def _stored_as_injury(rules: Rules, kind: str) -> GameCondition:
    terms = KnownCondition(name=rules.injuries[kind], effect=rules.usual_effect(kind))
    hooks = (partial(hook, kind) for hook in (_held_as_injury, _give_as_injury, _end_as_injury))
    return GameCondition(terms, Storage(*hooks))


def _quiet_run(state: WorkingCampaign, sheet: Sheet) -> Run:
    """A condition breaks no rest, wherever it is stored."""
    return new_run(state, sheet.id, origin=Origin(interrupts=False))


def _follow_change(state: WorkingCampaign, before: Sheet) -> None:
    """Follow a change to `active_conditions` with the bands and triggers whose tests it has made true."""
    if rules_of(state).conditions and not before.dead:
        run = _quiet_run(state, before)
        run.compare_with(before)
        injury_effects.settle(run)
        run.go()
        run.log(f"{before.name}'s state changes.", always=False)


def _held_as_injury(kind: str, state: WorkingCampaign, sheet: Sheet) -> Held | None:
    return next((Held(injury.id) for injury in sheet.injuries if injury.kind == kind), None)


def _give_as_injury(kind: str, state: WorkingCampaign, sheet: Sheet, terms: KnownCondition) -> None:
    if sheet.injuries_of((kind,)):
        return
    run = _quiet_run(state, sheet)
    if injury_effects.full_at(run, kind, EMPTY):
        state.require(False, f"{sheet.name} has no room for {terms.name}.", "name")
    effect = "" if terms.effect == run.rules.usual_effect(kind) else terms.effect
    injury_effects.suffer(run, kind, EMPTY, effect=effect, secret=terms.secret, gm_notes=terms.gm_notes)
    _finish(run, f"{sheet.name}: {terms.name}.", said=terms.name)


def _end_as_injury(kind: str, state: WorkingCampaign, sheet: Sheet) -> None:
    run = _quiet_run(state, sheet)
    for injury in sheet.injuries_of((kind,)):
        injury_effects.end(run, injury)
    name = run.rules.injuries[kind]
    _finish(run, f"{sheet.name}'s {name} ends.", said=f"{name} ends")


def _finish(run: Run, text: str, *, said: str = "") -> None:
    """`said` is a line that would only repeat the entry's text."""
    run.go()
    run.lines = [line for line in run.lines if line and line[1] != said]
    run.log(text)


def _held_as_track(key: str, state: WorkingCampaign, sheet: Sheet) -> Held | None:
    level = int(sheet.values.get(rules_of(state).book.conditions[key].pool, 0))
    return Held(key, min(level, MAX_LEVEL)) if level > 0 else None


def _give_as_track(key: str, state: WorkingCampaign, sheet: Sheet, terms: KnownCondition) -> None:
    if terms.secret:
        raise Refusal(f"{terms.name} is a number on the sheet, so it cannot be secret.", "secret")
    run = _quiet_run(state, sheet)
    pool = run.rules.book.conditions[key].pool
    pool_effects.set_track(run, pool, terms.level or 1)
    _finish(run, f"{sheet.name}: {terms.name} {run.numbers[pool]}.")


def _end_as_track(key: str, state: WorkingCampaign, sheet: Sheet) -> None:
    run = _quiet_run(state, sheet)
    pool_effects.set_track(run, run.rules.book.conditions[key].pool, 0)
    _finish(run, f"{sheet.name}'s {run.rules.conditions[key]} ends.")
