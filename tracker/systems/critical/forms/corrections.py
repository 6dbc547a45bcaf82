"""This game's fields in the dialogs that add or edit a character, and that edit an injury."""

from tracker.engine.base.durations import format_duration
from tracker.engine.forms.fields import field, fields_of
from tracker.engine.forms.form import Form
from tracker.systems.critical.forms.injuries import surgery_needed
from tracker.systems.critical.model import HEALTH, Injury, Sheet, Skills, WorkingCampaign


def sheet_form(form: Form, state: WorkingCampaign, sheet: Sheet | None) -> None:
    keys = () if sheet else ("vigor", *Skills.model_fields)
    pool = HEALTH.maximum_field(form, sheet), HEALTH.current_field(form, sheet)
    form.details(*pool, *fields_of(form, Sheet, sheet, keys))


def injury_form(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    timer = format_duration(injury.timer.remaining(state.now)) if injury.timer else None
    length = format_duration(injury.recovery.length) if injury.recovery else None
    done = injury.recovery.done(state.now) if injury.recovery else 0
    form.details(
        field(form, Injury, "location", injury),
        form.duration("timer", "Death timer left", timer, hint="none"),
        form.duration("recovery", "Recovery in all", length, hint="until removed"),
        form.duration("recovered", "Recovery done", format_duration(done) if done else None, hint="none"),
    )
    surgery_needed(form, injury)
    form.say(*fields_of(form, Injury, injury, ("stabilized", "treatment_required", "treated", "operated")))
