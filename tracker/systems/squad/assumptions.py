"""The rest that a forecast, or a restful skip, takes for granted."""

from tracker.engine.api.goals import Assumption
from tracker.engine.base.durations import DAY, format_duration
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed
from tracker.engine.simulation.rests import free_to_rest
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import Sheet


def _needs_leave(sheet: Sheet) -> bool:
    hurt = sheet.missing or sheet.injuries or sheet.exhaustion or sheet.dr_lost
    return bool(hurt or sheet.psych or sheet.until_leave or sheet.reductions or sheet.locks)


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    """R&R for the whole skip if it is long enough for the usual one, or else a Lockdown."""
    kind = "lockdown" if until - state.now < state.options.r_and_r_takes else "r_and_r"
    free = free_to_rest(state, _needs_leave, kind)
    if not free or until - state.now < max(DAY, state.options.lockdown_takes):
        return []
    if kind == "lockdown":
        return [{"do": "lockdown", "who": free}]
    return [{"do": "r_and_r", "who": free, "takes": format_duration(until - state.now)}]


def assume(state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    """Booked work runs its course, and R&R follows if a Wound is left."""
    for prompt in state.prompts:
        if isinstance(state.work.get(prompt.work or ""), WeaponWork):
            return Assumption({"do": "answer", "prompt": prompt.id, "result": {"success": False}})
    usual = state.options.r_and_r_takes
    if any(work.start < state.now + usual and work.end > state.now for work in bookings(state, sheet.id)):
        return None
    return Assumption({"do": "r_and_r", "who": [sheet.id]}, f"they take {format_duration(usual)} of R&R")


def surgery_instead(state: WorkingCampaign) -> str:
    """What the squad's own Trauma Surgeons can do, if it has any."""
    surgeons = (sheet.name for sheet in state.present() if state.options.operates(sheet.medic))
    names = listed(surgeons, "or", most=3)
    most = state.options.lockdown_wounds
    wounds = "one Wound" if most == 1 else f"{most} Wounds"
    return names and f"Sooner if {names} operates: a Lockdown removes {wounds} from each patient."
