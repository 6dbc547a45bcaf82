"""Keeping the fight in step with the sheets, so that no arrival, departure or new initiative costs or gives a turn."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import MAX_CHARACTERS, Step
from tracker.engine.model.campaign import Character
from tracker.engine.model.fight import Fight, Place
from tracker.engine.simulation.fight.order import in_order, update_fight
from tracker.engine.simulation.fight.turns import Turns

_ARRANGING = ("fight", "foes", "add")
_ARRANGING_CORRECTION = {"do", "who", "initiative", "presence"}


def only_arranges(step: Step) -> bool:
    """Whether the step does no more than add combatants or set the order."""
    return step["do"] in _ARRANGING or (step["do"] == "correct" and step.keys() <= _ARRANGING_CORRECTION)


def follow_the_party(turns: Turns, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was."""
    state = turns.state
    if (old := state.fight) is None:
        return
    fight = _with_places(state, old.replace(members=_members(state, old, before)))
    if (fight.members, fight.places) == (old.members, old.places):
        return
    fight = _with_turn(old, fight)
    known = {place.who for place in fight.places}
    update_fight(state, **{**dict(fight), "acted": tuple(filter(known.__contains__, fight.acted))})
    if old.turn is not None or not old.has_order or not old.played:  # or else the round is over
        turns.fill()
    if not old.played and state.fight and old.turn != state.fight.turn:
        _hide_again(state, old.turn)


def _hide_again(state: WorkingCampaign, person: str | None) -> None:
    """Somebody who was first only while the order was being set has not had their first turn."""
    if (sheet := state.party.get(person or "")) and sheet.lurking:
        state.put(sheet.replace(secret=True))


def _members(state: WorkingCampaign, fight: Fight, before: Mapping[str, Character]) -> tuple[str, ...]:
    """Whoever came joins the fight, and whoever went leaves it."""
    stayed = (key for key in fight.members if key in state.party and state.party[key].presence == "present")
    came = (
        sheet.id
        for sheet in state.party.values()
        if sheet.presence == "present" and (sheet.id not in before or before[sheet.id].presence != "present")
    )
    return tuple(dict.fromkeys((*stayed, *came)))


def _initiatives(fight: Fight) -> dict[str, float | None]:
    return {place.who: place.initiative for place in fight.places if not place.left}


def _with_places(state: WorkingCampaign, fight: Fight) -> Fight:
    """With a place for each member at their initiative, and for those who have left."""
    now = {person: state.party[person].initiative for person in fight.members}
    if now == _initiatives(fight) and not fight.ties:
        return fight
    vacant = [place.replace(left=True) for place in fight.places if place.who not in now]
    places = [*vacant[-MAX_CHARACTERS:], *(Place(who=who, initiative=now[who]) for who in now)]
    known = {place.who for place in places}
    fight = fight.replace(ties=tuple(filter(known.__contains__, fight.ties)))
    return fight.replace(places=tuple(in_order(fight, places)))


def _with_turn(old: Fight, fight: Fight) -> Fight:
    """With the turn taken from a holder who must give it up, and with newcomers whose place has passed waiting."""
    was, now = _initiatives(old), _initiatives(fight)
    if any(value is not None for value in was.values()) and all(value is None for value in now.values()):
        return fight.replace(turn=None, acted=())
    if old.played:
        newcomers = [person for person in _passed(fight) if person in now and person not in was]
        fight = fight.replace(acted=tuple(dict.fromkeys((*fight.acted, *newcomers))))
    if old.turn is None:
        return fight
    if old.turn not in now:
        return fight.replace(turn=None, acted=tuple(dict.fromkeys((*fight.acted, old.turn))))
    has_delayed = now[old.turn] != was.get(old.turn)
    return fight.replace(turn=None) if has_delayed or not old.played else fight


def _passed(fight: Fight) -> list[str]:
    """Those who stand before the holder, or with no holder, before the last who has acted."""
    order = [place.who for place in fight.places]
    reached = {fight.turn} if fight.turn else set(fight.acted)
    return order[: max((index for index, person in enumerate(order) if person in reached), default=0)]
