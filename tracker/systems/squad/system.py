"""Squad Recovery, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.campaign import Work
from tracker.engine.display import Description, Section
from tracker.engine.forms.form import Form
from tracker.engine.refusal import Refusal
from tracker.engine.system import Assumption, Revision, System
from tracker.engine.tables import Column, Table, injury_table, roster
from tracker.engine.values import Json, Step
from tracker.systems.squad import describe, describe_shared, fight, gear, landing, leave, workshop
from tracker.systems.squad.actions import ACTIONS
from tracker.systems.squad.forms import gear_rows, sheets
from tracker.systems.squad.gear_columns import with_gear
from tracker.systems.squad.jobs import Break, Leave, WeaponWork
from tracker.systems.squad.model import Campaign, Game, Options
from tracker.systems.squad.sheet import ENGINEER_IN_WORDS, Sheet, Wound

_ROSTER = roster(
    Column(
        "max_hits",
        "Max HITS",
        "number",
        ("Max HP", "Maximum HITS", "HITS max", "HP max", "Max Health"),
        required=True,
    ),
    Column("hits", "HITS", "number", ("HP", "Current HITS", "Current HP", "Health")),
    Column("exhaustion", "Exhaustion", "number"),
    Column("psych", "Psych", "number"),
    Column("willpower", "Willpower", "number", ("Will",)),
    Column("harmony", "Harmony", "number"),
    Column("medic.tier", "Medic Tier", "number", ("Tier",)),
    Column("medic.rank", "Medic Rank", "number", ("Rank",)),
    Column("engineer", "Engineer", "choice", choices=tuple(ENGINEER_IN_WORDS)),
    Column("conditions", "Conditions", "words", ("Condition",)),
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
        Column("count", "Count", "number", ("Quantity", "Qty", "Stock", "Amount")),
    ),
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
    injury_edit = fight.WoundEdit
    actions = (*ACTIONS, *COMMON_ACTIONS)
    injuring_action = "wound"
    tables = (with_gear(_ROSTER), injury_table(), _ITEMS)

    def revise(self, sheet: Sheet, revision: Revision) -> Sheet:
        return gear.revise(sheet, revision)

    def correct_injury(self, game: Game, injury: Wound, edit: fight.WoundEdit) -> Wound:
        return injury.but(**edit.given("suppressed"))

    def shift(self, sheet: Sheet, by: int) -> Sheet:
        return sheet if sheet.treated_at is None else sheet.but(treated_at=sheet.treated_at + by)

    def after_step(self, game: Game) -> None:
        workshop.forget_rolls_of_the_removed(game)

    def begin(self, game: Game, work: Work) -> None:
        if isinstance(work, Break):
            landing.begin(game, work)

    def reach_checkpoint(self, game: Game, work: Break) -> None:
        landing.land_hours(game, work)

    def awaits_result(self, game: Game, work: Work) -> bool:
        return isinstance(work, WeaponWork) and not all(job.rolled for job in work.weapon_work)

    def with_result(self, game: Game, work: Break | WeaponWork | Leave, result: Json) -> Work:
        if isinstance(work, Leave):
            raise Refusal(f"{work.title} takes no result.", "result")
        work = work.but(weapon_work=workshop.with_rolls(game, work.weapon_work, result))
        return landing.scheduled(work) if isinstance(work, Break) and work.begun else work

    def finish(self, game: Game, work: Break | WeaponWork | Leave) -> None:
        if isinstance(work, Break):
            landing.finish(game, work)
        elif isinstance(work, Leave):
            leave.finish(game, work)
        else:
            for job in work.weapon_work:
                workshop.work_on_weapon(game, job)

    def cut_short(self, game: Game, work: Work) -> None:
        if isinstance(work, Break):
            landing.cut_short(game, work)
        elif isinstance(work, Leave):
            leave.cut_short(game, work)

    def assume(self, game: Game, sheet: Sheet) -> Assumption | None:
        return leave.assume(game, sheet)

    def sooner(self, game: Game) -> str:
        return describe.surgery_instead(game)

    def rests_during(self, game: Game, until: int) -> list[Step]:
        return leave.rests_during(game, until)

    def describe(self, game: Game, sheet: Sheet) -> Description:
        return describe.describe(game, sheet)

    def describe_shared(self, game: Game) -> tuple[Section, ...]:
        return describe_shared.sections(game)

    def facts(self, game: Game, sheet: Sheet) -> dict[str, Json]:
        return describe.facts(sheet)

    def shared_facts(self, game: Game) -> dict[str, Json]:
        return describe_shared.facts(game)

    def sheet_form(self, form: Form, game: Game, sheet: Sheet | None) -> None:
        sheets.sheet(form, sheet)

    def injury_form(self, form: Form, game: Game, injury: Wound) -> None:
        sheets.wound(form, injury)

    def result_form(self, form: Form, game: Game, work: Work) -> None:
        if isinstance(work, Break | WeaponWork):
            gear_rows.rolls(form, game, work.weapon_work)

    def options_form(self, form: Form, options: Options) -> None:
        sheets.options(form, options)

    def first_ruling(self, form: Form, options: Options) -> None:
        sheets.cap_ruling(form, options)


SYSTEM = SquadRecovery()
