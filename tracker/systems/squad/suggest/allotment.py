"""Shares out scarce things among claimants for the highest total score, by local search. No game rules here.

First each claimant in turn takes the best share that is left. Then groups of two and three return their shares
and divide them again while that helps. Effort is counted in steps, not time, so the result is deterministic.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

_EFFORT = 6_000


class Share(NamedTuple):
    score: int
    takes: tuple[int, ...]
    """The things that it takes one of, as indexes into the supply."""


Offers = Callable[[int, frozenset[int]], Iterable[Share]]
"""The shares worth trying for a claimant while those things are left. One of them must take nothing."""


def allot(claimants: int, supply: Sequence[int], offers: Offers) -> list[Share]:
    """A share for each claimant. None of them could do better with what is left over."""
    return _Search(claimants, supply, offers).run()


class _Search:
    def __init__(self, claimants: int, supply: Sequence[int], offers: Offers) -> None:
        self._left = list(supply)
        self._in_supply = frozenset(thing for thing, count in enumerate(supply) if count)
        self._shares = [Share(-1, ())] * claimants
        self._effort = _EFFORT

        @cache
        def best_first(claimant: int, things: frozenset[int]) -> list[Share]:
            shares = sorted(set(offers(claimant, things)), key=lambda share: (-share.score, share.takes))
            self._effort -= len(shares)
            return shares

        self._best_first = best_first

    def run(self) -> list[Share]:
        self._settle()
        self._effort, size = _EFFORT, 2
        while size <= 3 and self._effort > 0:
            improved = [self._divide_again(group) for group in self._groups(size)]
            size = 2 if any(improved) else size + 1
        self._settle()
        return self._shares

    def _settle(self) -> None:
        while any([self._divide_again((claimant,)) for claimant in range(len(self._shares))]):  # noqa: C419
            pass

    def _groups(self, size: int) -> Iterator[tuple[int, ...]]:
        """Groups in which someone holds something, until the effort is spent."""
        for group in combinations(range(len(self._shares)), size):
            self._effort -= 1
            if self._effort <= 0:
                return
            if any(self._shares[claimant].takes for claimant in group):
                yield group

    def _move(self, share: Share, by: int) -> None:
        for thing in share.takes:
            self._left[thing] += by
            if self._left[thing] == (by > 0):
                self._in_supply ^= {thing}

    def _divide_again(self, group: Sequence[int]) -> bool:
        """Give the group the best division of what it holds and what is left. Returns whether that was better."""
        old = [self._shares[claimant] for claimant in group]
        for share in old:
            self._move(share, +1)
        new = self._better(group, sum(share.score for share in old))
        for claimant, share in zip(group, new or old, strict=True):
            self._shares[claimant] = share
            self._move(share, -1)
        return new is not None

    def _better(self, group: Sequence[int], to_beat: int) -> list[Share] | None:
        first, *others = (self._best_first(claimant, self._in_supply) for claimant in group)
        if not others:
            return first[:1] if first[0].score > to_beat else None
        others_at_most, best = sum(shares[0].score for shares in others), None
        for share in first:
            if share.score + others_at_most <= to_beat or self._effort <= 0:
                break
            self._effort -= 1
            self._move(share, -1)
            rest = self._better(group[1:], to_beat - share.score)
            self._move(share, +1)
            if rest is not None:
                best = [share, *rest]
                to_beat = sum(share.score for share in best)
        return best
