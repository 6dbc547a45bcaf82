"""What the care plan knows of a rulebook: each action with a healer that would do some good."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from tracker.engine.actions.care.step import CARE_PLAN, care_plan
from tracker.engine.api.action import AnyAction
from tracker.engine.api.care import Candidate, CareNeed, CareRules, Stake
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.odds import Odds, certain, rolled
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_SECONDS
from tracker.systems.rulebook.format import effects
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime import telling
from tracker.systems.rulebook.runtime.limits import amount_at, blockers, situation
from tracker.systems.rulebook.runtime.model import Context, Injury, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import with_inputs
from tracker.systems.rulebook.runtime.timers import outlook

_ANYONE = "outsider"
"""Stands for a healer whom no limit has counted yet."""
_CHANGES_COURSE = (effects.End, effects.Move, effects.Retime)
_MOST_THROWS = 500


def care_plan_for(rules: Rules) -> tuple[AnyAction, ...]:
    """The action, if the rulebook has healers. Its id and its key stay the rulebook's own, if it uses them."""
    actions = rules.book.actions
    if not _treatments(rules) or CARE_PLAN in actions:
        return ()
    key_is_taken = any(action.key.upper() == "C" for action in actions.values())
    return (care_plan(CareRules(_needs, _unfit), "" if key_is_taken else "C"),)


def _treatments(rules: Rules) -> list[str]:
    actions = rules.book.actions.items()
    return [key for key, action in actions if action.healer and not action.rest and action.show != "hidden"]


def _is_deadly(rules: Rules, injury: Injury) -> bool:
    return (
        injury.deadline is not None
        or rules.ends_in_deadline(injury)
        or rules.has_deadly_timer(injury)
        or rules.stage_of(injury).tone == "danger"
    )


def _unfit(state: WorkingCampaign, sheet: Sheet) -> str:
    if any(_is_deadly(rules_of(state), injury) for injury in sheet.injuries):
        return "dying"
    # With no clock, a full track is stress that has been used up, and no collapse.
    return "down" if state.has_clock and state.system.harm.is_felled(state, sheet) else ""


def _needs(state: WorkingCampaign, patients: Sequence[Sheet], healers: Sequence[Sheet]) -> Iterator[CareNeed]:
    """An injury gets the first of its treatments that is allowed. A faulty formula rules a treatment out."""
    rules = rules_of(state)
    keys = _treatments(rules)
    for sheet in patients:
        works = [work for work in state.work.of(sheet.id) if sheet.id in work.patients and work.kind in keys]
        met, limited = {work.injury or work.kind for work in works}, set[str]()
        for key, injury in _wanted(state, sheet, keys):
            subject = injury.id if injury else key
            with suppress(Refusal, FormulaError):
                if subject not in met and (need := _need(state, sheet, key, injury, healers)):
                    met.add(subject)
                    # The rules would refuse a second use that counts towards the same limit.
                    limits = rules.limits_on(key).items()
                    shared = {
                        owner
                        for owner, limit in limits
                        if (limit.times or limit.once_in) and "injury" not in limit.counted_per
                    }
                    if shared & limited:
                        need = need._replace(candidates={}, lacking="Its limit allows one at a time")
                    limited |= shared
                    yield need


def _wanted(state: WorkingCampaign, sheet: Sheet, keys: Sequence[str]) -> Iterator[tuple[str, Injury | None]]:
    rules = rules_of(state)
    for injury in sorted(sheet.injuries, key=lambda injury: not _is_deadly(rules, injury)):
        yield from ((key, injury) for key in rules.treatments(injury) if key in keys)
    yield from (
        (key, None) for key in keys if not rules.book.actions[key].on and _would_help(rules, sheet, key)
    )


def _would_help(rules: Rules, sheet: Sheet, key: str) -> bool:
    if any(map(SheetNumbers(rules, sheet).lack, rules.pools_healed_by(key))):
        return True
    return any(sheet.injuries_of(_injuries_named(effect)) for effect in rules.reach(*rules.own_scripts(key)))


def _injuries_named(effect: effects.Effect) -> tuple[str, ...]:
    if isinstance(effect, effects.Each):
        return effect.each
    return effect.of if isinstance(effect, _CHANGES_COURSE) else ()


def _need(
    state: WorkingCampaign, sheet: Sheet, key: str, injury: Injury | None, healers: Sequence[Sheet]
) -> CareNeed | None:
    """None if the rules would let nobody do it now."""
    rules = rules_of(state)
    action, name = rules.book.actions[key], rules.action_label(key)
    context = EMPTY.replace(injury=injury.id, pool=injury.pool) if injury else EMPTY
    if action.pool:
        numbers = SheetNumbers(rules, sheet)
        context = context.replace(pool=max(rules.pools_in(action.pool), key=numbers.lack))
    defaults = {name: usual(entry) for name, entry in action.inputs.items() if entry.default is not None}
    context = with_inputs(context, action, defaults)
    able = {}
    for healer in healers:
        if not any(blockers(state, sheet, key, own := context.replace(healer=healer.id), state.now)):
            able[healer.id] = _candidate(state, sheet, key, own, healer)
    anyone = context.replace(healer=_ANYONE)
    if not able and not _is_allowed_for_someone(state, sheet, key, anyone):
        return None
    step = {"do": key, "who": sheet.id} | ({"injury": injury.id} if injury else {})
    need = CareNeed(
        step | ({"pool": context.pool} if action.pool else {}),
        f"{name} for {injury.name}" if injury and not telling.knocks_out(rules, injury) else name,
        Stake.RECOVERY,
        "or it stays as it is"
        if injury
        else f"or stays at {state.system.sheets.describe(state, sheet).gauges[0].text}",
        able,
        _length(state, sheet, key, anyone),
    )
    return _with_stakes(state, sheet, need, injury, context)


def _is_allowed_for_someone(state: WorkingCampaign, sheet: Sheet, key: str, context: Context) -> bool:
    """An outside healer may have whatever the action asks of a healer."""
    stopped = {blocker.reason for blocker in blockers(state, sheet, key, context, state.now)}
    rules = rules_of(state)
    tests = (
        rules.formulas["actions", key, "needs", place, "if"]
        for place in range(len(rules.book.actions[key].needs))
    )
    of_the_healer = sum(
        any(name.startswith("healer.") for name in test.names)
        and not test.holds(situation(state, sheet, context))
        for test in tests
        if not test.names & rules.book.actions[key].inputs.keys()
    )
    return len(stopped) <= of_the_healer


def _candidate(state: WorkingCampaign, sheet: Sheet, key: str, context: Context, healer: Sheet) -> Candidate:
    """Their skill is the sum of their numbers that the action uses. Others are preferred to the patient."""
    rules = rules_of(state)
    numbers = SheetNumbers(rules, healer)
    used = {
        name: int(numbers[name]) for name in sorted(rules.healer_numbers(key) & rules.book.numbers.keys())
    }
    note = ", ".join(f"{rules.scopes.sheet[name]} {value}" for name, value in used.items())
    length = rules.lengths.get(("actions", key, "takes"))
    own_length = _length(state, sheet, key, context) if length and length.names else None
    return Candidate(2 * sum(used.values()) + (healer.id != sheet.id), note, own_length)


def _length(state: WorkingCampaign, sheet: Sheet, key: str, context: Context) -> Odds | None:
    """Dice that have too many outcomes between them count at their highest."""
    if not (length := rules_of(state).lengths.get(("actions", key, "takes"))):
        return None
    if length.names & rules_of(state).book.actions[key].inputs.keys() - context.values.keys():
        return certain(state.round_seconds)  # a placeholder, since it depends on what the GM has yet to type
    values, throws = situation(state, sheet, context), list[tuple[tuple[int, float], ...]]()
    for dice in length.dice(values):
        outcomes = rolled(dice).outcomes
        throws.append(
            outcomes if prod(map(len, throws)) * len(outcomes) <= _MOST_THROWS else ((dice.highest, 1),)
        )
    if not throws:
        return certain(length.amount(state.round_seconds, values))
    return Odds(
        (
            length.amount(state.round_seconds, values, [total for total, _ in rolls]),
            prod(chance for _, chance in rolls),
        )
        for rolls in product(*throws)
    )


def _with_stakes(
    state: WorkingCampaign, sheet: Sheet, need: CareNeed, injury: Injury | None, context: Context
) -> CareNeed:
    rules, since = rules_of(state), injury.began if injury else sheet.harmed_at
    limits = [owner for owner, limit in rules.limits_on(need.step["do"]).items() if limit.within]
    window = MAX_SECONDS
    if limits and since is not None:
        values = situation(state, sheet, context)
        within = min(amount_at(state, ("actions", owner, "limit", "within"), values) for owner in limits)
        window = since + within - state.now
        need = need._replace(stake=Stake.WINDOW, loss="or the chance has passed", start_by=certain(window))
    if injury is None:
        return need
    ends = injury.after.ends_at if injury.after else None
    kind, text = outlook(rules, injury, "after") if ends is not None else ("recovery", "")
    due = injury.deadline if injury.deadline is not None else None if kind == "recovery" else ends
    due = min(filter(None, (due, *rules.deadly_times(injury))), default=due)
    as_it_starts = rules.reach(("actions", need.step["do"], "start"))
    if due is not None and any(isinstance(effect, _CHANGES_COURSE) for effect in as_it_starts):
        # A timer falls before work starts at the same instant, so the last moment to start is a second sooner.
        need = need._replace(start_by=certain(max(min(due - state.now - 1, window), 0)))
    else:
        need = need._replace(end_by=None if due is None else certain(due - state.now))
    if _is_deadly(rules, injury):
        return need._replace(stake=Stake.LIFE, loss="or may die")
    return need if due is None else need._replace(stake=Stake.LASTING_HARM, loss=f"or {text}")
