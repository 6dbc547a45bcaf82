"""A condition that was added on somebody's turn ticks and ends on that turn, though the clock moves by rounds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.fight.order import combatants, place


def waiting(state: WorkingCampaign) -> list[Condition]:
    """The conditions whose tick or end is due but for their turn."""
    return [
        condition
        for sheet in state.party.values()
        for condition in sheet.active_conditions
        if condition.turn and state.now in (condition.ticks_at, condition.ends_at) and not sheet.timeless
    ]


def _has_come(state: WorkingCampaign, turn: str | None) -> bool:
    """The turn of somebody who is no longer in the fight comes as the round ends."""
    if state.fight is None or state.fight.turn is None:
        return True
    if turn not in state.fight.members or turn not in state.party or state.fight.turn not in state.party:
        return False
    return place(state.party[turn]) <= place(state.party[state.fight.turn])


@contextmanager
def turns_come(state: WorkingCampaign, *, all_of_them: bool = False) -> Iterator[None]:
    """Inside the block, conditions whose turn has come are untied, so that the clock ticks and ends them."""
    come = {
        condition.id: condition.turn
        for condition in waiting(state)
        if all_of_them or _has_come(state, condition.turn)
    }
    if come:
        _retie(state, lambda condition: None if condition.id in come else condition.turn)
    yield
    if come:
        _retie(state, lambda condition: come.get(condition.id, condition.turn))


def on_its_turn(state: WorkingCampaign, person: str, condition: Condition) -> Condition:
    return condition


def moments_left(state: WorkingCampaign, condition: Condition) -> int:
    return 0


def untie(state: WorkingCampaign) -> None:
    _retie(state, lambda condition: None)


def hand_on(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. Conditions tied to a leaver pass to the next in the order."""
    if state.fight is None:
        return
    order, members = combatants(state), set(state.fight.members)

    def next_turn_of(condition: Condition) -> str | None:
        if condition.turn is None or condition.turn in members or condition.turn not in before:
            return condition.turn
        left = place(before[condition.turn])
        return next((sheet.id for sheet in order if place(sheet) > left), condition.turn)

    _retie(state, next_turn_of)


def _retie(state: WorkingCampaign, turn_of: Callable[[Condition], str | None]) -> None:
    for sheet in list(state.party.values()):
        if any(turn_of(condition) != condition.turn for condition in sheet.active_conditions):
            tied = (condition.replace(turn=turn_of(condition)) for condition in sheet.active_conditions)
            state.put(sheet.replace(active_conditions=tuple(tied)))
