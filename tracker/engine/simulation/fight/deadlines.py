"""Logging the round in which a deadline falls, when it is set during a fight."""

from collections.abc import Mapping

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Event
from tracker.engine.simulation.fight.order import still_to_act


def tell_of_deadlines(state: WorkingCampaign, before: Mapping[str, Character]) -> None:
    """Call after a step, with the party as it was."""
    if state.fight is None or not state.keeps_journal:
        return
    for sheet in list(state.party.values()):
        old = before.get(sheet.id)
        if sheet is old or not (
            deadlines := [event for event in state.events(sheet) if event.kind == "deadline"]
        ):
            continue
        known = {(event.injury, event.at) for event in (state.system.timers.events(old) if old else ())}
        for deadline in deadlines:
            if (deadline.injury, deadline.at) not in known and state.rounds_until(deadline.at):
                _tell(state, sheet, deadline)


def _tell(state: WorkingCampaign, sheet: Character, deadline: Event) -> None:
    assert state.fight
    rounds = state.rounds_until(deadline.at) or 0
    text = f"Time runs out as round {state.fight.round + rounds} begins"
    for at, entry in reversed(list(enumerate(state.entries))):
        if deadline.injury in entry.about:
            state.entries[at] = entry.replace(lines=(*entry.lines, ("danger", text)))
            break
    if rounds == 1 and state.fight.turn and not sheet.foe and all(other.foe for other in still_to_act(state)):
        state.warn(f"Nobody in the party has another turn before {sheet.name}'s time runs out.")
