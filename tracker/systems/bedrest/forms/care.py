"""The dialogs for what speeds healing: a Healing check, and magic."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.bedrest.describe import gauge
from tracker.systems.bedrest.model import RESULTS, Healer, WorkingCampaign
from tracker.systems.bedrest.rules.care import Magic, Treat, magic, nothing_to_hasten, nothing_to_treat, treat


def _healing_check_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Record the check"
    who, patient = phrases.patient(form, state)
    form.meter(patient.name, gauge(state, patient))
    likely = sorted(
        phrases.living(state),
        key=lambda sheet: (not sheet.present, -sheet.number("healing"), sheet is patient),
    )
    healer, outsider = phrases.healer(form, state, likely, lambda form: fields_of(form, Healer))
    skill = "0" if outsider else state.helper(healer.value, Healer).reckoning("healing")
    form.say(healer, "treats", who, aside=Text(f"Healing {skill}", "muted") if skill != "0" else None)
    if outsider:
        form.details(*outsider)
    result = form.outcome("result", "Result", (Option(value, label) for value, label in RESULTS.items()))
    form.say(result)
    if result.value == "failure":
        form.say("Complication", form.text("note", "Complication", width=28, hint="none"))


HEALING_CHECK = Action(
    "treat", "Healing check", Treat, treat, _healing_check_form,
    key="H", verbs=("treats", "heals"), button=True, rule="Treatment", unavailable=nothing_to_treat,
)  # fmt: skip


def _magic_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Cast the spell"
    who, _ = phrases.patients(form, state)
    days = form.number("days", "Days", state.options.spell_days, required=True)
    form.say("A spell on", who, "takes", days, "days off each level")


MAGIC = Action(
    "magic", "Magic", Magic, magic, _magic_form, "each",
    key="M", verbs=("spell", "cast"), button=True, rule="Magic and feats", unavailable=nothing_to_hasten,
)  # fmt: skip
