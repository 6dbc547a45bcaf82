"""What the players' screen says. It is made from the players' view and from nothing else."""

from typing import NamedTuple

from tracker.engine.campaign import Campaign
from tracker.engine.character_view import CharacterView
from tracker.engine.display import Badge, Card, Gauge, Urgency
from tracker.engine.system import AnySystem
from tracker.engine.values import Tone
from tracker.reports import phrases
from tracker.reports.view import View

_TONES: dict[Urgency, Tone] = {Urgency.DYING: "danger", Urgency.NEEDS_CARE: "warning", Urgency.GONE: "muted"}


class BoardRow(NamedTuple):
    """An injury, and its timer or what it needs."""

    title: str
    detail: str
    tone: Tone


class Tile(NamedTuple):
    name: str
    tone: Tone
    reading: str
    gauge: Gauge
    pools: str
    penalty: str
    badges: tuple[Badge, ...]
    rows: tuple[BoardRow, ...]


class Board(NamedTuple):
    title: str
    now: str
    alarms: tuple[str, ...]
    tiles: tuple[Tile, ...]


def board(system: AnySystem, campaign: Campaign, *, exact: bool) -> Board:
    """The party keeps its own order, so that each player knows where to look. The retired are left out."""
    view = View(system, campaign, for_players=True, dated=False)
    tiles = tuple(_tile(view, one, exact) for one in view.party if one.sheet.presence != "retired")
    return Board(view.name, view.now, tuple(view.alarms()), tiles)


def _tile(view: View, one: CharacterView, exact: bool) -> Tile:
    shown = one.description
    first, *others = shown.gauges
    reading = first.amount if exact else phrases.in_words(one)
    return Tile(
        one.sheet.name,
        _TONES.get(shown.need.urgency, "plain"),
        "" if one.sheet.dead else reading,
        # A bar that was drawn to scale would give the number away.
        Gauge("", first.value, first.maximum, first.marked)
        if exact
        else Gauge("", phrases.quarters(first), 5),
        phrases.joined(*(pool.text if exact else phrases.pool_in_words(pool) for pool in others)),
        shown.penalty,
        tuple(Badge(badge.text, badge.tone) for badge in shown.badges),
        tuple(_row(ailment.card) for ailment in phrases.injuries(view, one)),
    )


def _row(card: Card) -> BoardRow:
    if card.timer:
        return BoardRow(card.title, card.timer.text, card.timer.tone)
    return BoardRow(card.title, card.needs, card.tone if card.tone in ("danger", "warning") else "muted")
