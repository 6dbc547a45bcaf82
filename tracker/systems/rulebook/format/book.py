"""A rulebook as it is stored. Everything with an id is a dict, whose order counts."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field

from tracker.engine.base.durations import HOUR
from tracker.engine.base.icons import Icon
from tracker.engine.base.values import Flag, Label, Number, Positive, Tone
from tracker.engine.model.tracked import Verdict
from tracker.systems.rulebook.format.effects import Effects
from tracker.systems.rulebook.format.fields import (
    FORMAT,
    MAX_ITEMS,
    MAX_PARTS,
    MAX_ROWS,
    Caption,
    Formula,
    Formulas,
    Holds,
    Injuries,
    Key,
    Length,
    Part,
    Pools,
    Prose,
    Several,
    Title,
)

T = TypeVar("T")
Few: TypeAlias = Annotated[dict[Key, T], Field(max_length=MAX_ITEMS)]
Many: TypeAlias = Annotated[dict[Key, T], Field(max_length=MAX_PARTS)]


class Labelled(Part):
    label: Caption = ""
    """Left empty, it is made from the id."""


class Choice(Labelled):
    value: Number | None = None
    """What it counts as in a formula. Left empty, its place in the list, from 1."""


class Entry(Labelled):
    """Something that the GM types or picks."""

    kind: Literal["number", "flag", "choice"] = "number"
    default: Flag | Number | Key | None = None
    min: Formula = ""
    max: Formula = ""
    choices: Few[Choice] = {}


class SheetNumber(Entry):
    formula: Formula = ""
    """If it is given, the number is worked out by it and cannot be typed."""
    from_score: Formula = ""
    """Works the number out from `score`, for a roster that lists scores in place of modifiers."""
    show: Literal["stat", "penalty", "defence", "hidden"] = "stat"
    """`defence` is what an attack must reach, which the fight's table draws beside a shield."""
    show_if: Formula = ""


class Input(Entry):
    dice: Formula = ""
    """Gives it a Roll button and a range."""
    spends: Formula = ""
    """One die. The input counts how many of them are rolled, and a dialog asks for them one at a time."""
    at_least: Formula = ""
    """What each of those dice counts as, if it shows less."""


class Band(Labelled):
    when: Formula = Field(alias="if")
    tone: Tone = "warning"
    injury: Annotated[Caption, Holds("injury")] = ""
    """The character has it for as long as the pool is in this band, which gives the band timers."""


class PoolPart(Labelled):
    numbers: Few[Number] = {}


class Pool(Labelled):
    max: Formula = ""
    min: Formula = "0"
    starts: Literal["full", "empty"] = "full"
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
    bands: Few[Band] = {}
    parts: Few[PoolPart] = {}
    """Makes one such pool for each part, as for hit locations."""
    notes: Prose = ""


class Timer(Part):
    time: Length
    at: Literal["start", "end", "round"] | None = None
    """In a fight, when a timer in rounds falls. By default `every` waits for its bearer's turn to start."""
    then: Effects = ()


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
    healed: Effects = ()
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


class Ranged(Labelled):
    """A table's row or an action's outcome, with the rolls that pick it. A missing bound is open."""

    least: Number | None = Field(None, alias="from")
    most: Number | None = Field(None, alias="to")
    then: Effects = ()

    def covers(self, value: int) -> bool:
        return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)


Outcome = Annotated[
    Ranged, BeforeValidator(lambda given: {"then": given} if isinstance(given, list) else given)
]


class Need(Part):
    when: Formula = Field(alias="if")
    otherwise: Label = ""
    """What the GM is told."""


class Limit(Part):
    times: Formula = ""
    once_in: Length = ""
    per: Literal["patient", "harm", "injury", "healer", "healer_and_injury"] = "patient"
    since: Literal["start", "end"] = Field("start", alias="from")
    within: Length = ""
    """How soon it must start after the injury, or after the last harm if it is not done on an injury."""
    shared_with: Annotated[Several, Holds("action")] = ()
    """Other actions that count towards this limit, and are held to it."""


class WhenBroken(Part):
    """What is left of a rest that was broken off."""

    resume_within: Length = ""
    """If it is taken up again this soon, it goes on where it stopped."""
    resume_adds: Length = ""
    counts_as: Annotated[Caption, Holds("action")] = ""
    """A shorter rest, which can be taken in no time by someone who had already rested as long as it takes."""


class Action(Labelled):
    key: Annotated[str, Field(pattern="^[A-Za-z]?$")] = ""
    verbs: Annotated[tuple[Title, ...], Field(max_length=MAX_ITEMS)] = ()
    """Further words for it in quick entry."""
    show: Literal["button", "menu", "hidden"] = "button"
    """A hidden action is only run by effects."""
    rest: Flag = False
    healer: Flag = False
    on: Injuries = ()
    pool: Pools = ()
    """The GM picks one of these."""
    inputs: Few[Input] = {}
    needs: Annotated[tuple[Need, ...], Field(max_length=MAX_ITEMS)] = ()
    takes: Length = ""
    limit: Limit | None = None
    broken: WhenBroken | None = None
    then: Effects = ()
    roll: Formula = ""
    """Picks the outcome by its range, unless the GM picks one."""
    outcomes: Few[Outcome] = {}
    notes: Prose = ""


class Trigger(Labelled):
    on: Annotated[Caption, Holds("other")] = ""
    """One of `Outline.events`. Left empty, the trigger fires when its test becomes true."""
    when: Formula = Field(default="", alias="if")
    then: Effects = ()


class Table(Labelled):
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
