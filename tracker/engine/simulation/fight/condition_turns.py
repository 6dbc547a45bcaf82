"""A condition that was added on somebody's turn ticks and ends on that turn, though the clock moves by rounds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.fight.order import combatants, place


def waiting(game: AnyGame) -> list[Condition]:
    """The conditions whose tick or end is due but for their turn."""
    return [
        one
        for sheet in game.party.values()
        for one in sheet.active_conditions
        if one.turn and game.now in (one.ticks_at, one.ends_at) and not sheet.timeless
    ]


def _has_come(game: AnyGame, turn: str | None) -> bool:
    """The turn of somebody who is no longer in the fight comes as the round ends."""
    if game.fight is None or game.fight.turn is None:
        return True
    if turn not in game.fight.members or turn not in game.party or game.fight.turn not in game.party:
        return False
    return place(game.party[turn]) <= place(game.party[game.fight.turn])


@contextmanager
def turns_come(game: AnyGame, *, all_of_them: bool = False) -> Iterator[None]:
    """Inside the block, what was waiting for a turn that has come goes by the clock."""
    come = {one.id: one.turn for one in waiting(game) if all_of_them or _has_come(game, one.turn)}
    if come:
        _retie(game, lambda one: None if one.id in come else one.turn)
    yield
    if come:
        _retie(game, lambda one: come.get(one.id, one.turn))


def untie(game: AnyGame) -> None:
    _retie(game, lambda one: None)


def hand_on(game: AnyGame, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. What was tied to one who left keeps its place in the round."""
    if game.fight is None:
        return
    order, members = combatants(game), set(game.fight.members)

    def heir(one: Condition) -> str | None:
        if one.turn is None or one.turn in members or one.turn not in before:
            return one.turn
        left = place(before[one.turn])
        return next((sheet.id for sheet in order if place(sheet) > left), one.turn)

    _retie(game, heir)


def _retie(game: AnyGame, turn_of: Callable[[Condition], str | None]) -> None:
    for sheet in list(game.party.values()):
        if any(turn_of(one) != one.turn for one in sheet.active_conditions):
            tied = (one.but(turn=turn_of(one)) for one in sheet.active_conditions)
            game.put(sheet.but(active_conditions=tuple(tied)))
