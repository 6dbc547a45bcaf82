"""The Damage dialog."""

from dataclasses import replace

from tracker.engine.actions import harm, phrases
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import damage_types
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.damage import Hit, damage, pieces_against
from tracker.systems.squad.rules.gear import dr_line


def dialog(form: Form, state: WorkingCampaign) -> None:
    form.act = "Deal the damage"
    who, sheets = phrases.patients(form, state)
    phrases.meter(form, state, sheets)
    amount, alone = form.number("amount", "Damage", required=True), sheets[0] if len(sheets) == 1 else None
    types = [Option(kind, kind) for kind in damage_types([*sheets, *state.party.values()])]
    kind = form.choice("damage_type", "Damage type", (Option(None, "untyped"), *types)) if types else None
    form.say(who, "takes", amount, kind, "damage")
    if alone and alone.armor:
        form.say(Text(dr_line(alone), "muted"))
    if alone and kind and kind.value and (pieces := pieces_against(alone, kind.value)):
        lost = form.number("armor_lost", "Armor lost", hint="0")
        piece = form.choice("armor", "Armor", phrases.named(pieces)) if pieces[1:] else None
        form.say("It costs", lost, f"{kind.value} DR of", piece or pieces[0].name)
    _wound(form, state)
    phrases.rest_unbroken(form, state, sheets)
    form.details(phrases.ago(form), form.tick("treated", "Already treated"), title="It happened earlier")


def _wound(form: Form, state: WorkingCampaign) -> None:
    if isinstance(named := form.get("wound"), str):
        form.values["wound"] = {"name": named}
    form.say(wounded := form.tick("_wound", "Wound", named is not None))
    if wounded.value:
        wound = form.under("wound")
        wound.fixed("name", "Wound")
        name = phrases.injury_name(wound, state)
        wound.say(
            "It is",
            name._replace(hint=name.hint or "Wound"),
            "and its Bane is",
            wound.text("effect", "Bane", width=24),
        )
        wound.details(*phrases.injury_notes(wound, effect="", state=state), title="Notes and secrets")


DAMAGE = replace(harm.DAMAGE, inputs=Hit, resolve=damage, form=dialog, rule="HITS")
HEAL = replace(harm.HEAL, rule="HITS")
