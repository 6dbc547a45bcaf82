"""Opening the care plan for twelve, most of whom are hurt."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.campaigns import Size
from benchmarks.dialogs import opening_time
from benchmarks.figure import Figure, in_turn
from benchmarks.window import opened
from tracker.engine.actions.care.step import CARE_PLAN, care_rules
from tracker.engine.api.system import System
from tracker.engine.views.care.needs import ward_of


def opening(folder: Path, system: System) -> Iterator[Figure]:
    if not (rules := care_rules(system)):
        return
    with opened(folder, system, Size(12, 2_000)) as page:
        if not (needs := len(ward_of(page.view_model.state, rules).needs)):
            return
        dialogs = (partial(opening_time, page, action) for action in (system.action(CARE_PLAN), None))
        taken, stock = in_turn(*dialogs, runs=15)
    yield Figure(
        "the care plan for twelve", f"{system.info.id}, {needs} needs", taken, stock, "a stock form", "3×"
    )
