"""Conditions and reminders in words."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import format_duration
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation.conditions.course import ending_rest
from tracker.engine.simulation.modifiers import in_words

_MOST_ROUNDS = 9


def interval_words(state: WorkingCampaign, every: int) -> str:
    """`every round`, `every 3 rounds`, `every day`, `every 10 min`."""
    rounds, odd = divmod(every, state.options.round_seconds)
    length = counted(rounds, "round") if rounds <= _MOST_ROUNDS and not odd else format_duration(every)
    return f"every { ({'1 round': 'round', '1 min': 'minute', '1 h': 'hour', '1 day': 'day'}.get(length, length)) }"


def amount(condition: Condition) -> str:
    """What a tick deals or heals now: `3`, or `1d6 + 1` if it is rolled."""
    return str(condition.amount if condition.is_rolled else abs(condition.change))


def titled(name: str, level: int | None) -> str:
    """`Frightened 2`."""
    return f"{name} {level}" if level else name


def effect_words(state: WorkingCampaign, condition: Condition) -> list[str]:
    """`1 damage every round`, `Vigor −20`, and its effect."""
    tick = f"{amount(condition)} damage" if condition.damage else f"heals {amount(condition)}"
    ticks = (
        f"{tick} {interval_words(state, condition.every)}"
        if condition.every and (condition.damage or condition.heal)
        else ""
    )
    fades = f"fades {interval_words(state, condition.every)}" if condition.fades and condition.every else ""
    ticks = f"{ticks}, fading" if ticks and fades else ticks or fades
    return [text for text in (ticks, in_words(state, condition.modifies), condition.effect) if text]


def turn_moment(
    state: WorkingCampaign,
    sheet: Character,
    condition: Condition,
    turn: str = "turn",
    *,
    for_players: bool = False,
) -> str:
    """`the end of their turn`, `the start of Wren's next turn`. Players are told no foe's or secret name."""
    other = state.party.get(condition.turn_of or sheet.id)
    if other is None or (for_players and other.id != sheet.id and (other.foe or other.secret)):
        return f"the {condition.turn_at} of another's {turn}"
    whose = "their" if other.id == sheet.id else f"{other.name}'s"
    return f"the {condition.turn_at} of {whose} {turn}"


def ending_rest_words(state: WorkingCampaign, condition: Condition) -> str:
    """`until R&R`, or nothing if no rest ends it."""
    rest = state.system.rests.get(ending_rest(state, condition))
    return f"until {rest}" if rest else ""
