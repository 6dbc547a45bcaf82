"""Three Tiers, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.goals import Forecasting
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import Clock, Harm, Info, Injuries, Models, Sheets, Timers
from tracker.systems.tiered import assumptions, corrections, describe
from tracker.systems.tiered.care_needs import CARE_PLAN
from tracker.systems.tiered.forms import care, injuries, pools, rest
from tracker.systems.tiered.forms.injuries import injury_form, sheet_form
from tracker.systems.tiered.model import POOLS, Campaign, Sheet
from tracker.systems.tiered.rules.examples import example_rows
from tracker.systems.tiered.rules.injuries import fall_due, move_deadline
from tracker.systems.tiered.rules.pools import open_effects
from tracker.systems.tiered.rules.rest import heal_the_rested, rests_during

SYSTEM: System[Campaign, Sheet] = System(
    info=Info(
        id="tiered",
        title="Three Tiers",
        summary="Injuries come in three sizes, and small ones add up to worse ones.",
        reference="docs/rules/tiered.md",
        sample="resources/samples/tiered.jsonl",
    ),
    models=Models(campaign=Campaign, sheet=Sheet, injury_edit=corrections.Edit),
    actions=(
        pools.DAMAGE,
        injuries.INJURE,
        care.HEAL,
        care.TEND,
        pools.SPEND,
        pools.RESTORE,
        pools.KNOCK_OUT,
        rest.FULL_REST,
        rest.LIGHT_REST,
        rest.CATCH_UP,
        CARE_PLAN,
        *COMMON_ACTIONS,
    ),
    work_kinds=rest.WORK,
    sheets=Sheets(pools=POOLS, facts=describe.facts, describe=describe.describe, form=sheet_form),
    injuries=Injuries(
        action="injure",
        tables=example_rows,
        correct=corrections.correct_injury,
        revised=corrections.injuries_revised,
        move_deadline=move_deadline,
        form=injury_form,
    ),
    harm=Harm(open_effects=open_effects),
    timers=Timers(after_step=heal_the_rested, options_changed=corrections.follow_options, fall_due=fall_due),
    clock=Clock(rests={"light_rest": "Light Rest", "full_rest": "Full Rest"}, rests_during=rests_during),
    forecast=Forecasting(fit_goal=assumptions.FIT_GOAL, recovery_hint=assumptions.care_instead),
)
