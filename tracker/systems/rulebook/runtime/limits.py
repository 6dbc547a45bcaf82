"""What keeps an action from being done just now: a stage that blocks it, a need, or its limit."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.base.durations import format_duration
from tracker.engine.base.formulas import FormulaError
from tracker.engine.base.states import is_now
from tracker.engine.base.values import MAX_LIST, Path
from tracker.engine.base.wording import counted, listed, with_article
from tracker.engine.model.journal import stamp
from tracker.systems.rulebook.format.book import Limit
from tracker.systems.rulebook.format.outline import counted_per_words
from tracker.systems.rulebook.runtime import telling
from tracker.systems.rulebook.runtime.entries import broken
from tracker.systems.rulebook.runtime.model import (
    STEP,
    Care,
    Context,
    Done,
    Origin,
    Sheet,
    Use,
    Wait,
    WorkingCampaign,
)
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, rules_of
from tracker.systems.rulebook.runtime.situation import Situation


class Blocker(NamedTuple):
    """Why an action is forbidden. If waiting lifts that, `until` or `beat` says how long."""

    reason: str
    until: int | None = None
    beat: str = ""


def situation(state: WorkingCampaign, sheet: Sheet, context: Context, at: int | None = None) -> Situation:
    return Situation(
        state, SheetNumbers(rules_of(state), sheet), context, sheet.injury(context.injury), at=at
    )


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
    """All that forbids starting the action on that patient at that time."""
    yield from stage_blockers(state, sheet, key, context)
    yield from _unmet_needs(state, sheet, key, context, start)
    yield from limit_blockers(state, sheet, key, context, start)


def stage_blockers(state: WorkingCampaign, sheet: Sheet, key: str, context: Context) -> Iterator[Blocker]:
    """A stage that blocks an action keeps its bearer from having it done, and from doing it to others."""
    rules = rules_of(state)
    by_another = rules.book.actions[key].healer and context.healer != sheet.id
    healer = state.party.get(context.healer or "") if by_another else None
    for person in filter(None, (sheet, healer)):
        for injury in person.injuries:
            if key in rules.stage_of(injury).blocks:
                cause = f"{person.name}'s {injury.name}"
                if telling.is_a_state(rules, injury):
                    cause = f"{person.name} {is_now(rules.title_of(injury))}, which"
                yield Blocker(f"{cause} rules out {rules.action_label(key)}.")


def _unmet_needs(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int
) -> Iterator[Blocker]:
    """A need that reads an input is not tested until that input is known."""
    rules = rules_of(state)
    action, name = rules.book.actions[key], rules.action_label(key)
    for place, need in enumerate(action.needs):
        test = rules.formulas[path := ("actions", key, "needs", place, "if")]
        known = test.names & action.inputs.keys() <= context.values.keys()
        try:
            if known and not test.holds(situation(state, sheet, context, start)):
                yield Blocker(f"{sheet.name}: {need.otherwise or f'{name} needs {test.in_words()}.'}")
        except FormulaError as error:
            raise broken(path, error) from None


def limit_blockers(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int
) -> Iterator[Blocker]:
    for owner, limit in rules_of(state).limits_on(key).items():
        values = situation(state, sheet, context)
        if limit.within:
            since = injury.began if (injury := sheet.injury(context.injury)) else sheet.harmed_at
            within = amount_at(state, ("actions", owner, "limit", "within"), values)
            if since is None or start > since + within:
                name, cause = rules_of(state).action_label(key), injury.name if injury else "last harm"
                yield Blocker(
                    f"{name} must start within {format_duration(within)} of {sheet.name}'s {cause}."
                )
        if limit.times or limit.once_in:
            most = amount_at(state, ("actions", owner, "limit", "times"), values) if limit.times else 1
            waits = [
                use.wait for use in _uses_against(state, sheet, owner, limit, context) if _counts(use, start)
            ]
            if len(waits) >= most:
                yield _used_up(rules_of(state), sheet, owner, limit, waits, most)


def _uses_against(
    state: WorkingCampaign, sheet: Sheet, owner: str, limit: Limit, context: Context
) -> Iterator[Use]:
    """The uses, past or booked, that the limit written in the action `owner` counts."""
    booked = (
        _use_of(state, sheet, owner, limit, work.context, (work.start, work.end))
        for work in state.work.of(sheet.id)
        if isinstance(work, Care) and sheet.id in work.patients and work.kind in (owner, *limit.shared_with)
    )
    for use in (*sheet.uses, *booked):
        same_injury = "injury" not in limit.counted_per or use.injury == context.injury
        same_healer = "healer" not in limit.counted_per or use.healer == context.healer
        if use.action == owner and same_injury and same_healer:
            yield use


def _used_up(
    rules: Rules, sheet: Sheet, owner: str, limit: Limit, waits: list[Wait | None], most: int
) -> Blocker:
    """Says that the limit has been reached, and when it lifts if it ever does."""
    names = listed(map(rules.action_label, (owner, *limit.shared_with)))
    often = {1: "once", 2: "twice"}.get(most) or counted(most, "time")
    allowed = f"are allowed {often} in all" if limit.shared_with else f"is allowed {often}"
    rule = f"{names} {allowed}{counted_per_words(limit)}"
    ends = sorted(wait.ends_at for wait in waits if wait and wait.ends_at is not None)
    if most > 0 and len(ends) > len(waits) - most:
        until, period = ends[len(waits) - most], rules.lengths.get(("actions", owner, "limit", "once_in"))
        rule += f" in {period.in_words()}" if period else ""
        return Blocker(f"{rule}. {sheet.name} must wait until {stamp(until)}.", until)
    if most > 0 and (beat := next((wait.beat for wait in waits if wait and wait.beat), "")):
        return Blocker(
            f"{rule}. {sheet.name} must wait for the end of {with_article(rules.beat_label(beat).lower())}.",
            beat=beat,
        )
    return Blocker(f"{rule}, and {sheet.name} has had it.")


def _counts(use: Use, at: int) -> bool:
    return use.wait is None or use.wait.ends_at is None or use.wait.ends_at > at


def _use_of(
    state: WorkingCampaign, sheet: Sheet, owner: str, limit: Limit, context: Context, span: tuple[int, int]
) -> Use:
    """The record of an action that starts and ends at those times."""
    wait = None
    if length := rules_of(state).lengths.get(("actions", owner, "limit", "once_in")):
        try:
            amount = length.amount(state.options.round_seconds, situation(state, sheet, context))
        except FormulaError:  # a faulty formula must not keep work from ending
            amount = 0
        since = None if length.beat else span[0] if limit.since == "start" else span[1]
        wait = Wait(length=amount, left=amount, since=since, beat=length.beat or "")
    return Use(action=owner, healer=context.healer, injury=context.injury, wait=wait)


def note_harm(state: WorkingCampaign, person: str, at: int, origin: Origin = STEP, pool: str = "") -> None:
    """Renew the limits that count after each harm, and note the time for those with `within`."""
    sheet, rules = state.party[person], rules_of(state)
    renewed = rules.renewed_by_harm - {owner for key in origin.actions for owner in rules.limits_on(key)}
    kept = tuple(
        use for use in sheet.uses if use.action not in renewed or _is_elsewhere(rules, sheet, use, pool)
    )
    if len(kept) < len(sheet.uses):
        sheet = state.put(sheet.replace(uses=kept))
    # A tick that changes nothing else should leave the sheet equal, so that a long skip can pass over it.
    if (rules.times_harm or not origin.is_tick) and (sheet.harmed_at is None or at > sheet.harmed_at):
        state.put(sheet.replace(harmed_at=at))


def _is_elsewhere(rules: Rules, sheet: Sheet, use: Use, pool: str) -> bool:
    """Whether the use counts for an injury that sits on another pool, which this harm does not renew."""
    injury = sheet.injury(use.injury)
    is_for_it = "injury" in rules.limits_on(use.action)[use.action].counted_per
    return is_for_it and injury is not None and injury.pool not in ("", pool)


def record_use(
    state: WorkingCampaign, sheet: Sheet, key: str, context: Context, start: int, end: int
) -> None:
    """Count a finished action towards its limits. Work that is broken off is never recorded."""
    rules = rules_of(state)
    if rules.counts_time_from(key):
        others = (done for done in sheet.done if done.action != key and done.action in rules.book.actions)
        sheet = state.put(sheet.replace(done=(*others, Done(action=key, at=end))))
    new = [
        _use_of(state, sheet, owner, limit, context, (start, end))
        for owner, limit in rules.limits_on(key).items()
        if limit.times or limit.once_in
    ]
    if new:
        kept = [use for use in sheet.uses if _counts(use, state.now) and _is_limited(rules, sheet, use)]
        state.put(sheet.replace(uses=(*kept, *new)[-MAX_LIST:]))


def _is_limited(rules: Rules, sheet: Sheet, use: Use) -> bool:
    """Whether the limit that it counts towards still exists, and so does any injury that it is for."""
    limit = rules.limits_on(use.action).get(use.action)
    return limit is not None and ("injury" not in limit.counted_per or sheet.injury(use.injury) is not None)
