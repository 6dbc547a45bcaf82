"""What an installation must show. These follow `check_commands`, whose campaigns they open."""

import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from command_checks import WARD
from desktop import PATIENCE_SECONDS, Desktop
from installation import Installation, expect
from PySide6.QtGui import QGuiApplication, QImage
from shapes import best_likeness, drawn, pixels_of

from tracker.engine.base.icons import Icon
from tracker.ui.widgets.figure import Figure, Paint
from tracker.ui.widgets.icons import draw_icon

LOGO_GROUND = "#1f2735"
"""A colour of sawbones.svg that the light theme does not use."""
_BODY, _WARNING = "#d5d9e1", "#8f5a00"
"""The light theme's colours for the figure, and for the icon of an untreated injury."""
_PORTRAITS = {"jpg": "#ff00ff", "webp": "#00ff00", "gif": "#00ffff"}
"""Each format that needs a plugin, with a colour that nothing else has."""
_ALIKE = 0.8
_PATCH = 200
"""So many pixels of one colour are no accident."""


def check_welcome(app: Installation, desktop: Desktop) -> Iterator[str]:
    with app.window(desktop):
        desktop.wait_for("^Sawbones$")
        _wait_to_see(desktop, app.folder / "welcome.png", _patch_of(LOGO_GROUND), "the logo")
    yield "the welcome page and its logo"


def check_ward(app: Installation, desktop: Desktop) -> Iterator[str]:
    _ = QGuiApplication.instance() or QGuiApplication(["check", "-platform", "offscreen"])  # for the font
    figure = drawn(lambda painter, rect, colour: Figure(rect).draw(painter, Paint(colour), {}))
    bone = drawn(lambda painter, rect, colour: draw_icon(painter, rect, Icon.BONE, colour))

    def has_figure(screen: QImage) -> bool:
        return best_likeness(pixels_of(screen, _BODY, within=4), figure) >= _ALIKE

    def has_bone(screen: QImage) -> bool:
        return best_likeness(pixels_of(screen, _WARNING, within=80), bone) >= _ALIKE

    screenshot = app.folder / "ward.png"
    with app.window(desktop, WARD):
        desktop.wait_for(". Sawbones$")
        _wait_to_see(desktop, screenshot, has_figure, "the figure")
        _wait_to_see(desktop, screenshot, has_bone, "the icon of a broken bone")
        for suffix, colour in _PORTRAITS.items():
            portrait = app.folder / f"portrait.{suffix}"
            subprocess.run(["convert", "-size", "200x300", f"xc:{colour}", portrait], check=True)
            with desktop.copied(portrait):
                desktop.press("ctrl+v")
                _wait_to_see(desktop, screenshot, _patch_of(colour), portrait.name)
    yield "the ward: the figure, an icon, and portraits from JPEG, WebP and GIF files"


def check_dialogs(app: Installation, desktop: Desktop, system: str) -> Iterator[str]:
    with app.window(desktop, f"{system}.sawbones"):
        window = desktop.wait_for("^Check ")
        desktop.photograph(app.folder / f"{system}.png")
        for name, key in (("advance", "a"), ("print", "ctrl+p"), ("help", "F1")):
            desktop.press(key)
            desktop.wait_for_dimming(window, drawn=True)
            desktop.photograph(app.folder / f"{system}-{name}.png")
            desktop.press("Escape")
            desktop.wait_for_dimming(window, drawn=False)
    yield f"{system}: the window, a dialog, the print preview and the manual"


def _patch_of(colour: str) -> Callable[[QImage], bool]:
    return lambda screen: len(pixels_of(screen, colour, within=4)) >= _PATCH


def _wait_to_see(desktop: Desktop, screenshot: Path, shown: Callable[[QImage], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        desktop.photograph(screenshot)
        if shown(QImage(screenshot)):
            return
        expect(time.monotonic() < deadline, f"the window does not show {what}: see {screenshot.name}")
        time.sleep(1)
