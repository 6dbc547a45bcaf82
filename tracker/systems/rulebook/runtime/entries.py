"""Validates, displays and builds the form field for a value that the GM enters."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.base.dice import Dice
from tracker.engine.base.formulas import FormulaError, did_you_mean, figure
from tracker.engine.base.formulas import Values as Lookup
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import MAX_NUMBER, Json, Path
from tracker.engine.base.wording import listed, quoted
from tracker.engine.forms.blocks import Field, Option
from tracker.engine.forms.form import Form
from tracker.engine.model.import_spec import Column
from tracker.systems.rulebook.format.book import Entry
from tracker.systems.rulebook.format.loading import place
from tracker.systems.rulebook.format.outline import label, labels, numeric, usual
from tracker.systems.rulebook.runtime.model import Value
from tracker.systems.rulebook.runtime.rules import Rules


def broken(path: Path, error: FormulaError) -> Refusal:
    return Refusal(f"The rulebook fails at {place(path)}. {error}")


def unknown(key: str, known: Iterable[str], at: Path = ()) -> Refusal:
    return Refusal(f"{quoted(key)} is not known here.{did_you_mean(key, known)}", (*at, key))


def id_of(given: Json, known: dict[str, str], field: Path) -> str:
    """Return the id that matches the given id or label, or refuse."""
    if isinstance(given, str):
        by_label = {text.casefold(): key for key, text in known.items()}
        if found := given if given in known else by_label.get(given.strip().casefold()):
            return found
    choices = listed(known, "or")
    raise FieldFault(field, f"must be {choices}" if choices else "is not taken here")


class SpentDie(NamedTuple):
    """The die of an input that counts how many are rolled."""

    die: Dice
    at_least: int
    pools: tuple[str, ...]
    """Those that limit how many can be spent."""


class Slot(NamedTuple):
    """An entry of the rulebook, with its current lowest and highest values."""

    key: str
    entry: Entry
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER
    dice: Dice | None = None
    spends: SpentDie | None = None

    @classmethod
    def at(cls, rules: Rules, path: Path, entry: Entry, values: Lookup) -> "Slot":
        """Work out the entry's range. An action's input defaults to a minimum of 0."""
        slot, limits = (
            cls(str(path[-1]), entry, 0 if path[0] != "tables" and path[-2] == "inputs" else -MAX_NUMBER),
            {},
        )
        try:
            if dice := rules.formulas.get((*path, "dice")):
                rolled = dice.dice(values)[0]
                slot = slot._replace(least=rolled.lowest, most=rolled.highest, dice=rolled)
            if die := rules.formulas.get((*path, "spends")):
                floor, pools = rules.formulas.get((*path, "at_least")), rules.pools_named_in((*path, "max"))
                spent = SpentDie(die.dice(values)[0], floor.whole(values) if floor else 1, pools)
                slot = slot._replace(spends=spent)
            for key, field in (("min", "least"), ("max", "most")):
                if formula := rules.formulas.get((*path, key)):
                    limits[field] = max(min(formula.whole(values), MAX_NUMBER), -MAX_NUMBER)
        except FormulaError as error:
            raise broken(path, error) from None
        return slot._replace(least=limits.get("least", slot.least), most=limits.get("most", slot.most))

    @property
    def label(self) -> str:
        return label(self.key, self.entry)

    @property
    def required(self) -> bool:
        """Whether an action needs this input to be given. On a sheet, a number with no default is 0."""
        return self.entry.kind == "number" and self.entry.default is None

    def checked(self, given: Json, at: Path = ()) -> Value:
        field = (*at, self.key)
        if self.entry.kind == "choice":
            return id_of(given, labels(self.entry.choices), field)
        if self.entry.kind == "flag":
            if not isinstance(given, bool):
                raise FieldFault(field, "must be true or false")
            return given
        if type(given) is not int:
            raise FieldFault(field, "must be a whole number")
        if given < self.least:
            raise FieldFault(field, f"must be at least {self.least:,}")
        if given > self.most:
            raise FieldFault(field, f"must be at most {self.most:,}")
        return given

    def fits(self, given: Json) -> bool:
        try:
            return bool(self.checked(given) == given)
        except Refusal:
            return False

    def nearest(self, number: int) -> Value:
        """Convert a formula's result to the closest value that the entry allows."""
        if self.entry.kind == "choice":
            worth = {key: numeric("", self.entry, key)[""] for key in self.entry.choices}
            return min(worth, key=lambda key: abs(worth[key] - number))
        return bool(number) if self.entry.kind == "flag" else max(min(number, self.most), self.least)

    def shown(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return figure(value) if isinstance(value, int) else labels(self.entry.choices).get(value, value)

    def told(self, value: Value) -> str:
        """The label and value for the journal, such as `Damage 7` or `Critical hit`. Empty for a flag that is off."""
        if isinstance(value, bool):
            return self.label if value else ""
        return f"{self.label}{':' if isinstance(value, str) else ''} {self.shown(value)}"

    def field(self, form: Form, old: Json = None, *, required: bool = False, hint: str = "") -> Field:
        value = usual(self.entry) if old is None else old
        if self.entry.kind == "flag":
            return form.tick(self.key, self.label, bool(value))
        if self.entry.kind == "choice":
            options = (Option(*choice) for choice in labels(self.entry.choices).items())
            return form.choice(self.key, self.label, options, value)
        number: Json = self.entry.default if old is None else old
        return form.number(self.key, self.label, number, required=required, hint=hint, dice=self.dice)

    def column(self) -> Column:
        return Column(self.key, self.label, self.entry.kind, (self.key,), choices=tuple(self.entry.choices))
