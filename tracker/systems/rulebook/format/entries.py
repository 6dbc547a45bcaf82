"""The parts of a rulebook that the GM types or picks: numbers on a sheet, and inputs."""

from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field

from tracker.engine.base.values import Flag, Number
from tracker.systems.rulebook.format.fields import MAX_ITEMS, MAX_PARTS, Caption, Formula, Key, Part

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
