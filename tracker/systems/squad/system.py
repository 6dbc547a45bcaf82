"""Squad Recovery, joined to the engine."""

from types import MappingProxyType

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.system import System
from tracker.engine.forms.fields import columns_of
from tracker.engine.model.import_spec import Column, Table, injury_table, roster
from tracker.systems.squad import assumptions
from tracker.systems.squad.corrections import WoundEdit, revise
from tracker.systems.squad.describe import describe, facts
from tracker.systems.squad.describe_shared import describe_shared, shared_facts
from tracker.systems.squad.forms.afflictions import AFFLICT, CLEAR
from tracker.systems.squad.forms.armor import ARMOR_DAMAGE
from tracker.systems.squad.forms.catch_up import CATCH_UP
from tracker.systems.squad.forms.consumables import USE_ITEM
from tracker.systems.squad.forms.damage import DAMAGE, HEAL
from tracker.systems.squad.forms.gear import ARMOR, WEAPON
from tracker.systems.squad.forms.lockdown import LOCKDOWN, LOCKDOWN_WORK, WEAPON_WORK
from tracker.systems.squad.forms.r_and_r import LEAVE, R_AND_R
from tracker.systems.squad.forms.repair_projects import PROJECT
from tracker.systems.squad.forms.sheet import sheet_form
from tracker.systems.squad.forms.specialists import SPECIALIST
from tracker.systems.squad.forms.stim_break import STIM_BREAK, STIM_BREAK_WORK
from tracker.systems.squad.forms.stock import STOCK
from tracker.systems.squad.forms.wound import WOUND
from tracker.systems.squad.gear_columns import with_gear
from tracker.systems.squad.model import Campaign, Relief
from tracker.systems.squad.options import Options
from tracker.systems.squad.rules.damage import harm, heal
from tracker.systems.squad.rules.stock import stocking
from tracker.systems.squad.sheet import ENGINEER_IN_WORDS, HITS, Sheet
from tracker.systems.squad.upkeep import tidy_up

_ROSTER = roster(
    *HITS.columns(),
    *columns_of(Sheet),
    Column("medic.tier", "Medic Tier", "number", ("Tier",)),
    Column("medic.rank", "Medic Rank", "number", ("Rank",)),
    Column("engineer", "Engineer", "choice", choices=tuple(ENGINEER_IN_WORDS)),
)

_ITEMS = Table(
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


class SquadRecovery(System[Campaign, Sheet, Options]):
    id = "squad"
    title = "Squad Recovery"
    summary = "Stim Breaks, Lockdowns and R&R for bodies, armor and weapons."
    injuries_title = "Wounds"
    shared_title = "Stock"
    reference = "docs/rules/squad.md"
    sample = "resources/samples/squad.jsonl"

    campaign_model = Campaign
    sheet_model = Sheet
    injury_edit = WoundEdit
    pools = (HITS,)
    actions = (
        *(DAMAGE, WOUND, ARMOR_DAMAGE, USE_ITEM, HEAL, AFFLICT, CLEAR, ARMOR, WEAPON),
        *(STIM_BREAK, LOCKDOWN, R_AND_R, CATCH_UP, STOCK, PROJECT, SPECIALIST),
        *COMMON_ACTIONS,
    )
    work_kinds = (STIM_BREAK_WORK, LOCKDOWN_WORK, WEAPON_WORK, LEAVE)
    rests = MappingProxyType({"stim_break": "Stim Break", "lockdown": "Lockdown", "r_and_r": "R&R"})
    numbers = MappingProxyType({"max_hits": "Max HITS", "willpower": "Willpower", "harmony": "Harmony"})
    injuring_action = "wound"
    tables = (with_gear(_ROSTER), injury_table(), _ITEMS)

    revise = staticmethod(revise)
    harm = staticmethod(harm)
    heal = staticmethod(heal)
    after_step = staticmethod(tidy_up)
    assume = staticmethod(assumptions.assume)
    sooner = staticmethod(assumptions.surgery_instead)
    rests_during = staticmethod(assumptions.rests_during)
    describe = staticmethod(describe)
    describe_shared = staticmethod(describe_shared)
    facts = staticmethod(facts)
    shared_facts = staticmethod(shared_facts)
    sheet_form = staticmethod(sheet_form)


SYSTEM = SquadRecovery()
