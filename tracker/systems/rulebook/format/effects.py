"""The closed list of things that a rulebook can make happen. Each is known by its first field, its verb."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator, Field, Tag

from tracker.engine.base.values import Flag, Label
from tracker.systems.rulebook.format.fields import (
    MAX_ITEMS,
    Caption,
    Formula,
    Formulas,
    Holds,
    Injuries,
    Length,
    Part,
    Pools,
    Title,
)


class Guarded(Part):
    when: Formula = Field("", alias="if")


class Harm(Guarded):
    harm: Pools
    """With `how = "split"`, injuries that absorb may be among them."""
    by: Formula
    armor: Formula = ""
    """Taken off the harm first, unless the harm comes from a tick."""
    how: Literal["in_order", "each", "split"] = "in_order"
    healer: Flag = False
    """Harm the healer instead of the patient."""


class Heal(Guarded):
    heal: Pools
    by: Formula
    how: Literal["in_order", "each", "split"] = "in_order"
    healer: Flag = False


class Set(Guarded):
    set: Annotated[Title, Holds("value")]
    to: Formula
    raises_pool: Flag = False
    """When a maximum goes up, its pool gains as much."""
    healer: Flag = False


class Add(Guarded):
    add: Annotated[Title, Holds("injury")]
    name: Caption = ""
    effect: Label = ""
    given: Formulas = Field({}, alias="with")
    """Values for the injury's own numbers."""


class Move(Guarded):
    stage: Annotated[Title, Holds("stage")]
    """A stage, `next` or `previous`."""
    by: Formula = ""
    of: Injuries = ()
    """Every injury of these kinds. Left empty, the injury in question."""


class End(Guarded):
    end: Literal[True]
    of: Injuries = ()
    most: Formula = ""
    """The most injuries to end. The oldest go first."""


class Retime(Guarded):
    retime: Literal["shorter", "longer", "to", "times", "restart"]
    by: Annotated[Formula, Holds("length")] = ""
    """A length of time, but a plain formula for `times`."""
    of: Injuries = ()


class Run(Guarded):
    run: Annotated[Title, Holds("action")]
    given: Formulas = Field({}, alias="with")
    """Values for the action's inputs. The GM is asked for those that are missing."""


class LookUp(Guarded):
    table: Annotated[Title, Holds("table")]
    by: Formula = ""
    """The value to look up, instead of the table's own roll."""


class Deadline(Guarded):
    deadline: Literal[True]
    name: Caption = ""
    """The cause, where there is no injury in question."""


class Mark(Guarded):
    mark: Title
    effect: Label = ""
    modifies: Formulas = {}


class Say(Guarded):
    say: Annotated[Label, Field(min_length=1)]
    value: Formula = ""


class GiveCondition(Guarded):
    condition: Annotated[Title, Holds("condition")]
    level: Formula = ""
    lasts: Length = ""


class EndCondition(Guarded):
    end_condition: Annotated[Title, Holds("condition")]


class Ask(Guarded):
    """Stops for a check, if the character has that condition. The condition says what the answer does."""

    ask: Title
    about: Annotated[Title, Holds("condition")]
    value: Formula = ""


VERBS: dict[str, type[Guarded]] = {
    "harm": Harm,
    "heal": Heal,
    "set": Set,
    "add": Add,
    "stage": Move,
    "end": End,
    "retime": Retime,
    "run": Run,
    "table": LookUp,
    "deadline": Deadline,
    "mark": Mark,
    "say": Say,
    "condition": GiveCondition,
    "end_condition": EndCondition,
    "ask": Ask,
}


def verb_of(effect: object) -> str | None:
    """The verb of an effect, or of its data."""
    keys = effect if isinstance(effect, dict) else getattr(effect, "__dict__", ())
    return next((verb for verb in VERBS if verb in keys), None)


Effect: TypeAlias = Annotated[
    Annotated[Harm, Tag("harm")]
    | Annotated[Heal, Tag("heal")]
    | Annotated[Set, Tag("set")]
    | Annotated[Add, Tag("add")]
    | Annotated[Move, Tag("stage")]
    | Annotated[End, Tag("end")]
    | Annotated[Retime, Tag("retime")]
    | Annotated[Run, Tag("run")]
    | Annotated[LookUp, Tag("table")]
    | Annotated[Deadline, Tag("deadline")]
    | Annotated[Mark, Tag("mark")]
    | Annotated[Say, Tag("say")]
    | Annotated[GiveCondition, Tag("condition")]
    | Annotated[EndCondition, Tag("end_condition")]
    | Annotated[Ask, Tag("ask")],
    Discriminator(verb_of),
]
Effects: TypeAlias = Annotated[tuple[Effect, ...], Field(max_length=MAX_ITEMS)]
