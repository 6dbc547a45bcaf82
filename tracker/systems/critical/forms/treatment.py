"""The dialog for Treatment, and for Advanced and Extraordinary Treatment."""

from dataclasses import replace
from functools import partial

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action, AnyAction
from tracker.engine.forms.blocks import Text
from tracker.engine.forms.form import Form
from tracker.engine.forms.rolled_length import say_how_long
from tracker.systems.critical.forms.care import CARE, ask_about_supplies, outcome, pick_healer
from tracker.systems.critical.model import CareKind, Injury, WorkingCampaign
from tracker.systems.critical.rules import treatment as rule
from tracker.systems.critical.rules.care import GRADES


def _form(kind: str, form: Form, state: WorkingCampaign) -> None:
    grade, dice = GRADES[kind], GRADES[kind].dice(state)
    form.act = "Treat" if kind == "treatment" else "Operate"
    who, patient = phrases.patient(form, state)
    useful_first = sorted(
        patient.injuries, key=lambda injury: (not rule.is_useful(kind, injury), injury.timer is None)
    )
    targets = [*useful_first, *(patient.marks if kind == "extraordinary_treatment" else ())]
    injury, target = phrases.pick(form, "injury", "Injury", targets, f"{patient.name} has no injury.")
    expert = kind == "extraordinary_treatment"
    healer, outsider, skills = pick_healer(
        form, state, patient, lambda sheet: (expert and bool(sheet.expertises), sheet.number("medicine"))
    )
    form.say(healer, "treats", who, "for", injury)
    takes = say_how_long(form, "takes", dice, grade.unit)
    chance = (
        rule.odds_in_time(state, target, kind)
        if isinstance(target, Injury) and rule.counts_as_procedure(kind, target)
        else ""
    )
    if chance and takes.value is None:
        form.say(Text(chance, "warning"))
    ask_about_supplies(form, state, kind, skills, outsider)
    outcome(form.under("result"), patient, later=True, hits=False)


def _action(kind: CareKind, key: str, *verbs: str) -> AnyAction:
    title, resolve, form = GRADES[kind].title, partial(rule.treat, kind), partial(_form, kind)
    action = Action(kind, title, rule.Treatment, resolve, form, key=key, verbs=verbs, rule=title)
    return replace(action, unavailable=partial(rule.nothing_to_treat, kind))


TREATMENTS = (
    _action("treatment", "M", "sets", "splints"),
    _action("advanced_treatment", "O", "operates", "surgery"),
    _action("extraordinary_treatment", "X"),
)
WORK = tuple(replace(CARE, id=action.id, begin=rule.begin, finish=rule.finish) for action in TREATMENTS)
