"""Opening a dialog, and working in the largest."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QLineEdit

from benchmarks.campaigns import USUAL, Size
from benchmarks.figure import Figure, in_turn, timed, typical
from benchmarks.window import catch_up, opened
from tracker.engine.api.action import AnyAction
from tracker.engine.api.system import System
from tracker.engine.forms.blocks import Typed
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.action import ActionDialog


def _stock_dialog(page: CampaignPage) -> None:
    dialog = QDialog(page)
    layout = QFormLayout(dialog)
    for number in range(8):
        layout.addRow(f"Field {number}", QLineEdit())
    dialog.open()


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


def opening_time(page: CampaignPage, action: AnyAction | None) -> float:
    """How long that action's dialog, or a stock form, takes to be painted."""
    taken = timed(
        lambda: (page.commands.start(action) if action else _stock_dialog(page), _until_shown(page))
    )
    _close_dialogs(page)
    return taken


def slowest(folder: Path, system: System, size: Size = USUAL) -> Iterator[Figure]:
    """Every dialog is tried, and the slowest few are then measured beside the stock form."""
    with opened(folder, system, size) as page:
        suspects = sorted(
            system.actions, key=lambda action: min(opening_time(page, action) for _ in range(2))
        )[-3:]
        stock, *times = in_turn(*(partial(opening_time, page, one) for one in (None, *suspects)), runs=9)
    for action, taken in zip(suspects, times, strict=True):
        case = f"{system.info.id}, {action.title}"
        yield Figure(f"the slowest dialog, {size}", case, taken, stock, "a stock form", "3×")


def worksheet(folder: Path, system: System) -> Iterator[Figure]:
    if system.info.id != "squad":
        return
    with opened(folder, system, Size(12, 2_000)) as page:
        page.commands.start(system.action("lockdown"))
        dialog = _until_shown(page)
        assert isinstance(dialog, ActionDialog)
        buttons = dialog.findChildren(type(dialog.main_button))
        suggest = next(button for button in buttons if button.label == "Suggest a plan")
        against = "repainting the dialog"
        times = typical(lambda: (suggest.click(), catch_up(page)), dialog.repaint)
        yield Figure("Suggest a plan for twelve", system.info.id, *times, against, "100 ms")
        box, hours = next(one for one in dialog.form.inputs() if isinstance(one.field, Typed)), cycle("78")
        times = typical(lambda: (box.selectAll(), box.insert(next(hours)), catch_up(page)), dialog.repaint)
        yield Figure("a keystroke in that Lockdown", system.info.id, *times, against, "16 ms")
        _close_dialogs(page)
