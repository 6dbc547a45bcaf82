"""Conditions, reminders and counters in the vocabulary that the window, paper and the players' screen draw."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.base.values import Json, Step, Tone
from tracker.engine.model.campaign import Character
from tracker.engine.model.display import Badge, Card, Description, Offer
from tracker.engine.model.tracked import Condition, Counter, Reminder
from tracker.engine.simulation.conditions.borne import Borne, conditions_of
from tracker.engine.simulation.conditions.wording import (
    effect_words,
    ending_rest_words,
    interval_words,
    titled,
    turn_moment,
)
from tracker.engine.simulation.counters import reading
from tracker.engine.simulation.fight.condition_turns import moments_left

_VERDICTS = {"end": "ends it", "lower": "lowers it", "raise": "raises it"}


def with_conditions(
    state: WorkingCampaign, sheet: Character, description: Description
) -> tuple[Description, tuple[Card, ...]]:
    """The description with a badge for each condition, and their cards. One that is an injury leaves the injuries."""
    listed = conditions_of(state, sheet)
    injuries, ids = {card.id: card for card in description.injuries}, {borne.id for borne in listed}
    cards = tuple(_card(state, sheet, borne, injuries.get(borne.id)) for borne in listed)
    names = {text for borne in listed for text in (borne.name, titled(borne.name, borne.level))}
    others = (badge for badge in description.badges if badge.card not in ids and badge.text not in names)
    badges = (_badge(state, sheet, borne, card) for borne, card in zip(listed, cards, strict=True))
    rest = tuple(card for card in description.injuries if card.id not in ids)
    return description._replace(badges=(*others, *badges), injuries=rest), cards


def condition_icon(state: WorkingCampaign, sheet: Character, borne: Borne) -> Icon:
    ready = state.system.conditions.called(borne.name)
    injuries = (injury for injury in sheet.injuries if injury.id == borne.id)
    chosen = (source.icon for source in (borne.condition, *injuries, ready and ready.terms) if source)
    return next(filter(None, chosen), icon_for(borne.name, Icon.CONDITION))


def _tone(condition: Condition | None) -> Tone:
    changes = (condition.change, *condition.modifies.values()) if condition else ()
    return "good" if any(changes) and min(changes) >= 0 else "warning"


def _left(state: WorkingCampaign, sheet: Character, condition: Condition | None) -> str:
    """`2 rounds`, `this round`, `until the end of their turn`."""
    if condition is None or condition.ends_at is None:
        return ""
    if moments := moments_left(state, condition):
        if moments == 1:
            return f"until {turn_moment(state, sheet, condition)}"
        return state.length(moments * state.round_seconds, in_rounds=condition.in_rounds)
    if condition.turn and condition.ends_at == state.now:
        return "this round"
    return state.length(condition.ends_at - state.now, in_rounds=condition.in_rounds)


def _time_of(card: Card) -> str:
    return card.brief or (card.timer.text.removesuffix(" left") if card.timer else "")


def _badge(state: WorkingCampaign, sheet: Character, borne: Borne, card: Card) -> Badge:
    """`Stunned 2 rounds`, or `Frightened 2` with its − and +."""
    left = _left(state, sheet, borne.condition) if borne.condition else _time_of(card)
    text = f"{card.title}{',' if borne.level and left else ''} {left}".rstrip()
    secret = any(part.hidden for part in sheet.parts if part.id == borne.id)
    tone: Tone = "warning" if card.tone == "plain" else card.tone
    badge = Badge(f"{text}{' (secret)' * secret}", "info" if secret else tone, card=borne.id, icon=card.icon)
    step: Step = {"do": "condition", "who": sheet.id, "name": borne.name}
    return badge._replace(down=step | {"by": -1}, up=step | {"by": 1}) if borne.level else badge


def _card(state: WorkingCampaign, sheet: Character, borne: Borne, as_injury: Card | None) -> Card:
    ready, condition = state.system.conditions.called(borne.name), borne.condition
    card = as_injury or Card(borne.id, titled(borne.name, borne.level), tone=_tone(condition))
    card = card._replace(
        effect=card.effect or (ready.terms.effect if ready and condition is None else ""),
        offer=Offer("End", {"do": "end_condition", "who": sheet.id, "name": borne.id}),
        icon=condition_icon(state, sheet, borne),
        is_condition=True,
    )
    if condition is None:
        return card
    left, when = _left(state, sheet, condition), ""
    if condition.ends_at is not None and not condition.in_rounds:
        when = "frozen" if sheet.timeless else f"ends {state.when(condition.ends_at)}"
    lengths = (
        f"{left} left" if left[:1].isdigit() else left,
        ending_rest_words(state, condition),
        _while_tied(state, condition),
        "until a save" if condition.ask and condition.passed == "end" else "",
        "until it fades" if condition.fades else "",
    )
    needs = ", or ".join(filter(None, lengths)) or "until it is ended"
    return card._replace(
        subtitle=" · ".join(filter(None, (needs, when))),
        effect=" · ".join(dict.fromkeys(filter(None, (card.effect, *effect_words(state, condition))))),
        note=_question(state, sheet, condition) or card.note,
        needs=needs,
        when=when,
        brief=_brief(state, sheet, condition),
    )


def _brief(state: WorkingCampaign, sheet: Character, condition: Condition) -> str:
    """For a row of the fight: `by Wren · saves at the end of their turn · 3 rounds`."""
    source = state.party.get(condition.tied_to.who) if condition.tied_to else None
    saves = condition.ask and condition.is_judged and condition.turn_at and condition.every
    parts = (
        f"by {source.name}" if source and source.id != sheet.id else "",
        f"saves at {turn_moment(state, sheet, condition)}" if saves else "",
        _left(state, sheet, condition),
    )
    return " · ".join(filter(None, parts))


def _while_tied(state: WorkingCampaign, condition: Condition) -> str:
    tie = condition.tied_to
    return f"until {state.party[tie.who].name}'s {tie.name} ends" if tie and tie.who in state.party else ""


def _question(state: WorkingCampaign, sheet: Character, condition: Condition) -> str:
    """`Asks every day: Vigor? A pass lowers it, a failure raises it.`"""
    if not condition.ask:
        return ""
    when = f"Asks {interval_words(state, condition.every)}" if condition.every else "At its end"
    if condition.turn_at and condition.every == state.round_seconds:
        when = f"Asks at {turn_moment(state, sheet, condition)}"
    verdicts = (("A pass", condition.passed), ("A failure", condition.failed))
    follows = (f" {result} {_VERDICTS[verdict]}." for result, verdict in verdicts if verdict in _VERDICTS)
    stop = "." if condition.is_judged and condition.ask[-1].isalnum() else ""
    return f"{when}: {condition.ask}{stop}{''.join(follows)}"


def condition_facts(state: WorkingCampaign, sheet: Character) -> list[dict[str, Json]]:
    """`active_conditions` in the status. One that is an injury is among the `injuries`, and not here."""
    injuries = {injury.id for injury in sheet.injuries}
    facts = []
    for borne in conditions_of(state, sheet):
        if borne.id in injuries:
            continue
        condition = borne.condition or Condition(id=borne.id, name=borne.name)
        tie, other = condition.tied_to, state.party.get(condition.turn_of or sheet.id)
        facts.append(
            {
                "id": borne.id,
                "name": borne.name,
                "ends_at": state.timer_fact(sheet, condition.ends_at),
                "level": borne.level,
                "icon": condition_icon(state, sheet, borne).value,
                "turn_at": condition.turn_at,
                "turn_of": other.given_name if other and condition.turn_at else None,
                "tied_to": tie and {"who": state.anyone(tie.who).given_name, "name": tie.name},
            }
        )
    return facts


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
    return f"{when}, then {interval_words(state, reminder.every)}" if reminder.every else when


def reminder_line(state: WorkingCampaign, who: str | None, reminder: Reminder, *, named: bool = True) -> str:
    sheet = state.party[who] if who else None
    return f"{f'{sheet.name}: ' if sheet and named else ''}{reminder.name} ({reminder_when(state, reminder, sheet)})"
