"""A key in a Rest dialog costs in step with the party, and not its square."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figure import Figure, typical
from tracker.engine.forms.proposal import Proposal
from tracker.engine.play import apply
from tracker.systems import Installed


def _key(size: int) -> float:
    system = Installed()["critical"]
    steps = [{"do": "add", "name": f"Hand {one}", "max_health": 20, "health": 10} for one in range(size)]
    campaign = apply(system, system.campaign_model(name="Camp"), steps).campaign
    return typical(partial(Proposal(system, campaign, {"do": "rest"}).edit, {("nights",): 2}), runs=5)


def measure() -> Iterator[Figure]:
    yield Figure("critical: a key in Rest, 1,000 characters", _key(1_000), _key(100), "100 characters", "15×")
