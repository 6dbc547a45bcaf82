"""How much a condition harms or heals at each tick: a number, dice, or a formula of its `level`."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import PlainValidator

from tracker.engine.base.dice import Dice
from tracker.engine.base.values import MAX_NUMBER

if TYPE_CHECKING:
    from tracker.engine.base.formulas import Formula, Rolls

_LONGEST_FORMULA = 100


@lru_cache(maxsize=256)
def formula_of(text: str) -> "Formula":
    """Raises a ValueError, as working a formula out may."""
    from tracker.engine.base.formulas import Names, parse  # late, since most campaigns never need it

    return parse(text, Names({"level": "level"}))


def dice_in(amount: int | str, level: int | None) -> tuple[Dice, ...]:
    with suppress(ValueError):
        return formula_of(amount).dice({"level": level or 0}) if isinstance(amount, str) else ()
    return ()


def _average(_place: int, dice: Dice) -> int:
    return (dice.lowest + dice.highest) // 2


def worth(amount: int | str, level: int | None, rolls: "Rolls" = _average) -> int:
    """The amount at that level, never below 0. Dice that are not rolled count as their average, rounded down."""
    if isinstance(amount, int):
        return amount
    with suppress(ValueError):  # at some level it may divide by zero, and then does nothing
        return min(max(formula_of(amount).whole({"level": level or 0}, rolls), 0), MAX_NUMBER)
    return 0


def _checked(given: object) -> int | str:
    if isinstance(given, str) and len(given) <= _LONGEST_FORMULA and given.isprintable():
        formula = formula_of(given := given.strip())
        if formula.names or formula.rolls:
            return given
        given = formula.whole()
    if type(given) is not int or not 0 <= given <= MAX_NUMBER:
        raise ValueError(f"Give a number from 0 to {MAX_NUMBER:,}, dice such as 1d6, or a formula of level.")
    return given


TickAmount = Annotated[int | str, PlainValidator(_checked, json_schema_input_type=int | str)]
