"""`sawbones print`: a PDF with no window and no screen."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker.engine.api.system import System
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.reports.request import Layout, Request, report
from tracker.ui.paper.galley import Steps, T
from tracker.ui.paper.output import save_pdf
from tracker.ui.paper.pages import Paper, local_paper
from tracker.ui.paper.typeset import typeset

_QUIET_SECONDS = 0.5


def write_pdf(
    system: System,
    campaign: Campaign,
    journal: Sequence[Entry],
    out: Path,
    *,
    layout: Layout = "party",
    for_players: bool = False,
    paper: Paper | None = None,
    who: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    night: str | None = None,
    fold_rests: bool = False,
) -> None:
    """Raises Refusal or OSError, and then `out` is as it was. So it is after Ctrl+C."""
    chosen = report(
        system, campaign, journal, Request(layout, for_players, who, since, until, night, fold_rests)
    )
    if QApplication.instance() is None:
        # Windows always has a desktop, and Qt's offscreen platform finds no fonts there.
        QApplication(["sawbones"] if sys.platform == "win32" else ["sawbones", "-platform", "offscreen"])
    pages = _run(typeset(chosen, paper or local_paper()), "Laying out")
    _run(save_pdf(pages, out), "Writing")


def _run(steps: Steps[T], doing: str) -> T:
    """Take all the steps. A terminal is shown their progress once they have taken a while."""
    quiet_until, shown = time.monotonic() + _QUIET_SECONDS, ""
    try:
        while True:
            line = f"{doing}: {next(steps):.0%} (Ctrl+C stops)"
            if line != shown and time.monotonic() >= quiet_until and sys.stderr and sys.stderr.isatty():
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
                shown = line
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        steps.close()
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
