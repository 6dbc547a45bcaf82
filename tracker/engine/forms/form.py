"""The builder with which an action lays out its dialog.

A form edits the step itself. Each field takes its value from what has been filled in so far, or else its
default, and writes it into `step`. A field that is not made adds nothing, so hiding one drops its input.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from tracker.engine.base.dice import Dice, as_days, read_dice, read_rolled_length
from tracker.engine.base.values import Json, Path, Step
from tracker.engine.base.wording import said_of_several
from tracker.engine.forms import box_values
from tracker.engine.forms.blocks import (
    Block,
    BoxKind,
    Button,
    Choice,
    Details,
    Field,
    Grid,
    InjuryPicker,
    Meter,
    Option,
    Part,
    Picks,
    Row,
    Sentence,
    Tick,
    Typed,
)
from tracker.engine.forms.paths import MISSING, value_at
from tracker.engine.forms.step_builder import StepBuilder
from tracker.engine.model.display import Badge, Gauge

_MOST_BUTTONS = 5


class Form(StepBuilder):
    def __init__(self, values: Step, title: str = "") -> None:
        super().__init__(values)
        self.title = title
        self.act = title
        """The main button, which names the act."""
        self.blocks: list[Block] = []
        self.fields: list[Field] = []
        self.buttons: list[Button] = []
        """Shown at the foot, beside Cancel. They make it a worksheet, which quick entry opens and never applies."""
        self.starts_at: Path = ()
        """The field that has the focus at first, where the usual choice would be wrong."""
        self.shows_results = False
        """Its rows show the results of the work, so the preview shows only the booking."""
        self.open_question = False
        """Some field needs the GM's choice although it has a default, so quick entry opens the dialog."""
        self.picker: InjuryPicker | None = None

    @property
    def required(self) -> list[Typed | Choice]:
        """The fields that must have a value, whether or not they have one yet."""
        return [field for field in self.fields if isinstance(field, Typed | Choice) and field.required]

    # Fields

    def _typed(self, key: str, field: Typed, default: Json, empty: Json = None) -> Typed:
        self._write(key, field.value, default, empty)
        self.fields.append(field)
        return field

    def text(
        self,
        key: str,
        label: str,
        default: str = "",
        *,
        kind: BoxKind = "text",
        required: bool = False,
        width: int = 18,
        hint: str = "",
        suggestions: Iterable[str] = (),
    ) -> Typed:
        """Free text. A `note` takes several lines, and a `time` is a date and a time of day."""
        value = self.get(key, default) or None
        path, text, read = (*self.path, key), str(value or ""), box_values.read_text
        field = Typed(path, label, value, text, read, kind, width, hint, required, tuple(suggestions))
        return self._typed(key, field, default or None, None if kind == "time" else "")

    def number(
        self,
        key: str,
        label: str,
        default: int | None = None,
        *,
        required: bool = False,
        hint: str = "",
        dice: Dice | None = None,
        subject: str = "",
    ) -> Typed:
        value = self.get(key, default)
        dice = dice or read_dice(str(self.defaults.get(key, "")))
        path, text, width = (*self.path, key), "" if value is None else str(value), max(4, len(hint))
        field = Typed(
            path, label, value, text, box_values.read_number, "number", width, hint, required, dice=dice
        )
        return self._typed(key, field._replace(subject=subject), default)

    def duration(
        self,
        key: str,
        label: str,
        default: str | None = None,
        *,
        unit: str = "",
        required: bool = False,
        hint: str = "",
        dice: Dice | None = None,
        never_rolled: bool = False,
    ) -> Typed:
        """A length of time. With a `unit`, which the sentence should name, a bare number is enough.

        In a length that is `never_rolled`, `1d4h` means a day and four hours.
        """
        value, dice_unit = self.get(key, default), ""
        if never_rolled and isinstance(value, str):
            value = as_days(value)
        text = str(value or "")
        if unit and text.removesuffix(f" {unit}").replace(".", "").isdigit():
            text = text.removesuffix(f" {unit}")
        if rolled := read_rolled_length(text) or read_rolled_length(str(self.defaults.get(key, ""))):
            dice, dice_unit = rolled
        path, width = (*self.path, key), 5 if unit else max(11, len(hint))
        # A number that is typed over `1d6 rounds` is what the die showed.
        reader = box_values.days_reader if never_rolled else box_values.duration_reader
        read = reader(unit or (dice_unit if dice and dice.plain else ""))
        if rolled and not unit and not rolled[0].plain:
            read = box_values.roll_reader(*rolled)
        field = Typed(path, label, value, text, read, "duration", width, hint, required, (), dice, dice_unit)
        return self._typed(key, field, default)

    def words(self, key: str, label: str, default: Sequence[str] = (), *, hint: str = "") -> Typed:
        """A list of names, typed with commas."""
        value = self.get(key, list(default)) or None
        field = Typed(
            (*self.path, key), label, value, ", ".join(value or ()), box_values.read_words, "list", 22, hint
        )
        return self._typed(key, field, list(default) or None, [])

    def numbers(self, key: str, label: str, default: Sequence[int | None] = (), *, hint: str = "") -> Typed:
        """A list of numbers, typed with spaces."""
        value = self.get(key, list(default)) or None
        text = " ".join("?" if number is None else str(number) for number in value or ())
        field = Typed((*self.path, key), label, value, text, box_values.read_numbers, "numbers", 12, hint)
        return self._typed(key, field, list(default) or None, [])

    def choice(
        self,
        key: str,
        label: str,
        options: Iterable[Option],
        default: Json = MISSING,
        *,
        buttons: bool = False,
    ) -> Choice:
        """One of the options, by default the first. An option whose value is None leaves the input out."""
        options = tuple(options)
        values = [option.value for option in options]
        value = next(
            (
                candidate
                for candidate in (self.get(key, default), default, *values[:1])
                if candidate in values
            ),
            None,
        )
        self._write(key, value, default)
        self.fields.append(field := Choice((*self.path, key), label, value, options, buttons))
        return field

    def outcome(
        self,
        key: str,
        label: str,
        options: Iterable[Option],
        known: Json = None,
        *,
        later: bool = False,
        blank: str = "",
    ) -> Choice:
        """How a roll went. Nothing is preselected but what is `known`: a result that the GM has already given.

        The GM must choose before the step applies, unless the game can ask `later`. Until then the value is
        None, and `blank` may give that option another label.
        """
        options = (Option(None, blank or ("Ask at the end" if later else "Undecided")), *options)
        choice = self.choice(key, label, options, known, buttons=len(options) <= _MOST_BUTTONS)
        self.fields[-1] = choice = choice._replace(is_outcome=True, required=not later)
        return choice

    def picks(self, key: str, label: str, options: Iterable[Option], default: Sequence[Json] = ()) -> Picks:
        options = tuple(options)
        offered = [option.value for option in options]
        value = [chosen for chosen in self._list(key, default) if chosen in offered]
        self._write(key, value or None, list(default) or None, [])
        self.fields.append(field := Picks((*self.path, key), label, tuple(value), options))
        return field

    def tick(self, key: str, label: str, default: bool = False, *, inverted: bool = False) -> Tick:
        """A tick box. `default` is the input's value; an `inverted` box is ticked when that is false."""
        value = bool(self.get(key, default))
        self._write(key, value, default)
        self.fields.append(field := Tick((*self.path, key), label, value != inverted, inverted))
        return field

    def members(self, key: str, options: Iterable[Option], default: Sequence[Json] = ()) -> list[Tick]:
        """A tick box for each option, all editing one list: who takes part."""
        options = tuple(options)
        wanted = set(self._list(key, default))
        value = [option.value for option in options if option.value in wanted]
        if not key.startswith("_"):
            self.fixed(key, value)
        path, members = (*self.path, key), tuple(value)
        ticks = [
            Tick(path, label, option in wanted, member=option, members=members) for option, label in options
        ]
        self.fields.extend(ticks)
        return ticks

    def _list(self, key: str, default: Sequence[Json]) -> list[Json]:
        value = self.get(key, list(default))
        return value if isinstance(value, list) else [value]

    # Buttons

    def button(
        self, label: str, change: Callable[[], Mapping[str, Json]], hint: str = "", key: str = ""
    ) -> Button:
        """A button that fills in inputs. Put it in a sentence or a row, or append it to `buttons`."""
        path = self.path
        return Button(
            (*path, label), label, lambda: {(*path, k): value for k, value in change().items()}, hint, key
        )

    def add_row(self, key: str, label: str, **inputs: Json) -> Button:
        return self.button(label, lambda: {key: [*(self.get(key) or ()), inputs]})

    def remove_row(self) -> Button:
        """For a form that came from `rows`."""
        path, rows = self.path, value_at(self.values, self.path[:-1])
        others = [row for place, row in enumerate(rows) if place != path[-1]]
        return Button((*path, "remove"), "✕", lambda: {path[:-1]: others}, "Remove this row")

    # Blocks

    def say(self, *parts: Part, aside: Part = None, beside_picker: bool = False) -> None:
        """If it begins with several characters and a verb, the verb is made plural."""
        said = [part for part in parts if part]
        match said:
            case [Picks(path=("who",), value=(_, _, *_)), str(verb), *_]:
                said[1] = said_of_several(verb)
        self.blocks.append(Sentence(tuple(said), aside, beside_picker))

    def meter(self, name: str, gauge: Gauge) -> None:
        self.blocks.append(Meter(name, gauge))

    def grid(
        self, title: str, headers: Sequence[str], rows: Iterable[Row], budgets: Iterable[Badge] = ()
    ) -> None:
        self.blocks.append(Grid(title, tuple(headers), tuple(rows), tuple(budgets)))

    def details(self, *fields: Field | None, title: str = "") -> None:
        self.blocks.append(Details(tuple(field for field in fields if field), title))
