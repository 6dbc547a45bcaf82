"""Noticing that planned care has failed, so that the clock can stop and the plan be offered again."""

from collections.abc import Mapping
from typing import TypeAlias

from tracker.engine.api.care import CareRules, key_of
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.simulation.clock import run_to

Attempts: TypeAlias = Mapping[str, str]
"""For each need that a plan set out to meet, by its key, what stood to be lost."""


def _losses(state: WorkingCampaign, rules: CareRules) -> dict[str, str]:
    return {need.key: need.loss for need in rules.needs(state, state.present(), ())}


def attempts_of(before: WorkingCampaign, rules: CareRules, plan: Step) -> Attempts:
    planned = {key_of(treatment) for treatment in plan["treatments"]}
    return {key: loss for key, loss in _losses(before, rules).items() if key in planned}


def has_failed(state: WorkingCampaign, rules: CareRules, attempts: Attempts) -> bool:
    """Whether one of them is needed again, and as much as before."""
    return bool(attempts.items() & _losses(state, rules).items())


def first_failure(state: WorkingCampaign, rules: CareRules, attempts: Attempts, end: int) -> int:
    """When a result that was given in advance fails, or else `end`. It runs the clock of that working copy."""
    for instant in sorted({state.now, *(work.end for work in state.work.values() if work.end < end)}):
        run_to(state, instant)
        if state.prompts:
            break
        if has_failed(state, rules, attempts):
            return instant
    return end
