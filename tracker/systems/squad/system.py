"""Squad Recovery, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.goals import Forecasting, Goal, injuries_healed
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import Clock, Harm, Info, Injuries, Models, Shared, Sheets, Timers
from tracker.engine.forms.fields import columns_of
from tracker.engine.model.import_spec import Column, ImportSpec, injury_table, roster
from tracker.systems.squad import assumptions
from tracker.systems.squad.corrections import WoundEdit, revise, tidy_up
from tracker.systems.squad.describe import describe, facts
from tracker.systems.squad.describe_shared import describe_shared, shared_facts
from tracker.systems.squad.forms.afflictions import AFFLICT, CLEAR
from tracker.systems.squad.forms.breaks import (
    LOCKDOWN,
    LOCKDOWN_WORK,
    STIM_BREAK,
    STIM_BREAK_WORK,
    WEAPON_WORK,
)
from tracker.systems.squad.forms.damage import ARMOR_DAMAGE, DAMAGE, HEAL, WOUND
from tracker.systems.squad.forms.gear import ARMOR, PROJECT, WEAPON
from tracker.systems.squad.forms.r_and_r import CATCH_UP, LEAVE, R_AND_R
from tracker.systems.squad.forms.sheet import SPECIALIST, sheet_form
from tracker.systems.squad.forms.stock import STOCK, USE_ITEM
from tracker.systems.squad.gear_columns import with_gear
from tracker.systems.squad.model import Campaign, Relief
from tracker.systems.squad.rules.damage import harm, heal
from tracker.systems.squad.rules.stock import stocking
from tracker.systems.squad.sheet import ENGINEER_IN_WORDS, HITS, LEAVE_KIND, Sheet

_ROSTER = roster(
    *HITS.columns(),
    *columns_of(Sheet),
    Column("medic.tier", "Medic Tier", "number", ("Tier",)),
    Column("medic.rank", "Medic Rank", "number", ("Rank",)),
    Column("engineer", "Engineer", "choice", choices=tuple(ENGINEER_IN_WORDS)),
)

_ITEMS = ImportSpec(
    "items",
    "Items",
    "stock",
    (
        Column("item", "Item", aliases=("Name", "Consumable", "Item name"), required=True),
        Column("type", "Type", aliases=("Item type", "Kind")),
        Column("heals", "Heals", "number", ("HITS", "Healing", "Heals HITS", "HP"), zero_is_blank=True),
        Column("repairs", "Repairs", "number", ("DR", "Repairs DR"), zero_is_blank=True),
        Column("damage_type", "Damage type"),
        *columns_of(Relief),
        Column("count", "Count", "number", ("Quantity", "Qty", "Stock", "Amount")),
        Column("reserve", "Reserve", "number", ("Keep",)),
    ),
    together=stocking,
)


SYSTEM: System[Campaign, Sheet] = System(
    info=Info(
        id="squad",
        title="Squad Recovery",
        summary="Sci-fi soldiers patch up bodies, armor and guns in short halts and long leaves.",
        reference="docs/rules/squad.md",
        sample="resources/samples/squad.jsonl",
    ),
    models=Models(campaign=Campaign, sheet=Sheet, injury_edit=WoundEdit),
    actions=(
        *(DAMAGE, WOUND, ARMOR_DAMAGE, USE_ITEM, HEAL, AFFLICT, CLEAR, ARMOR, WEAPON),
        *(STIM_BREAK, LOCKDOWN, R_AND_R, CATCH_UP, STOCK, PROJECT, SPECIALIST),
        *COMMON_ACTIONS,
    ),
    work_kinds=(STIM_BREAK_WORK, LOCKDOWN_WORK, WEAPON_WORK, LEAVE),
    sheets=Sheets(
        pools=(HITS,),
        numbers={"max_hits": "Max HITS", "willpower": "Willpower", "harmony": "Harmony"},
        revise=revise,
        describe=describe,
        facts=facts,
        form=sheet_form,
    ),
    injuries=Injuries(title="Wounds", action="wound"),
    harm=Harm(deal=harm, heal=heal, hurts_at_zero=lambda sheet: sheet.patched),
    timers=Timers(after_step=tidy_up),
    clock=Clock(
        rests={"stim_break": "Stim Break", "lockdown": "Lockdown", "r_and_r": "R&R"},
        clears_conditions=LEAVE_KIND,
        rests_during=assumptions.rests_during,
    ),
    forecast=Forecasting(
        fit_goal=injuries_healed(assumptions.assume),
        full_pools_goal=Goal(lambda sheet: HITS.missing(sheet) > 0, lambda: (assumptions.assume,)),
        recovery_hint=assumptions.surgery_instead,
    ),
    shared=Shared(title="Stock", describe=describe_shared, facts=shared_facts),
    imports=(with_gear(_ROSTER), injury_table(), _ITEMS),
)
