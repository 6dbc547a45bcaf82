"""What a Critical Injuries campaign holds."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine import campaign, game
from tracker.engine.durations import HOUR
from tracker.engine.inputs import Duration
from tracker.engine.values import (
    MAX_INJURIES,
    MAX_NIGHTS,
    Flag,
    Id,
    Instant,
    Label,
    Model,
    Names,
    Number,
    Positive,
    Ref,
    Seconds,
    Whole,
)

REST = 7 * HOUR
TREATABLE_FOR = HOUR
WITHOUT_SUPPLIES = -10

Procedure: TypeAlias = Literal["advanced", "extraordinary"]
CareKind: TypeAlias = Literal["field_treatment", "treatment", "advanced_treatment", "extraordinary_treatment"]
OnePerson = Annotated[tuple[Id, ...], Field(min_length=1, max_length=1)]
NightlyHits = Annotated[tuple[Number | None, ...], Field(max_length=MAX_NIGHTS)]


class Countdown(Model):
    """A timer that can be paused: `left` seconds remained at `since`, which is None while it stands still."""

    length: Seconds
    left: Seconds
    since: Instant | None = None

    @classmethod
    def of(cls, length: int, since: int | None = None) -> Self:
        return cls(length=length, left=length, since=since)

    @property
    def ends_at(self) -> int | None:
        return None if self.since is None else self.since + self.left

    def remaining(self, now: int) -> int:
        return self.left if self.since is None else max(self.since + self.left - now, 0)

    def done(self, now: int) -> int:
        return self.length - self.remaining(now)

    def running(self, runs: bool, now: int) -> Self:
        if runs == (self.since is not None):
            return self
        return self.but(left=self.remaining(now), since=now if runs else None)

    def with_left(self, left: int, now: int) -> Self:
        return self.but(length=max(self.length, left), left=left, since=None if self.since is None else now)

    def shifted(self, by: int) -> Self:
        return self if self.since is None else self.but(since=self.since + by)


class Injury(campaign.Injury):
    location: Label = ""
    timer: Countdown | None = None
    """The death timer."""
    in_rounds: Flag = False
    stabilized: Flag = False
    treatment_required: Flag = False
    treated: Flag = False
    procedure: Procedure | None = None
    to_survive: Flag = False
    consequence: Label = ""
    operated: Flag = False
    """The procedure has succeeded."""
    recovery: Countdown | None = None
    untimed: Flag = False
    """It came to need surgery to survive with no death timer, so the GM has ruled on no deadline."""
    first_timer: Label | None = None
    first_bleeding: Whole = 0
    first_treatment_required: Flag | None = None
    first_recovery: Seconds | None = None
    """With the three above, the injury as it was suffered, for a template. None where it is unchanged."""

    @property
    def unstable(self) -> bool:
        return self.timer is not None and not self.stabilized

    @property
    def deadline(self) -> int | None:
        return self.timer.ends_at if self.timer else None

    @property
    def recovers_at(self) -> int | None:
        return self.recovery.ends_at if self.recovery else None

    @property
    def needs_treatment(self) -> bool:
        return self.treatment_required and not self.treated

    @property
    def needs_procedure(self) -> Procedure | None:
        return None if self.operated else self.procedure

    @property
    def needs_surgery_to_live(self) -> bool:
        return self.to_survive and not self.operated

    @property
    def awaits_surgery(self) -> bool:
        """Whether a life hangs on its procedure. Once the GM has ruled on its deadline, none does."""
        return self.needs_surgery_to_live and (self.untimed or self.timer is not None)

    @property
    def can_recover(self) -> bool:
        return self.timer is None and not self.needs_treatment and not self.awaits_surgery

    @property
    def permanent(self) -> bool:
        return self.recovery is None and self.can_recover

    @property
    def out_of_danger(self) -> bool:
        """Whether it has had what ends a death timer: its procedure if it needs one to survive, else Stabilization."""
        return self.operated if self.to_survive else self.stabilized


class Loss(Model):
    """Health that was lost lately and has not been restored."""

    id: Id
    at: Instant
    amount: Positive


class Skills(Model):
    first_aid: Number = 0
    medicine: Number = 0
    expertises: Names = ()


class Healer(Skills, campaign.Outsider):
    pass


class Sheet(Skills, campaign.Character):
    kept_by_rules: ClassVar[frozenset[str]] = campaign.Character.kept_by_rules | {"losses"}

    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Injury, ...] = ()
    max_health: Positive
    health: Whole = 0
    vigor: Number = 0
    bleeding: Whole = 0
    losses: tuple[Loss, ...] = ()
    """Oldest first. They never add up to more than is missing."""

    @property
    def missing(self) -> int:
        return self.max_health - self.health


class Complication(Model):
    kind: Literal["supplies", "prolong", "aggravate", "other"]
    by: Duration | None = None
    damage: Whole = 0
    note: Label = ""
    injury: Ref | None = None
    """The one that is aggravated, in any of the three ways below."""
    reopens: Flag = False
    longer: Duration | None = None
    """Added to its recovery."""
    sooner: Duration | None = None
    """Taken off its death timer."""

    @model_validator(mode="after")
    def _has_its_size(self) -> Self:
        if self.kind == "prolong" and self.by is None:
            raise ValueError("Say how much longer the Complication makes it take.")
        if self.injury is None and (self.reopens or self.longer or self.sooner):
            raise ValueError("Say which injury the Complication aggravates.")
        return self


class Result(Model):
    success: Flag
    hits: Number = 0
    complication: Complication | None = None

    @property
    def positive_hits(self) -> int:
        return max(self.hits, 0) if self.success else 0

    @property
    def delay(self) -> int:
        return (self.complication.by or 0) if self.complication else 0


class Rest(campaign.Work):
    """One sleeper, who is also the patient, and perhaps a caregiver as helper."""

    is_rest: ClassVar[bool] = True

    kind: Literal["rest"] = "rest"
    workers: OnePerson
    patients: OnePerson
    hits: NightlyHits = ()
    """By night, from the first. None leaves a night to be asked for."""
    complication: Complication | None = None
    complicated_night: Whole = 0
    waived: Flag = False
    """The GM allowed it against a rule, so its people may both rest and give care."""

    @property
    def sleeper(self) -> str:
        return self.workers[0]

    @property
    def tonights_hits(self) -> int | None:
        return self.hits[self.night] if self.night < len(self.hits) else None

    @property
    def tonights_complication(self) -> Complication | None:
        return self.complication if self.complicated_night == self.night else None


class Care(campaign.Work):
    """One healer treating one patient."""

    kind: CareKind
    workers: OnePerson
    patients: OnePerson
    supplies: Flag = True
    result: Result | None = None
    covers: tuple[Id, ...] | None = ()
    """The losses that a Field Treatment may restore; None if the GM waived the hour."""

    @property
    def healer(self) -> str:
        return self.workers[0]

    @property
    def patient(self) -> str:
        return self.patients[0]

    @property
    def is_procedure(self) -> bool:
        return self.kind in ("advanced_treatment", "extraordinary_treatment")


class Options(campaign.Options):
    caregiver_rests: Flag = False
    timer_runs_in_surgery: Flag = True


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Annotated[Rest | Care, Field(discriminator="kind")], ...] = ()


Game: TypeAlias = game.Game[Campaign, Sheet, Options]


def care_of(game: Game, patient: str) -> list[Care]:
    """The treatment that is booked or under way for that character."""
    return [work for work in game.work.of(patient) if isinstance(work, Care) and patient in work.patients]
