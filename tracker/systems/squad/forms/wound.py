"""The Wound dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.wound import AddWound, wound


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the Wound"
    who, sheet = phrases.patient(form, state)
    form.say(who, "suffers", phrases.injury_name(form, state, required=True))
    form.say("Its Bane is", form.text("effect", "Bane", width=30, hint="what it stops them doing"))
    phrases.rest_unbroken(form, state, [sheet])
    form.details(*phrases.injury_notes(form, effect="", state=state), title="Notes and secrets")
    form.details(phrases.ago(form), *fields_of(form, AddWound), title="It happened earlier")


WOUND = Action(
    "wound", "Wound", AddWound, wound, dialog, key="W", verbs=("suffers",), button=True, rule="Wounds"
)
