"""Wording of a character's state that all the reports share."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.model.display import Card
from tracker.engine.views.character_view import CharacterView
from tracker.reports.view import View


class Ailment(NamedTuple):
    """An injury's card, with the secrecy label and the notes that only the GM's copy prints."""

    card: Card
    secrecy: str = ""
    gm_notes: str = ""


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def state(member: CharacterView) -> list[str]:
    """The penalty and the badges, without duplicates. Conditions are listed separately."""
    shown = member.description
    badges = (badge.spoken for badge in shown.badges if not badge.card)
    return list(dict.fromkeys(filter(None, (shown.penalty, *badges))))


def named(card: Card) -> str:
    """`Cracked rib (Chest)`"""
    return f"{card.title} ({card.subtitle})" if card.subtitle else card.title


def details(card: Card) -> str:
    """All that a card says after its name, on one line."""
    return joined(card.effect, card.needs or card.note, card.when)


def summary(cards: Iterable[Card]) -> str:
    """Several cards on one line."""
    return "; ".join(joined(named(card), details(card)) for card in cards)


def injuries(view: View, member: CharacterView) -> list[Ailment]:
    """The open injuries, those that need something first."""
    return _annotated(view, member, member.description.injuries)


def marks(view: View, member: CharacterView) -> list[Ailment]:
    return _annotated(view, member, member.marks)


def conditions(view: View, member: CharacterView) -> list[Ailment]:
    """The conditions without their subtitles, since paper prints the duration on a line of its own."""
    return _annotated(view, member, (card._replace(subtitle="") for card in member.conditions))


def _annotated(view: View, member: CharacterView, cards: Iterable[Card]) -> list[Ailment]:
    known = {} if view.for_players else {own.id: own for own in member.sheet.modifying}
    ailments = []
    for card in cards:
        if own := known.get(card.id):
            secrecy = "secret" if own.secret else "secret deadline" if own.hidden else ""
            ailments.append(Ailment(card, secrecy, own.gm_notes.strip()))
        else:
            ailments.append(Ailment(card))
    return ailments


def other_need(view: View, member: CharacterView) -> Card | None:
    """What the character needs next, such as rest, unless one of the injuries already says so."""
    need, cards = member.description.need, member.description.injuries
    told = need.alarm or any(
        (card.offer and card.offer == need.offer) or card.needs == need.text for card in cards
    )
    if not need.text or (cards and told):
        return None
    return Card("need", "", needs=need.text, when="" if need.by is None else f"by {view.when(need.by)}")
