"""Days of Rest, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.goals import Forecasting, injuries_healed
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import Clock, Harm, Info, Injuries, Models, Sheets, Timers
from tracker.engine.model.display import Offer
from tracker.systems.bedrest import assumptions, corrections
from tracker.systems.bedrest.care_needs import CARE_PLAN
from tracker.systems.bedrest.describe import describe, facts
from tracker.systems.bedrest.forms.care import HEALING_CHECK, MAGIC
from tracker.systems.bedrest.forms.catch_up import CATCH_UP
from tracker.systems.bedrest.forms.rest import REST, RESTING
from tracker.systems.bedrest.forms.wound import EXERTION, WOUND
from tracker.systems.bedrest.model import Campaign, Sheet, WorkingCampaign
from tracker.systems.bedrest.rules import minor_injuries, rest


def _is_felled(state: WorkingCampaign, sheet: Sheet) -> bool:
    """With no pool to empty, a foe is down only when the GM says so."""
    return False


SYSTEM: System[Campaign, Sheet] = System(
    info=Info(
        id="bedrest",
        title="Days of Rest",
        summary="Each wound costs days of rest, and pushing on slows the healing.",
        reference="docs/rules/bedrest.md",
        sample="resources/samples/bedrest.jsonl",
    ),
    models=Models(campaign=Campaign, sheet=Sheet, injury_edit=corrections.Edit),
    actions=(WOUND, HEALING_CHECK, MAGIC, REST, EXERTION, CATCH_UP, CARE_PLAN, *COMMON_ACTIONS),
    work_kinds=(RESTING,),
    sheets=Sheets(describe=describe, facts=facts),
    injuries=Injuries(
        title="Wounds",
        action="wound",
        correct=corrections.correct_wound,
        revised=corrections.keep_days_rested,
        form=corrections.wound_form,
    ),
    harm=Harm(
        deal=minor_injuries.harm, wound=minor_injuries.harm, heal=minor_injuries.heal, is_felled=_is_felled
    ),
    timers=Timers(after_step=rest.keep_pace),
    clock=Clock(
        skips=(("Day", "1d"), ("Week", "1w")),
        exertion=Offer("It counts as running or fighting", {"do": "exert", "kind": "strenuous"}),
        rests_during=assumptions.rests_during,
    ),
    forecast=Forecasting(fit_goal=injuries_healed(assumptions.assume)),
)
