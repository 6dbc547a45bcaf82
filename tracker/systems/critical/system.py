"""Critical Injuries, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.goals import Forecasting, NightlyRoll, injuries_healed
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import Clock, Harm, Info, Injuries, Models, Sheets, Timers
from tracker.systems.critical import assumptions, corrections, describe
from tracker.systems.critical.care_needs import CARE_PLAN
from tracker.systems.critical.forms import first_aid, health, injuries, rest, treatment
from tracker.systems.critical.model import HEALTH, SKILLS, Campaign, Sheet
from tracker.systems.critical.rules.health import (
    events,
    hurt,
    open_effects,
    recurring,
    remembers_harm_for,
    restore,
    shift,
)
from tracker.systems.critical.rules.injuries import hold_all_timers, move_deadline
from tracker.systems.critical.rules.nightly_hits import with_hits
from tracker.systems.critical.rules.recovery import recover
from tracker.systems.critical.rules.rest import kept_awake, rests_during

SYSTEM: System[Campaign, Sheet] = System(
    info=Info(
        id="critical",
        title="Critical Injuries",
        summary="Gritty wounds: a bad hit starts a death timer, and needs first aid, surgery and weeks in bed.",
        reference="docs/rules/critical.md",
        sample="resources/samples/critical.jsonl",
    ),
    models=Models(campaign=Campaign, sheet=Sheet, injury_edit=corrections.Edit),
    actions=(
        health.DAMAGE,
        injuries.INJURE,
        first_aid.FIELD_TREATMENT,
        first_aid.STABILIZE,
        *treatment.TREATMENTS,
        health.HEAL,
        health.BLEED,
        injuries.REOPEN,
        rest.REST,
        rest.CATCH_UP,
        CARE_PLAN,
        *COMMON_ACTIONS,
    ),
    work_kinds=(first_aid.WORK, *treatment.WORK, rest.WORK),
    sheets=Sheets(
        pools=(HEALTH,),
        numbers={HEALTH.max_key: "Max Health", **SKILLS},
        revise=corrections.revise,
        facts=describe.facts,
        describe=describe.describe,
        form=injuries.sheet_form,
    ),
    injuries=Injuries(
        title="Critical Injuries",
        action="injure",
        correct=corrections.correct_injury,
        move_deadline=move_deadline,
        form=injuries.injury_form,
    ),
    harm=Harm(
        deal=hurt,
        heal=restore,
        remembered_for=remembers_harm_for,
        recurring=recurring,
        open_effects=open_effects,
    ),
    timers=Timers(
        options_changed=corrections.follow_options,
        after_step=hold_all_timers,
        events=events,
        fall_due=recover,
        shift=shift,
    ),
    clock=Clock(rests_during=rests_during),
    forecast=Forecasting(
        fit_goal=injuries_healed(assumptions.assume), nightly_roll=NightlyRoll(with_hits, kept_awake)
    ),
)
