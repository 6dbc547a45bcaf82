"""Critical Injuries, joined to the engine."""

from types import MappingProxyType

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.system import System
from tracker.systems.critical import assumptions, corrections, describe
from tracker.systems.critical.forms import (
    bleeding,
    field_treatment,
    health,
    injuries,
    recovery,
    rest,
    stabilization,
    treatment,
)
from tracker.systems.critical.forms.corrections import injury_form, sheet_form
from tracker.systems.critical.model import HEALTH, SKILLS, Campaign, Sheet
from tracker.systems.critical.options import Options
from tracker.systems.critical.rules.bleeding import left_overs, recurring
from tracker.systems.critical.rules.health import events, hurt, remembers_harm_for, restore, shift
from tracker.systems.critical.rules.injuries import hold_all_timers, move_deadline
from tracker.systems.critical.rules.recovery import recover
from tracker.systems.critical.rules.rest import rests_during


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
    pools = (HEALTH,)
    numbers = MappingProxyType({HEALTH.max_key: "Max Health", **SKILLS})
    actions = (
        health.DAMAGE,
        injuries.INJURE,
        field_treatment.FIELD_TREATMENT,
        stabilization.STABILIZE,
        *treatment.TREATMENTS,
        health.HEAL,
        bleeding.BLEED,
        recovery.REOPEN,
        rest.REST,
        rest.CATCH_UP,
        *COMMON_ACTIONS,
    )
    injuring_action = "injure"
    work_kinds = (field_treatment.WORK, *treatment.WORK, rest.WORK)

    harm = staticmethod(hurt)
    heal = staticmethod(restore)
    remembers_harm_for = staticmethod(remembers_harm_for)
    recurring = staticmethod(recurring)
    left_overs = staticmethod(left_overs)
    revise = staticmethod(corrections.revise)
    correct_injury = staticmethod(corrections.correct_injury)
    options_changed = staticmethod(corrections.follow_options)
    after_step = staticmethod(hold_all_timers)
    events = staticmethod(events)
    fall_due = staticmethod(recover)
    move_deadline = staticmethod(move_deadline)
    shift = staticmethod(shift)
    assume = staticmethod(assumptions.assume)
    rests_during = staticmethod(rests_during)
    facts = staticmethod(describe.facts)
    describe = staticmethod(describe.describe)
    sheet_form = staticmethod(sheet_form)
    injury_form = staticmethod(injury_form)


SYSTEM = CriticalInjuries()
