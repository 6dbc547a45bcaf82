"""A character at a glance. The ward, the fight's rows, the players' screen and paper all draw this card.

It is plain data, and can be made from any working copy: today's, a forecast's or the players'.
"""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.body import Region
from tracker.engine.base.durations import DAY
from tracker.engine.base.icons import Icon, icon_for
from tracker.engine.base.values import Step, Tone
from tracker.engine.model.campaign import Injury, Mark
from tracker.engine.model.display import Badge, Card, Gauge, Offer, Urgency
from tracker.engine.views.activity import activity
from tracker.engine.views.character_view import CharacterView
from tracker.engine.views.forecast import Forecast
from tracker.engine.views.gauge_words import in_words

_GRAVITY: dict[Tone, int] = {"danger": 0, "warning": 1}
_LONGEST_EFFECT = 300
_OUT_OF_ACTION = ("Down", "Barely standing", "In danger")


class Ailment(NamedTuple):
    """One line of a card: an injury or a lasting mark."""

    id: str
    title: str
    effect: str
    time: str
    """`dies in 2 h`, `untreated`, `4 days`, `for good`."""
    tone: Tone
    """`danger` if it may kill, `warning` if it needs care, `info` while it mends, and `muted` for a mark."""
    icon: Icon
    regions: tuple[Region, ...] = ()
    number: int = 0
    """Ties the line to its place on the figure. It is 0 for what is not drawn there."""
    lost: bool = False
    secret: str = ""
    """What the players have not been told: `secret`, or `secret deadline`."""

    @property
    def chip(self) -> Badge:
        """`Broken ribs: No running`, where there is no room for a line."""
        return Badge(
            ": ".join(filter(None, (self.title, self.effect))), self.tone, card=self.id, icon=self.icon
        )

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.title, self.secret, self.effect, self.time)))


class WardCard(NamedTuple):
    id: str
    name: str
    portrait: str
    foe: bool
    dead: bool
    urgency: Urgency
    words: str
    """How hurt they are, without numbers."""
    gauge: Gauge
    other_gauges: tuple[Gauge, ...]
    penalty: str
    defence_score: str
    ailments: tuple[Ailment, ...]
    """The gravest first, and lasting marks last."""
    chips: tuple[Badge, ...]
    has_figure: bool
    activity: str
    """`Treating Ilse until 15:50`."""
    outlook: str
    """`Fit Day 22 at best`."""
    offer: Offer | None
    """What they need next."""

    @property
    def locations(self) -> tuple[Gauge, ...]:
        """The pools that are drawn on the figure."""
        return tuple(gauge for gauge in self.other_gauges if gauge.regions and self.has_figure)

    def location_at(self, region: Region | None) -> Gauge | None:
        return next((gauge for gauge in self.locations if region in gauge.regions), None)

    def click_hint(self, region: Region) -> str:
        """What a click on that region of the figure does."""
        if (location := self.location_at(region)) and location.harm:
            return f"{location.text}: click for {location.harm.label}"
        return f"{region.label}: click to add an injury"

    @property
    def is_hurt(self) -> bool:
        """Whether there is more to say of them than fits on one line."""
        injured = any(ailment.tone != "muted" for ailment in self.ailments)
        alarming = any(chip.tone in _GRAVITY for chip in self.chips)
        in_need = self.urgency < Urgency.MENDING or self.gauge.tone != "good"
        in_need |= any(gauge.fills and gauge.tone != "good" for gauge in self.other_gauges)
        return not self.dead and (injured or alarming or in_need or bool(self.penalty))

    @property
    def facts(self) -> list[str]:
        """All that the card says, in words."""
        parts = (
            self.name,
            "Dead" if self.dead else self.gauge.text,
            f"{self.gauge.temporary} temporary" if self.gauge.temporary else "",
            *(gauge.text for gauge in self.other_gauges),
            self.penalty,
            *(ailment.spoken for ailment in self.ailments),
            *(chip.spoken for chip in self.chips),
            self.activity,
            self.outlook,
            f"Next: {self.offer.label}" if self.offer else "",
        )
        return [part for part in parts if part]

    @property
    def spoken(self) -> str:
        return ", ".join(self.facts)


def ward_card(state: WorkingCampaign, character: CharacterView, ahead: Forecast | None = None) -> WardCard:
    """The card of one character. Without a forecast it does not say when they are fit."""
    sheet, shown = character.sheet, character.description
    busy = None if sheet.dead else activity(state, sheet)
    return WardCard(
        id=sheet.id,
        name=" ".join(sheet.name.split()),
        portrait=sheet.portrait,
        foe=sheet.foe,
        dead=sheet.dead,
        urgency=shown.need.urgency,
        words="Dead" if sheet.dead else in_words(character),
        gauge=main_gauge(character),
        other_gauges=() if sheet.dead else shown.gauges[1:],
        penalty="" if sheet.dead else shown.penalty,
        defence_score=shown.defence_score,
        ailments=ailments(character),
        chips=() if sheet.dead else tuple(chip for chip in _chips(character) if chip != busy),
        has_figure=sheet.figure and shown.has_figure,
        activity=busy.text if busy else "",
        outlook=_outlook(state, ahead) if ahead else "",
        offer=shown.need.offer,
    )


def clicked_step(state: WorkingCampaign, card: WardCard, region: Region) -> Step:
    """The step whose dialog a click on the figure opens: harm to a hit location, or else an injury there."""
    if (location := card.location_at(region)) and location.harm:
        return location.harm.step
    return {"do": state.system.injuries.action, "who": card.id, "location": region.label}


def main_gauge(character: CharacterView) -> Gauge:
    """The first gauge, in the colour of the words for the whole character."""
    gauge = character.description.gauges[0]
    if character.sheet.dead:
        return Gauge(gauge.label, 0, gauge.maximum, reading="Dead", pips=False)
    in_danger = character.description.need.urgency is Urgency.DYING or in_words(character) in _OUT_OF_ACTION
    return gauge._replace(alarm="danger") if in_danger else gauge


def ailments(character: CharacterView) -> tuple[Ailment, ...]:
    """Their injuries and lasting marks, with a number for each one that has a place on the figure.

    None is numbered where the figure's numbers are the points of hit locations.
    """
    sheet, shown = character.sheet, character.description
    stored = {injury.id: injury for injury in (*sheet.injuries, *sheet.marks)}
    cards = (card for card in (*shown.injuries, *character.marks) if not card.is_condition)
    shows_points = any(gauge.regions for gauge in shown.gauges)
    lines, numbered = [], 0
    for card in cards:
        line = _ailment(card, stored.get(card.id))
        if not (sheet.figure and shown.has_figure):
            line = line._replace(regions=())
        elif line.regions and line.tone != "muted" and not shows_points:
            line = line._replace(number=(numbered := numbered + 1))
        lines.append(line)
    return tuple(lines)


def _ailment(card: Card, injury: Injury | None) -> Ailment:
    lasting = isinstance(injury, Mark)
    regions = card.regions
    if injury and (injury.location or not regions):
        regions = injury.regions or regions
    return Ailment(
        card.id,
        " ".join(card.title.split()),
        " ".join(card.effect[:_LONGEST_EFFECT].split()),
        "for good" if lasting else _time(card),
        "muted" if lasting else card.tone if card.tone in _GRAVITY else "info",
        _icon(card, injury, Icon.SCAR if lasting else Icon.INJURY),
        regions,
        lost=bool(injury and injury.lost),
        secret=("secret" if injury.secret else "secret deadline") if injury and injury.hidden else "",
    )


def _time(card: Card) -> str:
    return card.brief or (
        card.timer.text.removesuffix(" left") if card.timer else "untreated" if card.offer else ""
    )


def _icon(card: Card, injury: Injury | None, otherwise: Icon) -> Icon:
    return (injury.icon if injury else None) or card.icon or icon_for(card.title, otherwise)


def _chips(character: CharacterView) -> list[Badge]:
    """The gravest first. Those with pips stay together, as passed and failed saves must."""
    own = (badge for badge in character.states if not badge.sums_up)
    secret = [Badge("Secret", "info", icon=Icon.SECRET)] if character.sheet.secret else []
    return sorted(
        (*own, *secret), key=lambda chip: 0 if chip.pips else _GRAVITY.get(chip.tone, len(_GRAVITY))
    )


def _outlook(state: WorkingCampaign, ahead: Forecast) -> str:
    at_best = "" if ahead.certain else " at best"
    if ahead.after:
        return f"Fit after {ahead.after}"
    if ahead.at is None:
        return f"Waits for {ahead.waits_for}" if ahead.waits_for else ""
    if ahead.at <= state.now or not state.has_clock:
        return ""
    when = state.day_when(ahead.at)
    is_a_time = ahead.at // DAY == state.now // DAY and not when.startswith(state.calendar.day(ahead.at))
    return f"Fit {'at ' if is_a_time else ''}{when}{at_best}"
