"""A rulebook's actions, with what they need and how often they are allowed."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.base.values import Flag, Label
from tracker.systems.rulebook.format.effects import Effects, Outcome
from tracker.systems.rulebook.format.entries import Few, Input, Labelled
from tracker.systems.rulebook.format.fields import (
    MAX_ITEMS,
    Caption,
    Formula,
    Holds,
    Injuries,
    Length,
    Part,
    Pools,
    Prose,
    Saying,
    Several,
    Title,
)

CountedPer = Annotated[tuple[Literal["patient", "harm", "injury", "healer"], ...], Field(max_length=4)]


class Need(Part):
    when: Formula = Field(alias="if")
    otherwise: Label = ""
    """What the GM is told."""


class Limit(Part):
    times: Formula = ""
    once_in: Length = ""
    per: Literal["patient", "harm", "injury", "healer", "healer_and_injury"] | CountedPer = "patient"
    """One of these, or a list of them. Read it through `counted_per`."""
    since: Literal["start", "end"] = Field("start", alias="from")
    within: Length = ""
    """How soon it must start after the injury, or after the last harm if it is not done on an injury."""
    shared_with: Annotated[Several, Holds("action")] = ()
    """Other actions that count towards this limit, and are held to it."""

    @property
    def counted_per(self) -> frozenset[str]:
        """Any of `harm`, `injury` and `healer`. Every limit is counted for each patient."""
        return frozenset(self.per.split("_and_") if isinstance(self.per, str) else self.per) - {"patient"}


class WhenBroken(Part):
    """What is left of a rest that was broken off."""

    resume_within: Length = ""
    """If it is taken up again this soon, it goes on where it stopped."""
    resume_adds: Length = ""
    counts_as: Annotated[Caption, Holds("action")] = ""
    """A shorter rest, which can be taken in no time by someone who had already rested as long as it takes."""


class Action(Labelled):
    key: Annotated[str, Field(pattern="^[A-Za-z]?$")] = ""
    verbs: Annotated[tuple[Title, ...], Field(max_length=MAX_ITEMS)] = ()
    """Further words for it in quick entry."""
    show: Literal["button", "menu", "hidden"] = "button"
    """A hidden action is only run by effects."""
    rest: Flag = False
    healer: Flag = False
    on: Injuries = ()
    pool: Pools = ()
    """The GM picks one of these."""
    inputs: Few[Input] = {}
    needs: Annotated[tuple[Need, ...], Field(max_length=MAX_ITEMS)] = ()
    takes: Length = ""
    limit: Limit | None = None
    broken: WhenBroken | None = None
    start: Effects = ()
    """They run as the work starts."""
    stopped: Effects = ()
    """They run if the work is broken off once it has started."""
    then: Effects = ()
    roll: Formula = ""
    """Picks the outcome by its range or its test, unless the GM picks one."""
    outcomes: Few[Outcome] = {}
    says: Saying = ""
    """The journal's heading once it is done, unless its outcome has one."""
    says_start: Saying = ""
    """The journal's heading when the work is taken on."""
    notes: Prose = ""
