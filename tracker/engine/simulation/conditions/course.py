"""How conditions end: by hand, by the clock, a rest or a tie. `doses` starts them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.base.states import is_no_longer
from tracker.engine.base.values import MAX_NAME
from tracker.engine.model.campaign import Character
from tracker.engine.model.countdown import shifted
from tracker.engine.model.tracked import Condition, Counter, Reminder
from tracker.engine.simulation import counters, reminders
from tracker.engine.simulation.conditions.borne import borne_called
from tracker.engine.simulation.modifiers import pools_moved, within_maxima


def condition_called(sheet: Character, ref: str) -> Condition | None:
    return next(iter(matching(sheet.active_conditions, ref)), None)


def turn_for(state: WorkingCampaign, person: str) -> str | None:
    """The turn that a condition would be tied to, if that character got it now."""
    return state.fight.turn if state.fight and person in state.fight.members else None


def with_condition(sheet: Character, condition: Condition) -> Character:
    """The sheet with that condition in place of the one of the same id."""
    kept = (condition if other.id == condition.id else other for other in sheet.active_conditions)
    return sheet.replace(active_conditions=tuple(kept))


def without_condition(sheet: Character, condition: Condition) -> Character:
    return sheet.replace(
        active_conditions=tuple(other for other in sheet.active_conditions if other.id != condition.id),
        reminders=tuple(reminder for reminder in sheet.reminders if not _raised_by(reminder, condition)),
    )


def _raised_by(reminder: Reminder, condition: Condition) -> bool:
    return reminder.condition is not None and reminder.condition.id == condition.id


def end(state: WorkingCampaign, person: str, condition: Condition, how: str = "") -> None:
    """End the condition, drop its open questions, and log it. `how` follows "ends": `with R&R`."""
    before = state.party[person]
    after = state.put(within_maxima(state, without_condition(before, condition)))
    if condition.stored_by_game and (storage := state.system.conditions.storage_of(condition.name)):
        if storage.held(state, after):
            storage.end(state, after)
        return
    text = f"{before.name} {is_no_longer(condition.name)}{f' {how}' if how else ''}."
    state.log(text, *pools_moved(state, before, after), about=[before, condition])
    state.system.conditions.changed(state, before)


def raise_reminder(
    state: WorkingCampaign,
    person: str,
    text: str,
    condition: Condition | None,
    *,
    at_zero: bool = False,
    asks: Literal["roll", "check"] | None = None,
) -> None:
    """Stop the clock now with that text."""
    reminder = Reminder(
        id=state.new_id("reminder", person),
        name=text[:MAX_NAME],
        at=state.now,
        condition=condition,
        at_zero=at_zero,
        asks=asks,
    )
    reminders.store(state, person, reminder)


def _has_run_out(state: WorkingCampaign, condition: Condition) -> bool:
    return condition.ends_at is not None and condition.ends_at <= condition.due_through(
        state.now, state.round_seconds
    )


def _run_out(state: WorkingCampaign, person: str, condition: Condition) -> None:
    asking = state.party[person].reminders  # what its last tick raised is still to be answered
    end(state, person, condition)
    state.put(state.party[person].replace(reminders=asking))
    if condition.ask and not condition.every:
        raise_reminder(state, person, condition.ask, condition)


def _has_come_loose(state: WorkingCampaign, sheet: Character, condition: Condition) -> bool:
    """Whether what it depends on is over: the condition that it is tied to, or the game's own record of it."""
    if condition.stored_by_game and _game_has_ended(state, sheet, condition):
        return True
    if condition.tied_to is None:
        return False
    other = state.party.get(condition.tied_to.who)
    return other is None or other.dead or borne_called(state, other, condition.tied_to.name) is None


def _game_has_ended(state: WorkingCampaign, sheet: Character, condition: Condition) -> bool:
    storage = state.system.conditions.storage_of(condition.name)
    return storage is None or storage.held(state, sheet) is None


def run_out(state: WorkingCampaign) -> bool:
    """End the conditions whose time is up, or that have come loose. Returns whether there were any."""
    due = [
        (sheet.id, condition)
        for sheet in state.party.values()
        for condition in sheet.active_conditions
        if (_has_run_out(state, condition) and not sheet.timeless) or _has_come_loose(state, sheet, condition)
    ]
    # Rules that depend on a modified number must catch up before it changes, and adjust their work after.
    changes_numbers = any(condition.modifies for _, condition in due)
    if changes_numbers:
        state.system.timers.after_step(state)
    for person, condition in due:
        if condition_called(state.party[person], condition.id) is None:  # the rules ended it with another
            continue
        if _has_run_out(state, condition):
            _run_out(state, person, condition)
        elif not _goes_on_by_the_clock(state, person, condition):
            end(state, person, condition)
    if changes_numbers:
        state.system.timers.after_step(state)
    return bool(due)


def rests_counted(state: WorkingCampaign, sheet: Character, rest: str) -> set[str]:
    """That rest and each shorter one of the game, all of which it counts as. They are keys of `System.rests`."""
    rests, length = list(state.system.rests), state.system.clock.rest_length
    if rest not in rests:
        return set()
    lengths = {key: length(state, sheet, key) if length else place for place, key in enumerate(rests)}
    return {rest, *(key for key in rests if lengths[key] < lengths[rest])}


def ending_rest(state: WorkingCampaign, condition: Condition) -> str:
    """The shortest rest that ends it, if any."""
    return condition.ends_with or ("" if condition.outlasts else state.system.clock.clears_conditions)


def _ended_by(state: WorkingCampaign, sheet: Character, rest: str) -> list[Condition]:
    rests = rests_counted(state, sheet, rest) if sheet.active_conditions else ()
    return [condition for condition in sheet.active_conditions if ending_rest(state, condition) in rests]


def _refilled_by(state: WorkingCampaign, sheet: Character, rest: str) -> list[Counter]:
    short = counters.awaiting_refill(state, sheet)
    rests = rests_counted(state, sheet, rest) if short else ()
    return [counter for counter in short if counter.refills_with in rests]


def awaits_rest(state: WorkingCampaign, sheet: Character, rest: str) -> bool:
    """Whether such a rest would end a condition of theirs, or refill a counter."""
    return bool(_ended_by(state, sheet, rest) or _refilled_by(state, sheet, rest))


@contextmanager
def finishing_rest(state: WorkingCampaign, people: Iterable[str], rest: str) -> Iterator[None]:
    """Wrap what a rest gives in this. The clock does so for booked work, and a system for rest entered afterwards.

    Conditions that hold a maximum down end first, so that the rest can heal up to it. The others still count for
    the rest's own rolls, and end after it.
    """
    people = [person for person in people if person in state.party]
    for person in people:
        sheet = state.party[person]
        ending = _ended_by(state, sheet, rest)
        for condition in filter(partial(_lowers_a_maximum, state, sheet), sheet.active_conditions):
            if _has_run_out(state, condition):
                state.system.timers.after_step(state)
                _run_out(state, person, condition)
                state.system.timers.after_step(state)
            elif condition in ending:
                _end_with_rest(state, person, condition, rest)
    yield
    rested(state, people, rest)


def _lowers_a_maximum(state: WorkingCampaign, sheet: Character, condition: Condition) -> bool:
    without, pools = (
        without_condition(sheet, condition),
        state.system.sheets.pools if condition.modifies else (),
    )
    return any(pool.maximum(without) > pool.maximum(sheet) for pool in pools)


def rested(state: WorkingCampaign, people: Iterable[str], rest: str) -> None:
    """End the conditions and refill the counters that wait for such a rest. See `finishing_rest`."""
    for person in filter(state.party.__contains__, people):
        for condition in _ended_by(state, state.party[person], rest):
            _end_with_rest(state, person, condition, rest)
        for counter in _refilled_by(state, state.party[person], rest):
            counters.refill(state, state.party[person], counter, rest)


def _goes_on_by_the_clock(state: WorkingCampaign, person: str, condition: Condition) -> bool:
    """If another dose outlasts the rest or the tie that would end it now, leave that dose running."""
    if condition.lasts_until is None or condition.lasts_until <= state.now:
        return False
    timed = condition.replace(
        ends_with="",
        tied_to=None,
        ends_at=condition.lasts_until,
        length=condition.lasts_until - state.now,
        lasts_until=None,
    )
    state.put(with_condition(state.party[person], timed))
    return True


def _end_with_rest(state: WorkingCampaign, person: str, condition: Condition, rest: str) -> None:
    if _goes_on_by_the_clock(state, person, condition):
        return
    end(state, person, condition, f"after their {state.system.rests[rest]}")
    if condition.modifies:
        state.system.timers.after_step(state)


def with_timers_shifted(state: WorkingCampaign, sheet: Character, by: int) -> Character:
    """The sheet with all its timers, conditions and reminders moved `by` seconds later."""
    moved: Character = state.system.timers.shift(sheet, by)
    if not (sheet.active_conditions or sheet.reminders):
        return moved
    return moved.replace(
        active_conditions=tuple(shifted(condition, by) for condition in sheet.active_conditions),
        reminders=tuple(shifted(reminder, by) for reminder in sheet.reminders),
    )
