"""The odds of a length of time that has yet to be rolled."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from tracker.engine.base.dice import Dice

_MOST_OUTCOMES = 240


class Odds:
    """Each possible number of seconds, with its chance. They compare by identity, so that caching them is cheap."""

    __slots__ = ("_at_most", "highest", "lowest", "mean", "outcomes")

    def __init__(self, weights: Iterable[tuple[int, float]]) -> None:
        """Past a few hundred outcomes, neighbours are merged into the longer, which never flatters a plan."""
        merged: defaultdict[int, float] = defaultdict(float)
        for seconds, weight in weights:
            merged[seconds] += weight
        ordered, total = sorted(merged.items()), sum(merged.values())
        if len(ordered) > _MOST_OUTCOMES:
            size = -(-len(ordered) // _MOST_OUTCOMES)
            runs = (ordered[start : start + size] for start in range(1, len(ordered), size))
            ordered = [ordered[0], *((run[-1][0], sum(weight for _, weight in run)) for run in runs)]
        self.outcomes = tuple((seconds, weight / total) for seconds, weight in ordered)
        self.lowest, self.highest = ordered[0][0], ordered[-1][0]
        self.mean = sum(seconds * chance for seconds, chance in self.outcomes)
        self._at_most = (0.0, *accumulate(chance for _, chance in self.outcomes))

    def chance_of_at_most(self, seconds: int) -> float:
        return self._at_most[bisect_right(self.outcomes, seconds, key=lambda outcome: outcome[0])]

    def chance_within(self, limit: "Odds") -> float:
        return sum(chance * self.chance_of_at_most(seconds) for seconds, chance in limit.outcomes)


@lru_cache(maxsize=1024)
def certain(seconds: int) -> Odds:
    return Odds([(seconds, 1)])


@lru_cache(maxsize=256)
def rolled(dice: Dice, unit: int = 1) -> Odds:
    """So many of that unit as the dice show."""
    pips = certain(0)
    for number, sides in ((dice.number, dice.sides), *dice.others):
        pips = added(pips, _throw(number, sides))
    return Odds((max(dice.total(shown), 0) * unit, chance) for shown, chance in pips.outcomes)


@lru_cache(maxsize=256)
def _throw(number: int, sides: int) -> Odds:
    if number <= 1:
        return Odds((face, 1) for face in range(1, sides + 1)) if number else certain(0)
    return added(_throw(number // 2, sides), _throw(number - number // 2, sides))


@lru_cache(maxsize=4096)
def added(first: Odds, second: Odds) -> Odds:
    """One length after the other."""
    return Odds(
        (seconds + more, chance * other)
        for seconds, chance in first.outcomes
        for more, other in second.outcomes
    )
