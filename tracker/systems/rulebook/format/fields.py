"""The kinds of value in a rulebook, and the limits on one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints

from tracker.engine.base.values import Label, Model, Note, Path
from tracker.engine.base.wording import quoted

FORMAT = 2
"""The newest format. A later one only adds keys, so earlier rulebooks are read as they are."""
MAX_BYTES = 256_000
MAX_PARTS = 100
"""Numbers, pools, injuries, conditions, actions, triggers or tables, of each."""
MAX_ITEMS = 30
"""Stages, bands, inputs, choices, outcomes or effects, in one place."""
MAX_POOL_TIMERS = 6
MAX_ROWS = 200
MAX_CHAIN = 20
"""The longest chain of numbers that are worked out from one another."""
MAX_DEPTH = 12
"""How deeply effects may set one another off."""
MAX_NESTING = 4
"""How many checks and `each` lists may be written inside one another."""
MAX_EFFECTS = 1_000
"""All that one action or tick may set off for one character."""
TOO_NESTED = f"This is nested over the limit of {MAX_NESTING} lists of effects inside one another."


class Advice(Enum):
    """A mend that is worded one way for a rulebook's text and another for the editor's forms."""

    NAME_AN_INJURY = ("Name one with “of”.", "Choose “Every injury of a kind” under ⋯.")
    ADD_A_CLOCK = (
        "Count a story beat, or set clock = true.",
        "Count a story beat, or tick the clock under Title and time.",
    )
    MOVE_BY_STEPS = ("Use “next” or “previous”.", "Choose the next stage or the stage before.")

    def __init__(self, for_text: str, for_forms: str) -> None:
        self.for_text, self.for_forms = for_text, for_forms


class Fault(NamedTuple):
    """Something wrong at a place in the rulebook's data. Its mend is kept apart, and worded by whoever shows it."""

    path: Path
    problem: str
    advice: Advice | None = None
    meant: str | None = None
    """The id that was probably meant."""

    @property
    def reason(self) -> str:
        """The problem and its mend, for someone who reads the rulebook's text."""
        return self._worded(self.advice.for_text if self.advice else "", self.meant)

    def for_forms(self, labels: Mapping[str, str]) -> "Fault":
        """The same fault for someone who sees only the forms, where ids have those labels."""
        meant = self.meant and labels.get(self.meant, self.meant)
        return Fault(self.path, self._worded(self.advice.for_forms if self.advice else "", meant))

    def _worded(self, advice: str, meant: str | None) -> str:
        return " ".join(filter(None, (self.problem, advice, meant and f"Did you mean {quoted(meant)}?")))


@dataclass(frozen=True)
class Holds:
    """Tells a form what a text field holds. An `injury` is `gash` or `gash.bleeding`."""

    what: Literal[
        "formula",
        "length",
        "pool",
        "value",
        "injury",
        "condition",
        "stage",
        "action",
        "table",
        "beat",
        "other",
    ]


class Part(Model):
    """Fields that Python cannot call `if`, `from` or `with` have those as aliases, in files and in paths."""

    model_config = ConfigDict(serialize_by_alias=True)


def _as_text(given: object) -> object:
    if isinstance(given, bool):
        return "yes" if given else "no"
    return str(given) if isinstance(given, int | float) and abs(given) < 10**15 else given


def _as_list(given: object) -> object:
    return [given] if isinstance(given, str) else given


Key = Annotated[str, StringConstraints(max_length=30, pattern="^[a-z][a-z0-9_]*$")]
"""An id. It stays the same when its label changes."""
Caption = Annotated[Label, StringConstraints(max_length=80, pattern="^[^\\x00-\\x1f\\x7f-\\x9f\ufdd0]*$")]
Title = Annotated[Caption, StringConstraints(min_length=1)]
Saying = Annotated[Label, StringConstraints(max_length=200, pattern="^[^\\x00-\\x1f\\x7f-\\x9f\ufdd0]*$")]
"""A sentence for the journal, with blanks such as `{patient}`. It is filled in as text, and never run."""
Prose = Annotated[Note, StringConstraints(max_length=2_000)]

Formula = Annotated[Label, BeforeValidator(_as_text), Holds("formula")]
Length = Annotated[Label, BeforeValidator(_as_text), Holds("length")]
Formulas = Annotated[dict[Caption, Formula], Field(max_length=MAX_ITEMS)]

Several = Annotated[tuple[Caption, ...], Field(max_length=MAX_PARTS), BeforeValidator(_as_list)]
"""One id, or a list of them."""
Pools = Annotated[Several, Holds("pool")]
Injuries = Annotated[Several, Holds("injury")]
