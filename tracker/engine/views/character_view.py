"""A character as every view shows them: the system's description, with what the engine knows added."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import WHEREABOUTS, Character
from tracker.engine.model.display import Badge, Card, Description, Gauge, Need, Offer, Section, Urgency
from tracker.engine.simulation.modifiers import in_words
from tracker.engine.views.activity import activity
from tracker.engine.views.conditions import counter_badges, with_conditions

_GRAVITY = {"danger": 0, "warning": 1}


class CharacterView(NamedTuple):
    sheet: Character
    description: Description
    marks: tuple[Card, ...]
    conditions: tuple[Card, ...] = ()

    @property
    def states(self) -> tuple[Badge, ...]:
        """The badges, except one that only says that the main pool is empty."""
        empty = f"0 {self.description.gauges[0].label}"
        return tuple(badge for badge in self.description.badges if badge.text != empty)

    @property
    def triage(self) -> tuple[int, float, float]:
        """A sort key that puts the most urgent character first."""
        need, gauge = self.description.need, self.description.gauges[0]
        return need.urgency, float("inf") if need.by is None else need.by, gauge.value / max(gauge.maximum, 1)


def character_view(state: WorkingCampaign, sheet: Character) -> CharacterView:
    description = state.system.sheets.describe(state, sheet)
    if not description.gauges:  # every view needs a first gauge
        reading = "Hurt" if sheet.injuries else "Unhurt"
        gauge = Gauge("State", 1, 1 + len(sheet.injuries), words=reading, rolled=False, reading=reading)
        description = description._replace(gauges=(gauge,))
    description = description._replace(injuries=_with_modifiers(state, sheet, description.injuries))
    conditions: tuple[Card, ...] = ()
    if sheet.dead:
        still = tuple(
            Card(card.id, card.title, card.subtitle, card.effect, icon=card.icon, regions=card.regions)
            for card in description.injuries
        )
        badges: tuple[Badge, ...] = (Badge("Dead", "danger"),)
        sections = tuple(
            Section(section.title, tuple(card._replace(offer=None) for card in section.cards))
            for section in description.sections
        )
        description = description._replace(
            need=Need(Urgency.GONE), badges=badges, injuries=still, sections=sections
        )
    else:
        description, conditions = with_conditions(state, sheet, description)
        absence = () if sheet.presence == "present" else (Badge(WHEREABOUTS[sheet.presence]),)
        worst_first = sorted(description.injuries, key=lambda card: _GRAVITY.get(card.tone, len(_GRAVITY)))
        badges = (
            *description.badges,
            *counter_badges(state, sheet),
            *absence,
            *filter(None, [activity(state, sheet)]),
        )
        description = description._replace(badges=badges, injuries=tuple(worst_first))
        if sheet.timeless:
            description = description._replace(
                need=Need(Urgency.GONE), injuries=tuple(map(_frozen, worst_first))
            )
        elif sheet.foe:
            description = description._replace(need=Need(Urgency.WELL))
        elif state.fight and _is_a_rest(state, description.need.offer):
            description = description._replace(need=Need(description.need.urgency))
    marks = _with_modifiers(
        state, sheet, (Card(mark.id, mark.name, effect=mark.effect) for mark in sheet.marks)
    )
    return CharacterView(sheet, description, marks, conditions)


def _is_a_rest(state: WorkingCampaign, offer: Offer | None) -> bool:
    """Whether it offers a rest, or another break that the party takes together."""
    action = offer and state.system.action(offer.step["do"])
    return bool(action and (action.id in state.system.rests or action.scope == "party"))


def _with_modifiers(state: WorkingCampaign, sheet: Character, cards: Iterable[Card]) -> tuple[Card, ...]:
    changes = {part.id: in_words(state, part.modifies) for part in sheet.modifying if part.modifies}
    return tuple(
        card._replace(effect=" · ".join(filter(None, (changes[card.id], card.effect))))
        if card.id in changes
        else card
        for card in cards
    )


def _frozen(card: Card) -> Card:
    """A timer that stands still has a length, but no date."""
    timer = card.timer and card.timer._replace(when="frozen")
    return card._replace(timer=timer, when=card.when and "frozen")


def in_need(characters: Iterable[CharacterView]) -> list[CharacterView]:
    """Those who need something, the most urgent first. The absent are left out unless their life is at stake."""
    needy = (character for character in characters if character.description.need.text)
    in_reach = (
        character for character in needy if character.sheet.present or character.description.need.alarm
    )
    return sorted(in_reach, key=lambda character: character.triage)


def most_urgent(characters: Iterable[CharacterView]) -> CharacterView | None:
    return next(iter(in_need(characters)), None)
