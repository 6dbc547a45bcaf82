"""The fields and blocks that dialogs are made of."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.base.dice import Dice, read_dice, read_rolled_length
from tracker.engine.base.values import Json, Path, Step, Tone
from tracker.engine.forms.care_board import CareBoard
from tracker.engine.forms.month_page import MonthPage
from tracker.engine.model.display import Badge, Gauge

BoxKind: TypeAlias = Literal["text", "number", "duration", "time", "list", "numbers", "note"]


class Option(NamedTuple):
    value: Json
    label: str


class Typed(NamedTuple):
    """A box to type in. `read` turns its text into the step's value; nonsense is passed on, to be refused."""

    path: Path
    label: str
    value: Json
    text: str
    read: Callable[[str], Json]
    kind: BoxKind = "text"
    width: int = 18
    """In characters."""
    hint: str = ""
    required: bool = False
    suggestions: tuple[str, ...] = ()
    dice: Dice | None = None
    """Gives it a Roll button, whose total is typed in, followed by `dice_unit`."""
    dice_unit: str = ""
    completes: bool = False
    """Complete the first fitting suggestion inline, with no list, so that one Enter applies the step."""
    subject: str = ""
    """Its name in an error message, for a box whose label is a whole sentence."""

    @property
    def unrolled(self) -> bool:
        """Whether it holds dice that wait to be rolled, as a template leaves them."""
        return bool(self.dice and (read_rolled_length(self.text) or read_dice(self.text)))

    @property
    def takes_bare_number(self) -> bool:
        """Whether digits alone are a whole value: a number, or a duration whose sentence names the unit."""
        return self.kind == "number" or (self.kind == "duration" and self.read("1") != "1")


class Choice(NamedTuple):
    path: Path
    label: str
    value: Json
    options: tuple[Option, ...]
    buttons: bool = False
    """Drawn as a row of buttons instead of a list that drops down."""
    is_outcome: bool = False
    """It says how a roll went. See `Form.outcome`."""
    required: bool = False
    """The step cannot be applied while its value is None."""


class Picks(NamedTuple):
    """Any number of the options."""

    path: Path
    label: str
    value: tuple[Json, ...]
    options: tuple[Option, ...]


class Tick(NamedTuple):
    path: Path
    label: str
    value: bool
    inverted: bool = False
    """Ticking it stores false."""
    member: Json = None
    """Tells apart the ticks that share one list."""
    members: tuple[Json, ...] = ()
    """The members that are ticked now."""

    @property
    def on(self) -> Json:
        """What is stored at `path` when it is ticked."""
        return not self.inverted if self.member is None else [*self.members, self.member]

    @property
    def off(self) -> Json:
        return (
            self.inverted
            if self.member is None
            else [chosen for chosen in self.members if chosen != self.member]
        )


class Button(NamedTuple):
    """Changes what is filled in: suggests a plan, adds a row. It never touches the campaign."""

    path: Path
    label: str
    change: Callable[[], Mapping[Path, Json]]
    hint: str = ""
    key: str = ""
    link: bool = False
    """Drawn as words, with no frame."""
    tab_stop: bool = True
    """False where it would catch a Tab that is meant for the next box."""


class Text(NamedTuple):
    text: str
    tone: Tone = "plain"
    strong: bool = False


Field: TypeAlias = Typed | Choice | Picks | Tick
Part: TypeAlias = Field | Button | Text | str | None
"""One piece of a sentence or one cell of a grid. None leaves it out, or leaves the cell empty."""


class Sentence(NamedTuple):
    """Words and fields that read as a line, with an aside at its right end."""

    parts: tuple[Part, ...]
    aside: Part = None
    beside_picker: bool = False
    """It is a question that must not be missed, so it is shown under the injury picker too."""


class Meter(NamedTuple):
    name: str
    gauge: Gauge


class Row(NamedTuple):
    cells: tuple[Part, ...]
    path: Path = ()
    """A refusal of anything under this path is shown beside the row."""


class Grid(NamedTuple):
    title: str
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    budgets: tuple[Badge, ...] = ()


class Details(NamedTuple):
    """Fields beside their labels. With a title, they stay folded away until the GM wants them."""

    fields: tuple[Field, ...]
    title: str = ""


class InjuryPicker(NamedTuple):
    """Says that a form opens on a list of injuries, and keeps its fields one key away."""

    brief: Callable[[Step], Text] | None = None
    """Words a row's inputs for the list, with the tone of their danger. By default, its lengths of time are shown."""
    first_number: str = ""
    """The input that gets a number which is typed before anything else. Without one, a number is a roll."""


Block: TypeAlias = Sentence | Meter | Grid | Details | MonthPage | CareBoard
