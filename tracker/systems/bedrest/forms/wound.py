"""The Wound dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.describe import gauge
from tracker.systems.bedrest.model import WorkingCampaign
from tracker.systems.bedrest.rules.wound import AddWound, wound


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the wound"
    who, sheets = phrases.patients(form, state)
    if len(sheets) == 1:
        form.meter(sheets[0].name, gauge(state, sheets[0]))
    # A template's name must be read before the numbers that it fills in, though it is shown after them.
    name = phrases.injury_name(form, state)
    levels = form.number("levels", "Levels", required=not form.get("minor"), hint="0")
    minor = form.number("minor", "Minor HP", hint="0")
    form.say(
        who, "is wounded for", levels, "level and" if levels.value == 1 else "levels and", minor, "minor HP"
    )
    form.say("Call it", name._replace(hint="Wound"))
    phrases.rest_unbroken(form, state, sheets)
    form.details(*phrases.injury_notes(form, state=state), title="Effect, notes and secrets")
    earlier = phrases.ago(form), *fields_of(form, AddWound, keys=("treatment", "magic", "days_rested"))
    form.details(*earlier, title="It happened earlier")


WOUND = Action(
    "wound", "Wound", AddWound, wound, dialog,
    scope="each", key="W", verbs=("takes", "suffers", "wounded"), button=True, rule="Wounds",
)  # fmt: skip
