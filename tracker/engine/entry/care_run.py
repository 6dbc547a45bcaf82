"""How far a care plan's dialog runs the clock, and what it warns of on the way."""

from tracker.engine.actions.care.step import care_rules
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.forms.care_board import CareBoard
from tracker.engine.model.campaign import Campaign
from tracker.engine.views.care.failures import attempts_of, first_failure


def end_of_run(system: System, before: Campaign, booked: Campaign, plan: Step, end: int) -> int:
    """`end`, or the first failure before it. That is the present if a test that takes no time has failed."""
    rules = care_rules(system.bind(before))
    assert rules
    attempts = attempts_of(WorkingCampaign(system, before), rules, plan)
    return first_failure(WorkingCampaign(system, booked), rules, attempts, end)


def deadlines_passed(board: CareBoard, end: int) -> list[str]:
    """Those that the plan meets are no reason to hold the clock."""
    return [warning for at, warning in sorted(board.unmet) if at < end]
