"""What a run of effects keeps as it goes. A sheet stores it while the run waits for the GM's answer."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine.base.values import MAX_SECONDS, Flag, Id, Label, Model, Number, Whole
from tracker.engine.model.countdown import Running
from tracker.engine.model.inputs import InjuryNotes
from tracker.engine.model.privacy import players_see
from tracker.systems.rulebook.format.fields import Key

MAX_ROLLS = 1_000

Amounts: TypeAlias = dict[Label, Annotated[int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS)]]
Rolls: TypeAlias = Annotated[tuple[Number | None, ...], Field(max_length=MAX_ROLLS)]


@players_see("injury pool healer values cause row moving stage", never="name notes")
class Context(Model):
    """The injury, pool, healer and values that a running list of effects refers to."""

    injury: Id | None = None
    pool: Label = ""
    healer: Id | None = None
    values: Amounts = {}
    cause: Label = ""
    row: Label = ""
    name: Label = ""
    notes: InjuryNotes | None = None
    """The GM's notes for an injury that the effects add. `name` is its name."""
    moving: Flag = False
    """The injury found its next stage full. An effect that adds one of its kind moves it instead."""
    stage: Label | None = None
    """The stage in which work left the injury as it started, or in which a check was called for."""


@players_see("actions interrupts is_tick")
class Origin(Model):
    """What began a run of effects. It decides what their harm does besides moving a pool."""

    actions: tuple[Key, ...] = ()
    """The actions done so far. Their own harm does not renew their limits."""
    interrupts: Flag = True
    """The harm breaks a rest."""
    is_tick: Flag = False
    """Time alone caused it, so the harm skips armor."""


STEP = Origin()
TICK = Origin(interrupts=False, is_tick=True)


@players_see("do path context at depth rolls slot own again")
class Task(Model):
    """One thing for a run to do. `tasks.py` has a function for each kind. Effects are run from `at`."""

    do: Literal["action", "check", "trigger", "timer", "ongoing", "bands", "lapse", "effects"]
    path: tuple[Label | Whole, ...]
    context: Context
    at: Whole = 0
    depth: Whole = 0
    rolls: Rolls = ()
    """The totals given for the action's own dice, in the order written."""
    slot: Whole | None = None
    """The index at which those totals start in the result's `rolls`."""
    own: Flag = False
    """Whether the GM's result is for this task, rather than for something that it set off."""
    again: Flag = False
    """The timer has just fallen, and starts its next period."""


@players_see("verb pool values")
class PendingChange(Model):
    """Harm or healing that the triggers have yet to see."""

    verb: Literal["harm", "heal"]
    pool: Key
    values: Amounts


@players_see("id since text tasks blows held wave about ago origin")
class Question(Model):
    """A run that is paused for the GM's answer, with all that it needs to resume. The last task runs next."""

    id: Id
    since: Running
    text: Label
    tasks: Annotated[tuple[Task, ...], Field(min_length=1)]
    blows: tuple[PendingChange, ...] = ()
    held: tuple[Whole, ...] = ()
    """The triggers whose tests were true already."""
    wave: Whole = 0
    about: tuple[Id, ...] = ()
    ago: Annotated[int, Field(strict=True, ge=0, le=MAX_SECONDS)] = 0
    origin: Origin = STEP
