"""What a Squad Recovery campaign holds beyond its sheets."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine.api import working_campaign
from tracker.engine.api.working_campaign import NamedT
from tracker.engine.base.values import MAX_COUNT, Flag, Instant, Label, Model, Name, Positive, Whole
from tracker.engine.base.wording import counted, listed
from tracker.engine.forms.fields import Shown
from tracker.engine.model import campaign
from tracker.engine.model.privacy import players_see
from tracker.systems.squad.jobs import Break, Leave, WeaponWork
from tracker.systems.squad.options import Options
from tracker.systems.squad.sheet import Sheet, Training

MAX_ITEMS = 1_000


@players_see("exhaustion psych ends")
class Relief(Model):
    """What an item may do besides healing or repairing, or in their place."""

    exhaustion: Annotated[
        Whole, Shown("Lowers Exhaustion by", "number", ("Exhaustion", "Lowers Exhaustion"))
    ] = 0
    psych: Annotated[Whole, Shown("Lowers Psych by", "number", ("Psych", "Lowers Psych"))] = 0
    ends: Annotated[Label, Shown("Ends the condition", aliases=("Ends", "Cures"), hint="none")] = ""


@players_see("type heals repairs damage_type count reserve")
class Item(Relief, campaign.Named):
    """A consumable in the squad's stock. It may heal HITS, or be a kit that repairs DR."""

    type: Name
    """Shared by the grades of one item. Using any of them locks the type for that soldier."""
    heals: Positive | None = None
    repairs: Positive | None = None
    damage_type: Name | None = None
    count: Whole = 0
    reserve: Whole = 0
    """How many a suggested plan leaves in the stock."""

    @model_validator(mode="after")
    def _heals_or_repairs(self) -> Self:
        if (self.heals and self.repairs) or not self.effect:
            raise ValueError("An item either heals HITS or repairs DR. Say which, and how much.")
        if (self.repairs is None) != (self.damage_type is None):
            raise ValueError("A kit repairs DR of one damage type, and a healing item has none.")
        return self

    @property
    def effect(self) -> str:
        """`restores 2 HITS and lowers Psych by 1`."""
        effects = (
            self.heals and f"restores {counted(self.heals, 'HIT', 'HITS')}",
            self.repairs and f"restores {self.repairs} {self.damage_type} DR",
            self.exhaustion and f"lowers Exhaustion by {self.exhaustion}",
            self.psych and f"lowers Psych by {self.psych}",
            self.ends and f"ends {self.ends}",
        )
        return listed(effect for effect in effects if isinstance(effect, str) and effect)


@players_see("lockdowns done facility worked_until")
class Project(campaign.Named):
    """A complex repair to a vehicle or to power armor."""

    lockdowns: Positive = 1
    done: Whole = 0
    facility: Flag = False
    """Only a Lockdown at a facility counts."""
    worked_until: Instant | None = None
    """The end of the last Lockdown that counted. A Lockdown that overlapped it does not count again."""

    @property
    def finished(self) -> bool:
        return self.done >= self.lockdowns


class Specialist(Training, campaign.Outsider):
    """A Medic or an Engineer from outside the squad."""


@players_see("stock cores projects")
class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Specialist, ...] = ()
    work: tuple[Annotated[Break | WeaponWork | Leave, Field(discriminator="kind")], ...] = ()
    stock: Annotated[tuple[Item, ...], Field(max_length=MAX_ITEMS)] = ()
    cores: Whole = 0
    projects: Annotated[tuple[Project, ...], Field(max_length=MAX_COUNT)] = ()


WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, Options]
Crew: TypeAlias = Sheet | Specialist
"""Anyone who may be a Medic or an Engineer."""


def with_id(things: Iterable[NamedT], wanted: str | None) -> NamedT | None:
    """The thing with that id, or None: what a job names may have been removed since it was booked."""
    return next((thing for thing in things if thing.id == wanted), None)


def with_replaced(things: Iterable[NamedT], new: NamedT) -> tuple[NamedT, ...]:
    """With `new` in place of the one that has its id, or added."""
    return tuple(({thing.id: thing for thing in things} | {new.id: new}).values())
