"""What a Critical Injuries campaign holds."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tracker.engine.api import working_campaign
from tracker.engine.api.pool import FieldPool
from tracker.engine.api.working_campaign import find
from tracker.engine.base.durations import HOUR
from tracker.engine.base.values import (
    MAX_INJURIES,
    MAX_NIGHTS,
    Flag,
    Id,
    Label,
    Model,
    Names,
    Number,
    Path,
    Positive,
    Ref,
    Seconds,
    Whole,
)
from tracker.engine.base.wording import counted
from tracker.engine.forms.fields import Shown
from tracker.engine.model import campaign
from tracker.engine.model.countdown import Countdown, Running
from tracker.engine.model.display import Event
from tracker.engine.model.inputs import Duration
from tracker.engine.model.privacy import players_see
from tracker.systems.critical.options import Options

Procedure: TypeAlias = Literal["advanced", "extraordinary"]
CareKind: TypeAlias = Literal["field_treatment", "treatment", "advanced_treatment", "extraordinary_treatment"]
OnePerson = Annotated[tuple[Id, ...], Field(min_length=1, max_length=1)]
NightlyHits = Annotated[tuple[Number | None, ...], Field(max_length=MAX_NIGHTS)]


HEALTH = FieldPool("health", "Health", ("HP",))
SKILLS = {"vigor": "Vigor", "first_aid": "First Aid", "medicine": "Medicine"}
PROCEDURES: dict[Procedure, CareKind] = {
    "advanced": "advanced_treatment",
    "extraordinary": "extraordinary_treatment",
}
_PROCEDURE = Shown("Procedure", "choice", ("Surgery",), choices=tuple(PROCEDURES))


@players_see("treatment_required procedure to_survive consequence stabilized treated operated")
class InjuryFields(Model):
    """The fields that an injury shares with the steps that inflict and correct it."""

    treatment_required: Annotated[Flag, Shown("Treatment required", "flag", ("Treatment",))] = False
    procedure: Annotated[Procedure | None, _PROCEDURE] = None
    to_survive: Annotated[Flag, Shown("To survive", "flag", ("Needed to survive",))] = False
    consequence: Annotated[Label, Shown("Consequence", hint="nothing lasting")] = ""
    stabilized: Annotated[Flag, Shown("Stabilized", "flag", imported=False)] = False
    treated: Annotated[Flag, Shown("Treated", "flag", imported=False)] = False
    operated: Annotated[Flag, Shown("Surgery done", "flag", imported=False)] = False


@players_see(
    "timer in_rounds recovery untimed first_timer first_bleeding first_treatment_required first_recovery"
)
class Injury(InjuryFields, campaign.Injury):
    timer: Countdown | None = None
    """The death timer."""
    in_rounds: Flag = False
    recovery: Countdown | None = None
    untimed: Flag = False
    """It needs surgery to survive but never had a death timer, so it waits for surgery indefinitely."""
    first_timer: Label | None = None
    first_bleeding: Whole = 0
    first_treatment_required: Flag | None = None
    first_recovery: Seconds | None = None
    """The `first_` fields record the injury as it was suffered, for templates. None means unchanged."""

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
        """Whether the patient still needs surgery to survive. The GM's ruling at a deadline ends that need."""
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

    def with_recovery_paced(self, now: int) -> Self:
        """Start or pause recovery. It runs while there is no death timer and no care to wait for."""
        return self.replace(recovery=self.recovery.running(self.can_recover, now)) if self.recovery else self

    def events(self) -> Iterator[Event]:
        if self.timer:
            unless = "unless stabilized" if self.unstable else "without surgery"
            yield from self.timer.ending("deadline", f"dies of {self.name} {unless}", self.id)
        if self.recovery:
            yield from self.recovery.ending("recovery", f"{self.name} heals", self.id)


@players_see("id at amount treatable_for")
class Loss(Model):
    """Health that was lost lately and has not been restored."""

    id: Id
    at: Running
    amount: Positive
    treatable_for: Seconds = HOUR
    """The treatment window in force when the Health was lost."""

    @property
    def closes_at(self) -> int:
        return self.at + self.treatable_for


@players_see("first_aid medicine expertises")
class Skills(Model):
    first_aid: Annotated[Number, Shown("First Aid", "number")] = 0
    medicine: Annotated[Number, Shown("Medicine", "number", ("Med",))] = 0
    expertises: Annotated[Names, Shown("Expertises", "words", ("Expertise",))] = ()


class Healer(Skills, campaign.Outsider):
    pass


@players_see("max_health health vigor bleeding losses")
class Sheet(Skills, campaign.Character):
    kept_by_rules: ClassVar[frozenset[str]] = campaign.Character.kept_by_rules | {"losses"}

    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Injury, ...] = ()
    max_health: Positive
    health: Whole = 0
    vigor: Annotated[Number, Shown("Vigor", "number", ("Vigour", "Vig"), first=True)] = 0
    bleeding: Annotated[Whole, Shown("Bleeding", "number")] = 0
    losses: tuple[Loss, ...] = ()
    """Oldest first."""

    @property
    def missing(self) -> int:
        return HEALTH.missing(self)

    @property
    def unstable(self) -> bool:
        return any(injury.unstable for injury in self.injuries)

    def injury(self, ref: str, field: str | Path = "injury") -> Injury:
        return find(self.injuries, ref, f"injury of {self.name}'s", field)


@players_see("kind by damage note injury reopens longer sooner")
class Complication(Model):
    kind: Literal["supplies", "prolong", "aggravate", "other"]
    by: Duration | None = None
    damage: Whole = 0
    note: Label = ""
    injury: Ref | None = None
    """The injury that is aggravated: reopened, slower to recover, or quicker to kill."""
    reopens: Flag = False
    longer: Annotated[Duration | None, Shown("Longer recovery", "duration", hint="no time")] = None
    sooner: Annotated[Duration | None, Shown("Shorter timer", "duration", hint="no time")] = None

    @model_validator(mode="after")
    def _has_its_size(self) -> Self:
        if self.kind == "prolong" and self.by is None:
            raise ValueError("Say how much longer the Complication makes it take.")
        if self.injury is None and (self.reopens or self.longer or self.sooner):
            raise ValueError("Say which injury the Complication aggravates.")
        return self


@players_see("success hits complication")
class Result(Model):
    success: Flag
    hits: Number = 0
    complication: Complication | None = None

    @property
    def positive_hits(self) -> int:
        return max(self.hits, 0) if self.success else 0

    @property
    def verdict(self) -> str:
        return counted(self.hits, "Hit") if self.success else "failure"

    @property
    def delay(self) -> int:
        return (self.complication.by or 0) if self.complication else 0


@players_see("hits complication complicated_night waived")
class Rest(campaign.Work):
    """One sleeper, who is also the patient, and perhaps a caregiver as helper."""

    is_rest: ClassVar[bool] = True

    kind: Literal["rest"] = "rest"
    workers: OnePerson
    patients: OnePerson
    hits: NightlyHits = ()
    """The Hits of each night, from the first. A night with None is asked for when it ends."""
    complication: Complication | None = None
    complicated_night: Whole = 0
    waived: Flag = False
    """The GM overrode a rule to book it, so its sleeper and caregiver may both rest and give care."""

    @property
    def sleeper(self) -> str:
        return self.workers[0]

    @property
    def tonights_hits(self) -> int | None:
        return self.hits[self.night] if self.night < len(self.hits) else None

    @property
    def tonights_complication(self) -> Complication | None:
        return self.complication if self.complicated_night == self.night else None


@players_see("supplies result covers")
class Care(campaign.Work):
    """One healer treating one patient."""

    kind: CareKind
    workers: OnePerson
    patients: OnePerson
    supplies: Flag = True
    result: Result | None = None
    covers: tuple[Id, ...] | None = ()
    """The losses that a Field Treatment may restore; None if the GM waived the time limit."""

    @property
    def healer(self) -> str:
        return self.workers[0]

    @property
    def patient(self) -> str:
        return self.patients[0]

    @property
    def is_procedure(self) -> bool:
        return self.kind in PROCEDURES.values()


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    outsiders: tuple[Healer, ...] = ()
    work: tuple[Annotated[Rest | Care, Field(discriminator="kind")], ...] = ()


Carer: TypeAlias = Sheet | Healer
WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, Options]


def care_of(state: WorkingCampaign, patient: str) -> list[Care]:
    """The treatment that is booked or under way for that character."""
    return [work for work in state.work.of(patient) if isinstance(work, Care) and patient in work.patients]
