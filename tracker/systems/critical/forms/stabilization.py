"""The dialog for Stabilization."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.engine.model.house_rules import dice_of
from tracker.systems.critical.forms.care import ask_about_supplies, outcome, pick_healer
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules.stabilization import Stabilize, nothing_unstable, stabilize


def _form(form: Form, state: WorkingCampaign) -> None:
    who, patient = phrases.patient(form, state)
    soonest = sorted(
        patient.injuries, key=lambda injury: (not injury.unstable, not injury.timer, injury.deadline or 0)
    )
    choice, injury = phrases.pick(form, "injury", "Injury", soonest, f"{patient.name} has no injury.")
    healer, outsider, skills = pick_healer(form, state, patient, lambda sheet: (sheet.number("first_aid"),))
    form.say(healer, f"spends {state.options.stabilize_ap} AP on", who, "for", choice)
    ask_about_supplies(form, state, "stabilize", skills, outsider)
    if outcome(form.under("result"), patient, later=False, hits=True, instant=True).value is False:
        form.act = "Record the failure"
    elif injury.unstable and injury.needs_surgery_to_live:
        hours = form.number("hours", "Hours", required=True, dice=dice_of(state.options.surgery_within_hours))
        form.say("Surgery is needed within", hours, "hours")


STABILIZE = Action(
    "stabilize",
    "Stabilize",
    Stabilize,
    stabilize,
    _form,
    key="S",
    verbs=("stabilizes", "stabilise"),
    button=True,
    rule="Stabilization",
    unavailable=nothing_unstable,
)
