"""The campaign's name."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Name
from tracker.engine.forms.form import Form
from tracker.engine.model.inputs import Inputs


class Rename(Inputs):
    name: Name


def rename(state: WorkingCampaign, step: Rename) -> None:
    state.change(name=step.name)
    state.log(f"The campaign is now called {step.name}.")


def rename_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Rename"
    form.say("Call the campaign", form.text("name", "Name", state.campaign.name, required=True, width=28))
