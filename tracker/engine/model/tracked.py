"""What the GM keeps track of beside the game's own rules: conditions, reminders and counters."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from tracker.engine.base.values import (
    MAX_COUNT,
    Flag,
    Id,
    Instant,
    Label,
    Model,
    Modifiers,
    Name,
    Note,
    Positive,
    Seconds,
    Whole,
)
from tracker.engine.model.countdown import RUNS, Running
from tracker.engine.model.display import Event
from tracker.engine.model.named import Named
from tracker.engine.model.privacy import players_see

NUMBERED_APART = ("condition", "reminder", "counter")
"""Their ids, such as `condition.3`, come from `Campaign.next_serial`, so making one shifts no other id."""

Interval = Annotated[Seconds, Field(ge=1)]


@players_see("damage heal modifies ends_with outlasts_rest effect secret", never="ask gm_notes")
class Effects(Model):
    """What a condition does."""

    damage: Whole = 0
    heal: Whole = 0
    ask: Label = ""
    modifies: Modifiers = {}
    ends_with: Label = ""
    """A key of `System.rests`."""
    outlasts_rest: Flag = False
    """It stays through the rest that clears all conditions, in a game that has one."""
    effect: Label = ""
    gm_notes: Note = ""
    secret: Flag = False


class KnownCondition(Effects):
    """A condition as it was last given. Lengths stay as typed, and secrecy and GM notes are not remembered."""

    name: Name
    lasts: Label = ""
    every: Label = ""


@players_see(
    "length ends_at lasts_until in_rounds every ticks_at turn", unless=lambda condition: condition.secret
)
class Condition(Effects, Named):
    length: Seconds = 0
    ends_at: Annotated[Instant | None, RUNS] = None
    lasts_until: Annotated[Instant | None, RUNS] = None
    """The end of another dose. If the rest in `ends_with` comes earlier, the condition goes on until then."""
    in_rounds: Flag = False
    every: Interval | None = None
    ticks_at: Annotated[Instant | None, RUNS] = None
    turn: Id | None = None
    """In a fight, on whose turn it ticks and ends."""

    @model_validator(mode="after")
    def _ticks_or_not(self) -> Self:
        if (self.every is None) != (self.ticks_at is None):
            raise ValueError("A condition that ticks needs both “every” and “ticks_at”.")
        return self

    @property
    def hidden(self) -> bool:
        return self.secret

    @property
    def endless(self) -> bool:
        """Whether only the GM can end it."""
        return self.ends_at is None and not self.ends_with

    @property
    def outlasts(self) -> bool:
        """Whether the GM has said, outright or by giving a length, that it outlasts a rest that clears all."""
        return self.outlasts_rest or self.ends_at is not None

    def due_through(self, now: int) -> int:
        """The last instant whose tick or end has come. What is due just now may still wait for its turn."""
        return now - 1 if self.turn else now

    def events(self) -> Iterator[Event]:
        asks_at = self.ticks_at if self.every else self.ends_at
        if self.ask and asks_at is not None and (self.ends_at is None or asks_at <= self.ends_at):
            yield Event(asks_at, "reminder", f"{self.name}: {self.ask}", source=self.id)
        if self.ends_at is not None and (self.every or not self.ask):
            yield Event(self.ends_at, "condition", f"{self.name} ends", source=self.id)


@players_see(
    "at every put_off for_players at_zero", never="condition", unless=lambda reminder: reminder.hidden
)
class Reminder(Named):
    """Its name is its text. It is kept on the sheet of whoever it is about, or else on the campaign."""

    at: Running
    every: Interval | None = None
    put_off: Seconds = 0
    """How much later than `at` it comes this once. One that repeats then returns to its usual time."""
    for_players: Flag = False
    condition: Condition | None = None
    """The condition that raised it, which may have ended since."""
    at_zero: Flag = False
    """It reports that ticks have emptied the main pool."""

    @property
    def hidden(self) -> bool:
        return not self.for_players

    @property
    def due_at(self) -> int:
        return self.at + self.put_off

    def events(self) -> Iterator[Event]:
        yield Event(self.due_at, "reminder", self.name, source=self.id)


@players_see("each value maximum refills_with secret", unless=lambda counter: counter.secret)
class Counter(Named):
    each: Flag = False
    """Each character has their own. `value` is then what they start with."""
    value: Whole = 0
    maximum: Positive | None = None
    refills_with: Label = ""
    """A key of `System.rests`."""
    secret: Flag = False

    @property
    def hidden(self) -> bool:
        return self.secret


@players_see("ticks left")
class Tally(Model):
    """The running totals that ticks keep for a character."""

    ticks: Seconds = 0
    """How many have passed. What a tick makes is numbered by this, however the time was skipped."""
    left: Whole | None = None
    """What ticks last left in the main pool, once they have emptied it. Other healing resets it to None."""


Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_COUNT)]
Reminders = Annotated[tuple[Reminder, ...], Field(max_length=10 * MAX_COUNT)]
Counters = Annotated[tuple[Counter, ...], Field(max_length=MAX_COUNT)]
