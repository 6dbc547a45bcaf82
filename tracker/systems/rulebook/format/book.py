"""A rulebook as it is stored. Everything with an id is a dict, whose order counts."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tracker.engine.base.durations import HOUR
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Flag, Label, Number, Positive, Tone
from tracker.engine.model.tracked import Verdict
from tracker.systems.rulebook.format.actions import Action, Limit, Need, WhenBroken
from tracker.systems.rulebook.format.effects import Effects, Ranged
from tracker.systems.rulebook.format.entries import Choice, Entry, Few, Input, Labelled, Many, SheetNumber
from tracker.systems.rulebook.format.fields import (
    FORMAT,
    MAX_ITEMS,
    MAX_PARTS,
    MAX_POOL_TIMERS,
    MAX_ROWS,
    Caption,
    Formula,
    Formulas,
    Holds,
    Key,
    Length,
    Part,
    Pools,
    Prose,
    Saying,
    Several,
    Title,
)

__all__ = [
    "Action", "Band", "Beat", "Choice", "Entry", "Forecast", "InjuryKind", "Input", "Labelled", "Limit", "Main",
    "Need", "Pool", "PoolPart", "Ranged", "ReadyCondition", "Rulebook", "SheetNumber", "Source", "Stage",
    "Supposition", "Table", "Timer", "Trigger", "WhenBroken",
]  # fmt: skip


class Timer(Part):
    time: Length
    when: Formula = Field(default="", alias="if")
    """It runs only while this holds, and starts afresh each time that it comes to hold."""
    at: Literal["start", "end", "round"] | None = None
    """In a fight, when a timer in rounds falls. By default `every` waits for its bearer's turn to start."""
    then: Effects = ()
    says: Saying = ""
    """The journal's heading when it falls."""


class PoolTimer(Timer):
    always: Flag = False
    """It runs even while the pool is at its start, as hunger does."""


PoolTimers = Annotated[
    tuple[PoolTimer, ...],
    Field(max_length=MAX_POOL_TIMERS),
    BeforeValidator(lambda given: [given] if isinstance(given, dict) else given),
]
"""One timer, or a list of them."""
Regions = Annotated[Several, Holds("other")]
"""Places on the figure, each a `Region` or words for some, such as `left arm`."""


class Band(Labelled):
    when: Formula = Field(alias="if")
    tone: Tone = "warning"
    injury: Annotated[Caption, Holds("injury")] = ""
    """The character has it for as long as the pool is in this band, which gives the band timers."""


class PoolPart(Labelled):
    numbers: Few[Number | Annotated[Label, Field(min_length=1)]] = {}
    """Each is a number, or a formula of the sheet."""
    regions: Regions = ()


class Pool(Labelled):
    max: Formula = ""
    min: Formula = "0"
    starts: Formula = "full"
    """`full`, `empty`, or a formula."""
    resource: Flag = False
    """It is spent and not harmed: that breaks no rest, opens no treatment and leaves nobody hurt."""
    shared: Flag = False
    """The party has one between them. It is a resource too."""
    harm_fills: Flag = False
    """Makes it a track, which harm marks and healing clears."""
    quiet: Flag = False
    """It is shown only when it has moved from where it starts."""
    show_if: Formula = ""
    """It is shown only while this holds. A quiet pool is then shown even at its start."""
    pips: Flag | None = None
    """Whether it is drawn as pips or as a bar. Left empty, a small pool that is not quiet is pips."""
    icon: Icon | None = None
    extends: Annotated[Caption, Holds("pool")] = ""
    """It is drawn as a further part of that pool's bar, as temporary hit points are."""
    regions: Regions = ()
    every: PoolTimers = ()
    """They run while the pool is not at its start."""
    bands: Few[Band] = {}
    parts: Few[PoolPart] = {}
    """Makes one such pool for each part, as for hit locations."""
    notes: Prose = ""

    @property
    def is_resource(self) -> bool:
        return self.resource or self.shared

    @property
    def starting_formula(self) -> str:
        return "" if self.starts in ("full", "empty") else self.starts


class Stage(Labelled):
    effect: Label = ""
    tone: Tone | None = None
    """`danger` counts its bearer as dying. Left empty, it goes by the timers and the treatments."""
    icon: Icon | None = None
    start: Effects = ()
    every: Timer | None = None
    after: Timer | None = None
    blocks: Annotated[Several, Holds("other")] = ()
    """Actions, and `heal.POOL`."""
    modifies: Formulas = {}
    capacity: Formula = ""
    full: Effects = ()
    """The effects that run instead when the stage has no room."""
    outlasts_band: Flag = False
    """In this stage the injury goes on when its pool leaves the band that brought it."""
    says: Saying = ""
    """The journal's line as the stage begins."""
    says_end: Saying = ""
    """The journal's line when the injury ends in this stage."""


class InjuryKind(Labelled):
    condition: Flag = False
    """A condition does not delay being fit, and is not kept in the history."""
    icon: Icon | None = None
    called_by_stage: Flag = False
    """It is shown under the label of its stage, such as Dying or Stable."""
    pool: Pools = ()
    """The pools that the injury can be on, as a wound is on a hit location."""
    numbers: Few[Entry] = {}
    capacity: Formula = ""
    full: Effects = ()
    absorbs: Formula = ""
    stages: Few[Stage] = {}
    every: Timer | None = None
    after: Timer | None = None
    """These two run from when the injury is suffered, whatever its stage."""
    healed: Effects = ()
    says: Saying = ""
    says_end: Saying = ""
    """The journal's lines as it is suffered and as it ends, unless its stage has its own."""
    notes: Prose = ""


class ReadyCondition(Labelled):
    """A condition that the game brings ready made. The engine keeps it, unless it is a pool's level."""

    effect: Label = ""
    icon: Icon | None = None
    counts_as: Annotated[Several, Holds("condition")] = ()
    """Other conditions that formulas find on whoever has this one."""
    pool: Annotated[Caption, Holds("pool")] = ""
    """The track that holds its level."""
    passed: Verdict = "stay"
    failed: Verdict = "stay"
    notes: Prose = ""


class Trigger(Labelled):
    on: Annotated[Caption, Holds("other")] = ""
    """One of `Outline.events`. Left empty, the trigger fires when its test becomes true."""
    when: Formula = Field(default="", alias="if")
    then: Effects = ()


class Table(Labelled):
    inputs: Few[Entry] = {}
    """What its roll and rows read. An effect gives them in `with`."""
    roll: Formula = ""
    rows: Annotated[tuple[Ranged, ...], Field(max_length=MAX_ROWS)] = ()
    notes: Prose = ""


class Beat(Labelled):
    includes: Annotated[Several, Holds("beat")] = ()
    """Shorter beats that end with it."""
    then: Effects = ()


class Supposition(Part):
    do: Annotated[Title, Holds("action")]
    when: Formula = Field(default="", alias="if")
    outcome: Annotated[Caption, Holds("other")] = ""
    given: Formulas = Field(default={}, alias="with")


class Forecast(Part):
    fit: Formula = ""
    suppose: Annotated[tuple[Supposition, ...], Field(max_length=MAX_ITEMS)] = ()


class Main(Part):
    """What conditions, the fight and a typed number act on."""

    pool: Annotated[Caption, Holds("pool")] = ""
    harm: Annotated[Caption, Holds("action")] = ""
    heal: Annotated[Caption, Holds("action")] = ""
    down: Formula = ""
    """When a foe is out of the fight. Left empty, when the pool is empty, or a track is full."""


class Source(Part):
    name: Label = ""
    licence: Label = ""
    credit: Prose = ""
    changes: Prose = ""


class Rulebook(Part):
    format: Annotated[int, Field(strict=True, ge=1, le=FORMAT)]
    title: Title
    summary: Label = ""
    notes: Prose = ""
    injuries_title: Title = "Injuries"
    clock: Flag = True
    figure: Flag = True
    """False in a game with no bodily wounds."""
    round_seconds: Annotated[Positive, Field(le=HOUR)] | None = None
    source: Source | None = None
    main: Main | None = None
    beats: Annotated[dict[Key, Beat], Field(max_length=6)] = {}
    numbers: Many[SheetNumber] = {}
    pools: Many[Pool] = {}
    injuries: Many[InjuryKind] = {}
    conditions: Many[ReadyCondition] = {}
    actions: Many[Action] = {}
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=MAX_PARTS)] = ()
    tables: Many[Table] = {}
    forecast: Forecast | None = None

    @cached_property
    def fingerprint(self) -> str:
        """The rulebook as JSON, for comparing. Comparing dicts would ignore the order of stages."""
        return self.model_dump_json(exclude_defaults=True)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rulebook) and self.fingerprint == other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)
