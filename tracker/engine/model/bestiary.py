"""Kinds of foe, which ship with a game or come from the GM's bestiary."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from tracker.engine.base.dice import Dice, read_dice
from tracker.engine.base.values import MAX_COUNT, Id, Label, Model, Name, Number, Whole
from tracker.engine.base.wording import quoted

LONGEST_NOTE = 300
_INITIATIVE_DIE = 20


def _spelled_dice(text: str) -> str:
    dice = read_dice(text)
    if text and not dice:
        raise ValueError(f"{quoted(text)} is not one throw of dice, such as 2d8 + 2.")
    return str(dice or "")


def average_of(dice: Dice) -> int:
    """Rounded down, as a bestiary prints it."""
    return max(dice.number * (dice.sides + 1) * dice.times // 2 + dice.plus, 1)


class FoeKind(Model):
    """The few figures that a fight needs. It is no stat block."""

    name: Name
    points: Whole
    """The maximum of the game's main pool."""
    dice: Annotated[Label, AfterValidator(_spelled_dice)] = ""
    """The same points, for a GM who rolls them."""
    ac: Number | None = None
    initiative_bonus: Number | None = None
    note: Annotated[Label, StringConstraints(max_length=LONGEST_NOTE)] = ""
    numbers: Annotated[dict[Id, Number], Field(max_length=MAX_COUNT)] = {}
    """Further numbers of the game's sheet, by their keys."""

    @property
    def initiative_dice(self) -> Dice | None:
        bonus = self.initiative_bonus
        return None if bonus is None else Dice(1, _INITIATIVE_DIE, plus=bonus, below_one=bonus < 0)

    @property
    def summary(self) -> str:
        """`52 (8d8 + 16) · AC 17 · initiative +1 · Resists cold.`"""
        parts = (
            f"{self.points} ({self.dice})" if self.dice else str(self.points),
            "" if self.ac is None else f"AC {self.ac}",
            "" if self.initiative_bonus is None else f"initiative {self.initiative_bonus:+}",
            self.note,
        )
        return " · ".join(filter(None, parts))
