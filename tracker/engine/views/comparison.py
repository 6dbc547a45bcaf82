"""What differs between two versions of a campaign, in the words in which the window shows them."""

from collections.abc import Iterable, Iterator

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.wording import label_of
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.display import Card, Gauge, Section
from tracker.engine.model.journal import Line, Paragraph, moved
from tracker.engine.simulation.captions import prompt_line
from tracker.engine.views.character_view import CharacterView, character_view

_OTHER_PARTS = ("name", "options", "calendar", "templates")


def what_differs(system: System, was: Campaign, now: Campaign) -> list[Paragraph]:
    """A paragraph for the clock, for each character and for what they share, where these differ."""
    old: WorkingCampaign = WorkingCampaign(system, was, dated=was.now != now.now)
    new: WorkingCampaign = WorkingCampaign(system, now, dated=was.now != now.now)
    found: list[Paragraph] = []
    if was.now != now.now and new.has_clock:
        found.append((("plain", "The clock:"), ("warning", f"{_time(was)} → {_time(now)}")))
    for person, sheet in (old.party | new.party).items():
        if lines := _character(old, new, person):
            found.append((("plain", f"{sheet.name}:"), *lines))
    shared = (_cards_of(state.system.shared.describe(state)) for state in (old, new))
    if lines := tuple(_cards(*shared)):
        found.append((("plain", f"{new.system.shared.title}:"), *lines))
    asked, asks = (
        {prompt.subject: prompt_line(state, prompt) for prompt in state.prompts} for state in (old, new)
    )
    found += [(("warning", f"Now waits: {asks[key]}"),) for key in asks if key not in asked]
    found += [(("muted", f"No longer waits: {asked[key]}"),) for key in asked if key not in asks]
    changed = (key for key in _OTHER_PARTS if getattr(was, key) != getattr(now, key))
    return [*found, *((("plain", f"{label_of(key)}: changed"),) for key in changed)]


def _time(campaign: Campaign) -> str:
    return campaign.calendar.show(campaign.now)


def _character(old: WorkingCampaign, new: WorkingCampaign, person: str) -> tuple[Line, ...]:
    if person not in new.party:
        return (("warning", "not in the campaign"),)
    if person not in old.party:
        return (("info", "in the campaign"),)
    was, now = old.party[person], new.party[person]
    lines = tuple(_views(character_view(old, was), character_view(new, now)))
    return lines or (() if was == now else (("muted", "only in the details of the sheet"),))


def _views(was: CharacterView, now: CharacterView) -> Iterator[Line]:
    old, new = was.description, now.description
    if was.sheet.name != now.sheet.name:
        yield ("info", f"was called {was.sheet.name}")
    gauges = {gauge.label: gauge for gauge in old.gauges}
    yield from filter(None, (_gauge(gauges.get(gauge.label, gauge), gauge) for gauge in new.gauges))
    for before, after in ((old.stats, new.stats), (old.penalty, new.penalty)):
        if before != after:
            yield ("info", f"{before or 'none'} → {after or 'none'}")
    had, has = ([badge.text for badge in shown.badges] for shown in (old, new))
    yield from (("muted", f"no longer {text}") for text in had if text not in has)
    yield from (("info", f"now {text}") for text in has if text not in had)
    yield from _cards(
        *(
            (*view.description.injuries, *view.marks, *_cards_of(view.description.sections))
            for view in (was, now)
        )
    )


def _gauge(was: Gauge, now: Gauge) -> Line | None:
    if was.amount == now.amount:
        return ("info", f"{now.label}: {now.note}") if now.note and now.note != was.note else None
    if was.maximum == now.maximum and not now.reading:
        return moved(now.label, was.value, now.value)
    return ("info", f"{now.label} {was.amount} → {now.amount}")


def _cards_of(sections: Iterable[Section]) -> list[Card]:
    return [card for section in sections for card in section.cards]


def _cards(was: Iterable[Card], now: Iterable[Card]) -> Iterator[Line]:
    had = {card.id: card for card in was}
    for card in now:
        if (old := had.pop(card.id, None)) is None:
            yield ("warning", f"new: {card.title}")
        elif old.title != card.title:
            yield ("info", f"{old.title} → {card.title}")
        elif changes := [new or f"not {gone}" for gone, new in _facts(old, card) if gone != new]:
            yield ("info", f"{card.title}: {', '.join(changes)}")
    yield from (("muted", f"gone: {card.title}") for card in had.values())


def _facts(*cards: Card) -> Iterator[tuple[str, ...]]:
    """Each thing that is said of the cards, side by side."""
    return zip(*((card.subtitle, card.effect, card.needs, card.when) for card in cards), strict=True)
