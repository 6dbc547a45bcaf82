"""The real window, opened on a campaign and driven without keys."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.campaigns import Size, written
from benchmarks.figure import timed
from tracker.engine.api.system import System
from tracker.engine.base.values import Step
from tracker.systems import Installed
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.launch import empty_window
from tracker.ui.window_controller import WindowController


@contextmanager
def opened(folder: Path, system: System, size: Size) -> Iterator[CampaignPage]:
    window = empty_window()
    page = WindowController(window, Installed(), written(folder, system, size)).page
    assert page
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    catch_up(page)
    gc.collect()
    gc.freeze()  # as the app does once it has started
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


def act_and_undo(page: CampaignPage, step: Step) -> float:
    taken = act(page, step)
    page.commands.undo()
    catch_up(page)
    return taken
