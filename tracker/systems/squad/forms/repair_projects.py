"""The Repair project dialog."""

from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import remove_box
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.repair_projects import EditProject, edit_project


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the project"
    if old := with_id(state.campaign.projects, form.get("project")):
        form.fixed("project", old.id)
    name = form.text(
        "name", "Project", old.name if old else "", required=True, width=24, hint="APC engine overhaul"
    )
    lockdowns = form.number("lockdowns", "Lockdowns needed", old.lockdowns if old else 1, required=True)
    done = form.number("done", "Lockdowns done", old.done if old else 0)
    form.say(name, "takes", lockdowns, "Lockdowns,", done, "done")
    form.say(form.tick("facility", "Only a Lockdown at a facility counts", bool(old and old.facility)))
    if old:
        remove_box(form, old.name)


PROJECT = Action(
    "project", "Repair project", EditProject, edit_project, dialog,
    scope="campaign", verbs=("vehicle",), rule="Repair projects",
)  # fmt: skip
