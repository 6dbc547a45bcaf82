"""Three Tiers, joined to the engine."""

from collections.abc import Iterable

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.display import Description, Event
from tracker.engine.forms.form import Form
from tracker.engine.system import Assumption, Revision, System
from tracker.engine.tables import Column, injury_table, roster
from tracker.engine.values import Json, Step
from tracker.systems.tiered import assumptions, corrections, describe, injuries, rest, sheet_forms
from tracker.systems.tiered.actions import ACTIONS
from tracker.systems.tiered.model import NUMBER, Campaign, Game, Injury, Options, Rest, Sheet

_ROSTER = roster(
    Column(
        "max_vitality",
        "Max Vitality",
        "number",
        ("Maximum Vitality", "Vitality max", "Max Vit", "Max HP", "HP max", "Max Health"),
        required=True,
    ),
    Column("vitality", "Vitality", "number", ("Current Vitality", "Vit", "HP", "Current HP", "Health")),
    Column("max_sp", "Max SP", "number", ("Maximum SP", "SP max", "Max Stamina")),
    Column("sp", "SP", "number", ("Current SP", "Stamina")),
    Column("max_chance", "Max Chance", "number", ("Maximum Chance", "Chance max")),
    Column("chance", "Chance", "number", ("Current Chance",)),
    Column("max_guard", "Max Guard", "number", ("Maximum Guard", "Guard max")),
    Column("guard", "Guard", "number", ("Current Guard",)),
    Column("level", "Level", "number", ("Lvl", "Lv")),
    Column("exp", "EXP", "number"),
    Column("unconscious", "Unconscious", "flag"),
)
_INJURY_TABLE = injury_table(
    Column("tier", "Tier", "choice", ("Severity",), required=True, choices=tuple(NUMBER)),
    Column("source", "Source", aliases=("Cause",)),
)


class ThreeTiers(System[Campaign, Sheet, Options]):
    id = "tiered"
    title = "Three Tiers"
    summary = "Trivial, Harmful and Grave injuries that add up."
    reference = "docs/rules/tiered.md"
    sample = "resources/samples/tiered.jsonl"

    has_deadlines = True

    campaign_model = Campaign
    sheet_model = Sheet
    injury_edit = corrections.Edit
    actions = (*ACTIONS, *COMMON_ACTIONS)
    injuring_action = "injure"
    tables = (_ROSTER, _INJURY_TABLE)

    def revise(self, sheet: Sheet, revision: Revision) -> Sheet:
        return corrections.revise(sheet, revision)

    def correct_injury(self, game: Game, injury: Injury, edit: corrections.Edit) -> Injury:
        return corrections.correct_injury(game, injury, edit)

    def injuries_revised(self, before: Sheet, after: Sheet, edit: corrections.Edit | None) -> Sheet:
        return corrections.injuries_revised(before, after)

    def after_step(self, game: Game) -> None:
        rest.heal_the_rested(game)

    def options_changed(self, game: Game) -> None:
        rest.follow_options(game)

    def events(self, sheet: Sheet) -> Iterable[Event]:
        return injuries.events(sheet)

    def fall_due(self, game: Game, sheet: Sheet) -> None:
        injuries.fall_due(game, sheet)

    def move_deadline(self, injury: Injury, now: int, to: int | None) -> Injury:
        return injury.but(week_ends=to)

    def shift(self, sheet: Sheet, by: int) -> Sheet:
        return sheet.but(injuries=tuple(injury.shifted(by) for injury in sheet.injuries))

    def begin(self, game: Game, work: Rest) -> None:
        rest.begin(game, work)

    def finish(self, game: Game, work: Rest) -> None:
        rest.finish(game, work)

    def cut_short(self, game: Game, work: Rest) -> None:
        rest.cut_short(game, work)

    def assume(self, game: Game, sheet: Sheet) -> Assumption | None:
        return assumptions.assume(game, sheet)

    def rests_during(self, game: Game, until: int) -> list[Step]:
        return rest.rests_during(game, until)

    def describe(self, game: Game, sheet: Sheet) -> Description:
        return describe.describe(game, sheet)

    def facts(self, game: Game, sheet: Sheet) -> dict[str, Json]:
        return describe.facts(game, sheet)

    def sheet_form(self, form: Form, game: Game, sheet: Sheet | None) -> None:
        sheet_forms.sheet(form, sheet)

    def injury_form(self, form: Form, game: Game, injury: Injury) -> None:
        sheet_forms.injury(form, game, injury)

    def options_form(self, form: Form, options: Options) -> None:
        sheet_forms.options(form, options)

    def first_ruling(self, form: Form, options: Options) -> None:
        sheet_forms.tending_ruling(form, options)


SYSTEM = ThreeTiers()
