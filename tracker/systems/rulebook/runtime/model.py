"""What a campaign with a rulebook stores. The models are the same for every rulebook, and hold values by id."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_serializer

from tracker.engine.api import working_campaign
from tracker.engine.base.values import (
    MAX_INJURIES,
    MAX_LIST,
    MAX_SECONDS,
    Flag,
    Id,
    Instant,
    Json,
    Label,
    Model,
    Name,
    Number,
    Seconds,
    Whole,
)
from tracker.engine.model import campaign
from tracker.engine.model.countdown import RUNS, Countdown, Running
from tracker.engine.model.inputs import InjuryNotes
from tracker.engine.model.privacy import players_see
from tracker.engine.model.tracked import Condition
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.fields import Key
from tracker.systems.rulebook.format.writing import as_data

MAX_ROLLS = 1_000

Value: TypeAlias = Flag | Number | Key
"""A flag, a number, or the id of a choice."""
Values: TypeAlias = Annotated[dict[Id, Value], Field(max_length=MAX_LIST)]
Amounts: TypeAlias = dict[Label, Annotated[int, Field(strict=True, ge=-MAX_SECONDS, le=MAX_SECONDS)]]
Rolls: TypeAlias = Annotated[tuple[Number | None, ...], Field(max_length=MAX_ROLLS)]
BandIds: TypeAlias = Annotated[
    tuple[Key, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]
"""Older campaigns hold a single id."""
Due: TypeAlias = Annotated[Instant | None, RUNS]


@players_see("beat on_turn")
class Wait(Countdown):
    """A timer. With a `beat`, it counts story beats and ignores the clock."""

    beat: Label = ""
    on_turn: Flag = False
    """It was set by the turns of a fight, and not by the clock alone."""


@players_see("kind stage pool numbers began every after deadline stage_modifies passing")
class Injury(campaign.Injury):
    kind: Label = ""
    """Empty for one that the rulebook does not describe."""
    stage: Label = ""
    pool: Label = ""
    numbers: Values = {}
    began: Running
    every: Wait | None = None
    after: Wait | None = None
    deadline: Due = None
    stage_modifies: dict[Id, Number] = {}
    """The stage's modifiers, as they were worked out when the stage began."""
    passing: Flag = False
    """Marks a placeholder that holds a deadline, and is removed once the GM has ruled on it."""

    def is_one_of(self, refs: tuple[str, ...]) -> bool:
        return self.kind in refs or f"{self.kind}.{self.stage}" in refs


@players_see("action healer injury wait")
class Use(Model):
    """One use of an action, kept while it counts towards a limit."""

    action: Key
    healer: Id | None = None
    injury: Id | None = None
    wait: Wait | None = None
    """How long it counts. None means for ever."""


@players_see("injury pool healer values cause row moving", never="name notes")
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


@players_see("action left resume_by earned earned_until")
class BrokenRest(Model):
    """What a character still has from the last rest that was broken off."""

    action: Key
    left: Seconds = 0
    """How long it takes if it is resumed. 0 if it cannot be."""
    resume_by: Running
    earned: Label = ""
    """The id of a shorter rest that they may take in no time, before `earned_until`."""
    earned_until: Running


@players_see("do path context at depth rolls slot own again")
class Task(Model):
    """An action to begin, a trigger to test, a timer to start, bands to follow, or effects to run from `at`."""

    do: Literal["action", "trigger", "timer", "bands", "effects"]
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


@players_see("values bands unsettled uses waiting harmed_at just_joined broken_rest")
class Sheet(campaign.Character):
    kept_by_rules: ClassVar[frozenset[str]] = campaign.Character.kept_by_rules | {
        "values",
        "bands",
        "unsettled",
        "uses",
        "waiting",
        "harmed_at",
        "just_joined",
        "broken_rest",
    }

    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Injury, ...] = ()
    values: Values = {}
    """Numbers and pools, and any maximum that the GM gave in place of its formula."""
    bands: dict[Key, BandIds] = {}
    """For each pool, the bands that were last seen to bring an injury."""
    unsettled: Flag = False
    """A correction moved a pool to another band, and the injuries have yet to follow."""
    uses: Annotated[tuple[Use, ...], Field(max_length=MAX_LIST)] = ()
    waiting: Annotated[tuple[Question, ...], Field(max_length=MAX_INJURIES)] = ()
    harmed_at: Due = None
    just_joined: Flag = False
    """The triggers whose tests were true when the character was added have yet to fire."""
    broken_rest: BrokenRest | None = None

    def modifiers(self, key: str) -> list[tuple[str, int]]:
        staged = [
            (injury.name, injury.stage_modifies[key])
            for injury in self.injuries
            if key in injury.stage_modifies
        ]
        return super().modifiers(key) + staged

    def injury(self, key: str | None) -> Injury | None:
        return next((injury for injury in self.injuries if injury.id == key), None)

    def injuries_of(self, refs: tuple[str, ...]) -> list[Injury]:
        """The injuries of those kinds or stages, oldest first."""
        return [injury for injury in self.injuries if injury.is_one_of(refs)]

    def condition_called(self, name: str) -> Condition | None:
        return next((own for own in self.active_conditions if own.name.casefold() == name.casefold()), None)

    def with_value(self, key: str, value: Value) -> Self:
        return self.replace(values=self.values | {key: value})


@players_see("values")
class Healer(campaign.Outsider):
    values: Values = {}


@players_see("outcome rolls split inputs")
class Result(Model):
    """The rolls and choices made at the table. In a step, each of the `inputs` is a key of the result itself."""

    outcome: Label | None = None
    rolls: Rolls = ()
    split: Annotated[dict[Label, Whole], Field(max_length=MAX_LIST)] | None = None
    inputs: Annotated[dict[Id, Flag | Number | Label], Field(max_length=MAX_LIST)] = {}


@players_see("label context inputs result rest")
class Care(campaign.Work):
    """An action that takes time. Its `kind` is the action's id."""

    label: Name
    context: Context
    inputs: Values = {}
    result: Result | None = None
    rest: Flag = False

    @property
    def is_rest(self) -> bool:  # type: ignore[override]
        return self.rest

    @property
    def title(self) -> str:
        return self.label

    def on_night(self, night: int, start: int) -> Self:
        return super().on_night(night, start).replace(result=None)


@players_see(whole="rulebook")
class Campaign(campaign.Campaign):
    carried: ClassVar[tuple[str, ...]] = (*campaign.Campaign.carried, "rulebook")

    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Care, ...] = ()
    rulebook: Rulebook

    def by_the_book(self, option: str) -> Json:
        return (option == "round_seconds" and self.rulebook.round_seconds) or super().by_the_book(option)

    @field_serializer("rulebook", when_used="json")
    def _as_written(self, book: Rulebook) -> dict[str, Json]:
        return as_data(book)


WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, campaign.Options]
