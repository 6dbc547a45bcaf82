"""How good a plan is. The aims are compared in order, so no gain in a later one excuses a loss in an earlier."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from tracker.engine.api.care import CareNeed, Stake
from tracker.engine.base.odds import Odds, added, certain
from tracker.engine.views.care.needs import Ward


class Score(NamedTuple):
    """Higher is better in each. The first four are how many needs of that stake are likely to be met in time."""

    lives: float = 0
    lasting_harm: float = 0
    windows: float = 0
    recoveries: float = 0
    skill_for_lives: float = 0
    skill_for_the_gravest: float = 0
    """For lasting harm, and for the gravest need whatever its stake."""
    trained: float = 0
    """Less one for each treatment that is left to a poor healer."""
    finish: float = 0
    """Less the seconds until the last treatment ends, on average rolls."""
    skill: float = 0
    promptness: float = 0
    """Less the time that patients wait, the gravest counting most. An early start leaves time for another try."""


_FINISH = Score._fields.index("finish")


def length_for(need: CareNeed, healer: str) -> Odds | None:
    candidate = need.candidates.get(healer)
    return (candidate and candidate.length) or need.length


def chance_in_time(need: CareNeed, before: Sequence[Odds], length: Odds | None) -> float:
    """The chance that it meets its deadline, if it starts after those lengths of time."""
    if length is None:
        return 1.0
    starts = _chance(before, need.start_by) if need.start_by else 1.0
    return starts * _chance((*before, length), need.end_by) if need.end_by else starts


def _chance(lengths: Sequence[Odds], limit: Odds) -> float:
    lowest = highest = 0
    for length in lengths:
        lowest, highest = lowest + length.lowest, highest + length.highest
    if highest <= limit.lowest:
        return 1.0
    return 0.0 if lowest > limit.highest else _convolved(tuple(sorted(lengths, key=_size)), limit)


def _size(length: Odds) -> tuple[int, int]:
    return length.highest, length.lowest


@lru_cache(maxsize=8192)
def _convolved(lengths: tuple[Odds, ...], limit: Odds) -> float:
    return reduce(added, lengths, certain(0)).chance_within(limit)


class Judge:
    """Scores one healer's lane, which is a list of places in `ward.needs`."""

    def __init__(self, ward: Ward) -> None:
        self._ward = ward
        self._best = [
            max((able.skill for able in need.candidates.values()), default=0) for need in ward.needs
        ]
        self._gravest = next((place for place, need in enumerate(ward.needs) if need.candidates), None)

    def is_poor(self, place: int, healer: str) -> bool:
        best = self._best[place]
        return 2 * (best - self._ward.needs[place].candidates[healer].skill) > abs(best)

    def chances(self, healer: str, lane: Iterable[int]) -> list[float]:
        before, chances = [certain(self._ward.healers[healer].free_in)], []
        for place in lane:
            length = length_for(need := self._ward.needs[place], healer)
            chances.append(chance_in_time(need, before, length))
            if length:
                before.append(length)
        return chances

    def score(self, healer: str, lane: Sequence[int]) -> Score:
        met, shortfalls, poor = [0.0] * len(Stake), [0, 0, 0], 0
        clock, finish, waiting = float(self._ward.healers[healer].free_in), 0.0, 0.0
        for place, chance in zip(lane, self.chances(healer, lane), strict=True):
            need = self._ward.needs[place]
            met[need.stake] += chance
            shortfall = need.candidates[healer].skill - self._best[place]
            grave = need.stake == Stake.LASTING_HARM or place == self._gravest
            shortfalls[0 if need.stake == Stake.LIFE else 1 if grave else 2] += shortfall
            poor += self.is_poor(place, healer)
            if length := length_for(need, healer):
                waiting += clock * 100 ** (Stake.RECOVERY - need.stake)
                finish = clock = clock + length.mean
        for_lives, for_the_gravest, for_the_rest = shortfalls
        lives, harm, windows, recoveries = met
        return Score(
            lives,
            harm,
            windows,
            recoveries,
            for_lives,
            for_the_gravest,
            -poor,
            -finish,
            for_the_rest,
            -waiting,
        )


def combined(scores: Iterable[Score]) -> Score:
    """The score of lanes that run side by side. Rounding keeps float error from deciding between equal plans."""
    columns = list(zip(Score(), *scores, strict=True))
    totals = [round(sum(column), 7) for column in columns]
    totals[_FINISH] = round(min(columns[_FINISH]), 3)
    return Score._make(totals)
