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
        one
        for sheet in state.party.values()
        for one in sheet.active_conditions
        if one.turn and state.now in (one.ticks_at, one.ends_at) and not sheet.timeless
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
    """Inside the block, what was waiting for a turn that has come goes by the clock."""
    come = {one.id: one.turn for one in waiting(state) if all_of_them or _has_come(state, one.turn)}
    if come:
        _retie(state, lambda one: None if one.id in come else one.turn)
    yield
    if come:
        _retie(state, lambda one: come.get(one.id, one.turn))


def untie(state: WorkingCampaign) -> None:
    _retie(state, lambda one: None)


def hand_on(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. What was tied to one who left keeps its place in the round."""
    if state.fight is None:
        return
    order, members = combatants(state), set(state.fight.members)

    def heir(one: Condition) -> str | None:
        if one.turn is None or one.turn in members or one.turn not in before:
            return one.turn
        left = place(before[one.turn])
        return next((sheet.id for sheet in order if place(sheet) > left), one.turn)

    _retie(state, heir)


def _retie(state: WorkingCampaign, turn_of: Callable[[Condition], str | None]) -> None:
    for sheet in list(state.party.values()):
        if any(turn_of(one) != one.turn for one in sheet.active_conditions):
            tied = (one.replace(turn=turn_of(one)) for one in sheet.active_conditions)
            state.put(sheet.replace(active_conditions=tuple(tied)))
