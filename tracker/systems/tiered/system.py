"""Three Tiers, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.system import System
from tracker.systems.tiered import assumptions, corrections, describe
from tracker.systems.tiered.forms import heal, injuries, pools, rest, tending
from tracker.systems.tiered.forms.corrections import injury_form, sheet_form
from tracker.systems.tiered.model import POOLS, Campaign, Sheet
from tracker.systems.tiered.options import Options
from tracker.systems.tiered.rules.injuries import fall_due, move_deadline
from tracker.systems.tiered.rules.pools import left_overs
from tracker.systems.tiered.rules.rest import heal_the_rested, rests_during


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
    actions = (
        pools.DAMAGE,
        injuries.INJURE,
        heal.HEAL,
        tending.TEND,
        pools.SPEND,
        pools.RESTORE,
        pools.KNOCK_OUT,
        rest.FULL_REST,
        rest.LIGHT_REST,
        rest.CATCH_UP,
        *COMMON_ACTIONS,
    )
    injuring_action = "injure"
    pools = POOLS
    work_kinds = rest.WORK

    correct_injury = staticmethod(corrections.correct_injury)
    injuries_revised = staticmethod(corrections.injuries_revised)
    after_step = staticmethod(heal_the_rested)
    options_changed = staticmethod(corrections.follow_options)
    fall_due = staticmethod(fall_due)
    move_deadline = staticmethod(move_deadline)
    left_overs = staticmethod(left_overs)
    assume = staticmethod(assumptions.assume)
    rests_during = staticmethod(rests_during)
    facts = staticmethod(describe.facts)
    describe = staticmethod(describe.describe)
    sheet_form = staticmethod(sheet_form)
    injury_form = staticmethod(injury_form)


SYSTEM = ThreeTiers()
