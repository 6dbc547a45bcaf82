"""What a Days of Rest campaign holds."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine import campaign, game
from tracker.engine.calendar import DailyCalendar
from tracker.engine.values import (
    MAX_COUNT,
    MAX_INJURIES,
    MAX_SKIP_YEARS,
    Flag,
    Id,
    Instant,
    Names,
    Number,
    Positive,
    Whole,
)

Result: TypeAlias = Literal["failure", "success", "total"]
Care: TypeAlias = Literal["untreated", "treated", "total"]
MinorRule: TypeAlias = Literal["by_end", "flat"]

Levels = Annotated[Whole, Field(le=MAX_COUNT)]
MinorHP = Annotated[Whole, Field(le=10_000)]
Days = Annotated[Whole, Field(le=365 * MAX_SKIP_YEARS)]
SomeDays = Annotated[Days, Field(ge=1)]

_CARE: dict[Result | None, Care] = {
    None: "untreated",
    "failure": "untreated",
    "success": "treated",
    "total": "total",
}


class Wound(campaign.Injury):
    at: Instant = 0
    levels: Levels = 0
    minor: MinorHP = 0
    first_levels: Levels = 0
    first_minor: MinorHP = 0
    """With `first_levels`, how bad it was before any of it healed."""
    treatment: Result | None = None
    """The result of its Healing check, if it has had one."""
    magic: Days = 0
    """Days that the strongest spell takes off each of its levels."""
    days_rested: Days = 0
    """Toward the character's next level, whichever wound that turns out to belong to."""
    minor_days: Days = 0
    """Toward the next payout of its pool of minor injuries."""
    half_healed: Flag = False
    """An odd End has paid for half of one of its minor HP."""

    @model_validator(mode="after")
    def _has_something_to_heal(self) -> Self:
        if not self.levels and not self.minor:
            raise ValueError("A wound needs a level or a minor HP.")
        return self

    @property
    def care(self) -> Care:
        return _CARE[self.treatment]

    @property
    def minor_halves(self) -> int:
        return 2 * self.minor - self.half_healed if self.minor else 0


class Healer(campaign.Outsider):
    healing: Number = 0


class Sheet(campaign.Character):
    injuries: Annotated[tuple[Wound, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Wound, ...] = ()
    end: Positive = 4
    feat_days: Days = 0
    healing: Number = 0
    """The skill. It is only shown: the table makes the check."""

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


class Rest(campaign.Work):
    """One character's unbroken rest. Its checkpoint is the end of the day on which something next heals."""

    is_rest: ClassVar[bool] = True

    kind: Literal["rest"] = "rest"
    workers: Annotated[tuple[Id, ...], Field(min_length=1, max_length=1)]
    until_healthy: Flag = False
    """Its length follows the days of rest left."""
    counted_to: Instant
    """The end of the last whole day that has been credited to the sheet."""


class Options(campaign.Options):
    minor_rule: MinorRule = "by_end"
    scratch_restarts: Flag = True
    serious_from: Positive = 2
    status_names: Annotated[Names, Field(min_length=2)] = (
        "Healthy",
        "Hurt",
        "Wounded",
        "Badly wounded",
        "Near death",
    )

    def status(self, levels: int) -> str:
        """The name for so many levels below healthy. The last name serves for all that lie beyond it."""
        return self.status_names[min(levels, len(self.status_names) - 1)]


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    calendar: DailyCalendar = Field(default_factory=DailyCalendar)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Rest, ...] = ()


Game: TypeAlias = game.Game[Campaign, Sheet, Options]


def rests_of(game: Game, person: str) -> list[Rest]:
    """That character's rests, under way or booked for later."""
    return [work for work in game.work.of(person) if person in work.workers and isinstance(work, Rest)]
