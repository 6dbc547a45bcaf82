"""The care plan as a block of a form: a row for each need, and a lane for each healer."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.base.values import Tone

if TYPE_CHECKING:
    from tracker.engine.forms.blocks import Button, Choice, Field, Text, Typed
    from tracker.engine.model.display import Badge


class CareRow(NamedTuple):
    key: str
    patient: str
    care: str
    """`Stabilize Punctured lung`"""
    loss: Text
    """What happens without it."""
    by: str
    healer: Choice
    skill: str
    """What the healer rolls against: `Medicine 55`."""
    start: Choice | None
    """Moves it within its lane. None for care that takes no time, or that nobody gives."""
    starts: str
    verdict: Text
    """Whether it is in time, or why nobody gives it."""
    rolls: tuple[Typed | Choice, ...] = ()
    """The length and the result, which are filled in on the row itself."""
    outsider: tuple[Field, ...] = ()
    """The name and skills of a new outside healer."""
    extras: tuple[Field, ...] = ()
    """The rest of the step's own dialog, such as a complication."""


class Bar(NamedTuple):
    """A treatment on a lane, in seconds from now. Dice are drawn at their average."""

    row: str
    """The key of its row. Empty for work that was booked before."""
    patient: str
    care: str
    start: float
    end: float
    latest_end: float
    """Where it ends on the worst rolls."""
    tone: Tone


class Lane(NamedTuple):
    healer: str
    bars: tuple[Bar, ...]


class Deadline(NamedTuple):
    row: str
    text: str
    at: float
    """In seconds from now."""
    tone: Tone


class CareBoard(NamedTuple):
    alerts: tuple[Text, ...]
    """The needs that nobody can meet in time."""
    outside_help: Button | None
    budgets: tuple[Badge, ...]
    """The supplies, and who is fit to work."""
    lanes: tuple[Lane, ...]
    deadlines: tuple[Deadline, ...]
    rows: tuple[CareRow, ...]
    unmet: tuple[tuple[int, str], ...]
    """Each deadline that this plan does not meet, as its instant and a warning."""
