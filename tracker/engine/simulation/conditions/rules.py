"""What a game's rules may do with any condition, by its name: add it, end it, or stop for a check."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.tracked import Condition, KnownCondition
from tracker.engine.simulation.conditions import course, doses, levels
from tracker.engine.simulation.conditions.borne import borne_called


def add(state: WorkingCampaign, person: str, name: str, **terms: object) -> Condition | None:
    """Give the condition as the game has it, but for these fields of `KnownCondition`.

    The caller logs it, `about` the result. That is None if the game's `Storage` took it, which logs for itself.
    """
    ready, before = state.system.conditions.called(name), state.party[person]
    usual = doses.for_bearer(state, before, ready.terms if ready else KnownCondition(name=name))
    condition = doses.give(state, person, usual.replace(**terms))
    if condition:
        state.system.conditions.changed(state, before)
    return condition


def end(state: WorkingCampaign, person: str, name: str) -> bool:
    """End it and log that. Returns whether they had it. What is tied to it ends when the step is over."""
    if borne := borne_called(state, state.party[person], name):
        levels.end(state, person, borne)
    return borne is not None


def check(state: WorkingCampaign, person: str, name: str, question: str) -> None:
    """If they have that condition, stop for a check that is passed or failed. Its `passed` or `failed` follows."""
    if condition := course.condition_called(state.party[person], name):
        course.raise_reminder(state, person, question, condition, asks="check")
