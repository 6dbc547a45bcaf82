"""What the players' screen says: the ward's cards from the players' view, and in a fight the order of turns."""

from typing import Literal, NamedTuple

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import format_rounded
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.model.display import Badge, Gauge, Urgency
from tracker.engine.simulation.fight.order import is_down
from tracker.engine.views.character_view import CharacterView, character_view
from tracker.engine.views.gauge_words import in_words, pool_in_words, quarters
from tracker.engine.views.ward import WardCard
from tracker.reports.public_fight import PublicFight, public_fight
from tracker.reports.view import View

Health = Literal["numbers", "words", "hidden"]
Turn = Literal["now", "next", ""]
_MOST_COUNTERS, _MOST_REMINDERS = 8, 3
_FULL = 5
"""What `quarters` gives for a pool from which nothing is missing."""


class Countdown(NamedTuple):
    """What stands between a character and death: a time, or the rolls that they have passed and failed."""

    text: str
    saves: tuple[Badge, ...] = ()


class Tile(NamedTuple):
    card: WardCard
    countdown: Countdown | None = None
    has_turn: bool = False


class Combatant(NamedTuple):
    name: str
    words: str
    """How hurt a foe is. Players are never told a foe's numbers."""
    foe: bool
    down: bool
    turn: Turn


class Board(NamedTuple):
    heading: str
    """The time, or in a fight the round and whose turn it is."""
    aside: str
    tiles: tuple[Tile, ...]
    order: tuple[Combatant, ...] = ()
    notices: tuple[Badge, ...] = ()
    """The party's counters, and the next reminders."""
    shows_health: bool = True

    @property
    def spoken(self) -> str:
        dying = (f"{tile.card.name} is dying" for tile in self.tiles if tile.countdown)
        return ". ".join(filter(None, (self.heading, self.aside, *dying)))


def board(
    system: System, campaign: Campaign, *, exact: bool, health: bool = True, foes: bool = True
) -> Board:
    """The party keeps its own order, so that each player knows where to look. The retired are left out."""
    detail: Health = "hidden" if not health else "numbers" if exact else "words"
    view = View(system, campaign, for_players=True, dated=False, with_retired=False)
    true: WorkingCampaign = WorkingCampaign(system, campaign)
    public: WorkingCampaign = WorkingCampaign(system, view.campaign)
    fight = public_fight(true)
    # A date of recovery would tell how much of a pool is missing, so it comes only with the numbers.
    forecast = detail == "numbers" and campaign.fight is None
    tiles = tuple(
        _tile(public, member, view.card(member, forecast=forecast), detail, fight.turn)
        for member in view.party
    )
    counters = (Badge(text, "plain") for text in view.counters()[:_MOST_COUNTERS])
    reminders = (Badge(line, "info") for line in view.reminders()[:_MOST_REMINDERS])
    shown = Board(view.now, view.name, tiles, (), (*counters, *reminders), health)
    if campaign.fight is None:
        return shown
    order = _order(true, fight, detail, foes=foes)
    turn = (f"{combatant.name}'s turn" for combatant in order if combatant.turn == "now")
    coming = (f"Next: {combatant.name}" for combatant in order if combatant.turn == "next")
    heading = " · ".join((f"Round {campaign.fight.round}", *turn))
    return shown._replace(heading=heading, aside=next(coming, view.now), order=order)


def _order(
    state: WorkingCampaign, fight: PublicFight, health: Health, *, foes: bool
) -> tuple[Combatant, ...]:
    seen = [sheet for sheet in fight.combatants if foes or not sheet.foe]
    down = {sheet.id for sheet in seen if is_down(state, state.party[sheet.id])}
    turns: dict[str, Turn] = {}
    if fight.turn and state.fight:
        able = [sheet.id for sheet in seen if sheet.id not in down]
        waiting = (person for person in able if person not in (*state.fight.acted, fight.turn))
        turns = dict.fromkeys((*waiting, *able)[:1], "next")
        turns[fight.turn] = "now"

    def words(sheet: Character) -> str:
        if sheet.id in down:
            return "Down"
        return in_words(character_view(state, sheet)) if sheet.foe and health != "hidden" else ""

    return tuple(
        Combatant(
            " ".join(sheet.name.split()), words(sheet), sheet.foe, sheet.id in down, turns.get(sheet.id, "")
        )
        for sheet in seen
    )


def _tile(
    state: WorkingCampaign, member: CharacterView, card: WardCard, health: Health, turn: str | None
) -> Tile:
    card = card._replace(
        ailments=tuple(ailment._replace(secret="") for ailment in card.ailments),
        chips=tuple(chip._replace(down=None, up=None) for chip in card.chips),
        gauge=card.gauge._replace(harm=None),
        other_gauges=tuple(gauge._replace(harm=None) for gauge in card.other_gauges),
        defence_score="",
        offer=None,
    )
    if health == "words":
        others = (_roughly(gauge, pool_in_words(gauge)) for gauge in card.other_gauges)
        card = card._replace(gauge=_roughly(card.gauge, card.words), other_gauges=tuple(others))
    elif health == "hidden":
        card = card._replace(words="Dead" if card.dead else "", gauge=Gauge("", 0, 0), other_gauges=())
    tile = _with_countdown(state, member, card) if card.urgency is Urgency.DYING else Tile(card)
    # Secrets use up ids too, so the ids of what is known would tell of them.
    card = tile.card._replace(
        id="",
        ailments=tuple(ailment._replace(id="") for ailment in tile.card.ailments),
        chips=tuple(chip._replace(card="") for chip in tile.card.chips),
    )
    return Tile(card, tile.countdown, member.sheet.id == turn)


def _roughly(gauge: Gauge, words: str) -> Gauge:
    """A bar that was drawn to scale would give the number away."""
    return Gauge(
        gauge.label,
        quarters(gauge),
        _FULL,
        reading=words,
        pips=False,
        icon=gauge.icon,
        alarm=gauge.tone,
        regions=gauge.regions,
    )


def _with_countdown(state: WorkingCampaign, member: CharacterView, card: WardCard) -> Tile:
    """Moves the nearest deadline, or the death saves, from the card's lines into its countdown."""
    if saves := tuple(chip for chip in card.chips if chip.pips):
        others = tuple(chip for chip in card.chips if not chip.pips)
        return Tile(card._replace(chips=others), Countdown("", saves))
    deadline = member.description.need.by
    if deadline is None:
        return Tile(card, Countdown("Dying"))
    causes = {event.injury for event in state.events(state.party[card.id]) if event.at == deadline}
    for cause in card.ailments:
        if cause.id in causes and cause.tone == "danger" and any(map(str.isdigit, cause.time)):
            lines = tuple(line._replace(time="") if line is cause else line for line in card.ailments)
            return Tile(card._replace(ailments=lines), Countdown(cause.time[:1].upper() + cause.time[1:]))
    left = deadline - state.now
    return Tile(card, Countdown(f"{format_rounded(left)} left" if left > 0 else "Out of time"))
