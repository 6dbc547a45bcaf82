"""The vocabulary in which a system describes a sheet. The window, paper and the players' screen all draw it."""

from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.base.body import Region
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Step, Tone
from tracker.engine.model.fight import Cue

MOST_PIPS = 6
"""A pool with a maximum up to this is drawn as pips, unless its game says otherwise."""


class Urgency(IntEnum):
    DYING = 0
    NEEDS_CARE = 1
    MENDING = 2
    WELL = 3
    GONE = 4


EventKind: TypeAlias = Literal[
    "deadline", "check", "worsening", "recovery", "window", "condition", "reminder"
]


class Event(NamedTuple):
    """Something that time will do to a sheet.

    The engine raises a prompt for a `deadline`, or for a `check` whose result the table must roll. It calls
    `Timers.fall_due` for a `worsening` or a `recovery`. A `window` is a chance that runs out: it is only shown.
    The last two kinds are the engine's own: the end of a `condition`, and a `reminder`.
    """

    at: int
    kind: EventKind
    text: str
    """Follows the character's name and a colon: `Cut becomes Harmful`."""
    injury: str | None = None
    source: str = ""
    """For a `check`, a key that distinguishes it from the other checks of that injury or sheet."""
    cue: Cue | None = None
    """In a fight, the moment of its round that it waits for."""


class Offer(NamedTuple):
    """A button that opens an action's dialog, filled in with this step."""

    label: str
    step: Step


class Gauge(NamedTuple):
    label: str
    value: int
    maximum: int
    marked: int = 0
    """How much of what is missing is special (treatable, fresh). It is drawn hatched."""
    note: str = ""
    words: str = ""
    """The level without numbers, for the players' screen. Left empty, it goes by the fraction."""
    rolled: bool = True
    """Players roll with it, so it stays true for them even when a secret injury lowers it."""
    reading: str = ""
    """Shown in place of `value / maximum`."""
    temporary: int = 0
    """Points on top of `value`, such as temporary hit points. They extend the bar in another colour."""
    pips: bool | None = None
    """Whether it is drawn as pips and not as a bar. Left out, it goes by the maximum."""
    fills: bool = False
    """It is a track that harm marks. `value` still counts what is left, but the marked part is drawn filled."""
    icon: Icon | None = None
    alarm: Tone | None = None
    """Its colour, where the fraction alone would make light of the character's state."""
    regions: tuple[Region, ...] = ()
    """For a hit location, its place on the figure."""
    harm: Offer | None = None
    """What a click on that place opens."""

    @property
    def as_pips(self) -> bool:
        small = self.fills or (self.maximum <= MOST_PIPS and not self.reading)
        return 0 < self.maximum <= 2 * MOST_PIPS and (small if self.pips is None else self.pips)

    @property
    def drawn(self) -> int:
        """How much of the bar or how many pips are filled: what is left, or of a track what is marked."""
        left = min(max(self.value, 0), self.maximum)
        return self.maximum - left if self.fills else left

    @property
    def tone(self) -> Tone:
        """Its colour, which follows its words: half or less is "Badly hurt", and never green."""
        if self.value * 4 <= self.maximum:
            return "danger"
        named_as_hurt = bool(self.reading) and not self.fills and self.value < self.maximum
        return self.alarm or ("warning" if self.value * 2 <= self.maximum or named_as_hurt else "good")

    @property
    def amount(self) -> str:
        """`9 / 16`, or `Hurt`."""
        return self.reading or f"{self.value} / {self.maximum}".replace("-", "−")

    @property
    def text(self) -> str:
        """`Health 9 / 16`, or `Status: Hurt`."""
        return f"{self.label}{':' if self.reading else ''} {self.amount}"


class Pips(NamedTuple):
    filled: int
    total: int


class Badge(NamedTuple):
    """A chip: a state, a condition or a counter in a few words."""

    text: str
    tone: Tone = "muted"
    down: Step | None = None
    up: Step | None = None
    """With `down`, the steps that a counter's − and + apply at once."""
    card: str = ""
    """The id of a card that says the same at length. Where both would be printed, the badge is left out."""
    icon: Icon | None = None
    """Left out, a warning or a danger gets the icon that its text suggests."""
    pips: Pips | None = None
    """Drawn after the text, as for death saves: `Badge("failed", "danger", pips=Pips(2, 3))`."""
    sums_up: bool = False
    """It only sums up the injuries or the main pool, so a view that shows those leaves it out."""

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.pips.filled} of {self.pips.total}" if self.pips else self.text


class Stage(NamedTuple):
    text: str
    state: Literal["done", "now", "later"]


class Timer(NamedTuple):
    text: str
    """`2 h 30 min left`"""
    when: str
    """`at 17:50`"""
    fraction: float
    tone: Tone = "info"


class Ticks(NamedTuple):
    """Boxes on a printed slip, to carry on in pencil."""

    label: str
    done: int
    total: int
    rows: tuple[tuple[str, int], ...] = ()
    """The remaining boxes, in rows by what they earn: `("to Hurt", 10)`."""


class Card(NamedTuple):
    """An injury, or another line of a sheet such as a piece of armor."""

    id: str
    """An injury's own id; for anything else, any key that is unique on the sheet."""
    title: str
    subtitle: str = ""
    effect: str = ""
    tone: Tone = "plain"
    path: tuple[Stage, ...] = ()
    timer: Timer | None = None
    note: str = ""
    offer: Offer | None = None
    needs: str = ""
    """For paper: `Advanced Treatment, then 21 days`."""
    when: str = ""
    """For paper: `by Day 1, 17:50`."""
    ticks: Ticks | None = None
    brief: str = ""
    """For the ward, its one time or state: `dies in 2 h`, `untreated`, `4 days`. Left out, the timer's text."""
    icon: Icon | None = None
    """The game's icon for it. The GM's choice comes before this, and the name's suggestion after."""
    regions: tuple[Region, ...] = ()
    """Where the game puts it, as for a hit location. The GM's `location` comes before this."""
    is_condition: bool = False
    """It is a passing state and no wound, so the ward shows it as a chip."""


class Section(NamedTuple):
    title: str
    cards: tuple[Card, ...]
    offers: tuple[Offer, ...] = ()
    sums_up: bool = False
    """It only adds up the injuries, so paper leaves it out."""


class Need(NamedTuple):
    """The one thing that a character needs next."""

    urgency: Urgency
    text: str = ""
    """What to do, without the name: `Stabilize Punctured lung`."""
    by: int | None = None
    alarm: str = ""
    """A whole sentence for the top of the window or page, when a life is at stake."""
    offer: Offer | None = None


class Description(NamedTuple):
    need: Need
    gauges: tuple[Gauge, ...]
    """The first is the one that the party list shows."""
    stats: str = ""
    penalty: str = ""
    """What the player subtracts from rolls. It is always in view, and true even when its cause is secret."""
    badges: tuple[Badge, ...] = ()
    injuries: tuple[Card, ...] = ()
    sections: tuple[Section, ...] = ()
    reminder: str = ""
    """The rule that a player needs in order to carry on in pencil."""
    defence: str = ""
    """What the GM must know when a blow lands, for the fight's table: `DR Ballistic 4 · Energy 2`."""
    defence_score: str = ""
    """The number that an attack must reach, such as Armor Class. It is drawn beside a shield."""
    has_figure: bool = True
    """False in a game with no bodily wounds."""
