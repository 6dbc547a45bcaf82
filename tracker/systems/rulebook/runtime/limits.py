"""What keeps an action from being done just now: a stage that blocks it, a need, or its limit."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.base.durations import format_duration
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.values import MAX_LIST, Path
from tracker.engine.base.wording import counted
from tracker.engine.model.journal import stamp
from tracker.systems.rulebook.format.book import Limit
from tracker.systems.rulebook.runtime.entries import broken
from tracker.systems.rulebook.runtime.model import Care, Context, Sheet, Use, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers, Situation
from tracker.systems.rulebook.runtime.rules import rules_of


class Blocker(NamedTuple):
    """With `until` or `beat`, waiting lifts it."""

    reason: str
    until: int | None = None
    beat: str = ""


def situation(state: WorkingCampaign, sheet: Sheet, context: Context) -> Situation:
    return Situation(state, SheetNumbers(rules_of(state), sheet), context, sheet.injury(context.injury))


def amount_at(state: WorkingCampaign, path: Path, values: Situation) -> int:
    """The formula or the length at that place, which has no dice. Refuses if it cannot be worked out."""
    rules = rules_of(state)
    try:
        if length := rules.lengths.get(path):
            return length.amount(state.options.round_seconds, values)
        return rules.formulas[path].whole(values)
    except FormulaError as error:
        raise broken(path, error) from None


def blockers(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int
) -> Iterator[Blocker]:
    rules = rules_of(state)
    action, name = rules.book.actions[key], rules.action_label(key)
    for injury in sheet.injuries:
        if key in rules.stage_of(injury).blocks:
            yield Blocker(f"{sheet.name}'s {injury.name} rules out {name}.")
    if not action.needs and not action.limit:
        return
    values = situation(state, sheet, context)
    for place, need in enumerate(action.needs):
        test = rules.formulas[path := ("actions", key, "needs", place, "if")]
        try:
            if all(one in context.values for one in test.names & action.inputs.keys()) and not test.holds(
                values
            ):
                yield Blocker(f"{sheet.name}: {need.otherwise or f'{name} needs {test.in_words()}.'}")
        except FormulaError as error:
            raise broken(path, error) from None
    if action.limit:
        yield from _too_late(state, sheet, key, context, start, values)
        yield from _too_often(state, sheet, key, action.limit, context, start, values)


def _too_late(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int, values: Situation
) -> Iterator[Blocker]:
    rules, path = rules_of(state), ("actions", key, "limit", "within")
    if path in rules.lengths:
        injury, within = sheet.injury(context.injury), amount_at(state, path, values)
        since = injury.began if injury else sheet.harmed_at
        if since is None or start > since + within:
            what = f"{sheet.name}'s {injury.name if injury else 'last harm'}"
            yield Blocker(f"{rules.action_label(key)} must start within {format_duration(within)} of {what}.")


def _too_often(
    state: WorkingCampaign,
    sheet: Sheet,
    key: str,
    limit: Limit,
    context: Context,
    start: int,
    values: Situation,
) -> Iterator[Blocker]:
    if not (limit.times or limit.once_in):
        return
    rules, most = (
        rules_of(state),
        amount_at(state, ("actions", key, "limit", "times"), values) if limit.times else 1,
    )
    booked = (
        work for work in state.work.of(sheet.id) if isinstance(work, Care) and sheet.id in work.patients
    )
    uses = [
        *sheet.uses,
        *(use_of(state, sheet, key, one.context, one.start, one.end) for one in booked if one.kind == key),
    ]
    waits = [
        use.wait
        for use in uses
        if use and use.action == key and _counts(use, start)
        if "injury" not in limit.per or use.injury == context.injury
        if "healer" not in limit.per or use.healer == context.healer
    ]
    if len(waits) < most:
        return
    often = "once" if most == 1 else "twice" if most == 2 else counted(most, "time")
    rule = f"{rules.action_label(key)} is allowed {often}" + (
        "" if limit.per == "patient" else _PER[limit.per]
    )
    ends = sorted(wait.ends_at for wait in waits if wait and wait.ends_at is not None)
    if most > 0 and len(ends) > len(waits) - most:
        until = ends[len(waits) - most]
        period = rules.lengths.get(("actions", key, "limit", "once_in"))
        yield Blocker(
            f"{rule}{f' in {period.in_words()}' if period else ''}. For {sheet.name}, next at {stamp(until)}.",
            until,
        )
    elif most > 0 and (beat := next((wait.beat for wait in waits if wait and wait.beat), "")):
        yield Blocker(
            f"{rule}. {sheet.name} must wait for the end of a {rules.beat_label(beat).lower()}.", beat=beat
        )
    else:
        yield Blocker(f"{rule}, and {sheet.name} has had it.")


_PER = {
    "harm": " after each harm",
    "injury": " for each injury",
    "healer": " by each healer",
    "healer_and_injury": " by each healer for each injury",
}


def _counts(use: Use, at: int) -> bool:
    return use.wait is None or use.wait.ends_at is None or use.wait.ends_at > at


def use_of(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int, end: int
) -> Use | None:
    """What doing the action from `start` to `end` counts as, if it has a limit."""
    rules, wait = rules_of(state), None
    limit = rules.book.actions[key].limit
    if not limit or not (limit.times or limit.once_in):
        return None
    if length := rules.lengths.get(path := ("actions", key, "limit", "once_in")):
        try:
            amount = length.amount(state.options.round_seconds, situation(state, sheet, context))
        except (
            FormulaError
        ):  # it was worked out when the action was taken, and the clock must not stick on it now
            amount = 0
        since = None if length.beat else start if limit.since == "start" else end
        wait = Wait(length=amount, left=amount, since=since, beat=rules.lengths[path].beat or "")
    return Use(action=key, healer=context.healer, injury=context.injury, wait=wait)


def note_harm(state: WorkingCampaign, person: str, at: int, by: str = "") -> None:
    """Fresh harm opens again what is allowed only so often after each. Care that is fumbled does not reopen itself."""
    sheet, actions = state.party[person], rules_of(state).book.actions
    reopened = {key for key, one in actions.items() if one.limit and one.limit.per == "harm" and key != by}
    uses = tuple(use for use in sheet.uses if use.action not in reopened)
    state.put(sheet.replace(uses=uses, harmed_at=at if sheet.harmed_at is None else max(at, sheet.harmed_at)))


def record_use(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int, end: int
) -> None:
    """Work that is broken off is never recorded, so it uses up nothing."""
    if use := use_of(state, sheet, key, context, start, end):
        limits, held = rules_of(state).book.actions, {injury.id for injury in sheet.injuries}
        kept = [
            one
            for one in sheet.uses
            if _counts(one, state.now) and (action := limits.get(one.action)) and action.limit
            if "injury" not in action.limit.per or one.injury in held
        ]
        state.put(sheet.replace(uses=(*kept[-MAX_LIST + 1 :], use)))
