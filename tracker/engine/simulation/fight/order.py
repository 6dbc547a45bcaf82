"""The order of turns, and keeping it in step with the clock and the sheets."""

from collections.abc import Iterable, Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character


def place(sheet: Character) -> tuple[bool, int, int, str]:
    """Sorts the highest initiative first and those with none last. Ids are numbered in the order added."""
    return sheet.initiative is None, -(sheet.initiative or 0), len(sheet.id), sheet.id


def combatants(state: WorkingCampaign) -> list[Character]:
    """Those in the fight, in the order of their turns."""
    members = state.fight.members if state.fight else ()
    return sorted((state.party[person] for person in members if person in state.party), key=place)


def is_down(state: WorkingCampaign, sheet: Character) -> bool:
    """A foe is down when the rules fell them, unless the GM has said otherwise."""
    if sheet.dead or sheet.down is not None:
        return sheet.dead or bool(sheet.down)
    return sheet.foe and state.system.harm.is_felled(state, sheet)


def still_to_act(state: WorkingCampaign) -> Iterable[Character]:
    """Those who have a turn in this round after the one that is under way."""
    if state.fight is None or state.fight.turn not in state.party:
        return ()
    now = place(state.party[state.fight.turn])
    return (sheet for sheet in combatants(state) if place(sheet) > now and not is_down(state, sheet))


def give_turn(state: WorkingCampaign, person: str | None) -> None:
    if state.fight and state.fight.turn != person:
        state.change(fight=state.fight.replace(turn=person))


def turn_to_the_first(state: WorkingCampaign) -> bool:
    """Give the turn to the first in the order who is not down. Returns whether it changed hands."""
    order, fight, first = combatants(state), state.fight, None
    if order and order[0].initiative is not None:
        first = next((sheet for sheet in order if not is_down(state, sheet)), order[0]).id
    give_turn(state, first)
    return state.fight is not fight


def count_rounds(state: WorkingCampaign, seconds: int) -> None:
    """Call when the clock has moved by so much."""
    if state.fight and seconds:
        state.change(fight=state.fight.after(seconds, state.options.round_seconds))
        turn_to_the_first(state)


def follow_the_party(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was. Whoever came joins the fight, and whoever went leaves it."""
    if (fight := state.fight) is None:
        return
    stayed = (key for key in fight.members if key in state.party and state.party[key].presence == "present")
    came = (
        sheet.id
        for sheet in state.party.values()
        if sheet.presence == "present" and (sheet.id not in before or before[sheet.id].presence != "present")
    )
    if (members := tuple(dict.fromkeys((*stayed, *came)))) != fight.members:
        state.change(fight=fight.replace(members=members))
    order = combatants(state)
    if fight.turn is None or not order or order[0].initiative is None:
        turn_to_the_first(state)
    elif fight.turn not in members:
        left = place(before[fight.turn])
        later = (sheet for sheet in order if place(sheet) > left and not is_down(state, sheet))
        give_turn(state, next(later, order[-1]).id)
