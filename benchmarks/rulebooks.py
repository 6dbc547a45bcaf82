"""An action under a rulebook costs about what it does under a built-in system: from the key to the repaint."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.campaigns import USUAL
from benchmarks.figure import Figure
from benchmarks.playing import act, catch_up, opened
from tracker.engine.quick.entry import understand
from tracker.systems import RULEBOOKS, Installed

_RUNS = 25


def _harm(folder: Path, name: str) -> float:
    with opened(folder, Installed()[name], USUAL) as page:
        game, runs = page.view_model.game, []
        hardiest = max(game.party.values(), key=game.system.pools[0].current)
        page.view_model.select([hardiest.id])
        step = understand(game, "1", [hardiest.id]).steps[0]
        for _ in range(_RUNS):
            runs.append(act(page, step | ({"result": {"split": {}}} if name == "fate" else {})))
            page.commands.undo()
            catch_up(page)
    return median(runs)


def measure(folder: Path) -> Iterator[Figure]:
    for name in RULEBOOKS:
        # Taken afresh each time, so that a busy spell slows both.
        built_in = _harm(folder, "critical")
        yield Figure(f"{name}: harm, {USUAL}", _harm(folder, name), built_in, "Critical Injuries", "1.5×")
