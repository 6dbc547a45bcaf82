"""Repair projects: complex repairs that take several Lockdowns."""

from tracker.engine.api.working_campaign import find
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Flag, Name, Positive, Ref, Whole
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because
from tracker.systems.squad.jobs import Break
from tracker.systems.squad.model import Project, WorkingCampaign, with_replaced


class EditProject(Inputs):
    project: Ref | None = None
    name: Name | None = None
    lockdowns: Positive = 1
    done: Whole = 0
    facility: Flag = False
    remove: Flag = False


def edit_project(state: WorkingCampaign, step: EditProject) -> None:
    projects = state.campaign.projects
    old = find(projects, step.project, "project", "project") if step.project else None
    if step.remove:
        if old is None:
            raise Refusal("Say which project to remove.", "project", "missing")
        state.change(projects=tuple(other for other in projects if other is not old))
        state.log(f"The project {old.name} is removed.")
        return
    given = step.model_dump(include=step.model_fields_set & Project.model_fields.keys())
    project = state.read(Project, {**(dict(old) if old else {"id": state.new_id("v")}), **given})
    if project.done > project.lockdowns:
        raise Refusal(f"It takes only {project.lockdowns} in all.", "done")
    state.change(projects=with_replaced(projects, project))
    state.log(f"Repair project: {project.name}.", because(progress(project)))


def progress(project: Project) -> str:
    where = ", at a facility" if project.facility else ""
    return (
        "Finished"
        if project.finished
        else f"{project.done} of {counted(project.lockdowns, 'Lockdown')}{where}"
    )


def open_projects(state: WorkingCampaign, *, facility: bool) -> list[Project]:
    """The unfinished projects that a Lockdown can advance, with or without a facility."""
    unfinished = (project for project in state.campaign.projects if not project.finished)
    return [project for project in unfinished if facility or not project.facility]


def credit_projects(state: WorkingCampaign, lockdowns: int) -> None:
    for project in open_projects(state, facility=False):
        _work_on(state, project, lockdowns)


def count_toward_projects(state: WorkingCampaign, lockdown: Break) -> None:
    """Credit a Lockdown that has just ended. Overlapping Lockdowns count once."""
    for project in open_projects(state, facility=lockdown.facility):
        if project.worked_until is None or project.worked_until <= lockdown.start:
            _work_on(state, project.replace(worked_until=state.now), 1)


def _work_on(state: WorkingCampaign, project: Project, lockdowns: int) -> None:
    after = project.replace(done=min(project.done + lockdowns, project.lockdowns))
    state.change(projects=with_replaced(state.campaign.projects, after))
    state.log(f"Repair project: {project.name}.", ("good", progress(after)))


def warn_of_shared_hours(state: WorkingCampaign, lockdown: Break) -> None:
    for other in state.work.values():
        overlaps = other.start < lockdown.end and lockdown.start < other.end
        if overlaps and isinstance(other, Break) and other.kind == "lockdown":
            shared = open_projects(state, facility=lockdown.facility and other.facility)
            if names := listed((project.name for project in shared), most=4):
                state.warn(f"Lockdowns held at the same time count once toward {names}.")
