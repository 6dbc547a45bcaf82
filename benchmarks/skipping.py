"""A skip costs what its events cost, not its length."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.campaigns import USUAL, grown
from benchmarks.figure import Figure, timed
from tracker.engine.campaign import Campaign
from tracker.engine.play import apply
from tracker.engine.system import AnySystem


def measure(system: AnySystem) -> Iterator[Figure]:
    campaign = grown(system, USUAL).campaign
    nothing_due = campaign.but(work=(), party=tuple(sheet.but(injuries=()) for sheet in campaign.party))
    day, decade = _day_and_decade(system, nothing_due)
    yield Figure(f"{system.id}: skipping ten years", decade, day, "one day", "1.5×")
    if system.pools and system.pools[0].tracked(nothing_due.party[0]):
        yield _over_a_spent_condition(system, nothing_due)


def _over_a_spent_condition(system: AnySystem, campaign: Campaign) -> Figure:
    """It still ticks every round, but the pool that it emptied has nothing left to lose."""
    venom = {"name": "Venom", "every": "1 round", "damage": system.pools[0].maximum(campaign.party[0])}
    steps = [{"do": "condition", "who": campaign.party[0].id, **venom}, {"do": "advance", "by": "1 round"}]
    spent = apply(system, campaign, steps).campaign
    while spent.prompts:
        spent = apply(system, spent, [{"do": "answer", "choice": "dismiss"}]).campaign
    day, decade = _day_and_decade(system, spent)
    return Figure(
        f"{system.id}: ten years of a spent condition that ticks each round", decade, day, "one day", "2×"
    )


def _day_and_decade(system: AnySystem, campaign: Campaign) -> tuple[float, float]:
    skips = [partial(apply, system, campaign, [{"do": "advance", "by": by}]) for by in ("1d", "3652d")]
    runs = [[timed(skip) for skip in skips] for _ in range(201)]  # in turn, so that a busy spell slows both
    day, decade = map(median, zip(*runs, strict=True))
    return day, decade
