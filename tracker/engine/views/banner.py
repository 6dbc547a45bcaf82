"""What the banner says of conditions, reminders and left-overs."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.wording import listed
from tracker.engine.simulation.conditions.wording import each
from tracker.engine.views.open_effects import open_effects


class Notice(NamedTuple):
    text: str
    pressing: bool = False
    """It is worth saying even beside what somebody needs."""


def notice(state: WorkingCampaign) -> Notice | None:
    """Harm that goes on; or else a reminder within the day, what is left over, or a later reminder."""
    party = [sheet for sheet in state.party.values() if not sheet.foe and not sheet.timeless]
    pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
    for sheet in party:
        for one in sheet.active_conditions:
            if (
                one.damage
                and one.every
                and (pool is None or pool.current(sheet) or not state.system.harm.adds_up)
            ):
                return Notice(f"{one.name} deals {sheet.name} {one.damage} {each(state, one.every)}.", True)
    coming = [(one.due_at, one.name) for one in state.reminders]
    coming += [
        (event.at, f"{sheet.name}: {event.text}")
        for sheet in party
        for event in state.events(sheet)
        if event.kind == "reminder"
    ]
    at, text = min(coming, default=(0, ""))
    soon = bool(coming) and at - state.now <= DAY
    left = [f"{sheet.name}'s {one.name}" for sheet in party for one in open_effects(state, sheet)]
    if left and not soon:
        return Notice(f"Still with no end: {listed(left, most=4)}.")
    return Notice(f"Reminder: {text.rstrip('.')} ({state.when(at)}).", soon) if coming else None
