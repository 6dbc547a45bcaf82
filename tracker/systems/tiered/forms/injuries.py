"""The dialogs that add and edit an injury, and this game's fields in a character's dialog."""

from functools import partial

from tracker.engine.actions import phrases
from tracker.engine.actions.appearance import location_box
from tracker.engine.api.action import Action
from tracker.engine.base.values import Step, Tone
from tracker.engine.base.wording import listed, signed
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.fields import field, fields_of
from tracker.engine.forms.form import Form
from tracker.systems.tiered.model import POOLS, TIERS, Injury, InjuryFields, Sheet, Training, WorkingCampaign
from tracker.systems.tiered.rules.examples import tiers_of
from tracker.systems.tiered.rules.injuries import Injure, injure


def tier_options(state: WorkingCampaign) -> list[Option]:
    return [Option(tier, f"{tier.title()} {signed(-state.options.penalty_of(tier))}") for tier in TIERS]


def _brief(state: WorkingCampaign, inputs: Step) -> Text:
    tones: dict[str, Tone] = {"trivial": "info", "harmful": "warning", "grave": "danger"}
    tier = inputs.get("tier", "")
    return Text(dict(tier_options(state)).get(tier, ""), tones.get(tier, "muted"))


def _injure_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the injury"
    who, sheets = phrases.patients(form, state)
    name = phrases.injury_name(form, state, brief=partial(_brief, state))
    usual = tiers_of(name.text)
    tier = form.choice("tier", "Tier", tier_options(state), usual[0] if usual else "trivial", buttons=True)
    hint = Text(f"Usually {listed(map(str.title, usual), 'or')}", "muted") if usual else None
    form.say(who, "suffers", name, "to the", location_box(form))
    form.say(tier, "×", form.number("count", "How many", hint="1"), aside=hint)
    phrases.rest_unbroken(form, state, sheets)
    form.details(
        field(form, Injure, "source"),
        *phrases.injury_notes(form, state=state, deadline=True),
        title="Source, effect and secrets",
    )
    harmful = tier.value == "harmful"
    form.details(
        phrases.ago(form),
        form.tick("treated", "Already treated"),
        form.tick("professional", "Already had professional care") if harmful else None,
        form.number("rests", "Full Rests so far", hint="0") if harmful else None,
        title="It happened earlier",
    )


INJURE = Action(
    "injure",
    "Injure",
    Injure,
    injure,
    _injure_form,
    "each",
    "I",
    ("suffers", "wound"),
    button=True,
    rule="Injuries",
)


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
