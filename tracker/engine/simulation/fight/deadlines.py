"""A deadline keeps to the clock, not to a turn. So one that is set during a fight is told in rounds."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Event
from tracker.engine.simulation.fight.order import still_to_act


def tell_of_deadlines(game: AnyGame, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was."""
    if game.fight is None or not game.keeps_journal:
        return
    for sheet in list(game.party.values()):
        old = before.get(sheet.id)
        if sheet is old or not (deadlines := [one for one in game.events(sheet) if one.kind == "deadline"]):
            continue
        known = {(one.injury, one.at) for one in (game.system.events(old) if old else ())}
        for deadline in deadlines:
            if (deadline.injury, deadline.at) not in known and game.rounds_until(deadline.at):
                _tell(game, sheet, deadline)


def _tell(game: AnyGame, sheet: Character, deadline: Event) -> None:
    assert game.fight
    rounds = game.rounds_until(deadline.at) or 0
    text = f"Time runs out as round {game.fight.round + rounds} begins"
    for at, entry in reversed(list(enumerate(game.entries))):
        if deadline.injury in entry.about:
            game.entries[at] = entry.but(lines=(*entry.lines, ("danger", text)))
            break
    if rounds == 1 and game.fight.turn and not sheet.foe and all(one.foe for one in still_to_act(game)):
        game.warn(f"Nobody in the party has another turn before {sheet.name}'s time runs out.")
