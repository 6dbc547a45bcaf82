"""The rest that a forecast, or a restful skip, takes for granted."""

from tracker.engine.api.system import Assumption
from tracker.engine.base.durations import DAY, spell
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed
from tracker.engine.simulation.rests import free_to_rest
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Sheet


def _needs_leave(sheet: Sheet) -> bool:
    hurt = sheet.missing or sheet.injuries or sheet.exhaustion or sheet.dr_lost
    return bool(hurt or sheet.psych or sheet.until_leave or sheet.reductions or sheet.locks)


def rests_during(game: Game, until: int) -> list[Step]:
    """R&R for the whole skip if it is long enough for the usual one, or else a Lockdown."""
    kind = "lockdown" if until - game.now < game.options.r_and_r_takes else "r_and_r"
    free = free_to_rest(game, _needs_leave, kind)
    if not free or until - game.now < max(DAY, game.options.lockdown_takes):
        return []
    if kind == "lockdown":
        return [{"do": "lockdown", "who": free}]
    return [{"do": "r_and_r", "who": free, "takes": spell(until - game.now)}]


def assume(game: Game, sheet: Sheet) -> Assumption | None:
    """Booked work runs its course, and R&R follows if a Wound is left."""
    for prompt in game.prompts:
        if isinstance(game.work.get(prompt.work or ""), WeaponWork):
            return Assumption({"do": "answer", "prompt": prompt.id, "result": {"success": False}})
    usual = game.options.r_and_r_takes
    if any(work.start < game.now + usual and work.end > game.now for work in bookings(game, sheet.id)):
        return None
    return Assumption({"do": "r_and_r", "who": [sheet.id]}, f"they take {spell(usual)} of R&R")


def surgery_instead(game: Game) -> str:
    """What the squad's own Trauma Surgeons can do, if it has any."""
    surgeons = (sheet.name for sheet in game.present() if game.options.operates(sheet.medic))
    names = listed(surgeons, "or", most=3)
    most = game.options.lockdown_wounds
    wounds = "one Wound" if most == 1 else f"{most} Wounds"
    return names and f"Sooner if {names} operates: a Lockdown removes {wounds} from each patient."
