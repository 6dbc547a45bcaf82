"""The real window at work: actions, dialogs, a long sitting and idling."""

import gc
import json
import os
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QLineEdit

from benchmarks.campaigns import USUAL, Size, written
from benchmarks.figure import Figure, timed, typical
from tracker.engine.forms.blocks import Typed
from tracker.engine.quick.entry import understand
from tracker.engine.system import AnySystem
from tracker.engine.values import Step
from tracker.storage.document import encode
from tracker.storage.loading import decode
from tracker.systems import Installed
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.launch import empty_window
from tracker.ui.window_controller import WindowController

_SITTING = 5_000


@contextmanager
def opened(folder: Path, system: AnySystem, size: Size) -> Iterator[CampaignPage]:
    window = empty_window()
    page = WindowController(window, Installed(), written(folder, system, size)).page
    assert page
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    catch_up(page)
    gc.collect()
    gc.freeze()  # as the app does once it has started
    with patch("os.fsync", lambda file: None):  # the time that the disk takes is not ours
        yield page
    window.close()
    window.deleteLater()


def catch_up(page: CampaignPage) -> None:
    """Until every forecast is in and the window has repainted."""
    while not page.view_model.settled:
        QApplication.processEvents()
    for _ in range(2):  # the first pass lays out, the second paints
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def act(page: CampaignPage, step: Step) -> float:
    revision = page.view_model.session.document.revision
    taken = timed(lambda: (page.commands.commit(step), catch_up(page)))
    assert page.view_model.session.document.revision > revision, f"{step} was refused"
    assert not page.view_model.session.save_error
    return taken


def actions(folder: Path, system: AnySystem, size: Size) -> Iterator[Figure]:
    """The commonest action, which changes one sheet, and the costliest, which changes every forecast."""
    with opened(folder, system, size) as page:
        data = json.loads(page.view_model.session.path.read_bytes())
        harm = understand(page.view_model.game, "1", page.view_model.selection).steps[0]
        target, against = "16 ms" if size == USUAL else "32 ms, never over 48", "json.dumps and write"
        for what, step in (("harm", harm), ("next round", {"do": "advance", "by": "1 round"})):
            runs = []
            for _ in range(31):
                runs.append((act(page, step), timed(lambda: (folder / "plain").write_text(json.dumps(data)))))
                page.commands.undo()
                catch_up(page)
            taken, plain = map(median, zip(*runs, strict=True))
            yield Figure(f"{system.id}: {what}, {size}", taken, plain, against, target)


def _stock_dialog(page: CampaignPage) -> None:
    dialog = QDialog(page)
    layout = QFormLayout(dialog)
    for number in range(8):
        layout.addRow(f"Field {number}", QLineEdit())
    dialog.open()
    _until_shown(page)


def _until_shown(page: CampaignPage) -> QDialog | None:
    dialog = next((one for one in page.window().findChildren(QDialog) if one.isVisible()), None)
    while dialog and not dialog.window().windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    return dialog


def _close_dialogs(page: CampaignPage) -> None:
    for dialog in page.window().findChildren(QDialog):
        dialog.reject()
        dialog.deleteLater()
    catch_up(page)


def dialogs(folder: Path, system: AnySystem, size: Size) -> Iterator[Figure]:
    with opened(folder, system, size) as page:
        openers = {
            action.title: lambda action=action: (page.commands.start(action), _until_shown(page))
            for action in system.actions
        }
        times = {}
        for title, opener in {**openers, "": lambda: _stock_dialog(page)}.items():
            times[title] = median((timed(opener), _close_dialogs(page))[0] for _ in range(5))
        stock, slowest = times.pop(""), max(times, key=times.__getitem__)
        target = "50 ms" if size == USUAL else "100 ms"
        yield Figure(
            f"{system.id}: slowest dialog ({slowest}), {size}", times[slowest], stock, "a stock form", target
        )


def worksheet(folder: Path) -> Iterator[Figure]:
    system = Installed()["squad"]
    with opened(folder, system, Size(12, 2_000)) as page:
        page.commands.start(system.action("lockdown"))
        dialog = _until_shown(page)
        assert isinstance(dialog, ActionDialog)
        repaint = typical(dialog.repaint)
        suggest = next(
            button
            for button in dialog.findChildren(type(dialog.main_button))
            if button.label == "Suggest a plan"
        )
        taken = typical(lambda: (suggest.click(), catch_up(page)))
        yield Figure("squad: Suggest a plan for twelve", taken, repaint, "repainting the dialog", "100 ms")
        box, hours = next(one for one in dialog.form.inputs() if isinstance(one.field, Typed)), cycle("78")
        taken = typical(lambda: (box.selectAll(), box.insert(next(hours)), catch_up(page)))
        yield Figure("squad: a keystroke in that Lockdown", taken, repaint, "repainting the dialog", "16 ms")
        _close_dialogs(page)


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


def sitting(folder: Path) -> Iterator[Figure]:
    system = Installed()["critical"]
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
            f"memory gained in {_SITTING:,} actions", growth, journal, against, "the journal's", "MiB"
        )
        idle = _idle_cpu()
    yield Figure("CPU while idle for 3 s", idle, _idle_cpu(), "with no window", "none")
    with opened(folder, system, Size(USUAL.characters, len(session.journal))) as page:
        afresh = _paces(page, 200)
    job, name = typical(_fixed_job), f"last 200 of {_SITTING:,} actions"
    last = median(paces[-200:]) * job
    yield Figure(name, last, median(paces[:200]) * job, "the first 200", "no slowing")
    yield Figure(name, last, median(afresh) * job, "as long a journal, just opened", "no slowing")


def _idle_cpu() -> float:
    spent = 0.0
    for milliseconds in (500, 3_000):  # the first lets the last repaint drain
        loop, started = QEventLoop(), time.process_time()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()
        spent = (time.process_time() - started) * 1000
    return spent
