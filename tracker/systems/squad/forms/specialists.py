"""The dialog for a Medic or an Engineer from outside the squad."""

from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import remove_box
from tracker.systems.squad.forms.sheet import training
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.specialists import EditSpecialist, edit_specialist


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Remember them"
    if old := with_id(state.campaign.outsiders, form.get("specialist")):
        form.fixed("specialist", old.id)
    form.details(form.text("name", "Name", old.name if old else "", required=True, hint="Station doctor"))
    training(form, old)
    if old:
        remove_box(form, old.name)


SPECIALIST = Action(
    "specialist", "Outside Medic or Engineer", EditSpecialist, edit_specialist, dialog,
    scope="campaign", verbs=("hire",), rule="Medics and Engineers",
)  # fmt: skip
