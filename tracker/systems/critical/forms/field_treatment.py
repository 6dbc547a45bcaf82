"""The dialog for Field Treatment."""

from dataclasses import replace

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.forms.form import Form
from tracker.engine.forms.rolled_length import say_how_long
from tracker.systems.critical.forms.care import CARE, ask_about_supplies, outcome, pick_healer
from tracker.systems.critical.model import WorkingCampaign
from tracker.systems.critical.rules import field_treatment as rule
from tracker.systems.critical.rules.care import GRADES, BookCare
from tracker.systems.critical.rules.health import treatable


def _form(form: Form, state: WorkingCampaign) -> None:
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
    _form,
    key="F",
    verbs=("treats", "aids"),
    button=True,
    rule="Field Treatment",
    unavailable=rule.nothing_treatable,
)
WORK = replace(CARE, id="field_treatment", begin=rule.begin, finish=rule.finish)
