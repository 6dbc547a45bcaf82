"""The order of turns: who is in it, who is down, and who has yet to act."""

from collections.abc import Iterable, Iterator

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.fight import Fight, Place


def in_order(fight: Fight, places: Iterable[Place]) -> list[Place]:
    """The highest initiative first, and those with none last. Ties go as settled, or else in the order added."""
    settled = {person: rank for rank, person in enumerate(fight.ties)}

    def rank(place: Place) -> tuple[bool, float, int, int, str]:
        tie = settled.get(place.who, len(settled))
        return place.initiative is None, -(place.initiative or 0), tie, len(place.who), place.who

    return sorted(places, key=rank)


def combatants(state: WorkingCampaign) -> list[Character]:
    """Those in the fight, in the order of their turns."""
    if state.fight is None:
        return []
    sheets = (state.party[person] for person in state.fight.members if person in state.party)
    places = (Place.model_construct(who=sheet.id, initiative=sheet.initiative) for sheet in sheets)
    return [state.party[place.who] for place in in_order(state.fight, places)]


def is_down(state: WorkingCampaign, sheet: Character) -> bool:
    """A foe is down when the rules fell them, unless the GM has said otherwise."""
    if sheet.dead or sheet.down is not None:
        return sheet.dead or bool(sheet.down)
    return sheet.foe and state.system.harm.is_felled(state, sheet)


def places_to_come(state: WorkingCampaign) -> Iterator[Place]:
    """The places whose turn in this round has not begun, in order."""
    if state.fight is None or not state.fight.has_order:
        return iter(())
    begun = {*state.fight.acted, state.fight.turn}
    return (place for place in state.fight.places if place.who not in begun)


def can_act(state: WorkingCampaign, place: Place) -> bool:
    return not place.left and place.who in state.party and not is_down(state, state.party[place.who])


def still_to_act(state: WorkingCampaign) -> Iterator[Character]:
    """Those who have a turn in this round after the one that is under way."""
    return (state.party[place.who] for place in places_to_come(state) if can_act(state, place))


def update_fight(state: WorkingCampaign, **changes: object) -> None:
    """Set fields of the fight, if there is one."""
    if state.fight and any(getattr(state.fight, key) != value for key, value in changes.items()):
        state.change(fight=state.fight.replace(**changes))


def count_rounds(state: WorkingCampaign, seconds: int) -> None:
    """Call when the clock has moved by so much."""
    if state.fight and seconds:
        state.change(fight=state.fight.after(seconds, state.options.round_seconds))
