"""What a character is doing, or is booked to do next."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Badge
from tracker.engine.simulation.captions import doing
from tracker.engine.simulation.work import bookings


def activity(state: WorkingCampaign, sheet: Character) -> Badge | None:
    """`Treating Ilse until 15:50`."""
    booked = bookings(state, sheet.id)
    if not booked:
        return None
    work = min(booked, key=lambda work: (not work.begun, sheet.id not in work.workers, work.start))
    if not work.begun:
        return Badge(f"{doing(state, work, sheet.id)} from {state.when(work.start)}")
    return Badge(f"{doing(state, work, sheet.id)} until {state.when(work.end)}", "info")
