"""Conditions tick and end on a turn, though the clock moves by rounds.

One with `turn_at` waits for that moment of a turn. Any other waits for the start of the turn on which it was added.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.fight import Cue
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.fight.cues import has_come, next_moment


def _round_start(state: WorkingCampaign) -> int:
    return state.now - (state.fight.into_round if state.fight else 0)


def waiting(state: WorkingCampaign) -> list[Condition]:
    """The conditions whose tick or end is due but for their turn."""
    return [
        condition
        for sheet in state.party.values()
        for condition in sheet.active_conditions
        if condition.turn and not sheet.timeless and _is_due(state, condition)
    ]


def _is_due(state: WorkingCampaign, condition: Condition) -> bool:
    after = condition.due_through(state.now, state.round_seconds)
    return any(at is not None and after < at <= state.now for at in (condition.ticks_at, condition.ends_at))


def _has_come(state: WorkingCampaign, condition: Condition) -> bool:
    return condition.turn is None or has_come(state, Cue(of=condition.turn, at=condition.turn_at or "start"))


@contextmanager
def turns_come(state: WorkingCampaign) -> Iterator[None]:
    """Inside the block, conditions whose turn has come are untied, so that the clock ticks and ends them."""
    if state.fight:
        _update(state, lambda person, condition: _joined(state, person, condition))
    come = {
        condition.id: {"turn": condition.turn, "turn_at": condition.turn_at}
        for condition in waiting(state)
        if _has_come(state, condition)
    }
    if come:
        _update(state, lambda _, own: own.replace(turn=None, turn_at=None) if own.id in come else own)
    yield
    if come:
        _update(state, lambda _, own: own.replace(**come[own.id]) if own.id in come else own)


def on_its_turn(state: WorkingCampaign, person: str, condition: Condition) -> Condition:
    """A condition that starts now, with its times counted in the moments that its `turn_at` names."""
    if condition.turn_at is None:
        return condition
    cue = Cue(of=condition.turn_of or person, at=condition.turn_at)
    if (first := next_moment(state, cue)) is None:
        return condition.replace(turn=None)
    return _counted_from(state, condition, cue, this_round=first == state.now)


def _joined(state: WorkingCampaign, person: str, condition: Condition) -> Condition:
    """A condition that ran by the clock follows its turn from when the fight has one."""
    if condition.turn or condition.turn_at is None or state.fight is None:
        return condition
    cue = Cue(of=condition.turn_of or person, at=condition.turn_at)
    if next_moment(state, cue) is None:
        return condition
    return _counted_from(state, condition, cue, this_round=cue.of not in state.fight.acted)


def _counted_from(state: WorkingCampaign, condition: Condition, cue: Cue, *, this_round: bool) -> Condition:
    """Each round of the time left is one such moment, of which the first comes in this round or the next."""
    first = _round_start(state) + (0 if this_round else state.round_seconds)

    def in_its_round(at: int | None) -> int | None:
        if at is None:
            return None
        return first + max(at - state.now - 1, 0) // state.round_seconds * state.round_seconds

    ticks_at, ends_at = in_its_round(condition.ticks_at), in_its_round(condition.ends_at)
    return condition.replace(turn=cue.of, ticks_at=ticks_at, ends_at=ends_at)


def moments_left(state: WorkingCampaign, condition: Condition) -> int:
    """How many more times its `turn_at` comes, the last of which ends it. 0 if it runs by the clock."""
    if not (condition.turn and condition.turn_at) or condition.ends_at is None:
        return 0
    later_rounds = (condition.ends_at - _round_start(state)) // state.round_seconds
    at_most = -(-condition.length // state.round_seconds)
    return max(min(later_rounds + (not _has_come(state, condition)), at_most), 1)


def untie(state: WorkingCampaign) -> None:
    _update(state, lambda _, condition: condition.replace(turn=None) if condition.turn else condition)


def _update(state: WorkingCampaign, change: Callable[[str, Condition], Condition]) -> None:
    for sheet in list(state.party.values()):
        changed = tuple(change(sheet.id, condition) for condition in sheet.active_conditions)
        if changed != sheet.active_conditions:
            state.put(sheet.replace(active_conditions=changed))
