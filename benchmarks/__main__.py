"""Prints a Markdown table. Name groups or systems to run only those: `python -m benchmarks start squad`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import erasing, fighting, importing, playing, printing, resting, rulebooks, skipping, starting
from benchmarks.campaigns import LARGE, USUAL
from benchmarks.figure import HEADER, Figure
from tracker.systems import OWN_RULEBOOK, RULEBOOKS, Installed


def figures(folder: Path, asked: set[str]) -> Iterator[Figure]:
    installed = Installed()
    built_in = [name for name in installed if name not in (OWN_RULEBOOK, *RULEBOOKS)]
    systems = [installed[name] for name in [name for name in installed if name in asked] or built_in]
    sized = [(system, size) for size in (USUAL, LARGE) for system in systems]
    groups = {
        "start": (one for system in systems for one in starting.measure(folder, system)),
        "sitting": playing.sitting(folder),  # before the large campaigns leave free memory to hide growth in
        "action": (one for system, size in sized for one in playing.actions(folder, system, size)),
        "fight": (one for system in systems for one in fighting.measure(folder, system)),
        "dialog": (one for system, size in sized for one in playing.dialogs(folder, system, size)),
        "worksheet": playing.worksheet(folder),
        "erase": (one for system in systems for one in erasing.measure(folder, system)),
        "skip": (one for system in systems for one in skipping.measure(system)),
        "rest": resting.measure(),
        "import": (one for system in systems for one in importing.measure(system)),
        "rulebooks": rulebooks.measure(folder),
        "print": printing.measure(folder),
    }
    if unknown := asked - groups.keys() - installed.keys():
        sys.exit(f"Choose among {', '.join((*groups, *installed))}, not {', '.join(unknown)}.")
    for name, group in groups.items():
        if name in asked or not asked & groups.keys():
            yield from group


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
