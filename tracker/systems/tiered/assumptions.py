"""Looking ahead: what a forecast supposes, and how a rest would leave those who take it."""

from tracker.engine.api.goals import Assumption
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.simulation.clock import run_to
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.work import bookings
from tracker.systems.tiered.model import Sheet, WorkingCampaign
from tracker.systems.tiered.rules.rest import enough_nights, next_to_count


def assume(state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    """Booked rests run first; then a Light Rest if that is enough, else a Full Rest every day."""
    if grave := sheet.in_tier("grave"):
        return Assumption(None, f"a professional to heal {grave[0].name}")
    harmful, booked = sheet.in_tier("harmful"), bookings(state, sheet.id)
    later = next_to_count(state, sheet) if harmful else {}
    # Trivial injuries might worsen during the wait for a Full Rest that counts.
    if not booked and harmful and not (later and sheet.in_tier("trivial")):
        nightly = {"do": "full_rest", "who": [sheet.id], "nights": enough_nights(state), **later}
        return Assumption(nightly, f"{sheet.name} takes daily Full Rests")
    if not booked:
        return Assumption({"do": "light_rest", "who": [sheet.id]}, f"{sheet.name} takes a Light Rest")
    wakes = min(rest.end for rest in booked)
    for injury in harmful:
        if injury.worsens_at is not None and injury.worsens_at < wakes:
            tend = {"do": "tend", "who": sheet.id, "injury": injury.id}
            return Assumption(tend, f"{sheet.name}'s {injury.name} is tended in time", hopeful=True)
    return None


def after_resting(state: WorkingCampaign, step: Step) -> dict[str, Sheet]:
    """The sheets of those who would rest, when they have done. Empty if a refusal or a ruling is in the way."""
    trial = WorkingCampaign(state.system, state.campaign)
    try:
        perform(trial, step)
    except Refusal:
        return {}
    rests = [rest for rest in trial.work.values() if rest.id not in state.work]
    end = max(rest.replace(nights=min(rest.nights, enough_nights(state))).last_end for rest in rests)
    run_to(trial, end)
    return {rest.workers[0]: trial.party[rest.workers[0]] for rest in rests if trial.now == end}
