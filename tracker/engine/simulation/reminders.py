"""Reminders stand on the timeline, and stop the clock until they are answered."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.tracked import Reminder


def reminders_of(state: WorkingCampaign, who: str | None) -> tuple[Reminder, ...]:
    """Those about that character, or about nobody."""
    found: tuple[Reminder, ...] = state.reminders if who is None else state.party[who].reminders
    return found


def every_reminder(state: WorkingCampaign) -> list[tuple[str | None, Reminder]]:
    """Each with the id of whoever it is about, the soonest first."""
    found = [(who, one) for who in (None, *state.party) for one in reminders_of(state, who)]
    return sorted(found, key=lambda pair: pair[1].due_at)


def keep(state: WorkingCampaign, who: str | None, reminder: Reminder) -> None:
    """Add it, or put it in the place of the one that has its id."""
    kept = {one.id: one for one in reminders_of(state, who)} | {reminder.id: reminder}
    _set(state, who, tuple(kept.values()))


def drop(state: WorkingCampaign, who: str | None, reminder: Reminder) -> None:
    _set(state, who, tuple(one for one in reminders_of(state, who) if one.id != reminder.id))


def _set(state: WorkingCampaign, who: str | None, reminders: tuple[Reminder, ...]) -> None:
    if who is None:
        state.change(reminders=reminders)
    else:
        state.put(state.party[who].replace(reminders=reminders))


def reminder_prompts(state: WorkingCampaign) -> Iterator[Prompt]:
    running = (sheet.id for sheet in state.party.values() if sheet.reminders and not sheet.timeless)
    for who in (None, *running):
        for one in reminders_of(state, who):
            if one.due_at <= state.now:
                yield Prompt(id=f"p.{one.id}", kind="reminder", who=who, source=one.id, text=one.name)


def asked_by(state: WorkingCampaign, prompt: Prompt) -> Reminder:
    return next(one for one in reminders_of(state, prompt.who) if one.id == prompt.source)
