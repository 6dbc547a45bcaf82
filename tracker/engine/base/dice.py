"""Dice of the form NdM × k + c. The rules never roll: results are inputs, and a Roll button fills one in."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

_LOOKALIKES = str.maketrans("−–—‐‒×*", "-----xx", "\u200b\u200c\u200d\u2060\ufeff\xad")
_THROW = r"(?P<number>[1-9]\d{0,2})?d(?P<sides>[1-9]\d{0,3})"
_DICE = re.compile(
    rf"(?:(?P<before>\d{{1,4}}) ?\+ ?)?{_THROW}(?: ?x ?(?P<times>[1-9]\d{{0,3}}))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<after>\d{1,4}))?(?: ?(?P<unit>[a-z]+))?",
    re.ASCII,
)
_RANGE = re.compile(r"(\d{1,4}) ?(?:-|to) ?(\d{1,4}) ?([a-z]+)", re.ASCII)
# One letter that could go on from days tells `1d6h` (a day and six hours) from `1d6hours` and `1d6 h` (dice).
_DAYS_AND_MORE = re.compile(rf"(?<![a-z\d.]){_THROW}(?P<unit>[hms])(?![a-z])", re.ASCII)
_DICE_WITHIN = re.compile(r"(?<![a-z\d.])(?:[1-9]\d*)?d[1-9]\d*(?![\d.]|[hms](?![a-z]))", re.ASCII)


class Dice(NamedTuple):
    number: int
    sides: int
    times: int = 1
    plus: int = 0
    as_digits: bool = False
    """Each die is a digit of the result, as D66's are."""

    def __str__(self) -> str:
        if self.as_digits:
            return "D" + str(self.sides) * self.number
        times = f" × {self.times}" if self.times != 1 else ""
        plus = f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}" if self.plus else ""
        return f"{self.number}d{self.sides}{times}{plus}"

    @property
    def plain(self) -> bool:
        """Whether the total is just what the dice show."""
        return self.times == 1 and not self.plus

    @property
    def lowest(self) -> int:
        return self._result([1] * self.number)

    @property
    def highest(self) -> int:
        return self._result([self.sides] * self.number)

    def total(self, pips: int) -> int:
        """The result when the dice show so many. No modifier takes it below 1."""
        return max(pips * self.times + self.plus, 1)

    def roll(self, randint: Callable[[int, int], int]) -> int:
        return self._result([randint(1, self.sides) for _ in range(self.number)])

    def _result(self, faces: list[int]) -> int:
        return self.total(int("".join(map(str, faces))) if self.as_digits else sum(faces))

    def chance_of_at_most(self, total: float) -> float:
        ways = Counter({0: 1})
        for _ in range(self.number):
            rolled: Counter[int] = Counter()
            for so_far, count in ways.items():
                for face in range(1, self.sides + 1):
                    rolled[so_far + face] += count
            ways = rolled
        return sum(count for pips, count in ways.items() if self.total(pips) <= total) / ways.total()


D66 = Dice(2, 6, as_digits=True)


def plainly(text: str) -> str:
    """In lower case, with one kind of space, minus and times, whatever a book or a spreadsheet set."""
    return " ".join(normalize("NFKC", text).translate(_LOOKALIKES).lower().split())


def _dice(found: re.Match[str]) -> Dice:
    plus = int(found["before"] or 0) + int(f"{found['sign'] or ''}{found['after'] or 0}")
    return Dice(int(found["number"] or 1), int(found["sides"]), int(found["times"] or 1), plus)


def dice_alone(text: str) -> Dice | None:
    """The dice of `2d6` or `1d4 + 1`, if that is all that the text holds."""
    found = _DICE.fullmatch(plainly(text))
    return _dice(found) if found and not found["unit"] else None


def dice_duration(text: str) -> tuple[Dice, str] | None:
    """The dice and the unit of `2d6 days`, `1d6 × 10 minutes`, `30 + 1d10 days` or `2-3 weeks`, if it is one."""
    text = plainly(text)
    if (span := _RANGE.fullmatch(text)) and int(span[1]) < int(span[2]):
        return Dice(1, int(span[2]) - int(span[1]) + 1, plus=int(span[1]) - 1), span[3]
    found = _DICE.fullmatch(text)
    if not found or not found["unit"] or (found["number"] and _DAYS_AND_MORE.fullmatch(text)):
        return None
    return _dice(found), found["unit"]


def holds_dice(text: str) -> bool:
    """Whether there are dice anywhere in it, as in `2 days and 1d6 hours`."""
    return bool(_DICE_WITHIN.search(plainly(text)))


def could_be_dice(text: str) -> str:
    """The dice that `1d12h` may have been meant for, written so that they cannot be mistaken: `1d12 h`."""
    found = None if dice_duration(text) else _DAYS_AND_MORE.search(plainly(text))
    return f"{found['number']}d{found['sides']} {found['unit']}" if found and found["sides"] != "1" else ""
