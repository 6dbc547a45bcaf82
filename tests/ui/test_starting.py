import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.systems import Installed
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


_UNSEEN = (
    "tracker.engine.actions.calendar_form",
    "tracker.engine.actions.character_forms",
    "tracker.engine.actions.settings_form",
    "tracker.engine.actions.fight.forms",
    "tracker.engine.entry.proposal",
    "tracker.engine.entry.quick",
    "tracker.session.eraser",
    "tracker.storage.calendars",
    "tracker.storage.tables",
    "tracker.systems.rulebook",
    "tracker.systems.squad.suggest",
    "tracker.ui.blocks",
    "tracker.ui.editor",
    "tracker.ui.fight",
    "tracker.ui.paper",
    "tracker.ui.players",
    "tracker.ui.welcome",
)
_START = """
import json, linecache, os, sys
from PySide6 import QtGui
from PySide6.QtWidgets import QApplication
from tracker.cli import main

def report():
    for _ in range(3):
        QApplication.processEvents()
    titles = [one.windowTitle() for one in QApplication.topLevelWidgets() if one.isVisible()]
    print(json.dumps([titles, list(sys.modules), list(linecache.cache), list(vars(QtGui))]), flush=True)
    os._exit(0)

QApplication.exec = staticmethod(report)
main(sys.argv[1:])
"""


def test_a_start_loads_nothing_that_its_first_paint_does_not_show(tmp_path):
    system, path = Installed()["squad"], tmp_path / "Squad.sawbones"
    Session.create(path, system, "Squad", sample_steps(system)).close()
    report = subprocess.check_output([sys.executable, "-c", _START, path], text=True)
    titles, modules, sources_read, qt_classes = json.loads(report)
    assert [title.endswith(" – Sawbones") for title in titles] == [True]
    assert all(map(find_spec, _UNSEEN))
    assert [name for name in _UNSEEN if name in modules] == []
    assert [source for source in sources_read if "pydantic" in source] == []
    assert "QPainter" in qt_classes and "QAccessible" not in qt_classes
