"""The steps behind each change in the undo history, and finding those that still stand."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker import __version__
from tracker.engine.simulation.replay import OutOfReach, Played
from tracker.session.changes import Change
from tracker.session.history import DEPTH


class Stretch(NamedTuple):
    """What a change stands for. An amendment holds every step that it played again."""

    played: list[Played]
    replaces: int = 0
    """How many of the changes before it no longer stand."""
    start: str = ""
    """The patch that leads back to before its first step, if undoing the change would not."""
    version: str = __version__

    def encoded(self) -> bytes:
        return json.dumps(self, separators=(",", ":")).encode()


def _stretch_of(change: Change) -> Stretch:
    if not change.steps:
        raise OutOfReach("Since then a backup has been restored, or the rules have been updated.")
    played, replaces, start, version = json.loads(change.steps)
    if version != __version__:
        raise OutOfReach(f"Sawbones {version} has played since, and its rules may differ.")
    return Stretch([Played(*one) for one in played], replaces, start or change.patch.decode())


class Trail(NamedTuple):
    """The steps that stand, from one that was asked for until today."""

    played: list[Played]
    """Oldest first. It starts a stretch, so there may be some ahead of `place`."""
    place: int
    line: int
    """Where the one at `place` starts in the journal."""
    patches: list[str]
    """They lead from today's campaign back to before the first."""
    changes: int
    """How many changes of the history it takes in."""


def trail_to_step(history: Sequence[Change], lines: int, back: int) -> Trail:
    """Raises OutOfReach. `back` is 1 for the latest step, and `lines` is the length of the journal."""
    return _trail(history, lines, lambda steps, line: steps == back)


def trail_to_line(history: Sequence[Change], lines: int, wanted: int) -> Trail:
    """Raises OutOfReach. Of a line that no step wrote, the `Played` has no steps."""
    return _trail(history, lines, lambda steps, line: line <= wanted)


def _trail(history: Sequence[Change], line: int, far_enough: Callable[[int, int], bool]) -> Trail:
    played: list[Played] = []
    patches, changes, steps = [], 0, 0
    while changes < len(history):
        stretch = _stretch_of(history[-1 - changes])
        played[:0] = stretch.played
        patches.append(stretch.start)
        changes += 1 + stretch.replaces
        for place in reversed(range(len(stretch.played))):
            steps, line = steps + bool(played[place].steps), line - played[place].lines
            if far_enough(steps, line):
                return Trail(played, place, line, patches, changes)
    if changes >= DEPTH:
        raise OutOfReach(f"That is further back than Undo reaches, which is {DEPTH} steps.")
    raise OutOfReach("No steps are kept from before the campaign was made, reloaded or brought here.")
