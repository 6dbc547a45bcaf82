"""Remakes the pictures in docs/images from the samples: `python -m docs.screenshots`. It needs no screen."""

import os
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.engine.base.values import Step
from tracker.systems import Installed
from tracker.ui.editor.commands import edit_rulebook
from tracker.ui.launch import empty_window
from tracker.ui.window_controller import WindowController

IMAGES = Path(__file__).with_name("images")
FIGHT: list[Step] = [
    {"do": "foes", "name": "Bandit", "count": 4, "max_health": 8, "initiative": 12},
    {"do": "foes", "name": "Bandit chief", "max_health": 16, "initiative": 17},
    {"do": "fight", "initiative": {"Mara": 19, "Tam": 14, "Ilse": 9, "Dov": 3}},
    {"do": "damage", "who": "Bandit 2", "amount": 9},
    {
        "do": "condition",
        "who": "Mara",
        "name": "Poisoned",
        "lasts": "3 rounds",
        "every": "1 round",
        "damage": 1,
    },
    {"do": "advance", "by": "1 round"},
    {"do": "next_turn"},
    {"do": "damage", "who": "Tam", "amount": 12},
    {"do": "injure", "who": "Tam", "name": "Cut throat", "timer": "2 rounds", "bleeding": 3},
]


def settle() -> None:
    for _ in range(10):  # layouts and forecasts each take a turn of the event loop
        QApplication.processEvents()


def save(widget: QWidget, name: str) -> None:
    settle()
    widget.grab().save(str(IMAGES / f"{name}.png"))


def save_dialog(window: QWidget, name: str) -> None:
    """The one on top, which is then closed."""
    dialog = [one for one in window.findChildren(QDialog) if one.isVisible()][-1]
    save(dialog, name)
    dialog.reject()


def main() -> None:
    controller = WindowController(window := empty_window(), Installed(), None)
    controller.restyle(theme="dark")
    window.showNormal()
    settle()
    window.resize(1366, 700)
    controller.open_sample("critical")
    page = controller.page
    assert page
    save(window, "window")
    page.commands.open({"do": "care_plan"})
    save_dialog(window, "care-plan")
    page.commands.open({"do": "field_treatment", "takes": "4 minutes", "result": {"hits": 9}})
    save_dialog(window, "dialog")
    page.commands.open({"do": "option", "_find": "rest", "rest_takes": "6h"})
    save_dialog(window, "settings")
    window.resize(1400, 800)
    page.summaries.show_recap()
    assert page.summaries.panel
    save(page.summaries.panel, "left-off")
    window.resize(1200, 560)
    page.commands.apply(FIGHT)
    assert page.fight
    page.view_model.select([page.view_model.state.anyone("Bandit 3").id])
    page.fight.table.typed.emit("4+3")
    save(window, "fight")
    controller.open_sample("basic")
    assert controller.page
    draft = controller.page.view_model.system.draft()
    draft.place = ("actions", 3)  # Treat
    edit_rulebook(window, controller.page, draft)
    save_dialog(window, "editor")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAWBONES_HOME"] = home
        app = QApplication([])
        main()
