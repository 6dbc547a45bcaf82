"""What a Days of Rest campaign holds."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine.api import working_campaign
from tracker.engine.base.calendar import DailyCalendar
from tracker.engine.base.values import (
    MAX_COUNT,
    MAX_INJURIES,
    MAX_SKIP_YEARS,
    Flag,
    Id,
    Instant,
    Model,
    Number,
    Positive,
    Whole,
)
from tracker.engine.base.wording import counted, listed
from tracker.engine.forms.fields import Shown
from tracker.engine.model import campaign
from tracker.engine.model.countdown import Running
from tracker.engine.model.privacy import players_see
from tracker.systems.bedrest.options import Options

Result: TypeAlias = Literal["failure", "success", "total"]
TreatmentState: TypeAlias = Literal["untreated", "treated", "total"]

MAX_MINOR = 10_000
SCRATCH = "Scratch"

Levels = Annotated[Whole, Field(le=MAX_COUNT)]
MinorHP = Annotated[Whole, Field(le=MAX_MINOR)]
Days = Annotated[Whole, Field(le=365 * MAX_SKIP_YEARS)]
SomeDays = Annotated[Days, Field(ge=1)]
Skill = Annotated[Number, Shown("Healing", "number", ("Healing skill",))]

RESULTS: dict[Result, str] = {"failure": "Failure", "success": "Success", "total": "Total success"}
_CHECK = Shown("Healing check", "choice", hint="No check yet", choices=(*RESULTS,), imported=False)
_CARE: dict[Result | None, TreatmentState] = {
    None: "untreated",
    "failure": "untreated",
    "success": "treated",
    "total": "total",
}


def severity(levels: int, minor: int) -> str:
    """`2 levels and 3 minor HP`."""
    parts = (counted(levels, "level") if levels else "", f"{minor} minor HP" if minor else "")
    return listed(filter(None, parts))


@players_see("levels minor treatment magic days_rested")
class Severity(Model):
    """The fields that a wound shares with the steps that inflict and correct it."""

    levels: Annotated[Levels, Shown("Levels", "number", ("Level", "Wound levels"))] = 0
    minor: Annotated[MinorHP, Shown("Minor HP", "number", ("Minor", "HP", "Minor injuries"))] = 0
    treatment: Annotated[Result | None, replace(_CHECK, labels=(*RESULTS.values(),))] = None
    """The result of its Healing check, if it has had one."""
    magic: Annotated[Days, Shown("Days off by magic", "number", imported=False)] = 0
    """Days that the strongest spell takes off each of its levels."""
    days_rested: Annotated[Days, Shown("Days already rested", "number", imported=False)] = 0
    """Days rested toward the character's next level, whichever wound that level belongs to."""


@players_see("at first_levels first_minor minor_days half_healed")
class Wound(Severity, campaign.Injury):
    at: Running = 0
    first_levels: Levels = 0
    first_minor: MinorHP = 0
    """With `first_levels`, how bad it was before any of it healed."""
    minor_days: Days = 0
    """Days rested toward the next time that its minor HP heal."""
    half_healed: Flag = False
    """Half of one minor HP has healed, as happens with an odd End."""

    @model_validator(mode="after")
    def _has_something_to_heal(self) -> Self:
        if not self.levels and not self.minor:
            raise ValueError("A wound needs a level or a minor HP.")
        return self

    @property
    def care(self) -> TreatmentState:
        return _CARE[self.treatment]

    @property
    def first_severity(self) -> str:
        return severity(self.first_levels or self.levels, self.first_minor or self.minor)

    @property
    def minor_halves(self) -> int:
        return 2 * self.minor - self.half_healed if self.minor else 0


@players_see("healing")
class Healer(campaign.Outsider):
    healing: Skill = 0


@players_see("end healing feat_days")
class Sheet(campaign.Character):
    injuries: Annotated[tuple[Wound, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Wound, ...] = ()
    end: Annotated[Positive, Shown("End", "number", ("Endurance",))] = 4
    healing: Skill = 0
    """Shown as a reminder only, since the players make the check."""
    feat_days: Annotated[
        Days, Shown("Days off a level by feats", "number", ("Feat days", "Feats", "Feat"))
    ] = 0

    @property
    def levels(self) -> int:
        return sum(wound.levels for wound in self.injuries)

    @property
    def minor(self) -> int:
        return sum(wound.minor for wound in self.injuries)

    @property
    def days_rested(self) -> int:
        """Days of rest toward the next level."""
        return sum(wound.days_rested for wound in self.injuries if wound.levels)

    @property
    def unchecked(self) -> list[Wound]:
        """The wounds that have had no Healing check."""
        return [wound for wound in self.injuries if wound.treatment is None]

    def with_changed(self, wounds: Iterable[Wound]) -> Self:
        changed = {wound.id: wound for wound in wounds}
        return self.replace(injuries=tuple(changed.get(wound.id, wound) for wound in self.injuries))


@players_see("until_healthy counted_to")
class Rest(campaign.Work):
    """One character's unbroken rest. Its checkpoint is the end of the day on which something next heals."""

    is_rest: ClassVar[bool] = True

    kind: Literal["rest"] = "rest"
    workers: Annotated[tuple[Id, ...], Field(min_length=1, max_length=1)]
    until_healthy: Flag = False
    """Its length follows the days of rest left."""
    counted_to: Instant
    """The end of the last whole day that has been credited to the sheet."""


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    calendar: DailyCalendar = Field(default_factory=DailyCalendar)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Rest, ...] = ()


WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, Options]


def rests_of(state: WorkingCampaign, person: str) -> list[Rest]:
    """That character's rests, under way or booked for later."""
    return [work for work in state.work.of(person) if person in work.workers and isinstance(work, Rest)]
