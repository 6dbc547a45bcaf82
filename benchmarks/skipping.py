"""A skip costs what its events cost, not its length."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.campaigns import USUAL, grown
from benchmarks.figure import Figure, typical
from tracker.engine.api.system import System
from tracker.engine.model.campaign import Campaign
from tracker.engine.simulation.play import apply


def _nothing_due(system: System) -> Campaign:
    campaign = grown(system, USUAL).campaign
    return campaign.replace(work=(), party=tuple(sheet.replace(injuries=()) for sheet in campaign.party))


def _decade_and_day(system: System, campaign: Campaign) -> list[float]:
    skips = [partial(apply, system, campaign, [{"do": "advance", "by": by}]) for by in ("3652d", "1d")]
    return typical(*skips, runs=201)


def empty_years(folder: Path, system: System) -> Iterator[Figure]:
    times = _decade_and_day(system, _nothing_due(system))
    yield Figure("skipping ten years", system.info.id, *times, "one day", "1.5×")


def spent_condition(folder: Path, system: System) -> Iterator[Figure]:
    """It still ticks every round, but the pool that it emptied has nothing left to lose."""
    campaign = _nothing_due(system)
    victim = campaign.party[0]
    if not system.sheets.pools or not system.sheets.pools[0].tracked(victim):
        return
    venom = {"name": "Venom", "every": "1 round", "damage": system.sheets.pools[0].maximum(victim)}
    steps = [{"do": "condition", "who": victim.id, **venom}, {"do": "advance", "by": "1 round"}]
    spent = apply(system, campaign, steps).campaign
    while spent.prompts:
        spent = apply(system, spent, [{"do": "answer", "choice": "dismiss"}]).campaign
    yield Figure(
        "ten years over a spent condition", system.info.id, *_decade_and_day(system, spent), "one day", "2×"
    )
