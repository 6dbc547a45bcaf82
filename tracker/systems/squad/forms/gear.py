"""The dialogs that add, edit and remove armor, weapons and repair projects."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.values import Step
from tracker.engine.forms.blocks import Row
from tracker.engine.forms.fields import fields_of
from tracker.engine.forms.form import Form
from tracker.systems.squad.forms.cells import damage_types, remove_box
from tracker.systems.squad.model import WorkingCampaign, with_id
from tracker.systems.squad.rules.gear import EditArmor, EditWeapon, edit_armor, edit_weapon
from tracker.systems.squad.rules.repair_projects import EditProject, edit_project
from tracker.systems.squad.sheet import Armor, Sheet, Weapon


def _owner(form: Form, state: WorkingCampaign) -> Sheet:
    who, owner = phrases.pick(form, "who", "Character", list(state.party.values()), "Add a character first.")
    if not (form.get("armor") or form.get("weapon")):
        form.say("For", who)
    return owner


def _armor_form(form: Form, state: WorkingCampaign) -> None:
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


def _weapon_form(form: Form, state: WorkingCampaign) -> None:
    owner, form.act = _owner(form, state), "Add the weapon"
    if old := with_id(owner.weapons, form.get("weapon")):
        form.title, form.changes_only = f"Edit {owner.name}'s {old.name}", True
        form.fixed("weapon", old.id)
    form.details(
        form.text("name", "Name", old.name if old else "", required=True), *fields_of(form, Weapon, old)
    )
    if old:
        remove_box(form, old.name)


ARMOR = Action("armor", "Add armor", EditArmor, edit_armor, _armor_form, rule="Armor")
WEAPON = Action("weapon", "Add a weapon", EditWeapon, edit_weapon, _weapon_form, rule="Weapons")


def _project_form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the project"
    if old := with_id(state.campaign.projects, form.get("project")):
        form.fixed("project", old.id)
    name = form.text(
        "name", "Project", old.name if old else "", required=True, width=24, hint="APC engine overhaul"
    )
    lockdowns = form.number("lockdowns", "Lockdowns needed", old.lockdowns if old else 1, required=True)
    done = form.number("done", "Lockdowns done", old.done if old else 0)
    form.say(name, "takes", lockdowns, "Lockdowns,", done, "done")
    form.say(form.tick("facility", "Only a Lockdown at a facility counts", bool(old and old.facility)))
    if old:
        remove_box(form, old.name)


PROJECT = Action(
    "project", "Repair project", EditProject, edit_project, _project_form,
    scope="campaign", verbs=("vehicle",), rule="Repair projects",
)  # fmt: skip
