"""The dialogs for what a hit can cost: HITS, a Wound and DR."""

from dataclasses import replace

from tracker.engine.actions import harm, phrases
from tracker.engine.actions.appearance import location_box
from tracker.engine.api.action import Action
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import damage_types
from tracker.systems.squad.model import WorkingCampaign
from tracker.systems.squad.rules.armor import DamageArmor, damage_armor, no_armor
from tracker.systems.squad.rules.damage import AddWound, Hit, damage, pieces_against, wound
from tracker.systems.squad.rules.gear import dr_line


def _damage_form(form: Form, state: WorkingCampaign) -> None:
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
    _wound_fields(form, state)
    phrases.rest_unbroken(form, state, sheets)
    form.details(phrases.ago(form), form.tick("treated", "Already treated"), title="It happened earlier")


def _wound_fields(form: Form, state: WorkingCampaign) -> None:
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
            wound.text("effect", "Effect", width=24),
        )
        wound.details(
            location_box(wound),
            *phrases.injury_notes(wound, effect="", state=state),
            title="Notes and secrets",
        )


DAMAGE = replace(harm.DAMAGE, inputs=Hit, resolve=damage, form=_damage_form, rule="HITS")
HEAL = replace(harm.HEAL, rule="HITS")


def _wound_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the Wound"
    who, sheet = phrases.patient(form, state)
    form.say(who, "suffers", phrases.injury_name(form, state, required=True), "to the", location_box(form))
    form.say("Its Bane is", form.text("effect", "Effect", width=30, hint="what it stops them doing"))
    phrases.rest_unbroken(form, state, [sheet])
    form.details(*phrases.injury_notes(form, effect="", state=state), title="Notes and secrets")
    form.details(phrases.ago(form), *fields_of(form, AddWound), title="It happened earlier")


WOUND = Action(
    "wound", "Wound", AddWound, wound, _wound_form, key="W", verbs=("suffers",), button=True, rule="Wounds"
)


def _armor_damage_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Damage the armor"
    armored = [sheet for sheet in phrases.living(state, foes=True) if sheet.armor]
    who, sheet = phrases.pick(form, "who", "Character", armored, "Nobody has armor listed. Add some first.")
    piece, armor = phrases.pick(form, "armor", "Armor", sheet.armor, "")
    amount = form.number("amount", "DR lost", required=True)
    kind = form.choice("damage_type", "Damage type", (Option(name, name) for name in armor.dr))
    form.say("On", who, "the", piece, "loses", amount, kind, "DR")


ARMOR_DAMAGE = Action(
    "damage_armor", "Armor damage", DamageArmor, damage_armor, _armor_damage_form,
    key="M", verbs=("armor", "dent", "shred"), button=True, rule="Armor", unavailable=no_armor,
)  # fmt: skip
