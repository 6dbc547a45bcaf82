"""Timers that follow turns.

The clock stands still through a round, so a timer's instant says only in which round it falls. Its cue says at
which moment of that round. Outside a fight with an order a cue means nothing, and the timer runs by the clock.
"""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.fight import Cue, Fight


def _fight_of(state: WorkingCampaign, cue: Cue | None) -> Fight | None:
    """The fight, if that cue comes in its rounds."""
    fight = state.fight
    if cue and fight and fight.has_order and any(place.who == cue.of for place in fight.places):
        return fight
    return None


def round_end(state: WorkingCampaign) -> int:
    """The instant at which the next round begins."""
    return state.now + max(state.round_seconds - (state.fight.into_round if state.fight else 0), 1)


def has_come(state: WorkingCampaign, cue: Cue) -> bool:
    """Whether that moment of this round has come. True if timers on that cue run by the clock."""
    fight = _fight_of(state, cue)
    return fight is None or cue.of in fight.acted or (cue.at == "start" and cue.of == fight.turn)


def due_through(state: WorkingCampaign, cue: Cue | None) -> int:
    """The last instant for which a timer on that cue is due."""
    fight = _fight_of(state, cue)
    if fight is None or cue is None:
        return state.now
    return (round_end(state) if has_come(state, cue) else state.now - fight.into_round) - 1


def next_moment(state: WorkingCampaign, cue: Cue) -> int | None:
    """The instant of a timer that is to fall on the next such moment, or None if it would run by the clock.

    The turn that is under way does not count.
    """
    fight = _fight_of(state, cue)
    if fight is None:
        return None
    return round_end(state) if cue.of == fight.turn or cue.of in fight.acted else state.now


def awaited_by_events(state: WorkingCampaign) -> set[str]:
    """Those for whose turn an event of this round still waits."""
    end = round_end(state)
    events = (event for sheet in state.party.values() for event in state.events(sheet))
    cues = {event.cue for event in events if event.cue and event.at < end}
    return {cue.of for cue in cues if not has_come(state, cue)}
