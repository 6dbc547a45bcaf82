"""Critical Injuries, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.system import System
from tracker.systems.critical import assumptions, corrections, describe, options
from tracker.systems.critical.forms import (
    field_treatment,
    health,
    injuries,
    recovery,
    rest,
    stabilization,
    treatment,
)
from tracker.systems.critical.forms.corrections import injury_form, sheet_form
from tracker.systems.critical.model import HEALTH, Campaign, Sheet
from tracker.systems.critical.options import Options
from tracker.systems.critical.rules.health import events, hurt, restore, shift
from tracker.systems.critical.rules.injuries import hold_all_timers, move_deadline
from tracker.systems.critical.rules.recovery import recover
from tracker.systems.critical.rules.rest import release_sleeping_carers, rests_during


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
    actions = (
        health.DAMAGE,
        injuries.INJURE,
        field_treatment.FIELD_TREATMENT,
        stabilization.STABILIZE,
        *treatment.TREATMENTS,
        health.HEAL,
        health.BLEED,
        recovery.REOPEN,
        rest.REST,
        rest.CATCH_UP,
        *COMMON_ACTIONS,
    )
    injuring_action = "injure"
    work_kinds = (field_treatment.WORK, *treatment.WORK, rest.WORK)

    harm = staticmethod(hurt)
    heal = staticmethod(restore)
    revise = staticmethod(corrections.revise)
    correct_injury = staticmethod(corrections.correct_injury)
    options_changed = staticmethod(release_sleeping_carers)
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
    options_form = staticmethod(options.options_form)
    first_ruling = staticmethod(options.surgery_ruling)


SYSTEM = CriticalInjuries()
