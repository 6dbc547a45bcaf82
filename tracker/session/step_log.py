"""The steps behind each change in the undo history, and finding those that no amendment has superseded."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker import __version__
from tracker.engine.simulation.replay import OutOfReach, Played
from tracker.session.changes import Change
from tracker.session.history import DEPTH


class StepBatch(NamedTuple):
    """The steps that one change of the history played. For an amendment, all that it played again."""

    played: list[Played]
    replaces: int = 0
    """How many of the changes just before it are superseded by it."""
    start: str = ""
    """The patch that leads back to before its first step, if undoing the change would not."""
    version: str = __version__

    def encoded(self) -> bytes:
        return json.dumps(self, separators=(",", ":")).encode()


def _batch_of(change: Change) -> StepBatch:
    if not change.steps:
        raise OutOfReach("Since then a backup has been restored, or the rules have been updated.")
    played, replaces, start, version = json.loads(change.steps)
    if version != __version__:
        raise OutOfReach(f"Sawbones {version} has played since, and its rules may differ.")
    return StepBatch([Played(*fields) for fields in played], replaces, start or change.patch.decode())


class Trail(NamedTuple):
    """The steps in force, from the one that the eraser is to change until today."""

    played: list[Played]
    """Oldest first. It holds whole batches, so some may come before `place`."""
    place: int
    line: int
    """The index in the journal of the first entry of the step at `place`."""
    patches: list[str]
    """Applied in order, they turn today's campaign into the one before the first step."""
    changes: int
    """How many changes of the history it spans."""


def trail_to_step(history: Sequence[Change], lines: int, back: int) -> Trail:
    """Raises OutOfReach. `back` is 1 for the latest step, and `lines` is the length of the journal."""
    return _trail(history, lines, lambda steps, line: steps == back)


def trail_to_line(history: Sequence[Change], lines: int, wanted: int) -> Trail:
    """Raises OutOfReach. If no step wrote the `wanted` line, its `Played` has no steps."""
    return _trail(history, lines, lambda steps, line: line <= wanted)


def _trail(history: Sequence[Change], line: int, far_enough: Callable[[int, int], bool]) -> Trail:
    played: list[Played] = []
    patches, changes, steps = [], 0, 0
    while changes < len(history):
        batch = _batch_of(history[-1 - changes])
        played[:0] = batch.played
        patches.append(batch.start)
        changes += 1 + batch.replaces
        for place in reversed(range(len(batch.played))):
            steps, line = steps + bool(played[place].steps), line - played[place].lines
            if far_enough(steps, line):
                return Trail(played, place, line, patches, changes)
    if changes >= DEPTH:
        raise OutOfReach(f"That is further back than Undo reaches, which is {DEPTH} steps.")
    raise OutOfReach("No steps are kept from before the campaign was made, reloaded or brought here.")
