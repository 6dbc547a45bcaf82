"""Reminders stand on the timeline, and stop the clock until they are answered."""

from collections.abc import Iterator

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Prompt
from tracker.engine.model.tracked import Reminder


def reminders_of(game: AnyGame, who: str | None) -> tuple[Reminder, ...]:
    """Those about that character, or about nobody."""
    found: tuple[Reminder, ...] = game.reminders if who is None else game.party[who].reminders
    return found


def every_reminder(game: AnyGame) -> list[tuple[str | None, Reminder]]:
    """Each with the id of whoever it is about, the soonest first."""
    found = [(who, one) for who in (None, *game.party) for one in reminders_of(game, who)]
    return sorted(found, key=lambda pair: pair[1].due_at)


def keep(game: AnyGame, who: str | None, reminder: Reminder) -> None:
    """Add it, or put it in the place of the one that has its id."""
    kept = {one.id: one for one in reminders_of(game, who)} | {reminder.id: reminder}
    _set(game, who, tuple(kept.values()))


def drop(game: AnyGame, who: str | None, reminder: Reminder) -> None:
    _set(game, who, tuple(one for one in reminders_of(game, who) if one.id != reminder.id))


def _set(game: AnyGame, who: str | None, reminders: tuple[Reminder, ...]) -> None:
    if who is None:
        game.change(reminders=reminders)
    else:
        game.put(game.party[who].but(reminders=reminders))


def reminder_prompts(game: AnyGame) -> Iterator[Prompt]:
    running = (sheet.id for sheet in game.party.values() if sheet.reminders and not sheet.timeless)
    for who in (None, *running):
        for one in reminders_of(game, who):
            if one.due_at <= game.now:
                yield Prompt(id=f"p.{one.id}", kind="reminder", who=who, source=one.id, text=one.name)


def asked_by(game: AnyGame, prompt: Prompt) -> Reminder:
    return next(one for one in reminders_of(game, prompt.who) if one.id == prompt.source)
