"""Shares the needs among the healers.

Lives are placed first, and exactly. Each other need then goes where it does most good, the gravest first. Last,
needs are taken out and put back, alone and in pairs, for as long as that betters the plan.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, permutations
from typing import NamedTuple

from tracker.engine.api.care import CareNeed, Stake
from tracker.engine.views.care.aims import Judge, Score, combined
from tracker.engine.views.care.lives import MOST_LIVES, lanes_for_lives
from tracker.engine.views.care.needs import Ward

_MOST_TO_MOVE, _MOST_TO_MOVE_IN_PAIRS = 8, 5
_MOST_TRIES = 60
"""These keep a keystroke quick. A larger plan stays as it was first laid out."""


class Schedule(NamedTuple):
    lanes: dict[str, tuple[int, ...]]
    """For each healer with work to do, the places of their needs in `ward.needs`, in order."""
    scores: dict[str, Score]
    score: Score

    def healer_of(self, place: int) -> str | None:
        return next((healer for healer, lane in self.lanes.items() if place in lane), None)


def plan(ward: Ward, pinned: Mapping[int, str] | None = None) -> Schedule:
    """A `pinned` need goes to that healer, its only candidate, however late. Others are left out if hopeless."""
    return _Planner(ward, pinned or {}).plan()


def short_of_supplies(ward: Ward, places: Iterable[int]) -> set[int]:
    """Those of the needs that go without. Lives come first, and within that the care which cannot do without."""
    if ward.supplies is None:
        return set()

    def claim(place: int) -> tuple[bool, bool, int]:
        return ward.needs[place].stake != Stake.LIFE, ward.needs[place].without_supplies is not None, place

    left, short = ward.supplies.left, set()
    for place in sorted(places, key=claim):
        if (cost := ward.needs[place].supplies) <= max(left, 0):
            left -= cost
        else:
            short.add(place)
    return short


class _Planner:
    def __init__(self, ward: Ward, pinned: Mapping[int, str]) -> None:
        self._ward, self._pinned, self._judge = ward, pinned, Judge(ward)
        self._scored: dict[tuple[str, tuple[int, ...]], Score] = {}

    def plan(self) -> Schedule:
        needs = self._ward.needs
        places = [place for place, need in enumerate(needs) if need.candidates]
        lives = [place for place in places if needs[place].stake == Stake.LIFE]
        schedule = self._filled(self._schedule({}), lives)
        contested = [place for place in lives if self._is_contested(needs[place])]
        could_be_better = schedule.score.lives < round(sum(map(self._best_chance, lives)), 7)
        if could_be_better and len(contested) <= MOST_LIVES:
            lanes = lanes_for_lives(self._ward, contested, self._pinned)
            exact = self._filled(self._schedule(lanes), [place for place in lives if place not in contested])
            schedule = max(schedule, exact, key=lambda schedule: schedule.score)
        schedule = self._filled(schedule, [place for place in places if place not in lives])
        schedule = self._filled(schedule, [place for place in places if schedule.healer_of(place) is None])
        movable = [place for place in places if self._is_contested(needs[place])]
        return self._rearranged(schedule, movable) if 1 < len(movable) <= _MOST_TO_MOVE else schedule

    def _is_contested(self, need: CareNeed) -> bool:
        """Whether meeting it can cost another need its time, its healer's reserve or its supplies."""
        return bool(need.length or need.effort or (need.supplies and need.without_supplies is None))

    def _best_chance(self, place: int) -> float:
        return max(self._judge.chances(healer, (place,))[0] for healer in self._ward.needs[place].candidates)

    def _score(self, healer: str, lane: tuple[int, ...]) -> Score:
        if (score := self._scored.get((healer, lane))) is None:
            score = self._scored[healer, lane] = self._judge.score(healer, lane)
        return score

    def _schedule(self, lanes: Mapping[str, tuple[int, ...]]) -> Schedule:
        scores = {healer: self._score(healer, lane) for healer, lane in lanes.items() if lane}
        return Schedule({healer: lanes[healer] for healer in scores}, scores, combined(scores.values()))

    def _filled(self, schedule: Schedule, places: Iterable[int]) -> Schedule:
        for place in sorted(places, key=lambda place: place not in self._pinned):
            schedule = self._with(schedule, place)
        return schedule

    def _with(self, schedule: Schedule, place: int) -> Schedule:
        """The schedule with that need where it does most good, or unchanged if it does none."""
        pinned = place in self._pinned
        if not pinned and not self._has_supplies(schedule, place):
            return schedule
        best, chosen = (None if pinned else schedule.score), None
        for poor, healer in self._healers_to_try(schedule, place):
            if poor and best and best[: len(Stake)] >= self._at_best(schedule, place):
                break
            others = combined(score for other, score in schedule.scores.items() if other != healer)
            for lane in self._insertions(schedule.lanes.get(healer, ()), place):
                score = combined((others, self._score(healer, lane)))
                if best is None or score > best:
                    best, chosen = score, (healer, lane)
        if chosen is None or best is None:
            return schedule
        healer, lane = chosen
        if (kept := self._still_in_time(healer, lane)) != lane:
            return self._schedule({**schedule.lanes, healer: kept})
        return Schedule(
            {**schedule.lanes, healer: lane}, {**schedule.scores, healer: self._score(*chosen)}, best
        )

    def _still_in_time(self, healer: str, lane: tuple[int, ...]) -> tuple[int, ...]:
        """The lane without the needs that a newcomer has crowded out."""
        for place, chance in zip(lane, self._judge.chances(healer, lane), strict=True):
            if not chance and place not in self._pinned:
                return self._still_in_time(healer, tuple(other for other in lane if other != place))
        return lane

    def _at_best(self, schedule: Schedule, place: int) -> tuple[float, ...]:
        """The needs that are met, if this one is met for certain and at no other's cost."""
        stake = self._ward.needs[place].stake
        return tuple(round(schedule.score[aim] + (aim == stake), 7) for aim in Stake)

    def _healers_to_try(self, schedule: Schedule, place: int) -> Iterator[tuple[bool, str]]:
        """Each with whether they are poor at it, the best first. Of those who are idle alike, the best will do."""
        need, idle = self._ward.needs[place], set()
        for healer, candidate in sorted(need.candidates.items(), key=lambda pair: -pair[1].skill):
            lane, (free_in, reserve) = schedule.lanes.get(healer, ()), self._ward.healers[healer]
            limited = reserve and need.effort and place not in self._pinned
            if reserve and limited and self._effort((*lane, place)) > reserve.left:
                continue
            if not lane:
                if (free_in, candidate.length) in idle:
                    continue
                idle.add((free_in, candidate.length))
            yield self._judge.is_poor(place, healer), healer
            if need.length is None:  # it costs no time, so the best healer is the best choice
                return

    def _effort(self, lane: Iterable[int]) -> int:
        return sum(self._ward.needs[place].effort for place in lane)

    def _insertions(self, lane: tuple[int, ...], place: int) -> Iterator[tuple[int, ...]]:
        """What takes no time comes first. What has no deadline never holds up a graver need."""
        needs, need = self._ward.needs, self._ward.needs[place]
        first = last = sum(needs[other].length is None for other in lane)
        if need.length is not None:
            last = len(lane)
            if need.deadline is None:
                first = max((at for at, other in enumerate(lane, 1) if other < place), default=first)
                first = max(first, sum(needs[other].length is None for other in lane))
        for at in range(last, first - 1, -1):
            yield (*lane[:at], place, *lane[at:])

    def _has_supplies(self, schedule: Schedule, place: int) -> bool:
        """Whether it can be added, and leave nothing without the supplies that it must have."""
        if self._ward.supplies is None:
            return True
        placed = list(chain.from_iterable(schedule.lanes.values()))
        newly_short = short_of_supplies(self._ward, (place, *placed)) - short_of_supplies(self._ward, placed)
        return all(self._ward.needs[other].without_supplies is not None for other in newly_short)

    def _rearranged(self, schedule: Schedule, places: list[int]) -> Schedule:
        pairs = permutations(places, 2) if len(places) <= _MOST_TO_MOVE_IN_PAIRS else ()
        moves = [*combinations(places, 1), *pairs]
        fruitless = 0
        for turn in range(_MOST_TRIES):
            if fruitless >= len(moves):
                break
            moved = moves[turn % len(moves)]
            lanes = schedule.lanes.items()
            rest = {healer: tuple(place for place in lane if place not in moved) for healer, lane in lanes}
            tried = self._filled(self._schedule(rest), moved)
            schedule, fruitless = (tried, 0) if tried.score > schedule.score else (schedule, fruitless + 1)
        return schedule
