"""In a fight with an order, a timer that is in rounds falls at the start or the end of its bearer's turn."""

from tracker.engine.base.values import Path
from tracker.engine.model.fight import Cue
from tracker.engine.simulation.fight.cues import due_through, next_moment
from tracker.systems.rulebook.runtime import ongoing
from tracker.systems.rulebook.runtime.model import Injury, Sheet, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import Rules, rules_of, stage_path

TIMERS = ("every", "after")


def cue_at(rules: Rules, sheet: Sheet, path: Path) -> Cue | None:
    at = rules.moment_at(path)
    return Cue(of=sheet.id, at=at) if at else None


def cue_of(rules: Rules, sheet: Sheet, injury: Injury, timer: str) -> Cue | None:
    return cue_at(rules, sheet, (*stage_path(injury), timer))


def fell_at(state: WorkingCampaign, wait: Wait, cue: Cue | None) -> int | None:
    """When the timer fell due, which is now at the latest. None if it is not due, or still waits for its turn."""
    if wait.ends_at is None:
        return None if wait.left else state.now
    return min(wait.ends_at, state.now) if wait.ends_at <= due_through(state, cue) else None


def falls_at(state: WorkingCampaign, sheet: Sheet, injury: Injury, timer: str) -> int | None:
    wait: Wait | None = getattr(injury, timer)
    return fell_at(state, wait, cue_of(rules_of(state), sheet, injury, timer)) if wait else None


def on_its_turn(state: WorkingCampaign, cue: Cue | None, wait: Wait, *, again: bool) -> Wait:
    """A new timer counts turns from its bearer's next. One that runs `again` keeps its whole period."""
    if cue is None or (first := next_moment(state, cue)) is None or not wait.length:
        return wait
    left = wait.left if again else first - state.now + max(wait.length - state.round_seconds, 0)
    return wait.replace(left=left, on_turn=True)


def _from_round_one(state: WorkingCampaign, wait: Wait | None, cue: Cue | None) -> Wait | None:
    if not (wait and cue) or wait.on_turn:
        return wait
    left = max(wait.remaining(state.now) - state.round_seconds, 0)
    return wait.with_left(left, state.now).replace(on_turn=True)


def join_the_fight(state: WorkingCampaign) -> None:
    """As a fight opens, a running timer counts the turn in round 1, so someone felled by an ambush saves in it."""
    fight, rules = state.fight, rules_of(state)
    if fight is None or fight.round > 1 or fight.played:
        return
    members = [state.party[person] for person in fight.members if person in state.party]
    for sheet in members if any(member.initiative is not None for member in members) else ():
        for injury, timer in ((injury, timer) for injury in sheet.injuries for timer in TIMERS):
            wait = getattr(injury, timer)
            if (moved := _from_round_one(state, wait, cue_of(rules, sheet, injury, timer))) is not wait:
                current = state.party[sheet.id]
                state.put(
                    current.with_injury((current.injury(injury.id) or injury).replace(**{timer: moved}))
                )
        had = ongoing.stored(sheet)
        timers = {
            place: _from_round_one(state, wait, cue_at(rules, sheet, place.path))
            for place, wait in had.items()
        }
        if timers != had:
            state.put(ongoing.storing(state.party[sheet.id], timers))
