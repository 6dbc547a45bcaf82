"""The order of turns, and keeping it in step with the clock and the sheets."""

from collections.abc import Iterable, Mapping

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.model.campaign import Character


def place(sheet: Character) -> tuple[bool, int, int, str]:
    """Sorts the highest initiative first and those with none last. Ids are numbered in the order added."""
    return sheet.initiative is None, -(sheet.initiative or 0), len(sheet.id), sheet.id


def combatants(game: AnyGame) -> list[Character]:
    """Those in the fight, in the order of their turns."""
    members = game.fight.members if game.fight else ()
    return sorted((game.party[one] for one in members if one in game.party), key=place)


def is_down(game: AnyGame, sheet: Character) -> bool:
    """A foe is down when the rules fell them, unless the GM has said otherwise."""
    if sheet.dead or sheet.down is not None:
        return sheet.dead or bool(sheet.down)
    return sheet.foe and game.system.is_felled(game, sheet)


def still_to_act(game: AnyGame) -> Iterable[Character]:
    """Those who have a turn in this round after the one that is under way."""
    if game.fight is None or game.fight.turn not in game.party:
        return ()
    now = place(game.party[game.fight.turn])
    return (one for one in combatants(game) if place(one) > now and not is_down(game, one))


def give_turn(game: AnyGame, person: str | None) -> None:
    if game.fight and game.fight.turn != person:
        game.change(fight=game.fight.but(turn=person))


def turn_to_the_first(game: AnyGame) -> bool:
    """Says whether somebody else had it."""
    order, fight, first = combatants(game), game.fight, None
    if order and order[0].initiative is not None:
        first = next((one for one in order if not is_down(game, one)), order[0]).id
    give_turn(game, first)
    return game.fight is not fight


def count_rounds(game: AnyGame, seconds: int) -> None:
    """Call when the clock has moved by so much."""
    if game.fight and seconds:
        game.change(fight=game.fight.after(seconds, game.options.round_seconds))
        turn_to_the_first(game)


def follow_the_party(game: AnyGame, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. Whoever came joins the fight, and whoever went leaves it."""
    if (fight := game.fight) is None:
        return
    stayed = (one for one in fight.members if one in game.party and game.party[one].presence == "present")
    came = (
        sheet.id
        for sheet in game.party.values()
        if sheet.presence == "present" and (sheet.id not in before or before[sheet.id].presence != "present")
    )
    if (members := tuple(dict.fromkeys((*stayed, *came)))) != fight.members:
        game.change(fight=fight.but(members=members))
    order = combatants(game)
    if fight.turn is None or not order or order[0].initiative is None:
        turn_to_the_first(game)
    elif fight.turn not in members:
        left = place(before[fight.turn])
        later = (one for one in order if place(one) > left and not is_down(game, one))
        give_turn(game, next(later, order[-1]).id)
