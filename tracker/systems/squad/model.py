"""What a Squad Recovery campaign holds beyond its sheets."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine import campaign, game
from tracker.engine.values import MAX_COUNT, Flag, Instant, Name, Positive, Whole
from tracker.systems.squad.jobs import Break, Leave, WeaponWork
from tracker.systems.squad.options import Options
from tracker.systems.squad.sheet import Sheet, Training

MAX_ITEMS = 1_000

KitSize = Annotated[Positive, Field(le=3)]


class Item(campaign.Named):
    """A consumable in the squad's stock. It heals HITS, or it is a kit that repairs DR."""

    type: Name
    """Grades of one item share it, and a use locks it."""
    heals: Positive | None = None
    repairs: KitSize | None = None
    damage_type: Name | None = None
    count: Whole = 0

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.heals is None) == (self.repairs is None):
            raise ValueError("An item either heals HITS or repairs DR. Say which, and how much.")
        if (self.repairs is None) != (self.damage_type is None):
            raise ValueError("A kit repairs DR of one damage type, and a healing item has none.")
        return self

    @property
    def effect(self) -> str:
        if self.heals:
            return f"{self.heals} {'HIT' if self.heals == 1 else 'HITS'}"
        return f"{self.repairs} {self.damage_type} DR"


class Project(campaign.Named):
    """A complex repair to a vehicle or to power armor."""

    lockdowns: Positive = 1
    done: Whole = 0
    facility: Flag = False
    """Only a Lockdown at a facility counts."""
    worked_until: Instant | None = None
    """The end of the last Lockdown that counted. One that began before then shared its hours."""

    @property
    def finished(self) -> bool:
        return self.done >= self.lockdowns


class Specialist(Training, campaign.Outsider):
    """A Medic or an Engineer from outside the squad."""


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Specialist, ...] = ()
    work: tuple[Annotated[Break | WeaponWork | Leave, Field(discriminator="kind")], ...] = ()
    stock: Annotated[tuple[Item, ...], Field(max_length=MAX_ITEMS)] = ()
    cores: Whole = 0
    projects: Annotated[tuple[Project, ...], Field(max_length=MAX_COUNT)] = ()


Game: TypeAlias = game.Game[Campaign, Sheet, Options]
Crew: TypeAlias = Sheet | Specialist
"""Anyone who may be a Medic or an Engineer."""


def with_id(things: Iterable[game.NamedT], wanted: str | None) -> game.NamedT | None:
    """What a job names, unless it has gone since the job was booked."""
    return next((thing for thing in things if thing.id == wanted), None)


def replacing(things: Iterable[game.NamedT], new: game.NamedT) -> tuple[game.NamedT, ...]:
    """With `new` in place of the one that has its id, or added."""
    return tuple(({thing.id: thing for thing in things} | {new.id: new}).values())
