"""What is put in order after every step."""

from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import WorkingCampaign


def tidy_up(state: WorkingCampaign) -> None:
    for sheet in list(state.party.values()):  # its maximum may have fallen
        state.put(sheet.with_fresh_capped())
    # Removing a Lockdown's last soldier cuts it short, which asks for their rolls just before they go.
    for work in list(state.work.values()):
        if isinstance(work, WeaponWork) and state.party.keys().isdisjoint(work.patients):
            del state.work[work.id]
