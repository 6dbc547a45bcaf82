"""The rest that a forecast, or a restful skip, takes for granted."""

from tracker.engine.api.goals import Assumption
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Step
from tracker.engine.simulation.rests import free_to_rest
from tracker.engine.simulation.work import is_resting
from tracker.systems.bedrest.model import Sheet, WorkingCampaign
from tracker.systems.bedrest.rules.rest import days_needed


def assume(state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
    if is_resting(state, sheet.id):
        return None
    return Assumption({"do": "rest", "who": [sheet.id]}, "they rest from now on")


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    days, needy = (until - state.now) // DAY, free_to_rest(state, lambda sheet: sheet.injuries, "rest")
    healed = [person for person in needy if days_needed(state, state.party[person]) <= days]
    others = [person for person in needy if days and person not in healed]
    steps: list[Step] = [{"do": "rest", "who": healed}, {"do": "rest", "who": others, "days": days}]
    return [step for step in steps if step["who"]]
