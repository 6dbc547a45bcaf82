"""A portrait's parts in the words that every kind of report uses."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.character_view import CharacterView
from tracker.engine.display import Card, Gauge, Urgency
from tracker.reports.view import View

_HURT = ("Down", "Barely standing", "Badly hurt", "Hurt", "Scratched", "Unhurt")
_LEFT = ("empty", "very low", "low", "fair", "high", "full")


class Ailment(NamedTuple):
    """An injury's card with what only the GM's view holds of it."""

    card: Card
    secrecy: str = ""
    gm_notes: str = ""


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def in_words(one: CharacterView) -> str:
    """How hurt a character is, without numbers."""
    gauge = one.description.gauges[0]
    if gauge.words:
        return gauge.words
    left = quarters(gauge)
    # The pool alone would make light of an injury.
    if one.sheet.injuries and left >= 3 and one.description.need.urgency == Urgency.DYING:
        return "In danger"
    return "Injured" if one.sheet.injuries and left >= 4 else _HURT[left]


def pool_in_words(gauge: Gauge) -> str:
    """How much is left of a pool other than the first, without numbers."""
    return f"{gauge.label}: {gauge.words or _LEFT[quarters(gauge)]}"


def quarters(gauge: Gauge) -> int:
    """The quarters of the pool that are at least partly there, and 5 if nothing is missing."""
    if gauge.value <= 0:
        return 0
    return 5 if gauge.value >= gauge.maximum else -(-4 * gauge.value // gauge.maximum)


def state(one: CharacterView) -> list[str]:
    """The penalty and the badges, each once."""
    shown = one.description
    return list(dict.fromkeys(filter(None, (shown.penalty, *(badge.text for badge in shown.badges)))))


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


def _annotated(view: View, one: CharacterView, cards: Iterable[Card]) -> list[Ailment]:
    known = {} if view.for_players else {own.id: own for own in (*one.sheet.injuries, *one.sheet.marks)}
    ailments = []
    for card in cards:
        if own := known.get(card.id):
            secrecy = "secret" if own.secret else "secret deadline" if own.secret_deadline else ""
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
