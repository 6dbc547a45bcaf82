"""How far a skip goes when the eraser replays it, so that the steps after it keep their game time."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.journal import stamp
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.clock import run_to, settle, turns
from tracker.engine.simulation.fight.condition_turns import waiting


class Skip(NamedTuple):
    """The record of a skip as it was first played."""

    start: int
    heading: int
    end: int
    """Short of `heading` if it stopped early."""
    work: str | None
    """The work that was booked with it, if it ran the clock to that work's end."""
    prompts: list[str]
    """The subjects of the prompts at which it ended."""
    turns_left: bool
    """Whether it left anything waiting for a turn in a fight."""

    def is_unchanged(self, state: WorkingCampaign) -> bool:
        """Whether neither it nor an earlier skip has been changed."""
        return state.now == self.start and not state.replay.changed

    def limit(self, state: WorkingCampaign, heading: int) -> int:
        """How far the replay may go: no further than the skip stopped, or for as long if its start has moved."""
        if self.end == self.heading or (state.replay.changed and heading != self.heading):
            return heading
        return min(heading, max(self.end, state.now + self.end - self.start))

    def check_stop(self, state: WorkingCampaign, started: int) -> None:
        """Refuse a replay that stopped short of its limit, unless its start moved and an old prompt stopped it."""
        new = [prompt for prompt in state.prompts if prompt.subject not in self.prompts]
        if not state.replay.changed and (new or started == self.start):
            waiting = prompt_line(state, (new or state.prompts)[0])
            raise Refusal(f"The clock would now stop at {stamp(state.now)}. {waiting}", cause="rule")


def recall_skip(state: WorkingCampaign) -> Skip | None:
    earlier = state.replay.recall("skip")
    return Skip(*earlier) if earlier else None


def work_ending_at(state: WorkingCampaign, instant: int) -> str | None:
    """Work that ends then, of what was booked by the steps that are being applied together."""
    booked = state.replay.record.get("id w", ())
    return next((key for key in booked if key in state.work and state.work[key].last_end == instant), None)


def run_skip(
    state: WorkingCampaign,
    heading: int,
    earlier: Skip | None,
    work: str | None = None,
    run: Callable[[int], None] | None = None,
) -> bool:
    """Move the clock, with `run` if given, and note how far it went. Returns whether a prompt stopped it short."""
    started, limit = state.now, earlier.limit(state, heading) if earlier else heading
    (run or partial(run_to, state))(limit)
    if earlier and limit < heading and not (earlier.turns_left or state.prompts) and waiting(state):
        turns(state).pass_over_the_rest()  # it was stopped on setting out again, as the round's turns went by
        settle(state)
    if earlier and state.now < limit:
        earlier.check_stop(state, started)
    note_skip(state, started, heading, work)
    return state.now < limit


def note_skip(state: WorkingCampaign, started: int, heading: int, work: str | None = None) -> None:
    subjects = [prompt.subject for prompt in state.prompts]
    state.replay.note("skip", Skip(started, heading, state.now, work, subjects, bool(waiting(state))))
