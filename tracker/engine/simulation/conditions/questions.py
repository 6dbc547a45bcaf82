"""What a tick asks of the GM, and what follows from the answer: a roll for its amount, then a save."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.conditions import course, levels


def after_tick(state: WorkingCampaign, person: str, condition: Condition) -> None:
    """Once its harm or healing is dealt, it fades, and then asks its question."""
    if condition.fades:
        waiting = state.party[person].reminders  # such as the one that says it has emptied the pool
        levels.change_level(state, person, condition.id, -1)
        state.put(state.party[person].replace(reminders=waiting))
    if condition.ask and not (condition.fades and (condition.level or 1) == 1):
        course.raise_reminder(state, person, condition.ask, condition)


def ask_for_roll(state: WorkingCampaign, person: str, condition: Condition) -> None:
    text = f"Roll {condition.amount} {'damage' if condition.damage else 'healing'} for {condition.name}"
    course.raise_reminder(state, person, text, condition, asks="roll")


def judge(state: WorkingCampaign, person: str, condition: Condition, *, passed: bool) -> None:
    """Apply the condition's `passed` or `failed`, if it is still running."""
    verdict = condition.passed if passed else condition.failed
    running = course.condition_called(state.party[person], condition.id)
    if running and verdict == "end":
        course.end(state, person, running)
    elif running and verdict in ("lower", "raise"):
        levels.change_level(state, person, running.id, 1 if verdict == "raise" else -1)


def rolling(state: WorkingCampaign) -> list[tuple[str, Condition]]:
    """The conditions whose ticks stop the clock for dice, each with its bearer's id."""
    return [
        (sheet.id, condition)
        for sheet in state.party.values()
        for condition in sheet.active_conditions
        if condition.is_rolled and not sheet.timeless
    ]


def set_average(state: WorkingCampaign, which: Sequence[tuple[str, Condition]], *, average: bool) -> None:
    for person, condition in which:
        if person in state.party and (running := course.condition_called(state.party[person], condition.id)):
            state.put(course.with_condition(state.party[person], running.replace(average=average)))


@contextmanager
def averaging(state: WorkingCampaign, *, wanted: bool) -> Iterator[None]:
    """Inside the block, if `wanted`, ticks take the average of their dice and do not stop the clock."""
    rolled = rolling(state) if wanted else []
    set_average(state, rolled, average=True)
    yield
    set_average(state, rolled, average=False)


def unattended(state: WorkingCampaign, condition: Condition) -> Condition:
    """The condition as a forecast runs it: with no question, dice or turn, and apart from other characters."""
    tie = condition.tied_to
    anchor = tie and tie.who in state.party and course.condition_called(state.party[tie.who], tie.name)
    if anchor and anchor.ends_at is not None:
        ends_at = max(anchor.ends_at, condition.lasts_until or anchor.ends_at)
        condition = condition.replace(ends_at=min(ends_at, condition.ends_at or ends_at))
    return condition.replace(ask="", average=True, turn=None, turn_at=None, tied_to=None)
