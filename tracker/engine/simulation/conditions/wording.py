"""Conditions and reminders in words."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import format_duration
from tracker.engine.base.wording import counted
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.conditions.course import ending_rest
from tracker.engine.simulation.modifiers import in_words

_MOST_ROUNDS = 9


def each(state: WorkingCampaign, every: int) -> str:
    """`every round`, `every 3 rounds`, `every day`, `every 10 min`."""
    rounds, odd = divmod(every, state.options.round_seconds)
    length = counted(rounds, "round") if rounds <= _MOST_ROUNDS and not odd else format_duration(every)
    return f"every { ({'1 round': 'round', '1 min': 'minute', '1 h': 'hour', '1 day': 'day'}.get(length, length)) }"


def does(state: WorkingCampaign, condition: Condition) -> list[str]:
    """`1 damage every round`, `Vigor −20`, and its effect."""
    tick = f"{condition.damage} damage" if condition.damage else f"heals {condition.heal}"
    ticks = (
        f"{tick} {each(state, condition.every)}"
        if condition.every and (condition.damage or condition.heal)
        else ""
    )
    return [text for text in (ticks, in_words(state, condition.modifies), condition.effect) if text]


def until(state: WorkingCampaign, condition: Condition) -> str:
    """`until R&R`, or nothing if no rest ends it."""
    rest = state.system.rests.get(ending_rest(state, condition))
    return f"until {rest}" if rest else ""
