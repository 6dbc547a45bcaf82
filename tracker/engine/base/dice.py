"""Dice, and the one reader of their notation. Rules never roll: a result is an input, which Roll fills in."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

PERCENTILE_SIDES = 100

_LOOKALIKES = str.maketrans("−–—‐‒×*", "-----xx", "\u200b\u200c\u200d\u2060\ufeff\xad")
_THROW = r"(?:[1-9]\d{0,2})?d(?:[1-9]\d{0,3}|%)"
_DICE = re.compile(
    rf"(?:(?P<before>\d{{1,4}}) ?\+ ?)?(?P<throw>{_THROW})"
    rf"(?: ?x ?(?P<times>[1-9]\d{{0,3}})|(?P<others>(?: ?\+ ?{_THROW}){{1,9}}))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<after>\d{1,4}))?",
    re.ASCII,
)
_D66_SPELLINGS = ("d66", "d6x10+d6", "(d6x10)+d6", "10xd6+d6")
_WITH_UNIT = re.compile(r"(.{0,40}[\d%]) ?([a-z]+)", re.ASCII)
_RANGE = re.compile(r"(\d{1,4}) ?(?:-|to) ?(\d{1,4})", re.ASCII)
# Only a one-letter unit makes `1d6h` ambiguous. `1d6hours` and `1d6 h` are always dice.
_DICE_OR_DAYS = re.compile(r"(?<![a-z\d.])([1-9]\d{0,2}d(?!1[hms])[1-9]\d{0,3})([hms])(?![a-z])", re.ASCII)
_DAYS_AND_ONE = re.compile(r"\d+d1[hms]", re.ASCII)
_DICE_WITHIN = re.compile(r"(?<![a-z\d.])(?:[1-9]\d*)?d[1-9]\d*(?![\d.]|[hms](?![a-z]))", re.ASCII)


class Dice(NamedTuple):
    """`number` d `sides` × `times` + `plus`."""

    number: int
    sides: int
    times: int = 1
    plus: int = 0
    as_digits: bool = False
    """Each die is a digit of the result, as in D66."""
    others: tuple[tuple[int, int], ...] = ()
    """The number and sides of further kinds of dice that are added, as in `1d6 + 1d8`."""
    below_one: bool = False
    """The modifier can take the result to 0 or less. Otherwise such a result counts as 1."""

    def __str__(self) -> str:
        if self.as_digits:
            return "D" + str(self.sides) * self.number
        throws = " + ".join(f"{number}d{sides}" for number, sides in self._throws)
        times = f" × {self.times}" if self.times != 1 else ""
        plus = f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}" if self.plus else ""
        return f"{throws}{times}{plus}"

    @property
    def _throws(self) -> tuple[tuple[int, int], ...]:
        return (self.number, self.sides), *self.others

    @property
    def _each_die(self) -> list[int]:
        """The sides of every die that is rolled."""
        return [sides for number, sides in self._throws for _ in range(number)]

    @property
    def plain(self) -> bool:
        """Whether the total is just what the dice show."""
        return self.times == 1 and not self.plus

    @property
    def lowest(self) -> int:
        return self.roll(min)

    @property
    def highest(self) -> int:
        return self.roll(max)

    def total(self, pips: int) -> int:
        """The result when the dice show so many pips."""
        total = pips * self.times + self.plus
        return total if self.below_one else max(total, 1)

    def roll(self, randint: Callable[[int, int], int]) -> int:
        faces = [randint(1, sides) for sides in self._each_die]
        return self.total(int("".join(map(str, faces))) if self.as_digits else sum(faces))

    def chance_of_at_most(self, total: float) -> float:
        ways = Counter({0: 1})
        for sides in self._each_die:
            rolled: Counter[int] = Counter()
            for so_far, count in ways.items():
                for face in range(1, sides + 1):
                    rolled[so_far + face] += count
            ways = rolled
        return sum(count for pips, count in ways.items() if self.total(pips) <= total) / ways.total()


D66 = Dice(2, 6, as_digits=True)


def normalized(text: str) -> str:
    """The text in lower case, with one kind of space, minus sign and times sign."""
    return " ".join(normalize("NFKC", text).translate(_LOOKALIKES).lower().split())


def read_dice(
    text: str, *, d66_as_digits: bool = False, below_one: bool = False, several_kinds: bool = False
) -> Dice | None:
    """Read `2d6`, `d%`, `1d6 × 10` or `1d4 + 1`. Returns None unless the dice are the whole text.

    With `d66_as_digits`, `d66` is two dice read as tens and ones, and not one die of 66 sides.
    With `below_one`, `1d4 - 3` gives −2 to 1, and not always 1. With `several_kinds`, `1d6 + 1d8` is read too.
    """
    text = normalized(text)
    if d66_as_digits and text.replace(" ", "").replace("1d", "d") in _D66_SPELLINGS:
        return D66
    found = _DICE.fullmatch(text)
    if not found or (found["others"] and not several_kinds):
        return None
    plus = int(found["before"] or 0) + int(f"{found['sign'] or ''}{found['after'] or 0}")
    others = tuple(map(_number_and_sides, re.findall(_THROW, found["others"] or "")))
    dice = Dice(*_number_and_sides(found["throw"]), int(found["times"] or 1), plus, others=others)
    return dice._replace(below_one=below_one and dice._replace(below_one=True).lowest < 1)


def _number_and_sides(throw: str) -> tuple[int, int]:
    number, _, sides = throw.partition("d")
    return int(number or 1), PERCENTILE_SIDES if sides == "%" else int(sides)


def read_rolled_length(text: str) -> tuple[Dice, str] | None:
    """The dice and the unit of `2d6 days`, `1d4h`, `1d6 × 10 minutes` or `2-3 weeks`, if the text is one."""
    found = _WITH_UNIT.fullmatch(normalized(text))
    if not found or _DAYS_AND_ONE.fullmatch(found[0]):  # nobody rolls a die of one side
        return None
    amount, unit = found.groups()
    if (span := _RANGE.fullmatch(amount)) and int(span[1]) < int(span[2]):
        return Dice(1, int(span[2]) - int(span[1]) + 1, plus=int(span[1]) - 1), unit
    dice = read_dice(amount)
    return (dice, unit) if dice else None


def holds_dice(text: str) -> bool:
    """Whether there are unmistakable dice anywhere in the text, as in `2 days and 1d6 hours`."""
    return bool(_DICE_WITHIN.search(normalized(text)))


def could_be_dice(text: str) -> str:
    """For text such as `1d12h`, which could be days or dice, the dice written unmistakably: `1d12 h`."""
    found = _DICE_OR_DAYS.search(normalized(text))
    has_modifier = found and read_rolled_length(text) and found[0] != normalized(text)
    return " ".join(found.groups()) if found and not has_modifier else ""


def as_days(text: str) -> str:
    """Text such as `1d12h` rewritten so that it cannot be taken for dice: `1d 12h`. Other text is unchanged."""
    if not could_be_dice(text):
        return text
    return _DICE_OR_DAYS.sub(lambda found: found[0].replace("d", "d "), normalized(text))
