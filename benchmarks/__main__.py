"""Prints a Markdown table of what a GM waits for, with the worst of the built-in systems in each row.

Name groups or systems to see every case of those instead: `python -m benchmarks start dialog squad`.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import (
    acting,
    care,
    dialogs,
    dragging,
    erasing,
    printing,
    scaling,
    sitting,
    skipping,
    starting,
)
from benchmarks.campaigns import LARGE
from benchmarks.figure import HEADER, Figure, worst
from tracker.engine.api.system import System
from tracker.systems import OWN_RULEBOOK, RULEBOOKS, Installed

Measure = Callable[[Path, System], Iterator[Figure]]
"""Given a folder to work in. It yields nothing for a system that it does not concern."""

MAIN: dict[str, Measure] = {
    "start": starting.start,
    "action": acting.actions,
    "dialog": dialogs.slowest,
    "care": care.opening,
    "drag": dragging.drag,
    "fight": acting.fight,
    "erase": erasing.amendment,
    "condition": skipping.spent_condition,
    "rulebooks": acting.rulebooks,
    "journal": printing.journal,
    "rest": scaling.rest,
    "import": scaling.imports,
    "status": scaling.wounds,
}
BY_NAME_ONLY: dict[str, Measure] = {
    "sitting": sitting.sitting,  # before the large campaigns leave free memory to hide growth in
    "start-large": starting.large_start,
    "action-large": partial(acting.actions, size=LARGE),
    "dialog-large": partial(dialogs.slowest, size=LARGE),
    "worksheet": dialogs.worksheet,
    "skip": skipping.empty_years,
    "print": printing.summaries,
}


def figures(folder: Path, asked: set[str]) -> Iterator[Figure]:
    installed, known = Installed(), BY_NAME_ONLY | MAIN
    if unknown := asked - known.keys() - installed.keys():
        sys.exit(f"Choose among {', '.join((*known, *installed))}, not {', '.join(unknown)}.")
    built_in = [name for name in installed if name not in (OWN_RULEBOOK, *RULEBOOKS)]
    systems = [name for name in installed if name in asked] or built_in
    for group in [name for name in known if name in asked] or MAIN:
        cases = chain.from_iterable(known[group](folder, installed[name]) for name in systems)
        yield from cases if asked else worst(cases)


if __name__ == "__main__":
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAWBONES_HOME"] = home
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        print(f"Qt platform: {app.platformName()}\n\n{HEADER}")
        for figure in figures(Path(home), set(sys.argv[1:])):
            print(figure, flush=True)
