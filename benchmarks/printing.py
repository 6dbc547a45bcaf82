"""How long a summary or a journal takes to print, from the campaign to the PDF on the disk."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.campaigns import Size, grown
from benchmarks.figure import Figure, timed, typical
from tracker.engine.campaign import Campaign
from tracker.engine.play import apply
from tracker.engine.system import AnySystem
from tracker.engine.values import Step
from tracker.reports.request import Layout
from tracker.systems import Installed
from tracker.ui.paper.command import write_pdf

SIZES = (50, 500)
_RUNS = 5
_INJURIES: tuple[Step, ...] = (
    {"name": "Cracked rib", "location": "Chest", "recovery": "10d"},
    {"name": "Broken arm", "treatment_required": True, "recovery": "14d", "effect": "Cannot use the arm"},
    {"name": "Punctured lung", "timer": "3h", "procedure": "advanced", "to_survive": True, "recovery": "21d"},
)


def _party(system: AnySystem, size: int) -> Campaign:
    """Everybody is hurt, with one or two injuries to forecast."""
    steps: list[Step] = []
    for number in range(size):
        name = f"Soldier {number}"
        steps.append({"do": "add", "name": name, "max_health": 16, "health": number % 16})
        injuries = _INJURIES[number % 3 : number % 3 + 2]
        steps += [{"do": "injure", "who": name, **injury} for injury in injuries]
    return apply(system, system.campaign_model(name="The Long March"), steps).campaign


def measure(folder: Path) -> Iterator[Figure]:
    """The best of a few runs, taken in turn so that a busy spell slows both sizes."""
    system = Installed()["critical"]
    parties = [_party(system, size) for size in SIZES]
    layouts: tuple[Layout, ...] = ("party", "slips")
    for layout in layouts:
        jobs = [
            partial(write_pdf, system, one, (), folder / "out.pdf", layout=layout, paper="a4")
            for one in parties
        ]
        few, many = map(min, zip(*([timed(job) for job in jobs] for _ in range(_RUNS)), strict=True))
        yield Figure(
            f"printing {SIZES[1]} characters as {layout}",
            many,
            few,
            f"{SIZES[0]} of them",
            "12×; 500 ms for 50",
        )
    few, many = (typical(journal_job(system, size, folder), runs=3) for size in (2_000, 20_000))
    yield Figure("printing a journal of 20,000 entries", many, few, "2,000 of them", "12×")


def journal_job(system: AnySystem, entries: int, folder: Path) -> Callable[[], None]:
    """No two entries are alike, so that nothing can be laid out once and used again."""
    document = grown(system, Size(8, entries))
    journal = [entry.but(at=entry.at + place * 977) for place, entry in enumerate(document.journal)]
    return partial(
        write_pdf, system, document.campaign, journal, folder / "out.pdf", layout="journal", paper="a4"
    )
