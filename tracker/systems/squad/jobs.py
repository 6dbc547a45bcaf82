"""Booked work, and the jobs in it that are not yet done. Jobs name people and things by id."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, TypeVar

from pydantic import Field

from tracker.engine.base.values import MAX_LIST, Flag, Id, Model, Name, Number, Path, Positive, Seconds, Whole
from tracker.engine.model.campaign import Work
from tracker.engine.model.privacy import players_see

RowT = TypeVar("RowT")
Rows: TypeAlias = Annotated[tuple[RowT, ...], Field(max_length=MAX_LIST)]
Counts = Annotated[dict[Id, Whole], Field(max_length=MAX_LIST)]


@players_see("who by after waived")
class Job(Model):
    who: Id
    by: Id | None = None
    """The Medic or Engineer."""
    after: Seconds | None = None
    """The seconds from the start of the break until it is done. None means at the break's end."""
    waived: Flag = False
    """The GM overrode a rule to book it, so the rules are not checked again when it is done."""


@players_see("tier items armor suppress remove remove_too")
class Care(Job):
    tier: Whole | None = None
    """The Medic's Tier, if there is a Medic."""
    items: tuple[Id, ...] = ()
    armor: Id | None = None
    suppress: Id | None = None
    remove: Id | None = None
    remove_too: tuple[Id, ...] = ()
    """Further Wounds, where a house rule allows more than one."""

    @property
    def removals(self) -> tuple[str, ...]:
        return (self.remove, *self.remove_too) if self.remove else ()

    def removing(self, wounds: Sequence[str]) -> Self:
        return self.replace(remove=wounds[0], remove_too=tuple(wounds[1:]))


@players_see("armor damage_type amount")
class Repair(Job):
    armor: Id
    damage_type: Name
    amount: Positive


@players_see("weapon accessory")
class Fitting(Job):
    weapon: Id
    accessory: Name


@players_see("success quality")
class Roll(Model):
    """The result of an hour's work on a weapon."""

    success: Flag | None = None
    quality: Number | None = None

    @property
    def rolled(self) -> bool:
        return self.success is not None or self.quality is not None


@players_see("weapon job")
class WeaponJob(Roll, Job):
    weapon: Id
    job: Literal["customise", "quality"]


@players_see("weapon to")
class Upgrade(Job):
    weapon: Id
    to: Number


class JobWork(Work):
    job_lists: ClassVar[tuple[str, ...]]
    """The fields that hold its jobs."""

    @property
    def jobs(self) -> list[Job]:
        return [job for key in self.job_lists for job in getattr(self, key)]

    def with_jobs_where(self, wanted: Callable[[Job], bool]) -> Self:
        """A copy with only the jobs that are `wanted`."""
        return self.replace(**{key: tuple(filter(wanted, getattr(self, key))) for key in self.job_lists})

    def mentions(self) -> Iterator[tuple[Path, str, bool]]:
        for key in self.job_lists:
            for place, job in enumerate(getattr(self, key)):
                yield (key, place, "who"), job.who, False
                if job.by:
                    yield (key, place, "by"), job.by, True


@players_see("facility care repairs accessories weapon_work regained")
class Break(JobWork):
    """A Stim Break or a Lockdown. Each soldier is both patient and worker, so interrupting one ends it for all."""

    job_lists = ("care", "repairs", "accessories", "weapon_work")

    kind: Literal["stim_break", "lockdown"]
    facility: Flag = False
    care: tuple[Care, ...] = ()
    repairs: tuple[Repair, ...] = ()
    accessories: tuple[Fitting, ...] = ()
    weapon_work: tuple[WeaponJob, ...] = ()
    regained: Counts = {}
    """The HITS that each patient has had so far, which count toward the cap."""

    def due(self, job: Job) -> int | None:
        """When a timed job is done. A job that the GM allowed beyond the last hour is done at the end."""
        return None if job.after is None else self.start + min(job.after, self.length)

    def without(self, person: str) -> Self | None:
        others = tuple(worker for worker in self.workers if worker != person)
        if not others:
            return None
        regained = {patient: hits for patient, hits in self.regained.items() if patient != person}
        rest = self.with_jobs_where(lambda job: person not in (job.who, job.by))
        return rest.replace(workers=others, patients=others, regained=regained)

    def seen_by(self, person: str) -> Self:
        surgery = tuple(
            Care(who=person, after=care.after).removing(care.removals)
            for care in self.care
            if care.who == person and care.remove
        )
        without_jobs = self.with_jobs_where(lambda job: False)
        return without_jobs.replace(workers=(person,), patients=(person,), care=surgery)


@players_see("weapon_work")
class WeaponWork(JobWork):
    """Hours that a Lockdown spent on weapons, and whose rolls the GM has yet to give. It takes no more time."""

    job_lists = ("weapon_work",)

    kind: Literal["weapon_work"] = "weapon_work"
    checkpoint: None = None
    weapon_work: tuple[WeaponJob, ...]

    @property
    def title(self) -> str:
        return "Weapon work"

    def without(self, person: str) -> Self | None:
        jobs = tuple(job for job in self.weapon_work if person not in (job.who, job.by))
        concerned = {soldier for job in jobs for soldier in (job.who, job.by)}
        workers = tuple(soldier for soldier in self.workers if soldier in concerned)
        patients = tuple(soldier for soldier in self.patients if soldier in concerned)
        return self.replace(weapon_work=jobs, workers=workers, patients=patients) if jobs else None


@players_see("upgrades purchases")
class Leave(JobWork):
    """One soldier's R&R. One of those who go together carries the squad's purchases."""

    is_rest = True
    job_lists = ("upgrades",)

    kind: Literal["r_and_r"] = "r_and_r"
    checkpoint: None = None
    upgrades: tuple[Upgrade, ...] = ()
    purchases: Counts = {}

    @property
    def title(self) -> str:
        return "R&R"
