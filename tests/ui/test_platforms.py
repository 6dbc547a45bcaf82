"""What only some desktops need. Each test stands in for the desktop, as far as one can."""

import io
import os
import sys

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QAccessibilityHints, QColor, QGuiApplication, QKeyEvent, QPalette
from PySide6.QtWidgets import QApplication

from tracker.cli import main
from tracker.storage.preferences import Preferences
from tracker.ui.latin_keys import LatinKeys
from tracker.ui.launch import qt_arguments
from tracker.ui.theme import apply_theme, colours, high_contrast
from tracker.ui.window import MainWindow

KIT = {"do": "add", "name": "Kit", "max_health": 20}


def test_on_a_small_screen_the_desktop_fits_the_first_window(qtbot):
    apply_theme(text_percent=150)
    qtbot.addWidget(window := MainWindow(Preferences()))
    apply_theme()
    assert window.isMaximized()
    assert (
        window.height() + 40 < window.screen().availableSize().height()
    )  # room for a title bar, once restored


def test_the_players_screen_keeps_its_frame_on_the_display(gm):
    gm.start("critical").press("F5")
    screen, display = gm.controller.sharing.screen, gm.window.screen()
    screen.put_on(display)
    assert display.availableGeometry().contains(QRect(screen.pos(), screen.size()).adjusted(0, 0, 16, 38))


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    "given", [("#000000", "#ffff00", "#00ffff", "#000000"), ("#fffaef", "#3d3d3d", "#903909", "#fff5e3")]
)
def test_high_contrast_takes_the_systems_colours_and_every_tone_stands_out(qapp, given):
    system, Role = QPalette(), QPalette.ColorRole
    for role, colour in zip(
        (Role.Window, Role.WindowText, Role.Highlight, Role.HighlightedText), given, strict=True
    ):
        system.setColor(role, QColor(colour))
    shades = high_contrast(system)
    assert tuple(shades[name].name() for name in ("card", "muted", "accent", "on_accent")) == given
    for tone in ("plain", "good", "info", "warning", "danger"):
        assert contrast(shades[tone], shades["card"]) >= 7, tone
        assert contrast(shades[tone], shades["selected"]) >= 4.5, tone


def test_high_contrast_is_followed_unless_a_theme_was_chosen(gm, monkeypatch):
    QApplication.setPalette(QPalette())
    systems = QApplication.palette().window().color()
    gm.launch()
    assert colours()["card"] != systems
    wanted = Qt.ContrastPreference.HighContrast
    monkeypatch.setattr(QAccessibilityHints, "contrastPreference", lambda _: wanted)
    QGuiApplication.styleHints().accessibility().contrastPreferenceChanged.emit(wanted)
    assert colours()["card"] == systems
    gm.menu("View", "Theme: light")
    assert colours()["card"] != systems


def test_a_russian_key_is_a_shortcut_and_still_types_its_letter(gm):
    def press(code, letter, held=Qt.KeyboardModifier.NoModifier):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, code, 0, 0, letter)
        assert LatinKeys().eventFilter(gm.window, event)
        gm.settle()

    gm.start("critical", KIT)
    press(57, "т")  # N
    assert gm.status["now"] == "Day 1 08:00:06"
    press(52, "я", Qt.KeyboardModifier.ControlModifier)  # Ctrl+Z
    assert gm.status["now"] == "Day 1 08:00:00"
    gm.press("Ctrl+K")
    press(57, "т")
    assert (gm.page.clock.quick.text(), gm.status["now"]) == ("т", "Day 1 08:00:00")


def test_macos_is_told_which_files_are_only_arguments(monkeypatch):
    monkeypatch.setattr(sys, "orig_argv", ["python", "-I", "/venv/bin/sawbones", "Road.sawbones"])
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        arguments = qt_arguments()
    assert arguments[-2:] == ["/venv/bin/sawbones", "Road.sawbones"] and "-I" not in arguments


def test_redirected_errors_on_windows_keep_their_alphabet(monkeypatch):
    errors = io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace", write_through=True)
    with monkeypatch.context() as windows, pytest.raises(SystemExit):
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "stderr", errors)
        main(["status", "Road.sawbones", "--дорога"])
    assert "--дорога" in errors.buffer.getvalue().decode()


def test_a_campaign_is_played_on_a_drive_whose_links_cannot_be_followed(gm, monkeypatch):
    def realpath(path, **options):
        if os.fspath(path).startswith(str(gm.path.parent)):
            raise OSError("The volume does not contain a recognized file system")
        return usual(path, **options)

    usual = os.path.realpath
    monkeypatch.setattr(os.path, "realpath", realpath)
    gm.start("critical", KIT).quick("kit 5")
    gm.quit()
    assert gm.launch(gm.path)["Kit"]["health"] == 15
