"""What the GM keeps track of beside the game's own rules: conditions, reminders and counters."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine.base.icons import Icon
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
from tracker.engine.model.tick_amount import TickAmount, dice_in, worth

NUMBERED_APART = ("condition", "reminder", "counter")
"""Their ids, such as `condition.3`, come from `Campaign.next_serial`, so making one shifts no other id."""

Interval = Annotated[Seconds, Field(ge=1)]
MAX_LEVEL = 1_000
Level = Annotated[Whole, Field(le=MAX_LEVEL)]
Verdict: TypeAlias = Literal["end", "lower", "raise", "stay"]


@players_see(
    "level fades damage heal turn_at modifies ends_with outlasts_rest effect icon secret",
    never="ask passed failed gm_notes",
)
class Effects(Model):
    """What a condition does."""

    level: Level | None = None
    fades: Flag = False
    """Its level falls by 1 at each tick, after any harm or healing."""
    damage: TickAmount = 0
    heal: TickAmount = 0
    ask: Label = ""
    passed: Verdict = "stay"
    failed: Verdict = "stay"
    turn_at: Literal["start", "end"] | None = None
    """In a fight, the moment of a turn at which it ticks, asks and ends."""
    modifies: Modifiers = {}
    ends_with: Label = ""
    """A key of `System.rests`."""
    outlasts_rest: Flag = False
    """It stays through the rest that clears all conditions, in a game that has one."""
    effect: Label = ""
    icon: Icon | None = None
    """By default, the one that its name suggests."""
    gm_notes: Note = ""
    secret: Flag = False

    @property
    def amount(self) -> int | str:
        return self.damage or self.heal

    @property
    def change(self) -> int:
        """What a tick does at this level, with dice at their average. Harm is below zero."""
        return worth(self.heal, self.level) - worth(self.damage, self.level)

    @property
    def is_judged(self) -> bool:
        """Whether passing or failing its check changes it."""
        return (self.passed, self.failed) != ("stay", "stay")


class KnownCondition(Effects):
    """A condition as it was last given. Lengths stay as typed, and secrecy and GM notes are not remembered."""

    name: Name
    lasts: Label = ""
    every: Label = ""


@players_see("who name")
class Tie(Model):
    """The other condition with which one ends."""

    who: Id
    name: Name


@players_see(
    "length ends_at lasts_until in_rounds every ticks_at average turn turn_of stored_by_game",
    never="tied_to",
    unless=lambda condition: condition.secret,
)
class Condition(Effects, Named):
    length: Seconds = 0
    ends_at: Annotated[Instant | None, RUNS] = None
    lasts_until: Annotated[Instant | None, RUNS] = None
    """The end of another dose. If its rest or its tie would end it earlier, it goes on until then."""
    in_rounds: Flag = False
    every: Interval | None = None
    ticks_at: Annotated[Instant | None, RUNS] = None
    average: Flag = False
    """Its dice are not asked for."""
    turn: Id | None = None
    """In a fight, on whose turn it ticks and ends."""
    turn_of: Id | None = None
    """Whose turn `turn_at` is about, if not its bearer's. Unlike `turn`, it outlasts a fight."""
    tied_to: Tie | None = None
    stored_by_game: Flag = False
    """This only times a condition that the game keeps as an injury or a pool. Each ends with the other."""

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
        return self.ends_at is None and not (self.ends_with or self.fades or self.tied_to)

    @property
    def is_rolled(self) -> bool:
        """Whether each tick stops the clock for dice."""
        return bool(self.every and not self.average and dice_in(self.amount, self.level))

    @property
    def outlasts(self) -> bool:
        """Whether the GM has said, outright or by giving a length, that it outlasts a rest that clears all."""
        return self.outlasts_rest or self.ends_at is not None

    def due_through(self, now: int, round_seconds: int) -> int:
        """The last instant whose tick or end has come. What is due in this round may still wait for its turn."""
        return now - self.longest_wait(round_seconds)

    def longest_wait(self, round_seconds: int) -> int:
        """The seconds after which a tick or an end that is due no longer waits for its turn."""
        if self.turn is None:
            return 0
        return round_seconds if self.turn_at else 1

    def events(self) -> Iterator[Event]:
        asks_at = self.ticks_at if self.every else self.ends_at
        if asks_at is not None and (self.ends_at is None or asks_at <= self.ends_at):
            if self.ask or self.is_rolled:
                question = self.ask or f"roll {self.amount}"
                yield Event(asks_at, "reminder", f"{self.name}: {question}", source=self.id)
            elif self.fades and self.every:
                yield Event(asks_at, "condition", f"{self.name} fades", source=self.id)
        if self.ends_at is not None and (self.every or not self.ask):
            yield Event(self.ends_at, "condition", f"{self.name} ends", source=self.id)


@players_see(
    "at every put_off for_players at_zero asks", never="condition", unless=lambda reminder: reminder.hidden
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
    asks: Literal["roll", "check"] | None = None
    """It waits for its condition's dice, or for a check that the game's rules called for."""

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
