"""Reminders stand on the timeline, and stop the clock until they are answered."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.tracked import Reminder


def reminders_of(state: WorkingCampaign, who: str | None) -> tuple[Reminder, ...]:
    """The reminders about that character, or with None those about nobody."""
    found: tuple[Reminder, ...] = state.reminders if who is None else state.party[who].reminders
    return found


def every_reminder(state: WorkingCampaign) -> list[tuple[str | None, Reminder]]:
    """All reminders, soonest first, each with the id of whoever it is about."""
    found = [(who, reminder) for who in (None, *state.party) for reminder in reminders_of(state, who)]
    return sorted(found, key=lambda pair: pair[1].due_at)


def store(state: WorkingCampaign, who: str | None, reminder: Reminder) -> None:
    """Add the reminder, or replace the one with its id."""
    kept = {other.id: other for other in reminders_of(state, who)} | {reminder.id: reminder}
    _set(state, who, tuple(kept.values()))


def drop(state: WorkingCampaign, who: str | None, reminder: Reminder) -> None:
    _set(state, who, tuple(other for other in reminders_of(state, who) if other.id != reminder.id))


def _set(state: WorkingCampaign, who: str | None, reminders: tuple[Reminder, ...]) -> None:
    if who is None:
        state.change(reminders=reminders)
    else:
        state.put(state.party[who].replace(reminders=reminders))


def reminder_prompts(state: WorkingCampaign) -> Iterator[Prompt]:
    running = (sheet.id for sheet in state.party.values() if sheet.reminders and not sheet.timeless)
    for who in (None, *running):
        for reminder in reminders_of(state, who):
            if reminder.due_at <= state.now:
                yield Prompt(
                    id=f"p.{reminder.id}",
                    kind="check" if reminder.asks == "check" else "reminder",
                    who=who,
                    source=reminder.id,
                    text=reminder.name,
                )


def asked_by(state: WorkingCampaign, prompt: Prompt) -> Reminder:
    return next(reminder for reminder in reminders_of(state, prompt.who) if reminder.id == prompt.source)
