"""A condition from its start to its end. `ticks` runs what it does in between."""

from collections.abc import Iterable

from tracker.engine.api.working_campaign import WorkingCampaign, matching
from tracker.engine.base.values import MAX_NAME, Model
from tracker.engine.model.campaign import Character
from tracker.engine.model.countdown import shifted
from tracker.engine.model.inputs import Timespan
from tracker.engine.model.tracked import Condition, Effects, KnownCondition, Reminder
from tracker.engine.simulation import counters, reminders
from tracker.engine.simulation.modifiers import pools_moved, within_maxima


class _Lengths(Model):
    lasts: Timespan | None = None
    every: Timespan | None = None


def condition_called(sheet: Character, ref: str) -> Condition | None:
    return next(iter(matching(sheet.active_conditions, ref)), None)


def turn_for(state: WorkingCampaign, person: str) -> str | None:
    """The turn to which a condition that they get now is tied."""
    return state.fight.turn if state.fight and person in state.fight.members else None


def start(state: WorkingCampaign, person: str, terms: KnownCondition) -> Condition:
    """Put that condition on the character, afresh if they have it already. It logs nothing."""
    sheet = state.party[person]
    lengths = state.read(_Lengths, {"lasts": terms.lasts or None, "every": terms.every or None})
    lasts, every = lengths.lasts, lengths.every
    old = next((one for one in sheet.active_conditions if one.name.casefold() == terms.name.casefold()), None)
    condition = Condition(
        # A line that was secret stays so, whatever the condition is from now on.
        id=old.id if old and old.secret == terms.secret else state.new_id("condition", person),
        name=terms.name,
        length=lasts.seconds if lasts else 0,
        ends_at=state.now + lasts.seconds if lasts else None,
        in_rounds=bool(lasts and lasts.in_rounds),
        every=every.seconds if every else None,
        ticks_at=state.now + every.seconds if every else None,
        turn=turn_for(state, person) if lasts or every else None,
        **{key: getattr(terms, key) for key in Effects.model_fields},
    )
    sheet = _without(sheet, old) if old else sheet
    state.put(within_maxima(state, sheet.replace(active_conditions=(*sheet.active_conditions, condition))))
    return condition


def _without(sheet: Character, condition: Condition) -> Character:
    return sheet.replace(
        active_conditions=tuple(one for one in sheet.active_conditions if one.id != condition.id),
        reminders=tuple(one for one in sheet.reminders if not _raised_by(one, condition)),
    )


def _raised_by(reminder: Reminder, condition: Condition) -> bool:
    return reminder.condition is not None and reminder.condition.id == condition.id


def end(state: WorkingCampaign, person: str, condition: Condition, how: str = "") -> None:
    """End it, with whatever it still asks, and say so. `how` follows "ends": `with R&R`."""
    before = state.party[person]
    after = state.put(within_maxima(state, _without(before, condition)))
    text = f"{before.name}'s {condition.name} ends{f' {how}' if how else ''}."
    state.log(text, *pools_moved(state, before, after), about=[before, condition])


def raise_reminder(
    state: WorkingCampaign, person: str, text: str, condition: Condition | None, *, at_zero: bool
) -> None:
    """Stop the clock now with that text."""
    reminder = Reminder(
        id=state.new_id("reminder", person),
        name=text[:MAX_NAME],
        at=state.now,
        condition=condition,
        at_zero=at_zero,
    )
    reminders.keep(state, person, reminder)


def run_out(state: WorkingCampaign) -> bool:
    """End the conditions whose time is up. Says if there were any."""
    due = [
        (sheet.id, one)
        for sheet in state.party.values()
        for one in sheet.active_conditions
        if one.ends_at is not None and one.ends_at <= one.due_through(state.now) and not sheet.timeless
    ]
    # A rule may count lazily by a number that is about to change, and may have booked work by it.
    changes_numbers = any(condition.modifies for _, condition in due)
    if changes_numbers:
        state.system.timers.after_step(state)
    for person, condition in due:
        asking = state.party[person].reminders  # what its last tick raised is still to be answered
        end(state, person, condition)
        state.put(state.party[person].replace(reminders=asking))
        if condition.ask and not condition.every:
            raise_reminder(state, person, condition.ask, condition, at_zero=False)
    if changes_numbers:
        state.system.timers.after_step(state)
    return bool(due)


def awaits_rest(state: WorkingCampaign, sheet: Character, rest: str) -> bool:
    """Whether such a rest would end a condition of theirs, or refill a counter."""
    ends = any(one.ends_with == rest for one in sheet.active_conditions)
    return ends or bool(counters.refilled_by(state, sheet, rest))


def rested(state: WorkingCampaign, people: Iterable[str], rest: str) -> None:
    """These characters have finished such a rest, a key of `System.rests`.

    The clock calls it for booked work. A system calls it for rest that is entered afterwards.
    """
    for person in (one for one in people if one in state.party):
        for condition in state.party[person].active_conditions:
            if condition.ends_with == rest:
                end(state, person, condition, f"with {state.system.rests[rest]}")
                if condition.modifies:
                    state.system.timers.after_step(state)
        counters.refill(state, person, rest)


def stood_still(state: WorkingCampaign, sheet: Character, by: int) -> Character:
    """The sheet with the system's times and the GM's own later by so many seconds."""
    moved: Character = state.system.timers.shift(sheet, by)
    if not (sheet.active_conditions or sheet.reminders):
        return moved
    return moved.replace(
        active_conditions=tuple(shifted(one, by) for one in sheet.active_conditions),
        reminders=tuple(shifted(one, by) for one in sheet.reminders),
    )
