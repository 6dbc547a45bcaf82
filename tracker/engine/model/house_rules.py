"""An option is declared once, as a sentence. Settings, the journal and the Rules tab are all worded from it.

class Options(campaign.Options):
    rest_takes: Annotated[Duration, HouseRule("Rest", "A rest takes {}", "duration")] = 7 * HOUR
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from tracker.engine.base.dice import Dice, read_dice
from tracker.engine.base.durations import format_duration
from tracker.engine.base.values import MAX_NUMBER, Json, Name
from tracker.engine.base.wording import quoted, signed, singular

if TYPE_CHECKING:
    from tracker.engine.base.formulas import Formula

_MOST_PIPS = 200


@dataclass(frozen=True)
class HouseRule:
    """Goes in the option's `Annotated` type. The option's default is what the book says."""

    under: str
    """Its heading in the rule reference."""
    sentence: str
    """With `{}` where the value stands. That of a flag has none, and says what is so when it is on."""
    kind: Literal["number", "duration", "flag", "dice", "formula", "words", "choice", "name"] = "number"
    choices: tuple[tuple[str, str], ...] = ()
    """Each value of a choice, and its words."""
    first: bool = False
    """It is the one option that a new campaign asks about."""
    for_one: str = ""
    """The sentence for a value of 1, where making the next word singular is not enough."""
    formula: "SheetFormula | None" = None
    """What reads the value of a formula, so that it can be said in words. It is found from the option's type."""

    def typed(self, value: Json) -> Json:
        """A stored value as a step gives it."""
        return (
            format_duration(value)
            if self.kind == "duration"
            else list(value)
            if self.kind == "words"
            else value
        )

    def shown(self, value: Json) -> str:
        match self.kind:
            case "flag":
                return "yes" if value else "no"
            case "choice":
                return dict(self.choices)[value]
            case "words":
                return ", ".join(value)
            case "name":
                return value or "(none)"
            case "formula" if self.formula:
                return self.formula.in_words(value)
            case "number":
                return signed(value).removeprefix("+")
        return str(self.typed(value))

    def said(self, value: Json) -> str:
        """The whole sentence."""
        if self.kind == "flag":
            return f"{self.sentence}: {self.shown(value)}"
        before, _, after = self.sentence.partition("{}")
        if self.shown(value) == "1":
            noun, space, rest = after.removeprefix(" ").partition(" ")
            return self.for_one or f"{before}1{after and ' '}{singular(noun)}{space}{rest}".replace(" %", "%")
        return f"{before}{self.shown(value)}{after}".replace(" %", "%")


def dice_of(option: str) -> Dice:
    """The dice in an option of the type `DiceOption`."""
    if (dice := read_dice(option)) is None:
        raise ValueError(f"{quoted(option)} is not dice. Write them like 1d6, 2d4 + 1 or 1d6 × 10.")
    if dice.number * dice.sides > _MOST_PIPS:  # the odds of every total are worked out as the GM types
        raise ValueError(f"These dice can show over {_MOST_PIPS}. Multiply fewer, as in 2d10 × 20.")
    return dice


DiceOption = Annotated[Name, BeforeValidator(lambda given: str(dice_of(str(given))))]


class Worked(NamedTuple):
    value: int
    arithmetic: str
    """`9: half of max HITS 17, rounded up`. A plain number has none."""


class SheetFormula:
    """The formulas that an option may hold, by the numbers that they may name, each with its label.

    CAP = SheetFormula(max_hits="max HITS")
    cap: Annotated[Name, CAP.check, HouseRule("Rest", "It gives up to {}", "formula")] = "max_hits / 2"
    """

    def __init__(self, **labels: str) -> None:
        self.labels = labels
        self.check = BeforeValidator(self._checked)
        self._parsed = lru_cache(maxsize=16)(self._parse)

    def worked(self, text: str, number: Callable[[str], int] | Mapping[str, int], unit: str = "") -> Worked:
        """Its value, never below 0, where `number` gives each name's: usually `sheet.number`."""
        if text.isdecimal():  # spares start-up the parser
            return Worked(int(text), "")
        formula, look_up = self._parsed(text), number if callable(number) else number.__getitem__
        try:
            value, arithmetic = formula.worked({name: look_up(name) for name in formula.names}, unit=unit)
        except ValueError as fault:  # one odd sheet must not stop the clock for everybody
            return Worked(0, f"{fault} It counts as 0.")
        return Worked(min(max(value, 0), MAX_NUMBER), arithmetic)

    def in_words(self, text: str) -> str:
        """`max HITS ÷ 4, rounded up`."""
        return self._parsed(text).in_words()

    @classmethod
    def checking(cls, marks: Iterable[object]) -> "SheetFormula | None":
        """The one whose `check` is among those marks of a field."""
        owners = (getattr(mark.func, "__self__", None) for mark in marks if isinstance(mark, BeforeValidator))
        return next((owner for owner in owners if isinstance(owner, cls)), None)

    def with_values(self, text: str, numbers: Mapping[str, int]) -> str:
        """`1 + Tier 2`, or nothing for a plain number."""
        formula = self._parsed(text)
        return formula.with_values(numbers) if formula.names else ""

    def parts(self, text: str, number: Callable[[str], int], of_a_point: int) -> int:
        """As `worked`, for a rule that keeps fractions: its value in halves, say."""
        formula = self._parsed(text)
        try:
            value = formula.value({name: number(name) for name in formula.names})
        except ValueError:
            return 0
        return int(min(max(value, 0), MAX_NUMBER) * of_a_point)

    def _parse(self, text: str) -> "Formula":
        from tracker.engine.base.formulas import Names, parse

        return parse(text, Names(self.labels))

    def _checked(self, given: object) -> str:
        if type(given) is not int and not isinstance(given, str):
            raise ValueError(f"{quoted(given)} is neither a number nor a formula.")
        text = str(given).strip()
        if text.isascii() and text.isdecimal() and len(text) < len(str(MAX_NUMBER)):
            return text
        formula = self._parsed(text)
        if formula.rolls:
            raise ValueError("Nobody is there to roll for this. Put the average in place of the dice.")
        if not formula.names and formula.whole() < 0:
            raise ValueError(f"{quoted(text)} is below 0. Give 0 to turn the rule off.")
        formula.whole(dict.fromkeys(formula.names, 997))  # finds a division that is by 0 on any sheet
        return formula.by_id
