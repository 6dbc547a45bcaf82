"""The dialogs for damage, plain healing and Bleeding."""

from dataclasses import replace

from tracker.engine.actions import harm, phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules.health import Bleed, Damage, bleed, damage


def _damage_form(form: Form, state: WorkingCampaign) -> None:
    sheets = harm.damage_sentence(form, state)
    treated = [injury for injury in sheets[0].injuries if injury.treated] if len(sheets) == 1 else []
    reopens = form.picks("reopens", "Treatment that fails", phrases.named(treated)) if treated else None
    form.details(phrases.ago(form), reopens, title="Details")


DAMAGE = replace(harm.DAMAGE, inputs=Damage, resolve=damage, form=_damage_form, rule="Health")
HEAL = replace(harm.HEAL, rule="Health")


def _bleeding_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Change Bleeding"
    who, _ = phrases.patient(form, state)
    form.say(who, "gains", form.number("by", "Stacks", 1, required=True), "Bleeding (a minus takes it away)")
    if per_stack := state.options.bleeding_damage:
        form.say(Text(f"Each stack deals {per_stack} damage a round.", "muted"))


BLEED = Action("bleed", "Bleeding", Bleed, bleed, _bleeding_form, key="B", verbs=("bleeds",), rule="Health")
