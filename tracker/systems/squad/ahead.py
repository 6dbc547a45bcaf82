"""The squad as it will be when a break that is booked for later starts."""

from tracker.engine.clock import run_to
from tracker.systems.squad.jobs import Break, WeaponWork
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Sheet


def sheets_at(game: Game, start: int) -> dict[str, Sheet]:
    """Every sheet once the work booked until then has landed. Weapon work is left out: it may wait for a roll."""
    if start <= game.now:
        return dict(game.party)
    work = (
        one.but(weapon_work=()) if isinstance(one, Break) else one
        for one in game.work.values()
        if one.start < start and not isinstance(one, WeaponWork)
    )
    trial: Game = Game(game.system, game.with_only(game.party.values(), work, ()))
    trial.keeps_journal = False
    run_to(trial, start)
    return trial.party
