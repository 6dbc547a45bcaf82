"""How far a skip goes when it is played again, so that the steps after it keep their game time."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import AnyGame
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.journal import stamp
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.simulation.clock import run_to, settle
from tracker.engine.simulation.fight.condition_turns import waiting


class Skip(NamedTuple):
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

    def stands(self, game: AnyGame) -> bool:
        """Whether neither it nor an earlier skip has been changed."""
        return game.now == self.start and not game.script.changed

    def limit(self, game: AnyGame, heading: int) -> int:
        """One that had stopped early goes no further. If it now starts at another time, it may last as long."""
        if self.end == self.heading or (game.script.changed and heading != self.heading):
            return heading
        return min(heading, max(self.end, game.now + self.end - self.start))

    def check_stop(self, game: AnyGame, started: int) -> None:
        """For one that has been stopped short of its limit. Only an old prompt may, once the times have moved."""
        new = [prompt for prompt in game.prompts if prompt.subject not in self.prompts]
        if not game.script.changed and (new or started == self.start):
            waiting = prompt_line(game, (new or game.prompts)[0])
            raise Refusal(f"The clock would now stop at {stamp(game.now)}. {waiting}", cause="rule")


def recall_skip(game: AnyGame) -> Skip | None:
    earlier = game.script.recall("skip")
    return Skip(*earlier) if earlier else None


def work_ending_at(game: AnyGame, instant: int) -> str | None:
    """Work that ends then, of what was booked by the steps that are being applied together."""
    booked = game.script.record.get("id w", ())
    return next((key for key in booked if key in game.work and game.work[key].last_end == instant), None)


def run_skip(game: AnyGame, heading: int, earlier: Skip | None, work: str | None = None) -> bool:
    """Move the clock and note how far it went. Returns whether a prompt stopped it short."""
    started, limit = game.now, earlier.limit(game, heading) if earlier else heading
    run_to(game, limit)
    if earlier and limit < heading and not (earlier.turns_left or game.prompts) and waiting(game):
        settle(game, round_is_over=True)  # it was stopped on setting out again, as the round's turns went by
    if earlier and game.now < limit:
        earlier.check_stop(game, started)
    note_skip(game, started, heading, work)
    return game.now < limit


def note_skip(game: AnyGame, started: int, heading: int, work: str | None = None) -> None:
    subjects = [prompt.subject for prompt in game.prompts]
    game.script.note("skip", Skip(started, heading, game.now, work, subjects, bool(waiting(game))))
