"""A long sitting, and then an idle window."""

import gc
import os
import time
import tracemalloc
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.campaigns import USUAL, Size
from benchmarks.figure import Figure, timed, typical
from benchmarks.window import act, opened
from tracker.engine.api.system import System
from tracker.storage.document import encode
from tracker.storage.loading import decode
from tracker.systems import Installed
from tracker.ui.campaign_page import CampaignPage

_SITTING = 5_000


def _resident_mebibytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def _paces(page: CampaignPage, actions: int) -> list[float]:
    """The time of each action over that of a fixed job done beside it, which cancels the machine's drift."""
    steps = cycle(({"do": "damage", "who": "Mara", "amount": 2}, {"do": "heal", "who": "Mara", "amount": 2}))
    return [act(page, step) / timed(_fixed_job) for step in islice(steps, actions)]


def _fixed_job() -> None:
    """It keeps no objects, so the state of the heap does not change its time."""
    sum(range(30_000))


def sitting(folder: Path, system: System) -> Iterator[Figure]:
    if system.info.id != "critical":
        return
    with opened(folder, system, USUAL) as page:
        _paces(page, 500)  # fills the undo history and Qt's caches
        session, before = page.view_model.session, _resident_mebibytes()
        paces = _paces(page, _SITTING)
        growth = _resident_mebibytes() - before
        tracemalloc.start()
        data = encode(session.document._replace(journal=session.journal[-_SITTING:]))
        kept = decode(data, session.path, Installed())
        journal = tracemalloc.get_traced_memory()[0] / 2**20
        tracemalloc.stop()
        against = f"their {len(kept.journal):,} entries, loaded alone"
        yield Figure(
            f"memory gained in {_SITTING:,} actions",
            system.info.id,
            growth,
            journal,
            against,
            "the journal's",
            "MiB",
        )
        idle = _idle_cpu()
    yield Figure("CPU while idle for 3 s", system.info.id, idle, _idle_cpu(), "with no window")
    with opened(folder, system, Size(USUAL.characters, len(session.journal))) as page:
        afresh = _paces(page, 200)
    (job,), name = typical(_fixed_job), f"last 200 of {_SITTING:,} actions"
    last = median(paces[-200:]) * job
    yield Figure(name, system.info.id, last, median(paces[:200]) * job, "the first 200", "no slowing")
    yield Figure(
        name, system.info.id, last, median(afresh) * job, "as long a journal, just opened", "no slowing"
    )


def _idle_cpu() -> float:
    spent = 0.0
    for milliseconds in (500, 3_000):  # the first lets the last repaint drain
        loop, started = QEventLoop(), time.process_time()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()
        spent = (time.process_time() - started) * 1000
    return spent
