"""A combatant as the fight's table shows them: what their injuries and conditions do, and not when they heal."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.icons import Icon
from tracker.engine.model.display import Badge, Card, Gauge, Offer, Urgency
from tracker.engine.simulation.fight.order import is_down
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.ward import Ailment, WardCard, ward_card


class Chip(NamedTuple):
    badge: Badge
    """What is shown where room is short."""
    full_text: str = ""
    """`Poisoned: 1 damage every round · 3 rounds`."""

    @property
    def in_full(self) -> Badge:
        return self.badge._replace(text=self.full_text or self.badge.text)


class Combatant(NamedTuple):
    id: str
    name: str
    portrait: str
    initiative: str
    has_turn: bool
    has_acted: bool
    foe: bool
    down: bool
    defence_score: str
    gauge: Gauge
    others: str
    """Further pools, the hit locations that are hurt, and what comes off a blow."""
    chips: tuple[Chip, ...]
    offer: Offer | None
    """What would save their life, if it is at stake."""


def combatant(state: WorkingCampaign, character: CharacterView) -> Combatant:
    fight, sheet, card = state.fight, character.sheet, ward_card(state, character)
    assert fight
    has_turn, down = fight.turn == sheet.id, is_down(state, sheet)
    pools = (gauge for gauge in card.other_gauges if not gauge.regions or gauge.value < gauge.maximum)
    others = (*(gauge.text for gauge in pools), character.description.defence)
    return Combatant(
        id=sheet.id,
        name=card.name,
        portrait=card.portrait,
        initiative="" if sheet.initiative is None else str(sheet.initiative).replace("-", "−"),
        has_turn=has_turn,
        has_acted=sheet.id in fight.acted and not has_turn,
        foe=sheet.foe,
        down=down,
        defence_score=card.defence_score,
        gauge=card.gauge,
        others=" · ".join(filter(None, others)),
        chips=() if sheet.dead else tuple(_chips(state, character, card, down=down)),
        offer=card.offer if card.urgency is Urgency.DYING and not sheet.foe else None,
    )


def _chips(state: WorkingCampaign, character: CharacterView, card: WardCard, *, down: bool) -> Iterator[Chip]:
    """What may kill comes first, then the states, the penalty and the other injuries."""
    sheet = character.sheet
    if down:
        yield Chip(Badge("Down", icon=Icon.FALLEN))
        if sheet.foe:
            return
    cards = {shown.id: shown for shown in (*character.description.injuries, *character.conditions)}
    deadly = {event.injury for event in state.events(sheet) if event.kind == "deadline"}
    grave = (ailment for ailment in card.ailments if ailment.tone == "danger")
    yield from (_injury(ailment, with_time=ailment.id in deadly) for ailment in grave)
    for badge in card.chips:
        if sheet.lurking and badge.icon is Icon.SECRET and not badge.card:
            yield Chip(badge._replace(text="Secret until their turn"))
        elif badge.card or badge.up or badge.pips or badge.icon or badge.tone != "info":
            yield _condition(badge, cards[badge.card]) if badge.card in cards else Chip(badge)
    if card.penalty:
        yield Chip(Badge(card.penalty, "warning", icon=Icon.DICE))
    for ailment in card.ailments:
        if ailment.tone != "danger" and (ailment.tone != "muted" or ailment.effect):
            yield _injury(ailment)
    if sheet.alias:
        yield Chip(Badge(f"Known as {sheet.alias}", icon=Icon.HIDDEN))


def _with_effect(title: str, effect: str) -> str:
    return ": ".join(filter(None, (title, " ".join(effect.split()))))


def _condition(badge: Badge, card: Card) -> Chip:
    if card.brief:
        return Chip(badge, f"{_with_effect(card.title, card.effect)} · {card.brief}")
    return Chip(badge, _with_effect(badge.text, card.effect))


def _injury(ailment: Ailment, *, with_time: bool = False) -> Chip:
    text = f"{ailment.title}, {ailment.time}" if with_time and ailment.time else ailment.title
    tone = "warning" if ailment.tone == "info" and ailment.effect else ailment.tone
    return Chip(Badge(text, tone, card=ailment.id, icon=ailment.icon), _with_effect(text, ailment.effect))
