import subprocess
import sys

import pytest

from tracker.ui import libraries
from tracker.ui.app import run

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux leaves these libraries to the system"
)


def test_a_missing_library_is_named_by_its_package(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(libraries._FOR_X11, "libxcb-absent.so.0", "libxcb-absent0")
    assert run({}, None) == 2
    assert "libxcb-absent0" in capsys.readouterr().err.partition("sudo apt install")[2]


def test_the_x11_libraries_are_not_needed_off_screen(monkeypatch):
    monkeypatch.setitem(libraries._FOR_X11, "libxcb-absent.so.0", "libxcb-absent0")
    assert libraries.missing_libraries() == ""


def test_the_frame_can_go_up_before_pydantic_is_loaded():
    probe = "import sys, tracker.cli, tracker.ui.app, tracker.ui.launch; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"


@pytest.mark.parametrize(("display", "named"), [("", True), (":9", False)])
def test_wayland_needs_its_libraries_unless_x11_can_stand_in(monkeypatch, display, named):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-9")
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr(libraries, "_loads", lambda library: library != "libwayland-cursor.so.0")
    assert libraries.missing_libraries().endswith("sudo apt install libwayland-cursor0") == named
