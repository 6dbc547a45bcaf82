"""Looking ahead: what a forecast supposes, and how a rest would leave those who take it."""

from functools import partial

from tracker.engine.api.goals import Assumption, injuries_healed
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.base.wording import listed
from tracker.engine.simulation.bedtimes import NextNight
from tracker.engine.simulation.clock import run_to
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.work import bookings
from tracker.systems.tiered.model import Sheet, WorkingCampaign
from tracker.systems.tiered.rules.rest import enough_nights, first_bedtime, needs_light_rest, nightly_rest

FIT_GOAL = injuries_healed()._replace(plans=lambda: [partial(_assume, NextNight())])


def _assume(next_night: NextNight, state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    """The rests that a skip would book, and tending for what would worsen before the first of them ends."""
    if grave := sheet.in_tier("grave"):
        return Assumption(None, f"a professional to heal {grave[0].name}")
    if needs_light_rest(state, sheet):
        return Assumption({"do": "light_rest", "who": [sheet.id]}, "they take a Light Rest")
    rest = nightly_rest(state)
    if run := next_night.look_ahead(state, sheet.id, rest, first_bedtime(state, sheet)):
        (step,) = rest.steps([(sheet.id, run._replace(nights=min(run.nights, enough_nights(state))))])
        return Assumption(step, "they rest each night")
    wakes = min(work.end for work in bookings(state, sheet.id))
    for injury in sheet.in_tier("harmful"):
        if injury.worsens_at is not None and injury.worsens_at < wakes:
            tend = {"do": "tend", "who": sheet.id, "injury": injury.id}
            return Assumption(tend, f"{sheet.name}'s {injury.name} is tended in time", hopeful=True)
    return None


def care_instead(state: WorkingCampaign) -> str:
    """Whose Harmful injuries would heal in fewer Full Rests under a professional's care."""
    options = state.options
    patients = (
        sheet.name
        for sheet in state.present()
        if any(
            injury.replace(rests_saved=options.care_saves_rests).rests_left(state.now, options)
            < injury.rests_left(state.now, options)
            for injury in sheet.in_tier("harmful")
        )
    )
    names = listed(patients, most=3)
    return names and f"Sooner if a professional tends {names}."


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
