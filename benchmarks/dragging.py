"""Dragging along the timeline, each step until the ward is painted as it will be on that day."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.campaigns import USUAL
from benchmarks.figure import Figure, in_turn, timed
from benchmarks.window import act_and_undo, catch_up, opened
from tracker.engine.api.system import System
from tracker.engine.entry.quick.entry import understand
from tracker.ui.campaign_page import CampaignPage

_RUNS = 7


def _first_drag(page: CampaignPage) -> float:
    """The median step of a drag from today to the end. It follows a change, so no day is worked out yet."""
    lanes = page.timeline.lanes
    steps = [timed(lambda: (lanes.step(1), catch_up(page))) for _ in lanes.scale.stops[1:]]
    lanes.choose(None)
    catch_up(page)
    return median(steps)


def drag(folder: Path, system: System) -> Iterator[Figure]:
    with opened(folder, system, USUAL) as page:
        harm = understand(page.view_model.state, "1", page.view_model.selection[:1]).steps[0]
        action, step = in_turn(partial(act_and_undo, page, harm), partial(_first_drag, page), runs=_RUNS)
    yield Figure(f"a step of a drag along the timeline, {USUAL}", system.info.id, step, action, "harm", "1×")
