"""Moving a combatant to another row of the table."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.simulation.fight.order import combatants


def move_step(state: WorkingCampaign, person: str, row: int) -> Step | None:
    """The step that puts them in that row, or None if there is nothing to do.

    Within a tie, it only settles the tie. Anywhere else they take the initiative of whoever was in that row.
    """
    order, mover = combatants(state), state.party[person]
    if not 0 <= row < len(order) or order[row].id == person:
        return None
    initiative = order[row].initiative
    order = [sheet for sheet in order if sheet.id != person]
    order.insert(row, mover.replace(initiative=initiative))
    step: Step = {"do": "fight", "ties": [sheet.id for sheet in order if sheet.initiative == initiative]}
    return step if initiative == mover.initiative else {**step, "initiative": {person: initiative}}
