"""The dialogs that add, edit and remove armor and weapons."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.values import Step
from tracker.engine.forms.blocks import Row
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import damage_types, remove_box
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.gear import EditArmor, EditWeapon, edit_armor, edit_weapon
from tracker.systems.squad.sheet import Armor, Sheet, Weapon


def _owner(form: Form, state: WorkingCampaign) -> Sheet:
    who, owner = phrases.pick(form, "who", "Owner", list(state.party.values()), "Add a character first.")
    if not (form.get("armor") or form.get("weapon")):
        form.say("For", who)
    return owner


def armor_dialog(form: Form, state: WorkingCampaign) -> None:
    owner, form.act = _owner(form, state), "Add the armor"
    if old := with_id(owner.armor, form.get("armor")):
        form.title = f"Edit {owner.name}'s {old.name}"
        form.fixed("armor", old.id)
    form.details(form.text("name", "Name", old.name if old else "", required=True))
    rows, known = [], damage_types(state.party.values())
    for row in form.rows("ratings", _ratings(old) if old else [{}]):
        kind = row.text("damage_type", "Damage type", required=True, width=14, suggestions=known)
        maximum = row.number("maximum", "Max DR", required=True)
        rows.append(
            Row((kind, maximum, row.number("current", "DR now", hint="full"), row.remove_row()), row.path)
        )
    form.grid("Damage reduction", ("Damage type", "Max DR", "DR now", ""), rows)
    form.say(form.add_row("ratings", "Add a damage type"))
    if old:
        remove_box(form, old.name)


def _ratings(armor: Armor) -> list[Step]:
    return [
        {"damage_type": kind, "maximum": dr, "current": armor.current(kind)} for kind, dr in armor.dr.items()
    ]


def weapon_dialog(form: Form, state: WorkingCampaign) -> None:
    owner, form.act = _owner(form, state), "Add the weapon"
    if old := with_id(owner.weapons, form.get("weapon")):
        form.title, form.changes_only = f"Edit {owner.name}'s {old.name}", True
        form.fixed("weapon", old.id)
    form.details(
        form.text("name", "Name", old.name if old else "", required=True), *fields_of(form, Weapon, old)
    )
    if old:
        remove_box(form, old.name)


ARMOR = Action("armor", "Add armor", EditArmor, edit_armor, armor_dialog, rule="Armor")
WEAPON = Action("weapon", "Add a weapon", EditWeapon, edit_weapon, weapon_dialog, rule="Weapons")
