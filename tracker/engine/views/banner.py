"""What the banner says of conditions, reminders and effects with no end."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import listed
from tracker.engine.simulation.conditions.wording import amount, each
from tracker.engine.views.open_effects import open_effects


class Notice(NamedTuple):
    text: str
    pressing: bool = False
    """It is worth saying even beside what somebody needs."""


def notice(state: WorkingCampaign) -> Notice | None:
    """The first of: harm that goes on, a reminder within a day, effects with no end, a later reminder."""
    party = [sheet for sheet in state.party.values() if not sheet.foe and not sheet.timeless]
    pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
    for sheet in party:
        can_be_hurt = pool is None or pool.current(sheet) or not state.system.harm.adds_up
        for condition in sheet.active_conditions:
            if condition.damage and condition.every and can_be_hurt:
                harm = f"{amount(condition)} {each(state, condition.every)}"
                return Notice(f"{condition.name} deals {sheet.name} {harm}.", pressing=True)
    coming = [(reminder.due_at, reminder.name) for reminder in state.reminders]
    coming += [
        (event.at, f"{sheet.name}: {event.text}")
        for sheet in party
        for event in state.events(sheet)
        if event.kind == "reminder"
    ]
    at, text = min(coming, default=(0, ""))
    soon = bool(coming) and at - state.now <= DAY
    left = [f"{sheet.name}'s {effect.name}" for sheet in party for effect in open_effects(state, sheet)]
    if left and not soon:
        return Notice(f"Still with no end: {listed(left, most=4)}.")
    return Notice(f"Reminder: {text.rstrip('.')} ({state.when(at)}).", soon) if coming else None
