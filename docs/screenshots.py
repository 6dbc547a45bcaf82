"""Remakes the pictures in docs/images from the samples: `python -m docs.screenshots`. It needs no screen."""

import os
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.systems import Installed
from tracker.ui.launch import empty_window
from tracker.ui.window_controller import WindowController

IMAGES = Path(__file__).with_name("images")


def save(widget: QWidget, name: str) -> None:
    for _ in range(10):  # layouts and forecasts each take a turn of the event loop
        QApplication.processEvents()
    widget.grab().save(str(IMAGES / f"{name}.png"))


def main() -> None:
    systems = Installed()
    controller = WindowController(empty_window(), systems, None)
    controller.restyle(theme="dark")
    controller.window.resize(1280, 720)
    controller.open_sample(systems["critical"])
    save(controller.window, "window")
    assert controller.page
    controller.page.commands.open({"do": "field_treatment", "takes": "4 minutes", "result": {"hits": 9}})
    save(controller.window.findChildren(QDialog)[-1], "dialog")
    controller.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAWBONES_HOME"] = home
        app = QApplication([])
        main()
