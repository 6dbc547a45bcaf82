"""Days of Rest, joined to the engine."""

from tracker.engine.action import Action, AnyAction
from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.display import Description
from tracker.engine.forms.form import Form
from tracker.engine.system import Assumption, Revision, System
from tracker.engine.tables import Column, injury_table, roster
from tracker.engine.values import Json, Step
from tracker.engine.work import is_resting
from tracker.systems.bedrest import care, corrections, describe, forms, rest, setbacks
from tracker.systems.bedrest.model import Campaign, Game, Options, Rest, Sheet, Wound

_ACTIONS: tuple[AnyAction, ...] = (
    Action(
        "wound",
        "Wound",
        setbacks.Suffer,
        setbacks.wound,
        forms.wound,
        scope="each",
        key="W",
        verbs=("takes", "suffers", "wounded"),
        button=True,
        rule="Wounds",
    ),
    Action(
        "treat",
        "Healing check",
        care.Treat,
        care.treat,
        forms.treat,
        key="H",
        verbs=("treats", "heals"),
        button=True,
        rule="Treatment",
        unavailable=care.nothing_to_treat,
    ),
    Action(
        "magic",
        "Magic",
        care.Magic,
        care.magic,
        forms.magic,
        scope="each",
        key="M",
        verbs=("spell", "cast"),
        button=True,
        rule="Magic and feats",
        unavailable=care.nothing_to_hasten,
    ),
    Action(
        "rest",
        "Rest",
        rest.BookRest,
        rest.book_rest,
        forms.rest,
        scope="party",
        key="R",
        verbs=("rests",),
        button=True,
        rule="Rest",
    ),
    Action(
        "exert",
        "Exertion",
        setbacks.Exert,
        setbacks.exert,
        forms.exert,
        scope="party",
        key="X",
        verbs=("fights", "runs"),
        button=True,
        rule="Setbacks",
    ),
    Action(
        "catch_up", "Catch up", rest.CatchUp, rest.catch_up, forms.catch_up, scope="campaign", rule="Rest"
    ),
)
_ROSTER = roster(
    Column("end", "End", "number", ("Endurance",)),
    Column("healing", "Healing", "number", ("Healing skill",)),
    Column("feat_days", "Feat days", "number", ("Feats", "Feat")),
)
_INJURY_TABLE = injury_table(
    Column("levels", "Levels", "number", ("Level", "Wound levels")),
    Column("minor", "Minor HP", "number", ("Minor", "HP", "Minor injuries")),
)


class DaysOfRest(System[Campaign, Sheet, Options]):
    id = "bedrest"
    title = "Days of Rest"
    summary = "Wound levels and scratches, paid off in days of rest."
    injuries_title = "Wounds"
    reference = "docs/rules/bedrest.md"
    sample = "resources/samples/bedrest.jsonl"

    skips = (("Day", "1d"), ("Week", "1w"))

    campaign_model = Campaign
    sheet_model = Sheet
    injury_edit = corrections.Edit
    actions = (*_ACTIONS, *COMMON_ACTIONS)
    injuring_action = "wound"
    tables = (_ROSTER, _INJURY_TABLE)

    def revise(self, sheet: Sheet, revision: Revision) -> Sheet:
        return sheet

    def correct_injury(self, game: Game, injury: Wound, edit: corrections.Edit) -> Wound:
        return corrections.correct_wound(injury, edit)

    def injuries_revised(self, before: Sheet, after: Sheet, edit: corrections.Edit | None) -> Sheet:
        return corrections.keep_days_rested(before, after, edit)

    def shift(self, sheet: Sheet, by: int) -> Sheet:
        return sheet.but(injuries=tuple(wound.but(at=wound.at + by) for wound in sheet.injuries))

    def after_step(self, game: Game) -> None:
        rest.keep_pace(game)

    def begin(self, game: Game, work: Rest) -> None:
        rest.begin(game, work)

    def reach_checkpoint(self, game: Game, work: Rest) -> None:
        rest.reach_milestone(game, work)

    def finish(self, game: Game, work: Rest) -> None:
        rest.finish(game, work)

    def cut_short(self, game: Game, work: Rest) -> None:
        rest.cut_short(game, work)

    def assume(self, game: Game, sheet: Sheet) -> Assumption | None:
        if is_resting(game, sheet.id):
            return None
        return Assumption({"do": "rest", "who": [sheet.id]}, "they rest from now on")

    def rests_during(self, game: Game, until: int) -> list[Step]:
        return rest.rests_during(game, until)

    def describe(self, game: Game, sheet: Sheet) -> Description:
        return describe.describe(game, sheet)

    def facts(self, game: Game, sheet: Sheet) -> dict[str, Json]:
        return describe.facts(game, sheet)

    def sheet_form(self, form: Form, game: Game, sheet: Sheet | None) -> None:
        forms.sheet(form, sheet)

    def injury_form(self, form: Form, game: Game, injury: Wound) -> None:
        forms.correct_wound(form, game, injury)

    def options_form(self, form: Form, options: Options) -> None:
        forms.options(form, options)

    def first_ruling(self, form: Form, options: Options) -> None:
        forms.minor_ruling(form, options)


SYSTEM = DaysOfRest()
