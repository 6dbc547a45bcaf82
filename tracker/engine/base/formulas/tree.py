"""What a formula is once it has been read, and the limits on one."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE_TERMS = 20
MAX_DICE = 100
MAX_SIDES = 1_000
MAX_VALUE = 10**12

Exact: TypeAlias = int | Fraction
"""Every value. Yes is 1, and no is 0."""


class FormulaError(ValueError):
    """A formula cannot be read or worked out. The message is a sentence for the GM."""


class Constant(NamedTuple):
    value: Exact
    text: str


class Name(NamedTuple):
    id: str
    label: str


class Count(NamedTuple):
    """`count(x)`, or `has(x)` when it only asks whether there is any."""

    id: str
    label: str
    any: bool


class Roll(NamedTuple):
    """A dice term. `place` counts the terms from 0, in the order written."""

    place: int
    number: "Node"
    sides: "Node"


class Chain(NamedTuple):
    """Operators of one strength, from left to right. A flat chain keeps a long sum from being deep."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Call(NamedTuple):
    """A function, or one of the prefixes `-` and `not`."""

    function: str
    arguments: tuple["Node", ...]


Node: TypeAlias = Constant | Name | Count | Roll | Chain | Call

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
LEVELS = (("or",), ("and",), COMPARISONS, ("+", "-"), ("*", "/"))
"""The operators, from the loosest to the tightest."""


def is_test(node: Node) -> bool:
    """Whether it comes to yes or no."""
    if isinstance(node, Chain):
        return node.rest[0][0] in ("or", "and", *COMPARISONS)
    return isinstance(node, Call) and node.function == "not"
