"""A measured figure, and how one is timed."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from time import perf_counter
from typing import NamedTuple

HEADER = "| figure | case | measured | baseline | ratio | target |\n|---|---|---|---|---|---|"


class Figure(NamedTuple):
    what: str
    case: str
    """The system, and whatever else sets it apart from the other figures for the same thing."""
    value: float
    baseline: float
    against: str
    target: str = "none"
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    def __str__(self) -> str:
        value, baseline = (
            f"{number:.{1 if number >= 1 else 2}f} {self.unit}" for number in (self.value, self.baseline)
        )
        cells = (
            self.what,
            self.case,
            value,
            f"{baseline}, {self.against}",
            f"{self.ratio:.2f}×",
            self.target,
        )
        return f"| {' | '.join(cells)} |"


def worst(figures: Iterable[Figure]) -> list[Figure]:
    """For each thing that was measured, the case with the highest ratio."""
    cases: dict[str, list[Figure]] = {}
    for figure in figures:
        cases.setdefault(figure.what, []).append(figure)
    return [max(alike, key=lambda figure: figure.ratio) for alike in cases.values()]


def timed(job: Callable[[], object]) -> float:
    """Milliseconds."""
    started = perf_counter()
    job()
    return (perf_counter() - started) * 1000


def in_turn(*measures: Callable[[], float], runs: int) -> list[float]:
    """The median of each. They are taken in turn, so that a busy spell slows them all."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [median(column) for column in zip(*rounds, strict=True)]


def typical(*jobs: Callable[[], object], runs: int = 15) -> list[float]:
    """The median time of each job, in milliseconds."""
    return in_turn(*(partial(timed, job) for job in jobs), runs=runs)
