"""The lanes that save the most lives, found exactly by building up from every subset of the dying."""

from collections.abc import Iterator, Mapping, Sequence

from tracker.engine.base.odds import certain
from tracker.engine.views.care.aims import chance_in_time, length_for
from tracker.engine.views.care.needs import Ward

MOST_LIVES = 9
"""The work trebles with each life. Past this many, the planner's usual search decides."""

_Order = tuple[float, tuple[int, ...]]
"""The lives that a lane is likely to save, and the lane."""


def lanes_for_lives(
    ward: Ward, places: Sequence[int], pinned: Mapping[int, str]
) -> dict[str, tuple[int, ...]]:
    """Share out the needs at those places. A subset of them is a bit mask. Those that are `pinned` are all met."""
    plans: dict[int, tuple[float, dict[str, tuple[int, ...]]]] = {0: (0.0, {})}
    everyone = (1 << len(places)) - 1
    for healer in ward.healers:
        own = sum(1 << bit for bit, place in enumerate(places) if pinned.get(place) == healer)
        orders = _best_orders(ward, places, healer, own)
        earlier, plans = plans, {}
        for taken, (saved, lanes) in earlier.items():
            for subset in filter(orders.__contains__, _subsets(everyone & ~taken)):
                more, lane = orders[subset]
                if saved + more > plans.get(taken | subset, (-1.0,))[0]:
                    plans[taken | subset] = saved + more, {**lanes, healer: lane}

    def rank(subset: int) -> tuple[bool, float, int]:
        chosen = (place for bit, place in enumerate(places) if subset >> bit & 1)
        needs = (ward.needs[place] for place in chosen if ward.needs[place].without_supplies is None)
        cost = sum(need.supplies for need in needs)
        return (
            ward.supplies is None or cost <= ward.supplies.left,
            round(plans[subset][0], 7),
            -subset.bit_count(),
        )

    return plans[max(plans, key=rank)][1]


def _subsets(mask: int) -> Iterator[int]:
    subset = mask
    while subset:
        yield subset
        subset = (subset - 1) & mask
    yield 0


def _best_orders(ward: Ward, places: Sequence[int], healer: str, own: int) -> dict[int, _Order]:
    """For each subset that the healer can take on, and that holds all of their `own`, the best order."""
    orders: dict[int, _Order] = {0: (0.0, ())}
    wait, reserve = certain(ward.healers[healer].free_in), ward.healers[healer].reserve
    for subset in range(1 << len(places)):
        if subset not in orders:
            continue
        saved, lane = orders[subset]
        before = [wait, *filter(None, (length_for(ward.needs[place], healer) for place in lane))]
        spent = sum(ward.needs[place].effort for place in lane)
        for bit, place in enumerate(places):
            need = ward.needs[place]
            if subset >> bit & 1 or healer not in need.candidates:
                continue
            chance = chance_in_time(need, before, length_for(need, healer))
            possible = chance and (reserve is None or spent + need.effort <= reserve.left)
            if (possible or own >> bit & 1) and saved + chance > orders.get(subset | 1 << bit, (-1.0,))[0]:
                orders[subset | 1 << bit] = saved + chance, (*lane, place)
    return {subset: order for subset, order in orders.items() if subset & own == own}
