"""The rest that a forecast, or a restful skip, takes for granted."""

from tracker.engine.api.system import Assumption
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Step
from tracker.engine.simulation.rests import free_to_rest
from tracker.engine.simulation.work import is_resting
from tracker.systems.bedrest.model import Game, Sheet
from tracker.systems.bedrest.rules.rest import days_needed


def assume(game: Game, sheet: Sheet) -> Assumption | None:
    if is_resting(game, sheet.id):
        return None
    return Assumption({"do": "rest", "who": [sheet.id]}, "they rest from now on")


def rests_during(game: Game, until: int) -> list[Step]:
    days, needy = (until - game.now) // DAY, free_to_rest(game, lambda sheet: sheet.injuries, "rest")
    healed = [person for person in needy if days_needed(game, game.party[person]) <= days]
    others = [person for person in needy if days and person not in healed]
    steps: list[Step] = [{"do": "rest", "who": healed}, {"do": "rest", "who": others, "days": days}]
    return [step for step in steps if step["who"]]
