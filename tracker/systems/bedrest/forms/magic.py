"""The Magic dialog."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.model import WorkingCampaign
from tracker.systems.bedrest.rules.magic import Magic, magic, nothing_to_hasten


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Cast the spell"
    who, _ = phrases.patients(form, state)
    days = form.number("days", "Days", state.options.spell_days, required=True)
    form.say("A spell on", who, "takes", days, "days off each level")


MAGIC = Action(
    "magic", "Magic", Magic, magic, dialog, "each",
    key="M", verbs=("spell", "cast"), button=True, rule="Magic and feats", unavailable=nothing_to_hasten,
)  # fmt: skip
