"""What the players' screen says. It is made from the players' view, and a word on each foe."""

from typing import NamedTuple

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Tone
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.display import Badge, Card, Gauge, Urgency
from tracker.engine.simulation.fight.order import is_down
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.engine.views.gauge_words import in_words, pool_in_words, quarters
from tracker.reports import phrases
from tracker.reports.public_fight import public_fight
from tracker.reports.view import View

_TONES: dict[Urgency, Tone] = {Urgency.DYING: "danger", Urgency.NEEDS_CARE: "warning", Urgency.GONE: "muted"}

_MOST_COUNTERS, _MOST_REMINDERS = 8, 3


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
    has_turn: bool = False


class Board(NamedTuple):
    title: str
    now: str
    alarms: tuple[str, ...]
    tiles: tuple[Tile, ...]
    foes: tuple[Badge, ...] = ()
    notices: tuple[Badge, ...] = ()
    """The party's counters, and the next reminders."""


def board(
    system: System, campaign: Campaign, *, exact: bool, health: bool = True, foes: bool = True
) -> Board:
    """The party keeps its own order, so that each player knows where to look. The retired are left out."""
    view = View(system, campaign, for_players=True, dated=False)
    state: WorkingCampaign = WorkingCampaign(system, campaign)
    fight = public_fight(state)
    tiles = tuple(
        (_tile(view, member, exact) if health else _without_health(view, member))._replace(
            has_turn=member.sheet.id == fight.turn
        )
        for member in view.party
        if member.sheet.presence != "retired"
    )
    shown = Board(view.name, view.now, tuple(view.alarms()), tiles, notices=_notices(view))
    if campaign.fight is None:
        return shown
    seen = [sheet for sheet in fight.combatants if foes or not sheet.foe]
    turn = next((f"{sheet.name}'s turn" for sheet in seen if sheet.id == fight.turn), "")
    return shown._replace(
        title=view.now,
        now=phrases.joined(f"Round {campaign.fight.round}", turn),
        foes=tuple(
            _foe(state, sheet, health, has_turn=sheet.id == fight.turn) for sheet in seen if sheet.foe
        ),
    )


def _notices(view: View) -> tuple[Badge, ...]:
    reminders = (Badge(line, "info") for line in view.reminders()[:_MOST_REMINDERS])
    return (*(Badge(text, "plain") for text in view.counters()[:_MOST_COUNTERS]), *reminders)


def _foe(state: WorkingCampaign, sheet: Character, health: bool, *, has_turn: bool) -> Badge:
    """A foe's health is told in words, never in numbers."""
    if is_down(state, state.party[sheet.id]):
        return Badge(f"{sheet.name}: Down")
    words = in_words(character_view(state, sheet)) if health else ""
    tone: Tone = "info" if has_turn else "plain"
    return Badge(f"{sheet.name}: {words}" if words else sheet.name, tone)


def _tile(view: View, member: CharacterView, exact: bool) -> Tile:
    shown = member.description
    first, *others = shown.gauges
    reading = first.amount if exact else in_words(member)
    return Tile(
        member.sheet.name,
        _TONES.get(shown.need.urgency, "plain"),
        "" if member.sheet.dead else reading,
        # A bar that was drawn to scale would give the number away.
        Gauge("", first.value, first.maximum, first.marked) if exact else Gauge("", quarters(first), 5),
        phrases.joined(*(pool.text if exact else pool_in_words(pool) for pool in others)),
        shown.penalty,
        tuple(Badge(badge.text, badge.tone) for badge in shown.badges),
        tuple(_row(ailment.card) for ailment in phrases.injuries(view, member)),
    )


def _without_health(view: View, member: CharacterView) -> Tile:
    badges = tuple(Badge(badge.text, badge.tone) for badge in member.states)
    tile = _tile(view, member, exact=False)
    tone: Tone = "plain" if tile.tone == "warning" else tile.tone
    return tile._replace(tone=tone, reading="", gauge=Gauge("", 0, 0), pools="", badges=badges)


def _row(card: Card) -> BoardRow:
    if card.timer:
        return BoardRow(card.title, card.timer.text, card.timer.tone)
    return BoardRow(card.title, card.needs, card.tone if card.tone in ("danger", "warning") else "muted")
