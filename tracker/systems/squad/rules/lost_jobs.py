"""Telling the GM of booked jobs that will not be done after all."""

from tracker.engine.model.journal import Line
from tracker.systems.squad.jobs import Care, Fitting, Job, JobWork, Repair
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.sheet import Gear


def _named(state: WorkingCampaign, job: Job) -> str:
    """`Doc's care of Tank`. It names no Wound, since one may be secret."""
    whose, owner = state.person(job.by or job.who).name, state.person(job.who).name
    if isinstance(job, Care):
        return f"{whose}'s care of {owner}" if job.by not in (None, job.who) else f"{owner}'s own care"
    deed = "repair of" if isinstance(job, Repair) else "fitting on" if isinstance(job, Fitting) else "work on"
    return f"{whose}'s {deed} {owner}'s {'armor' if isinstance(job, Repair) else 'weapon'}"


def go_on_without(state: WorkingCampaign, work: JobWork, person: str) -> None:
    if jobs := [job for job in work.jobs if person in (job.who, job.by)]:
        lines: dict[Line, None] = {("warning", f"Dropped: {_named(state, job)}"): None for job in jobs}
        state.log(
            f"The {work.title} goes on without {state.person(person).name}.",
            *lines,
            about=(soldier for job in jobs for soldier in (job.who, job.by) if soldier),
        )


def warn_of_jobs_on(state: WorkingCampaign, gear: Gear) -> None:
    """For armor or a weapon that is being removed."""
    for work in state.campaign.work:
        for job in work.jobs:
            if gear.id == (job.armor if isinstance(job, Care | Repair) else getattr(job, "weapon", None)):
                what = "A kit" if isinstance(job, Care) else _named(state, job)
                state.warn(f"{what} is booked ({work.title}), and without {gear.name} it comes to nothing.")
