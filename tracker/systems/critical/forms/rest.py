"""The dialogs for booking rest, entering its Hits and catching up."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.wording import counted
from tracker.engine.forms.blocks import Part, Row, Text
from tracker.engine.forms.form import Form
from tracker.systems.critical.forms.care import aggravation, complication
from tracker.systems.critical.forms.caregivers import Caregivers
from tracker.systems.critical.model import HEALTH, Rest, Sheet, WorkingCampaign
from tracker.systems.critical.rules import rest as rule


def _rest(form: Form, state: WorkingCampaign) -> None:
    form.act = "Rest"
    members = phrases.taking_part(form, state)
    nights = form.number("nights", "Nights", 1, required=True)
    unit = "night" if nights.value == 1 else "nights"
    form.say("Rest for", nights, f"{unit}, starting", *phrases.starting(form, state))
    rows: list[Row] = []
    patients = [sheet for tick, sheet in members if tick.value and sheet.missing]
    chosen = {patient.id: form.under("caregivers").get(patient.id) for patient in patients}
    awake = rule.kept_awake(
        state, {patient: carer for patient, carer in chosen.items() if isinstance(carer, str)}
    )
    form.fixed("who", [sheet.id for tick, sheet in members if tick.value and sheet.id not in awake])
    caregivers = Caregivers(form, state, [patient for patient in patients if patient.id not in awake])
    for tick, sheet in members:
        if sheet.id in awake:
            rows.append(Row((Text(sheet.name), _health(sheet), Text("Gives care", "info"), None, None)))
        elif tick.value and sheet.missing:
            carer, check = caregivers.choose(sheet)
            hits = form.under("hits").numbers(sheet.id, f"{sheet.name}'s Hits", hint="ask later")
            rows.append(Row((tick, _health(sheet), carer, check, hits)))
        else:
            rows.append(Row((tick, _health(sheet), None, None, None)))
    form.grid("", ("Who rests", "Health", "Caregiver", "Check", "Hits, night by night"), rows)
    caregivers.introduce()


def _health(sheet: Sheet) -> Text:
    return Text(f"{sheet.health} / {HEALTH.maximum(sheet)}", "plain" if sheet.missing else "muted")


def _result(form: Form, state: WorkingCampaign, work: Rest) -> None:
    parts: list[Part] = [form.number("hits", "Hits", work.tonights_hits, required=True), "Hits"]
    if work.night + 1 < work.nights:
        later = form.numbers("later", "Later nights", work.hits[work.night + 1 :], hint="ask each night")
        parts += [f"and in the next {counted(work.nights - work.night - 1, 'night')}", later]
    target = rule.target(state, state.party[work.sleeper], rule.carers_of(state, work))
    form.say(*parts, *complication(form, work.tonights_complication), aside=Text(target.arithmetic, "muted"))
    aggravation(form, state.party[work.sleeper], work.tonights_complication)


def _catch_up(form: Form, state: WorkingCampaign) -> None:
    form.act = "Credit the rest"
    form.say(Text("Rest that was already taken. The clock does not move.", "muted"))
    rows = []
    for sheet in phrases.living(state):
        hits = form.under("hits").numbers(sheet.id, f"{sheet.name}'s Hits")
        rows.append(Row((Text(sheet.name, strong=True), _health(sheet), hits)))
    form.grid("", ("Character", "Health", "Hits, night by night"), rows)


REST = Action(
    "rest", "Rest", rule.TakeRest, rule.book_rest, _rest, "party", "R", ("sleep",), button=True, rule="Rest"
)
CATCH_UP = Action("catch_up", "Catch up", rule.CatchUp, rule.catch_up, _catch_up, "campaign", rule="Rest")
WORK = WorkKind(
    "rest",
    rule.finish,
    rule.begin,
    awaits_result=rule.needs_check,
    with_result=rule.with_result,
    result_form=_result,
)
