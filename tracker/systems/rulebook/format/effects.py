"""The closed list of things that a rulebook can make happen. Each is known by its first field, its verb."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Discriminator, Field, Tag

from tracker.engine.base.values import Flag, Label, Number, Path
from tracker.systems.rulebook.format.entries import Few, Input, Labelled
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
    Saying,
    Several,
    Title,
)


class Guarded(Part):
    when: Formula = Field("", alias="if")


class OnInjuries(Guarded):
    here: Flag = False
    """Of the injuries that it names, only those on the pool in question."""


class Harm(Guarded):
    harm: Pools
    """With `how = "split"`, injuries that absorb may be among them."""
    by: Formula
    armor: Formula = ""
    """Taken off the harm first, unless the harm comes from a tick."""
    how: Literal["in_order", "each", "evenly", "split"] = "in_order"
    healer: Flag = False
    """Harm the healer instead of the patient."""


class Heal(Guarded):
    heal: Pools
    by: Formula
    how: Literal["in_order", "each", "evenly", "split"] = "in_order"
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


class Move(OnInjuries):
    stage: Annotated[Title, Holds("stage")]
    """A stage, `next` or `previous`."""
    by: Formula = ""
    of: Injuries = ()
    """Every injury of these kinds. Left empty, the injury in question."""


class End(OnInjuries):
    end: Literal[True]
    of: Injuries = ()
    most: Formula = ""
    """The most injuries to end. The oldest go first."""


class Retime(OnInjuries):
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
    given: Formulas = Field({}, alias="with")
    """Values for the table's inputs."""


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


def _as_bound(given: object) -> object:
    return int(given) if isinstance(given, str) and re.fullmatch("-?[0-9]{1,6}", given) else given


Bound = Annotated[Number | Annotated[Label, Field(min_length=1)] | None, BeforeValidator(_as_bound)]
"""One end of a range: a number, a formula, or None where it is open."""


class Ranged(Labelled):
    """A table's row or an outcome, with the range or the test that picks it."""

    least: Bound = Field(default=None, alias="from")
    most: Bound = Field(default=None, alias="to")
    when: Formula = Field(default="", alias="if")
    then: "Effects" = ()
    says: Saying = ""

    @property
    def is_tested(self) -> bool:
        """Whether it takes a formula to tell if a roll picks it. Among such rows, the first that fits wins."""
        return bool(self.when) or isinstance(self.least, str) or isinstance(self.most, str)

    @property
    def bounds(self) -> tuple[int | None, int | None]:
        """The ends of its range that are plain numbers."""
        return (
            self.least if isinstance(self.least, int) else None,
            self.most if isinstance(self.most, int) else None,
        )


Outcome = Annotated[
    Ranged, BeforeValidator(lambda given: {"then": given} if isinstance(given, list) else given)
]


class Check(Guarded):
    """Stops for a roll at the table. It has `success` and `failure`, or else `outcomes` as an action has."""

    check: Title
    """What the GM is asked for. A number of the sheet is shown with its value."""
    inputs: Few[Input] = {}
    roll: Formula = ""
    passes: Formula = ""
    """The test for success, which may read `roll`. Left empty, the GM says how it went."""
    success: "Effects" = ()
    failure: "Effects" = ()
    outcomes: Few[Outcome] = {}


class Each(OnInjuries):
    each: Annotated[Several, Holds("other")]
    """Injuries or stages, or else pools. Each in its turn is the one in question."""
    then: "Effects" = ()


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
    "check": Check,
    "each": Each,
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
    | Annotated[Ask, Tag("ask")]
    | Annotated[Check, Tag("check")]
    | Annotated[Each, Tag("each")],
    Discriminator(verb_of),
]
Effects: TypeAlias = Annotated[tuple[Effect, ...], Field(max_length=MAX_ITEMS)]


def lists_in(effect: Effect) -> dict[Path, Effects]:
    """The lists of effects that are written inside this one, by their keys."""
    if isinstance(effect, Check):
        outcomes = effect.outcomes.items()
        named: dict[Path, Effects] = {("outcomes", name, "then"): outcome.then for name, outcome in outcomes}
        return named or {("success",): effect.success, ("failure",): effect.failure}
    return {("then",): effect.then} if isinstance(effect, Each) else {}


def flattened(script: Iterable[Effect]) -> Iterator[Effect]:
    """Each effect, followed by those that are written inside it."""
    for effect in script:
        yield effect
        for inner in lists_in(effect).values():
            yield from flattened(inner)
