"""The dialogs that add, reopen and edit a Critical Injury, and this game's fields in a character's dialog."""

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import location_box
from tracker.engine.api.action import Action
from tracker.engine.base.durations import format_duration
from tracker.engine.forms.blocks import Option
from tracker.engine.forms.fields import field, fields_of
from tracker.engine.forms.form import Form
from tracker.systems.critical.forms.briefs import brief
from tracker.systems.critical.model import HEALTH, Injury, InjuryFields, Sheet, Skills, WorkingCampaign
from tracker.systems.critical.rules.injuries import Injure, injure
from tracker.systems.critical.rules.recovery import Reopen, reopen, treated_in_location

_PROCEDURES = (
    Option(None, "no surgery"),
    Option("advanced", "Advanced Treatment"),
    Option("extraordinary", "Extraordinary Treatment"),
)


def surgery_needed(form: Form, injury: Injury | None = None) -> None:
    procedure = form.choice("procedure", "Procedure", _PROCEDURES, injury.procedure if injury else None)
    if procedure.value is None:
        form.say("It needs", procedure)
        return
    form.say("It needs", procedure, form.tick("to_survive", "to survive", bool(injury and injury.to_survive)))
    form.say("Without it, it leaves", field(form, InjuryFields, "consequence", injury))


def _injure_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the injury"
    who, sheet = phrases.patient(form, state)
    name = phrases.injury_name(form, state, required=True, brief=brief)
    location = location_box(form)
    form.say(who, "suffers", name, "to the", location)
    if struck := treated_in_location(sheet, location.text):
        options = [Option(injury.id, f"The treatment of {injury.name} did not hold") for injury in struck]
        for tick in form.members("reopens", options):
            form.say(tick, beside_picker=True)
    timer = form.duration("timer", "Death timer", hint="e.g. 4 rounds")
    form.say("Kills in", timer, "and adds", field(form, Injure, "bleeding"), "Bleeding")
    surgery_needed(form)
    recovery = form.duration("recovery", "Recovery", hint="e.g. 14 days")
    form.say("Recovers in", recovery, form.tick("treatment_required", "Treatment required"))
    phrases.rest_unbroken(form, state, [sheet])
    form.details(
        *phrases.injury_notes(form, state=state, deadline=bool(timer.value)),
        title="Effect, notes and secrets",
    )
    form.details(
        phrases.ago(form),
        form.tick("stabilized", "Already stabilized"),
        form.tick("treated", "Already treated"),
        form.tick("operated", "Surgery already done") if form.get("procedure") else None,
        form.duration("recovered", "Recovery already done", hint="none"),
        title="It happened earlier",
    )


INJURE = Action(
    "injure",
    "Injure",
    Injure,
    injure,
    _injure_form,
    key="I",
    verbs=("suffers", "wound"),
    button=True,
    rule="Critical Injuries",
)


def _reopen_form(form: Form, state: WorkingCampaign) -> None:
    who, sheet = phrases.patient(form, state)
    treated_first = sorted(sheet.injuries, key=lambda injury: not injury.treated)
    injury, _ = phrases.pick(form, "injury", "Injury", treated_first, f"{sheet.name} has no injury.")
    form.say(who, "needs Treatment again for", injury)


def _nothing_treated(state: WorkingCampaign, sheet: Sheet) -> str:
    return "" if any(injury.treated for injury in sheet.injuries) else f"{sheet.name} has no treated injury."


REOPEN = Action(
    "reopen", "Reopen", Reopen, reopen, _reopen_form, rule="Recovery", unavailable=_nothing_treated
)


def sheet_form(form: Form, state: WorkingCampaign, sheet: Sheet | None) -> None:
    keys = () if sheet else ("vigor", *Skills.model_fields)
    pool = HEALTH.maximum_field(form, sheet), HEALTH.current_field(form, sheet)
    form.details(*pool, *fields_of(form, Sheet, sheet, keys))


def injury_form(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    timer = format_duration(injury.timer.remaining(state.now)) if injury.timer else None
    length = format_duration(injury.recovery.length) if injury.recovery else None
    done = injury.recovery.done(state.now) if injury.recovery else 0
    form.details(
        form.duration("timer", "Death timer left", timer, hint="none"),
        form.duration("recovery", "Recovery in all", length, hint="until removed"),
        form.duration("recovered", "Recovery done", format_duration(done) if done else None, hint="none"),
    )
    surgery_needed(form, injury)
    form.say(*fields_of(form, Injury, injury, ("stabilized", "treatment_required", "treated", "operated")))
