"""The order of turns as players know it."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.privacy import without_secrets
from tracker.engine.simulation.fight.order import combatants, is_down
from tracker.reports.public_names import PublicNames


class PublicFight(NamedTuple):
    combatants: list[Character]
    """In the order of their turns, foes too, with their secrets removed."""
    turn: str | None


def public_fight(state: WorkingCampaign) -> PublicFight:
    """Takes the GM's campaign. With no fight, there are no combatants and nobody has the turn."""
    order, names = combatants(state), PublicNames(state.campaign)
    known = [names.sheet(without_secrets(sheet)) for sheet in order if not sheet.secret]
    return PublicFight(known, _turn(state, order))


def _turn(state: WorkingCampaign, order: list[Character]) -> str | None:
    """During a secret combatant's turn, the last known one seems to go on. If none has acted yet, the first does."""
    known = [sheet for sheet in order if not sheet.secret]
    turn = state.fight.turn if state.fight else None
    if state.fight is None or turn is None or not known:
        return None
    if known[0].initiative is None and order[0].initiative is not None:  # only secret ones make an order
        return None
    if not state.party[turn].secret:
        return turn
    by_id = {sheet.id: sheet for sheet in known}
    candidates = (*(by_id[person] for person in reversed(state.fight.acted) if person in by_id), *known)
    return next((sheet for sheet in candidates if not is_down(state, sheet)), known[0]).id
