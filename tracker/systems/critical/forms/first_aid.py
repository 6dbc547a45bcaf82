"""The dialogs for the two First Aid tests: Field Treatment and Stabilization."""

from dataclasses import replace

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.engine.forms.rolled_length import say_how_long
from tracker.engine.model.house_rules import dice_of
from tracker.systems.critical.forms.care import CARE, ask_about_supplies, outcome, pick_healer
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules import field_treatment as rule
from tracker.systems.critical.rules.care import GRADES, BookCare
from tracker.systems.critical.rules.health import treatable
from tracker.systems.critical.rules.stabilization import Stabilize, nothing_unstable, stabilize


def _field_treatment_form(form: Form, state: WorkingCampaign) -> None:
    who, patient = phrases.patient(form, state)
    phrases.meter(form, state, [patient])
    healer, outsider, skills = pick_healer(form, state, patient, lambda sheet: (sheet.number("first_aid"),))
    dice = GRADES["field_treatment"].dice(state)
    if dice.plain:
        takes = form.duration("takes", "Minutes", unit="minutes", required=True, dice=dice)
        form.say(healer, "treats", who, "for", takes, "minutes")
    else:
        form.say(healer, "treats", who)
        say_how_long(form, "takes", dice, "minutes")
    ask_about_supplies(form, state, "field_treatment", skills, outsider)
    result = form.under("result")
    hits = result.get("hits") if outcome(result, patient, later=True, hits=True).value else None
    restored = rule.restored(state, hits, treatable(patient, state.now)) if isinstance(hits, int) else 0
    form.act = f"Restore {restored} Health" if restored else "Treat"


FIELD_TREATMENT = Action(
    "field_treatment",
    "Field Treatment",
    BookCare,
    rule.field_treatment,
    _field_treatment_form,
    key="F",
    verbs=("treats", "aids"),
    button=True,
    rule="Field Treatment",
    unavailable=rule.nothing_treatable,
)
WORK = replace(CARE, id="field_treatment", begin=rule.begin, finish=rule.finish)


def _stabilize_form(form: Form, state: WorkingCampaign) -> None:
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
    _stabilize_form,
    key="S",
    verbs=("stabilizes", "stabilise"),
    button=True,
    rule="Stabilization",
    unavailable=nothing_unstable,
)
