"""The Complication that any test may bring."""

from tracker.engine.base.durations import format_duration
from tracker.engine.model.inputs import Harm
from tracker.engine.model.journal import Line
from tracker.engine.simulation.work import disturb
from tracker.systems.critical.model import HEALTH, Complication, Injury, Sheet, WorkingCampaign
from tracker.systems.critical.rules.health import hurt
from tracker.systems.critical.rules.recovery import prognosis, reopened
from tracker.systems.critical.rules.supplies import spend

_SETBACKS = {
    "supplies": "supplies are used up",
    "prolong": "it takes longer",
    "aggravate": "the patient is worse",
    "other": "a setback",
}


def with_injury_id(
    state: WorkingCampaign, patient: str, complication: Complication | None
) -> Complication | None:
    """The Complication with its injury named by id, since a name may change before the work ends."""
    if complication is None or complication.injury is None:
        return complication
    injury = state.party[patient].injury(complication.injury, ("result", "complication", "injury"))
    if complication.sooner and injury.timer is None:
        state.warn(f"{injury.name} has no death timer to shorten.")
    if complication.longer and injury.recovery is None:
        state.warn(f"{injury.name} has no recovery time to lengthen.")
    return complication.replace(injury=injury.id)


def apply_complication(
    state: WorkingCampaign, patient: str, complication: Complication | None
) -> list[Line | None]:
    """Deal a Complication's damage, and return its journal lines. Any extra time is already in the work."""
    if complication is None:
        return []
    after = before = state.party[patient]
    if complication.damage:
        after = hurt(state, before, complication.damage, state.now)
        disturb(state, patient, Harm())
    longer = f" by {format_duration(complication.by)}" if complication.by else ""
    note = f" ({complication.note})" if complication.note else ""
    setback: Line = ("warning", f"Complication: {_SETBACKS[complication.kind]}{longer}{note}")
    return [setback, HEALTH.moved(before, after)]


def apply_side_effects(state: WorkingCampaign, patient: str, complication: Complication | None) -> None:
    """Waste supplies or aggravate an injury. Either may be secret, so each gets a journal entry of its own."""
    if complication is None:
        return
    if complication.kind == "supplies":
        spend(state, state.options.supplies_wasted)
    sheet = state.party[patient]
    for injury in sheet.injuries:
        if injury.id == complication.injury:
            _aggravate(state, sheet, injury, complication)


def _aggravate(state: WorkingCampaign, sheet: Sheet, injury: Injury, complication: Complication) -> None:
    lines: list[Line] = []
    if complication.reopens:
        injury = reopened(injury)
    if (longer := complication.longer) and (recovery := injury.recovery):
        injury = injury.replace(
            recovery=recovery.replace(length=recovery.length + longer, left=recovery.left + longer),
            first_recovery=injury.first_recovery or recovery.length,
        )
        lines.append(("danger", f"Recovery takes {format_duration(longer)} longer"))
    if (sooner := complication.sooner) and (timer := injury.timer):
        injury = injury.replace(timer=timer.with_left(max(timer.remaining(state.now) - sooner, 0), state.now))
        lines.append(("danger", f"The death timer loses {format_duration(sooner)}"))
    injury = injury.with_recovery_paced(state.now)
    state.put(sheet.with_injury(injury))
    state.log(
        f"{sheet.name}'s {injury.name} is aggravated.", *lines, prognosis(injury), about=[sheet, injury]
    )
