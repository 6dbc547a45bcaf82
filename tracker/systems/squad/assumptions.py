"""The rest that a forecast, or a restful skip, takes for granted."""

from tracker.engine.api.goals import Assumption
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, format_duration
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed
from tracker.engine.simulation.rests import in_need_of_rest
from tracker.engine.simulation.work import bookings
from tracker.systems.squad.jobs import WeaponWork
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import Sheet


def _needs_leave(sheet: Sheet) -> bool:
    hurt = sheet.missing or sheet.injuries or sheet.exhaustion or sheet.dr_lost
    return bool(hurt or sheet.psych or sheet.until_leave or sheet.reductions or sheet.locks)


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    """R&R for all the time that is free if it is long enough for the usual one, or else a Lockdown."""
    if until - state.now < max(DAY, state.options.lockdown_takes):
        return []
    if until - state.now < state.options.r_and_r_takes:
        needy = in_need_of_rest(state, _needs_leave, "lockdown")
        free = [sheet.id for sheet in needy if not bookings(state, sheet.id)]
        return [{"do": "lockdown", "who": free}] if free else []
    on_leave: dict[tuple[int, int], list[str]] = {}
    for sheet in in_need_of_rest(state, _needs_leave, "r_and_r"):
        if span := _first_leave(state, sheet.id, until):
            on_leave.setdefault(span, []).append(sheet.id)
    return [
        {"do": "r_and_r", "who": who, "start": plain_time(start), "takes": format_duration(end - start)}
        for (start, end), who in on_leave.items()
    ]


def _first_leave(state: WorkingCampaign, person: str, until: int) -> tuple[int, int] | None:
    """The start and end of the first gap in the person's bookings that is long enough for R&R."""
    start = state.now
    for busy_from, busy_to in (
        *sorted((work.start, work.end) for work in bookings(state, person)),
        (until, until),
    ):
        if (end := min(busy_from, until)) - start >= state.options.r_and_r_takes:
            return start, end
        start = max(start, busy_to)
    return None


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
