"""Remakes the pictures in docs/images from the samples: `python -m docs.screenshots`. It needs no screen."""

import os
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.engine.values import Step
from tracker.systems import Installed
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


def save(widget: QWidget, name: str) -> None:
    for _ in range(10):  # layouts and forecasts each take a turn of the event loop
        QApplication.processEvents()
    widget.grab().save(str(IMAGES / f"{name}.png"))


def main() -> None:
    systems = Installed()
    controller = WindowController(empty_window(), systems, None)
    controller.restyle(theme="dark")
    controller.window.resize(1280, 720)
    controller.open_sample("critical")
    save(controller.window, "window")
    assert controller.page
    controller.page.commands.open({"do": "field_treatment", "takes": "4 minutes", "result": {"hits": 9}})
    save(controller.window.findChildren(QDialog)[-1], "dialog")
    controller.window.findChildren(QDialog)[-1].reject()
    controller.page.commands.apply(FIGHT)
    assert controller.page.fight
    controller.page.view_model.select([controller.page.view_model.game.anyone("Bandit 3").id])
    controller.page.fight.table.typed.emit("4+3")
    save(controller.window, "fight")
    controller.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAWBONES_HOME"] = home
        app = QApplication([])
        main()
