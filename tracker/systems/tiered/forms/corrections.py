"""This game's fields in the dialogs that add or edit a character, and that edit an injury."""

from tracker.engine.forms.blocks import Text
from tracker.engine.forms.fields import field, fields_of
from tracker.engine.forms.form import Form
from tracker.systems.tiered.forms.injuries import tier_options
from tracker.systems.tiered.model import POOLS, Injury, InjuryFields, Sheet, Training, WorkingCampaign


def sheet_form(form: Form, state: WorkingCampaign, sheet: Sheet | None) -> None:
    maxima = {pool: pool.maximum_field(form, sheet) for pool in POOLS}
    standing = [*maxima.values(), *fields_of(form, Training, sheet)]
    tracked = (pool for pool, maximum in maxima.items() if maximum.value is not None or maximum.required)
    current = [
        *(pool.current_field(form, sheet) for pool in tracked),
        field(form, Sheet, "unconscious", sheet),
    ]
    if sheet is None:
        form.details(*standing)
        form.details(*current, title="Already hurt")
        return
    form.details(*standing, *current)
    if sheet.penalty:
        form.say(Text("The maxima are those before injuries.", "muted"))


def injury_form(form: Form, state: WorkingCampaign, injury: Injury) -> None:
    tier = form.choice("tier", "Tier", tier_options(state), injury.tier, buttons=True)
    source, treated = fields_of(form, InjuryFields, injury, ("source", "treated"))
    fields = [tier, source, treated]
    if not treated.value:
        ends = "" if injury.week_ends is None else state.calendar.show(injury.week_ends)
        fields.append(form.text("worsens_at", "It worsens at", ends, kind="time", width=24, hint="never"))
    if tier.value == "harmful":
        fields.append(form.number("rests", "Full Rests so far", injury.rests_at(state.now), required=True))
        fields.append(form.number("rests_saved", "Rests saved by care", injury.rests_saved, required=True))
    form.details(*fields)
