"""How the care plan compares with an exhaustive search: `python -m benchmarks.care_quality [parties]`.

The parties are random Critical Injuries campaigns. The search tries every healer and order for every need, and
works out its chances by itself, so that it shares no arithmetic with the planner.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations, permutations, product
from random import Random

from tracker.engine.actions.care.step import care_rules
from tracker.engine.api.care import Stake
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.values import Step
from tracker.engine.simulation.play import apply
from tracker.engine.views.care.needs import Ward, ward_of
from tracker.engine.views.care.planner import plan
from tracker.systems.critical.system import SYSTEM

AIMS = ("lives", "lasting harm", "windows", "other needs met", "best healer", "earliest finish")
_MOST_NEEDS = 6

Outcomes = tuple[tuple[int, float], ...]
Aims = tuple[float, float, float, float, tuple[float, float, float], float]


def _steps(random: Random) -> Iterator[Step]:
    if random.random() < 0.3:
        yield {"do": "counter", "name": "Supplies", "value": random.randint(0, 4)}
        yield {"do": "option", "supplies_counter": "Supplies"}
    yield {"do": "option", "timer_runs_in_surgery": random.random() < 0.8}
    for number in range(random.randint(1, 3)):
        skills = {"first_aid": random.randrange(0, 70, 5), "medicine": random.randrange(0, 70, 5)}
        yield {"do": "add", "name": f"Healer {number}", "max_health": 10, **skills}
    for number in range(random.randint(2, 4)):
        who = f"Patient {number}"
        yield {"do": "add", "name": who, "max_health": 12, "health": 6}
        yield {"do": "injure", "who": who, "name": "Injury", **_injury(random)}
        yield {
            "do": "damage",
            "who": who,
            "amount": 6,
            "ago": f"{random.choice((0, 30, 52, 57, 70, 70, 70))}m",
        }


def _injury(random: Random) -> Step:
    hours = f"{random.randint(1, 10)}h"
    surgery = {"procedure": "advanced", "to_survive": True, "timer": hours, "recovery": "9d"}
    lasting = {"procedure": "advanced", "consequence": "Limp", "recovery": hours}
    treatable = {"treatment_required": True, "recovery": "5d"}
    stabilized = surgery | {"stabilized": True}
    return random.choice((surgery, stabilized, stabilized, stabilized, lasting, treatable))


def random_wards(seed: int) -> Iterator[Ward]:
    random, rules = Random(seed), care_rules(SYSTEM)
    assert rules
    while True:
        campaign = apply(SYSTEM, SYSTEM.models.campaign(name="Trial"), list(_steps(random))).campaign
        if len((ward := ward_of(WorkingCampaign(SYSTEM, campaign), rules)).needs) <= _MOST_NEEDS:
            yield ward


@cache
def _totals(lengths: tuple[Outcomes, ...]) -> dict[int, float]:
    if not lengths:
        return {0: 1.0}
    totals: dict[int, float] = defaultdict(float)
    for (so_far, chance), (seconds, share) in product(_totals(lengths[1:]).items(), lengths[0]):
        totals[so_far + seconds] += chance * share
    return totals


@cache
def _chance(wait: int, lengths: tuple[Outcomes, ...], deadline: Outcomes) -> float:
    pairs = product(_totals(lengths).items(), deadline)
    return sum(share * other for (total, share), (limit, other) in pairs if wait + total <= limit)


def _lane_aims(ward: Ward, healer: str, lane: Sequence[int]) -> tuple[float, ...] | None:
    """What each stake gains, the three measures of skill, and the end. None if a need in it is hopeless."""
    met, skill = [0.0] * len(Stake), [0.0] * 3
    wait, lengths = ward.healers[healer].free_in, list[Outcomes]()
    gravest = next(place for place, need in enumerate(ward.needs) if need.candidates)
    for place in lane:
        need, chance = ward.needs[place], 1.0
        if need.length:
            before = tuple(sorted(lengths))
            lengths.append(need.length.outcomes)
            if need.deadline:
                counted = tuple(sorted(lengths)) if need.end_by else before
                chance = _chance(wait, counted, need.deadline.outcomes)
        if not chance:
            return None
        met[need.stake] += chance
        best = max(able.skill for able in need.candidates.values())
        shortfall = best - need.candidates[healer].skill
        if need.stake <= Stake.LASTING_HARM or place == gravest:
            skill[need.stake != Stake.LIFE] -= shortfall
        skill[2] -= 2 * shortfall > best
    end = wait + sum(seconds * share for length in lengths for seconds, share in length)
    return *met, *skill, -end if lengths else 0


def _total(lanes: Sequence[tuple[float, ...]]) -> Aims:
    sums = [round(sum(lane[aim] for lane in lanes), 6) for aim in range(7)]
    finish = round(min((lane[7] for lane in lanes), default=0), 2)
    return sums[0], sums[1], sums[2], sums[3], (sums[4], sums[5], sums[6]), finish


def _has_the_supplies(ward: Ward, places: Sequence[int]) -> bool:
    """Care for a life has first call on them, even if it could be given without."""
    if ward.supplies is None:
        return True
    needs = [ward.needs[place] for place in places]
    must = [need for need in needs if need.without_supplies is None]
    cost = sum(need.supplies for need in must)
    if any(need.stake != Stake.LIFE for need in must):
        cost += sum(need.supplies for need in needs if need.stake == Stake.LIFE and need.without_supplies)
    return cost <= ward.supplies.left


def best_possible(ward: Ward) -> Aims:
    @cache
    def best_order(healer: str, places: tuple[int, ...]) -> tuple[float, ...] | None:
        orders = filter(None, (_lane_aims(ward, healer, order) for order in permutations(places)))
        return max(orders, key=lambda aims: _total([aims]), default=None)

    def plans(
        healers: Sequence[str], left: frozenset[int]
    ) -> Iterator[tuple[frozenset[int], list[tuple[float, ...]]]]:
        """Each way of sharing those needs: the ones left unmet, and the aims of each lane."""
        if not healers:
            yield left, []
            return
        able = sorted(place for place in left if healers[0] in ward.needs[place].candidates)
        for places in chain.from_iterable(combinations(able, size) for size in range(len(able) + 1)):
            if (aims := best_order(healers[0], places)) is not None:
                yield from (
                    (unmet, [aims, *lanes]) for unmet, lanes in plans(healers[1:], left.difference(places))
                )

    best, everything = _total([]), frozenset(range(len(ward.needs)))
    for unmet, lanes in plans(list(ward.healers), everything):
        saves_as_many = sum(lane[0] for lane in lanes) > best[0] - 1e-5
        if saves_as_many and _has_the_supplies(ward, list(everything - unmet)):
            best = max(best, _total(lanes))
    return best


def achieved(ward: Ward, lanes: Mapping[str, Sequence[int]]) -> Aims:
    scored = [_lane_aims(ward, healer, lane) for healer, lane in lanes.items()]
    assert None not in scored, "The plan holds a treatment that cannot be in time."
    assert _has_the_supplies(ward, [place for lane in lanes.values() for place in lane])
    return _total(list(filter(None, scored)))


def times_best(parties: int, seed: int = 1) -> Counter[str]:
    """For each aim, in how many parties the plan is as good as any in that aim and all before it."""
    tally = Counter[str]()
    for ward, _ in zip(random_wards(seed), range(parties), strict=False):
        ours, best = achieved(ward, plan(ward).lanes), best_possible(ward)
        tally.update(aim for depth, aim in enumerate(AIMS, 1) if ours[:depth] == best[:depth])
    return tally


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1_000
    best = times_best(count)
    print("| aim | parties in which no plan is better |\n|---|---|")
    for name in AIMS:
        print(f"| {name} | {best[name]:,} of {count:,} |")
    sys.exit(0 if best["lives"] == count else "The plan lost a life that could have been saved.")
