"""What a campaign with a rulebook stores. The models are the same for every rulebook, and hold values by id."""

from typing import Annotated, ClassVar, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_serializer

from tracker.engine.api import working_campaign
from tracker.engine.base.values import (
    MAX_INJURIES,
    MAX_LIST,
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
from tracker.engine.model.privacy import players_see
from tracker.engine.model.tracked import Condition
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.fields import MAX_PARTS, MAX_POOL_TIMERS, Key
from tracker.systems.rulebook.format.writing import as_data
from tracker.systems.rulebook.runtime.run_state import (
    STEP,
    TICK,
    Context,
    Origin,
    PendingChange,
    Question,
    Rolls,
    Task,
)

__all__ = [
    "STEP", "TICK", "BrokenRest", "Campaign", "Care", "Context", "Done", "Healer", "Injury", "OngoingTimer",
    "Origin", "PendingChange", "Question", "Result", "Sheet", "Task", "Use", "Value", "Wait", "WorkingCampaign",
]  # fmt: skip

Value: TypeAlias = Flag | Number | Key
"""A flag, a number, or the id of a choice."""
Values: TypeAlias = Annotated[dict[Id, Value], Field(max_length=MAX_LIST)]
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


@players_see("path pool wait")
class OngoingTimer(Model):
    """A timer that follows the sheet: a pool's, one with a test, or one that outlasts an injury's stages."""

    path: Annotated[tuple[Label | Whole, ...], Field(max_length=5)]
    pool: Label = ""
    wait: Wait | None = None
    """None before it has started, and once it has fallen for good."""


OngoingTimers: TypeAlias = Annotated[tuple[OngoingTimer, ...], Field(max_length=MAX_PARTS * MAX_POOL_TIMERS)]


@players_see("action at")
class Done(Model):
    """When an action was last done, kept if a formula counts time from it."""

    action: Key
    at: Running


@players_see("timers kind stage pool numbers began every after deadline stage_modifies passing")
class Injury(campaign.Injury):
    kind: Label = ""
    """Empty for one that the rulebook does not describe."""
    stage: Label = ""
    pool: Label = ""
    numbers: Values = {}
    began: Running
    every: Wait | None = None
    after: Wait | None = None
    timers: OngoingTimers = ()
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


@players_see("values bands unsettled uses waiting harmed_at just_joined broken_rest timers done")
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
        "timers",
        "done",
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
    timers: OngoingTimers = ()
    """Those of its pools."""
    done: Annotated[tuple[Done, ...], Field(max_length=MAX_PARTS)] = ()

    @property
    def waits(self) -> list[Wait]:
        """Every timer that is running on a pool or an injury."""
        owners: tuple[Sheet | Injury, ...] = (self, *self.injuries)
        staged = (wait for injury in self.injuries for wait in (injury.every, injury.after))
        return [
            wait for wait in (*staged, *(timer.wait for owner in owners for timer in owner.timers)) if wait
        ]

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


@players_see("shared", whole="rulebook")
class Campaign(campaign.Campaign):
    carried: ClassVar[tuple[str, ...]] = (*campaign.Campaign.carried, "rulebook")

    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Care, ...] = ()
    rulebook: Rulebook
    shared: Annotated[dict[Key, Number], Field(max_length=MAX_PARTS)] = {}
    """The pools that the party shares. Every sheet holds a copy, for its formulas."""

    def by_the_book(self, option: str) -> Json:
        return (option == "round_seconds" and self.rulebook.round_seconds) or super().by_the_book(option)

    @field_serializer("rulebook", when_used="json")
    def _as_written(self, book: Rulebook) -> dict[str, Json]:
        return as_data(book)


WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, campaign.Options]
