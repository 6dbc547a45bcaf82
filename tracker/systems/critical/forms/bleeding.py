"""The dialog for Bleeding."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules.bleeding import Bleed, bleed


def _form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Change Bleeding"
    who, _ = phrases.patient(form, state)
    form.say(who, "gains", form.number("by", "Stacks", 1, required=True), "Bleeding (a minus takes it away)")
    if damage := state.options.bleeding_damage:
        form.say(Text(f"Each stack deals {damage} damage a round.", "muted"))


BLEED = Action("bleed", "Bleeding", Bleed, bleed, _form, key="B", verbs=("bleeds",), rule="Health")
