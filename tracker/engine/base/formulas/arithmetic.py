"""Evaluating a formula with exact fractions."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Protocol, TypeAlias

from tracker.engine.base.dice import Dice
from tracker.engine.base.formulas.names import count_of
from tracker.engine.base.formulas.tree import (
    MAX_DICE,
    MAX_SIDES,
    MAX_VALUE,
    Call,
    Chain,
    Constant,
    Count,
    Exact,
    FormulaError,
    Name,
    Node,
    Roll,
)


class Values(Protocol):
    """The value of each name, by id. A dict will do."""

    def __getitem__(self, key: str, /) -> Exact: ...


Rolls: TypeAlias = Sequence[int | None] | Callable[[int, Dice], int | None]
"""The total of each dice term in the order written, or a function that is given a term's place and its dice."""


def checked(value: Exact) -> Exact:
    """The value, as an int if it is whole. Refuses one past the limits, which keep later arithmetic cheap."""
    if not -MAX_VALUE <= value <= MAX_VALUE:
        raise FormulaError(f"The formula reaches a number over the limit of {MAX_VALUE:,}.")
    if value.denominator > MAX_VALUE:
        raise FormulaError("The formula reaches a fraction too fine to keep. Round it with up() or down().")
    return value.numerator if value.denominator == 1 else value


def dice_of(number: Exact, sides: Exact) -> Dice:
    """The dice of `(number)d(sides)`. A negative number of dice counts as none, which total 0."""
    if number > MAX_DICE:
        raise FormulaError(f"A roll is over the limit of {MAX_DICE} dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise FormulaError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    return Dice(max(math.floor(number), 0), math.floor(sides))


def _divide(above: Exact, below: Exact) -> Exact:
    if not below:
        raise FormulaError("The formula divides by zero.")
    return Fraction(above, below)


_ARITHMETIC: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
_COMPARISONS: dict[str, Callable[[Exact, Exact], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Working:
    """One evaluation of a formula. It asks for each roll at most once, and only if the answer depends on it."""

    def __init__(self, values: Values, rolls: Rolls) -> None:
        self._values, self._rolls = values, rolls
        self.rolled: dict[int, int] = {}

    def value(self, node: Node) -> Exact:
        match node:
            case Constant():
                return node.value
            case Name():
                return checked(self._values[node.id])
            case Chain():
                return self._chain(node)
            case Call():
                return self._call(node)
            case Count():
                count = self._values[count_of(node.id)]
                return int(count > 0) if node.any else count
            case Roll():
                if node.place not in self.rolled:
                    self.rolled[node.place] = self._roll(node.place, self.dice(node))
                return self.rolled[node.place]

    def dice(self, roll: Roll) -> Dice:
        return dice_of(self.value(roll.number), self.value(roll.sides))

    def _roll(self, place: int, dice: Dice) -> int:
        if not dice.number:
            return 0
        if callable(self._rolls):
            total = self._rolls(place, dice)
        else:
            total = self._rolls[place] if place < len(self._rolls) else None
        if total is None:
            raise FormulaError(f"Roll {dice} and give the result.")
        if not dice.lowest <= total <= dice.highest:
            raise FormulaError(f"{dice} gives {dice.lowest} to {dice.highest}, not {total}.")
        return total

    def _chain(self, chain: Chain) -> Exact:
        value, kind = self.value(chain.first), chain.rest[0][0]
        if kind == "or":
            return int(bool(value) or any(self.value(node) for _, node in chain.rest))
        if kind == "and":
            return int(bool(value) and all(self.value(node) for _, node in chain.rest))
        for sign, node in chain.rest:
            other = self.value(node)
            if sign in _ARITHMETIC:
                value = checked(_ARITHMETIC[sign](value, other))
            elif _COMPARISONS[sign](value, other):
                value = other
            else:
                return 0
        return value if kind in _ARITHMETIC else 1

    def _call(self, call: Call) -> Exact:
        first = self.value(call.arguments[0])
        match call.function:
            case "if":
                return self.value(call.arguments[1 if first else 2])
            case "min":
                return min(first, *map(self.value, call.arguments[1:]))
            case "max":
                return max(first, *map(self.value, call.arguments[1:]))
            case "up":
                return math.ceil(first)
            case "down":
                return math.floor(first)
            case "not":
                return int(not first)
        return -first
