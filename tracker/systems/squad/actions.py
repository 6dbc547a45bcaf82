"""The actions of Squad Recovery."""

from tracker.engine.action import Action, AnyAction
from tracker.systems.squad import breaks, crew, fight, gear, leave, projects, supplies
from tracker.systems.squad.forms import fight as fight_forms
from tracker.systems.squad.forms import leave as leave_forms
from tracker.systems.squad.forms import sheets, worksheets
from tracker.systems.squad.forms import supplies as supply_forms
from tracker.systems.squad.model import Game
from tracker.systems.squad.sheet import Sheet


def _no_armor(game: Game, sheet: Sheet) -> str:
    return "" if sheet.armor else f"{sheet.name} has no armor listed."


def _no_items(game: Game, sheet: Sheet) -> str:
    return "" if game.campaign.stock else "The stock is empty."


def _nothing_to_clear(game: Game, sheet: Sheet) -> str:
    burdened = sheet.conditions or sheet.reductions or sheet.locks
    return "" if burdened else f"{sheet.name} has no Condition, reduction or locked item type."


ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "damage",
        "Damage",
        fight.Damage,
        fight.damage,
        fight_forms.damage,
        "each",
        "D",
        ("takes", "hit"),
        button=True,
        rule="HITS",
    ),
    Action(
        "wound",
        "Wound",
        fight.Wounding,
        fight.wound,
        fight_forms.wound,
        key="W",
        verbs=("suffers",),
        button=True,
        rule="Wounds",
    ),
    Action(
        "damage_armor",
        "Armor damage",
        fight.DamageArmor,
        fight.damage_armor,
        fight_forms.damage_armor,
        key="M",
        verbs=("dent", "shred"),
        button=True,
        rule="Armor",
        unavailable=_no_armor,
    ),
    Action(
        "use_item",
        "Use an item",
        fight.UseItem,
        fight.use_item,
        fight_forms.use_item,
        key="U",
        verbs=("uses", "jabs"),
        button=True,
        rule="Items",
        unavailable=_no_items,
    ),
    Action(
        "afflict",
        "Afflict",
        fight.Afflict,
        fight.afflict,
        fight_forms.afflict,
        "each",
        "F",
        ("gains",),
        rule="Afflictions",
    ),
    Action(
        "clear",
        "Clear",
        fight.Clear,
        fight.clear,
        fight_forms.clear,
        key="C",
        rule="Afflictions",
        unavailable=_nothing_to_clear,
    ),
    Action("armor", "Add armor", gear.EditArmor, gear.edit_armor, sheets.armor, rule="Armor"),
    Action("weapon", "Add a weapon", gear.EditWeapon, gear.edit_weapon, sheets.weapon, rule="Weapons"),
    Action(
        "stim_break",
        "Stim Break",
        breaks.CallStimBreak,
        breaks.stim_break,
        worksheets.stim_break,
        "party",
        "S",
        ("stim", "breather"),
        button=True,
        rule="Stim Break",
    ),
    Action(
        "lockdown",
        "Lockdown",
        breaks.CallLockdown,
        breaks.lockdown,
        worksheets.lockdown,
        "party",
        "L",
        ("rest", "sleep"),
        button=True,
        rule="Lockdown",
    ),
    Action(
        "r_and_r",
        "R&R",
        leave.CallLeave,
        leave.r_and_r,
        leave_forms.r_and_r,
        "party",
        "R",
        ("leave", "downtime"),
        button=True,
        rule="R&R",
    ),
    Action(
        "catch_up",
        "Catch up",
        leave.CatchUp,
        leave.catch_up,
        leave_forms.catch_up,
        "party",
        rule="Catching up",
    ),
    Action(
        "stock",
        "Stock",
        supplies.Stock,
        supplies.stock,
        supply_forms.stock,
        "campaign",
        "K",
        ("buy", "loot"),
        rule="Items",
    ),
    Action(
        "project",
        "Repair project",
        projects.EditProject,
        projects.edit_project,
        supply_forms.project,
        "campaign",
        verbs=("vehicle",),
        rule="Repair projects",
    ),
    Action(
        "specialist",
        "Outside Medic or Engineer",
        crew.EditSpecialist,
        crew.edit_specialist,
        supply_forms.specialist,
        "campaign",
        verbs=("hire",),
        rule="Medics and Engineers",
    ),
)
