"""Critical Injuries, joined to the engine."""

from collections.abc import Iterable

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.display import Description, Event
from tracker.engine.forms.form import Form
from tracker.engine.system import Assumption, Revision, System
from tracker.engine.tables import Column, injury_table, roster
from tracker.engine.values import Json, Step
from tracker.systems.critical import (
    assumptions,
    care,
    care_forms,
    corrections,
    describe,
    injuries,
    rest,
    rest_forms,
    sheet_forms,
)
from tracker.systems.critical.actions import ACTIONS
from tracker.systems.critical.model import Campaign, Care, Game, Injury, Options, Rest, Sheet

_ROSTER = roster(
    Column(
        "max_health",
        "Max Health",
        "number",
        ("Max HP", "Maximum Health", "Health max", "HP max"),
        required=True,
    ),
    Column("health", "Health", "number", ("HP", "Current Health", "Current HP")),
    Column("vigor", "Vigor", "number", ("Vigour", "Vig")),
    Column("first_aid", "First Aid", "number"),
    Column("medicine", "Medicine", "number", ("Med",)),
    Column("expertises", "Expertises", "words", ("Expertise",)),
    Column("bleeding", "Bleeding", "number"),
)
_INJURY_TABLE = injury_table(
    Column("location", "Location", aliases=("Body part", "Where")),
    Column("timer", "Death timer", "duration", ("Unstable", "Time limit")),
    Column("bleeding", "Bleeding", "number"),
    Column("treatment_required", "Treatment required", "flag", ("Treatment",)),
    Column("procedure", "Procedure", "choice", ("Surgery",), choices=("advanced", "extraordinary")),
    Column("to_survive", "To survive", "flag", ("Needed to survive",)),
    Column("consequence", "Consequence"),
    Column("recovery", "Recovery", "duration", ("Recovery time", "Healing time")),
)


class CriticalInjuries(System[Campaign, Sheet, Options]):
    id = "critical"
    title = "Critical Injuries"
    summary = "Health, death timers and surgery."
    injuries_title = "Critical Injuries"
    reference = "docs/rules/critical.md"
    sample = "resources/samples/critical.jsonl"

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

    def options_changed(self, game: Game) -> None:
        rest.release_sleeping_carers(game, game.party)

    def after_step(self, game: Game) -> None:
        for person in list(game.party):
            injuries.hold_timers(game, person)

    def events(self, sheet: Sheet) -> Iterable[Event]:
        return injuries.events(sheet)

    def fall_due(self, game: Game, sheet: Sheet) -> None:
        injuries.recover(game, sheet)

    def move_deadline(self, injury: Injury, now: int, to: int | None) -> Injury:
        return injuries.move_deadline(injury, now, to)

    def shift(self, sheet: Sheet, by: int) -> Sheet:
        return injuries.shift(sheet, by)

    def begin(self, game: Game, work: Rest | Care) -> None:
        if isinstance(work, Care):
            care.begin(game, work)
        else:
            rest.release_sleeping_carers(game, (work.sleeper, *work.helpers))

    def awaits_result(self, game: Game, work: Rest | Care) -> bool:
        return work.result is None if isinstance(work, Care) else rest.needs_check(game, work)

    def with_result(self, game: Game, work: Rest | Care, result: Json) -> Rest | Care:
        if isinstance(work, Care):
            return care.with_result(game, work, result)
        return rest.with_result(game, work, result)

    def finish(self, game: Game, work: Rest | Care) -> None:
        if isinstance(work, Care):
            care.finish(game, work)
        else:
            rest.wake(game, work)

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

    def result_form(self, form: Form, game: Game, work: Rest | Care) -> None:
        if isinstance(work, Care):
            care_forms.result(form, game, work)
        else:
            rest_forms.result(form, game, work)

    def options_form(self, form: Form, options: Options) -> None:
        sheet_forms.options(form, options)

    def first_ruling(self, form: Form, options: Options) -> None:
        sheet_forms.surgery_ruling(form, options)


SYSTEM = CriticalInjuries()
