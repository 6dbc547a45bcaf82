"""In a fight with an order, a timer that is in rounds falls at the start or the end of its bearer's turn."""

from tracker.engine.model.fight import Cue
from tracker.engine.simulation.fight.cues import due_through, next_moment
from tracker.systems.rulebook.runtime.model import Injury, Sheet, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of

TIMERS = ("every", "after")


def cue_of(rules: Rules, sheet: Sheet, injury: Injury, timer: str) -> Cue | None:
    at = rules.moment_of(injury, timer)
    return Cue(of=sheet.id, at=at) if at else None


def falls_at(state: WorkingCampaign, sheet: Sheet, injury: Injury, timer: str) -> int | None:
    """When the timer fell due, which is now at the latest. None if it is not due, or still waits for its turn."""
    wait: Wait | None = getattr(injury, timer)
    if wait is None or wait.ends_at is None:
        return state.now if wait and not wait.left else None
    is_due = wait.ends_at <= due_through(state, cue_of(rules_of(state), sheet, injury, timer))
    return min(wait.ends_at, state.now) if is_due else None


def on_its_turn(
    state: WorkingCampaign, sheet: Sheet, injury: Injury, timer: str, wait: Wait, *, again: bool
) -> Wait:
    """A new timer counts turns from its bearer's next. One that runs `again` keeps its whole period."""
    cue = cue_of(rules_of(state), sheet, injury, timer)
    if cue is None or (first := next_moment(state, cue)) is None or not wait.length:
        return wait
    left = wait.left if again else first - state.now + max(wait.length - state.round_seconds, 0)
    return wait.replace(left=left, on_turn=True)


def join_the_fight(state: WorkingCampaign) -> None:
    """As a fight opens, a running timer counts the turn in round 1, so someone felled by an ambush saves in it."""
    fight, rules = state.fight, rules_of(state)
    if fight is None or fight.round > 1 or fight.played:
        return
    members = [state.party[person] for person in fight.members if person in state.party]
    for sheet in members if any(member.initiative is not None for member in members) else ():
        for injury, timer in ((injury, timer) for injury in sheet.injuries for timer in TIMERS):
            wait, cue = getattr(injury, timer), cue_of(rules, sheet, injury, timer)
            if wait and cue and not wait.on_turn:
                left = max(wait.remaining(state.now) - state.round_seconds, 0)
                moved = {timer: wait.with_left(left, state.now).replace(on_turn=True)}
                current = state.party[sheet.id]
                state.put(current.with_injury((current.injury(injury.id) or injury).replace(**moved)))
