"""Days of Rest, joined to the engine."""

from tracker.engine.actions import COMMON_ACTIONS
from tracker.engine.api.system import System
from tracker.engine.model.display import Offer
from tracker.systems.bedrest import assumptions, corrections
from tracker.systems.bedrest.describe import describe, facts
from tracker.systems.bedrest.forms.catch_up import CATCH_UP
from tracker.systems.bedrest.forms.exertion import EXERTION
from tracker.systems.bedrest.forms.healing_check import HEALING_CHECK
from tracker.systems.bedrest.forms.magic import MAGIC
from tracker.systems.bedrest.forms.rest import REST, RESTING
from tracker.systems.bedrest.forms.wound import WOUND
from tracker.systems.bedrest.model import Campaign, Game, Sheet
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules import minor_injuries, rest


class DaysOfRest(System[Campaign, Sheet, Options]):
    id = "bedrest"
    title = "Days of Rest"
    summary = "Wound levels and scratches, paid off in days of rest."
    injuries_title = "Wounds"
    reference = "docs/rules/bedrest.md"
    sample = "resources/samples/bedrest.jsonl"

    skips = (("Day", "1d"), ("Week", "1w"))
    exertion = Offer("It counts as running or fighting", {"do": "exert", "kind": "strenuous"})

    campaign_model = Campaign
    sheet_model = Sheet
    injury_edit = corrections.Edit
    actions = (WOUND, HEALING_CHECK, MAGIC, REST, EXERTION, CATCH_UP, *COMMON_ACTIONS)
    work_kinds = (RESTING,)
    injuring_action = "wound"

    harm = staticmethod(minor_injuries.harm)
    heal = staticmethod(minor_injuries.heal)
    after_step = staticmethod(rest.keep_pace)
    correct_injury = staticmethod(corrections.correct_wound)
    injuries_revised = staticmethod(corrections.keep_days_rested)
    injury_form = staticmethod(corrections.wound_form)
    assume = staticmethod(assumptions.assume)
    rests_during = staticmethod(assumptions.rests_during)
    describe = staticmethod(describe)
    facts = staticmethod(facts)

    def is_felled(self, game: Game, sheet: Sheet) -> bool:
        """With no pool to empty, a foe is down only when the GM says so."""
        return False


SYSTEM = DaysOfRest()
