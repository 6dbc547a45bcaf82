"""How long a summary or a journal takes to print, from the campaign to the PDF on the disk."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.campaigns import Size, grown
from benchmarks.figure import Figure
from benchmarks.scaling import Job, tenfold
from tracker.engine.api.system import System
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.engine.simulation.play import apply
from tracker.reports.request import Layout
from tracker.ui.paper.command import write_pdf

_INJURIES: tuple[Step, ...] = (
    {"name": "Cracked rib", "location": "Chest", "recovery": "10d"},
    {"name": "Broken arm", "treatment_required": True, "recovery": "14d", "effect": "Cannot use the arm"},
    {"name": "Punctured lung", "timer": "3h", "procedure": "advanced", "to_survive": True, "recovery": "21d"},
)


def _party(system: System, size: int) -> Campaign:
    """Everybody is hurt, with one or two injuries to forecast."""
    steps: list[Step] = []
    for number in range(size):
        name = f"Soldier {number}"
        steps.append({"do": "add", "name": name, "max_health": 16, "health": number % 16})
        injuries = _INJURIES[number % 3 : number % 3 + 2]
        steps += [{"do": "injure", "who": name, **injury} for injury in injuries]
    return apply(system, system.models.campaign(name="The Long March"), steps).campaign


def summaries(folder: Path, system: System) -> Iterator[Figure]:
    def printed(layout: Layout, size: int) -> Job:
        return partial(
            write_pdf, system, _party(system, size), (), folder / "out.pdf", layout=layout, paper="a4"
        )

    if system.info.id == "critical":
        for layout in ("party", "slips", "record"):
            yield tenfold(
                "a PDF of 500 characters", f"{system.info.id}, {layout}", partial(printed, layout), 500
            )


def journal(folder: Path, system: System) -> Iterator[Figure]:
    def printed(entries: int) -> Job:
        document, path = grown(system, Size(8, entries)), folder / "out.pdf"
        return partial(
            write_pdf, system, document.campaign, document.journal, path, layout="journal", paper="a4"
        )

    printed(10)()  # loads the printing code and the fonts
    yield tenfold("a journal PDF of 20,000 entries", system.info.id, printed, 20_000, runs=2)
