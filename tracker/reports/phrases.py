"""A portrait's parts in the words that every kind of report uses."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.model.display import Card
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.gauge_words import in_words as in_words
from tracker.engine.views.gauge_words import pool_in_words as pool_in_words
from tracker.engine.views.gauge_words import quarters as quarters
from tracker.reports.view import View


class Ailment(NamedTuple):
    """An injury's card with what only the GM's view holds of it."""

    card: Card
    secrecy: str = ""
    gm_notes: str = ""


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def state(one: CharacterView) -> list[str]:
    """The penalty and the badges, each once. Conditions are told apart."""
    shown = one.description
    return list(
        dict.fromkeys(
            filter(None, (shown.penalty, *(badge.text for badge in shown.badges if not badge.card)))
        )
    )


def named(card: Card) -> str:
    """`Cracked rib (Chest)`"""
    return f"{card.title} ({card.subtitle})" if card.subtitle else card.title


def details(card: Card) -> str:
    """All that a card says after its name, on one line."""
    return joined(card.effect, card.needs or card.note, card.when)


def summary(cards: Iterable[Card]) -> str:
    """Several cards on one line."""
    return "; ".join(joined(named(card), details(card)) for card in cards)


def injuries(view: View, one: CharacterView) -> list[Ailment]:
    """The open injuries, those that need something first."""
    return _annotated(view, one, one.description.injuries)


def marks(view: View, one: CharacterView) -> list[Ailment]:
    return _annotated(view, one, one.marks)


def conditions(view: View, one: CharacterView) -> list[Ailment]:
    """As paper has them, where how long one lasts stands on a line of its own."""
    return _annotated(view, one, (card._replace(subtitle="") for card in one.conditions))


def _annotated(view: View, one: CharacterView, cards: Iterable[Card]) -> list[Ailment]:
    known = {} if view.for_players else {own.id: own for own in one.sheet.modifying}
    ailments = []
    for card in cards:
        if own := known.get(card.id):
            secrecy = "secret" if own.secret else "secret deadline" if own.hidden else ""
            ailments.append(Ailment(card, secrecy, own.gm_notes.strip()))
        else:
            ailments.append(Ailment(card))
    return ailments


def other_need(view: View, one: CharacterView) -> Card | None:
    """What the character needs next, such as rest, unless one of the injuries already says so."""
    need, cards = one.description.need, one.description.injuries
    told = need.alarm or any(
        (card.offer and card.offer == need.offer) or card.needs == need.text for card in cards
    )
    if not need.text or (cards and told):
        return None
    return Card("need", "", needs=need.text, when="" if need.by is None else f"by {view.when(need.by)}")
