"""What is put in order after every step."""

from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import Game


def tidy_up(game: Game) -> None:
    for sheet in list(game.party.values()):  # its maximum may have fallen
        game.put(sheet.within_missing())
    # Removing a Lockdown's last soldier cuts it short, which asks for their rolls just before they go.
    for work in list(game.work.values()):
        if isinstance(work, WeaponWork) and game.party.keys().isdisjoint(work.patients):
            del game.work[work.id]
