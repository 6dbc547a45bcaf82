"""What the banner says of conditions, reminders and left-overs."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import listed
from tracker.engine.simulation.conditions.wording import each
from tracker.engine.views.open_effects import left_overs


class Notice(NamedTuple):
    text: str
    pressing: bool = False
    """It is worth saying even beside what somebody needs."""


def notice(game: AnyGame) -> Notice | None:
    """Harm that goes on; or else a reminder within the day, what is left over, or a later reminder."""
    party = [sheet for sheet in game.party.values() if not sheet.foe and not sheet.timeless]
    pool = game.system.pools[0] if game.system.pools else None
    for sheet in party:
        for one in sheet.active_conditions:
            if one.damage and one.every and (pool is None or pool.current(sheet)):
                return Notice(f"{one.name} deals {sheet.name} {one.damage} {each(game, one.every)}.", True)
    coming = [(one.due_at, one.name) for one in game.reminders]
    coming += [
        (event.at, f"{sheet.name}: {event.text}")
        for sheet in party
        for event in game.events(sheet)
        if event.kind == "reminder"
    ]
    at, text = min(coming, default=(0, ""))
    soon = bool(coming) and at - game.now <= DAY
    left = [f"{sheet.name}'s {one.name}" for sheet in party for one in left_overs(game, sheet)]
    if left and not soon:
        return Notice(f"Still with no end: {listed(left, most=4)}.")
    return Notice(f"Reminder: {text.rstrip('.')} ({game.when(at)}).", soon) if coming else None
