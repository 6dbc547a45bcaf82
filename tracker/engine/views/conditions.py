"""Conditions, reminders and counters in the vocabulary that the window, paper and the players' screen draw."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step, Tone
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Badge, Card, Offer
from tracker.engine.model.tracked import Condition, Counter, Reminder
from tracker.engine.simulation.conditions.wording import does, each, until
from tracker.engine.simulation.counters import reading


def _tone(condition: Condition) -> Tone:
    changes = (condition.heal, -condition.damage, *condition.modifies.values())
    return "good" if any(changes) and min(changes) >= 0 else "warning"


def _left(state: WorkingCampaign, condition: Condition) -> str:
    if condition.ends_at is None:
        return ""
    if condition.turn and condition.ends_at == state.now:
        return "this round"
    return state.length(condition.ends_at - state.now, in_rounds=condition.in_rounds)


def condition_badge(state: WorkingCampaign, condition: Condition) -> Badge:
    """`Stunned 2 rounds`."""
    text = f"{condition.name} {_left(state, condition)}".rstrip()
    if condition.secret:
        return Badge(f"{text} (secret)", "info", card=condition.id)
    return Badge(text, _tone(condition), card=condition.id)


def condition_card(state: WorkingCampaign, sheet: Character, condition: Condition) -> Card:
    lengths, when = [until(state, condition)], ""
    if condition.ends_at is not None:
        left = _left(state, condition)
        lengths.insert(0, left if condition.ends_at == state.now else f"{left} left")
        if not condition.in_rounds:
            when = "frozen" if sheet.timeless else f"ends {state.when(condition.ends_at)}"
    needs = ", or ".join(filter(None, lengths)) or "until it is ended"
    asks = f"Asks {each(state, condition.every)}" if condition.every else "At its end"
    return Card(
        condition.id,
        condition.name,
        " · ".join(filter(None, (needs, when))),
        effect=" · ".join(does(state, condition)),
        tone=_tone(condition),
        note=condition.ask and f"{asks}: {condition.ask}",
        offer=Offer("End", {"do": "end_condition", "who": sheet.id, "name": condition.id}),
        needs=needs,
        when=when,
    )


def counter_badge(counter: Counter, sheet: Character | None = None) -> Badge:
    """`Sanity 4 / 6`, with its − and +."""
    step: Step = {"do": "count", "name": counter.id, **({"who": sheet.id} if sheet else {})}
    text = f"{counter.name} {reading(counter, sheet)}{' (secret)' * counter.secret}"
    return Badge(text, "info" if counter.secret else "plain", step | {"by": -1}, step | {"by": 1})


def counter_badges(state: WorkingCampaign, sheet: Character | None = None) -> list[Badge]:
    """That character's counters, or the party's."""
    if sheet and sheet.foe:
        return []
    return [
        counter_badge(counter, sheet) for counter in state.counters if counter.each == (sheet is not None)
    ]


def reminder_when(state: WorkingCampaign, reminder: Reminder, sheet: Character | None = None) -> str:
    """`Day 2, 06:00, then every day`."""
    when = "frozen" if sheet and sheet.timeless else state.when(reminder.due_at)
    return f"{when}, then {each(state, reminder.every)}" if reminder.every else when


def reminder_line(state: WorkingCampaign, who: str | None, reminder: Reminder, *, named: bool = True) -> str:
    sheet = state.party[who] if who else None
    return f"{f'{sheet.name}: ' if sheet and named else ''}{reminder.name} ({reminder_when(state, reminder, sheet)})"
