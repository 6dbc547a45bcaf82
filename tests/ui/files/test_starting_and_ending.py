"""The window starts whatever state the computer is in, and a logout closes it as Quit does."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.fixtures.campaigns import disk_full_at, health, hurt, make_campaign, posix_only
from tests.table import SYSTEMS
from tracker.storage.backups import backups_of
from tracker.storage.loading import load
from tracker.storage.local_records import LocalRecords
from tracker.storage.places import log_file, settings_file
from tracker.storage.preferences import Preferences
from tracker.ui import logout
from tracker.ui.app import run
from tracker.ui.files import crash


@pytest.fixture
def forbid(monkeypatch):
    """Denies all that is in a folder. Taking its permissions away would not stop root, nor anyone on Windows."""

    def forbid(folder):
        def guard(owner, name):
            usual = getattr(owner, name)

            def guarded(path, *rest, **options):
                if not isinstance(path, int) and Path(os.fsdecode(path)).is_relative_to(folder):
                    if name == "access":
                        return False
                    raise PermissionError(errno.EACCES, "Permission denied")
                return usual(path, *rest, **options)

            monkeypatch.setattr(owner, name, guarded)

        for name in ("stat", "lstat", "access", "listdir", "scandir", "mkdir", "open"):
            guard(os, name)
        guard(Path, "open")

    return forbid


def test_a_last_campaign_that_cannot_be_read_is_told_of_and_its_backups_are_offered(gm, path, forbid):
    gm.launch(path).session.commit(hurt())
    gm.quit()
    forbid(path.parent)
    assert "Road.sawbones could not be read: permission is denied" in gm.launch().words
    gm.press("Return")
    assert "cannot be read at" in gm.words
    gm.click("Look in its backups")
    gm.press("Return", "Return")
    assert gm["Dov"]["health"] == 499


def test_another_file_opens_while_the_last_cannot_be_read(gm, path, forbid, tmp_path):
    gm.launch(path).quit()
    forbid(path.parent)
    assert gm.launch(make_campaign(tmp_path / "Other.sawbones")).session.path.stem == "Other"


@pytest.mark.parametrize("folder", ["config", "data", "state", "Documents"])
def test_play_goes_on_without_any_one_of_the_apps_own_folders(gm, path, forbid, private_home, folder):
    path.with_name("Road 2.sawbones").write_bytes(path.read_bytes())
    forbid(private_home / folder)
    gm.launch(path)
    if folder == "data":
        assert "could not be backed up" in gm.words
        gm.press("Return")
    gm.session.commit(hurt())
    gm.controller.files.check_outside_changes()
    gm.menu("Campaign", "Close")
    gm.menu("Campaign", "Open")
    gm.dialog.reject()
    assert health(path) == 499


@pytest.mark.parametrize(
    "junk",
    ["", "\0", "\ud800", "\udc80", "x" * 5000, -(10**30), 1.5, None, [[]], {"a": 1}],
    ids=lambda junk: ascii(junk)[:12],
)
def test_no_setting_keeps_the_window_from_starting(gm, path, junk):
    keys = ("theme", "text_percent", "geometry", "columns", "triage", "timeline")
    recent = [
        {"path": junk, "name": "Road", "system": "Rules", "campaign_id": "1"},
        {"path": str(path), "name": junk, "system": junk, "campaign_id": junk},
    ]
    settings_file().parent.mkdir()
    settings_file().write_text(json.dumps(dict.fromkeys(keys, junk) | {"recent": recent}))
    gm.launch(path)
    gm.menu("Campaign", "Close")
    assert "Road.sawbones in" in gm.words


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_path_that_is_not_utf_8_is_remembered_with_the_other_settings(gm, tmp_path):
    path = make_campaign(tmp_path / os.fsdecode(b"Ren\xe9e.sawbones"))
    Preferences().set("theme", "dark")
    gm.launch(path).quit()
    assert (gm.launch().session.path, Preferences().get("theme", "")) == (path, "dark")


@pytest.mark.parametrize("part", ["tracker.session.opening.decode", "tracker.ui.view_model.character_view"])
def test_a_fault_in_opening_is_shown_over_the_welcome_page(gm, path, monkeypatch, part):
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, traceback: crash.report(gm.window, error))
    with monkeypatch.context() as faulty:
        faulty.setattr(part, lambda *_: 1 / 0)
        assert "ZeroDivisionError" in gm.launch(path).words
    gm.click("Carry on")
    assert (gm.session, gm.page) == (None, None)
    gm.controller.files.open(path)
    assert gm["Dov"]["health"] == 500


def test_a_fault_that_leaves_no_window_is_shown_and_logged(qapp, monkeypatch, capsys):
    def read_and_close():
        seen.append(QApplication.activeModalWidget().text())
        QApplication.activeModalWidget().close()

    seen = []
    monkeypatch.setattr("tracker.ui.launch.launch", lambda *_: 1 / 0)
    QTimer.singleShot(0, read_and_close)
    assert run(SYSTEMS, None) == 2
    assert seen == [capsys.readouterr().err.strip()]
    assert all(words in seen[0] for words in ("could not start", "ZeroDivisionError", str(log_file())))


PLAY_AND_WAIT = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from tracker.systems import Installed
from tracker.ui.launch import launch

app, controller = launch(Installed(), path := Path(sys.argv[1]))
controller.files.session.commit([{"do": "damage", "who": "Dov", "amount": 1}])
path.chmod(0o444)
controller.files.session.commit([{"do": "damage", "who": "Dov", "amount": 2}])
controller.files.ask_open()
QTimer.singleShot(0, lambda: print("waiting", flush=True))
sys.exit(app.exec())
"""


@posix_only
def test_sigterm_closes_the_campaign_with_no_question_whatever_is_open(path):
    with subprocess.Popen([sys.executable, "-c", PLAY_AND_WAIT, path], stdout=subprocess.PIPE) as window:
        try:
            window.stdout.readline()
            window.send_signal(signal.SIGTERM)
            assert window.wait(60) == 0
        finally:
            window.kill()
    closing = backups_of(load(path, SYSTEMS).id)[0]
    assert (closing.reason, health(closing.path)) == ("closed", 499)
    assert [health(copy.path) for copy in LocalRecords(path).recovery_copies()] == [497]
    assert Preferences().get("geometry", "")


def test_a_logout_that_may_be_called_off_backs_up_and_leaves_the_campaign_open(gm, path):
    gm.launch(path).session.commit(hurt())
    logout.prepare(gm.controller, manager := Mock())
    assert (health(backups_of(gm.session.document.id)[0].path), manager.cancel.called) == (499, False)


def test_a_logout_is_held_up_by_changes_in_the_rulebook_editor(gm):
    gm.start("basic").press("Ctrl+B")
    logout.prepare(gm.controller, manager := Mock())
    assert not manager.cancel.called
    gm.fill("Title", "Mine")
    logout.prepare(gm.controller, manager)
    gm.settle()
    assert (manager.cancel.called, "changes to it would be lost" in gm.words) == (True, True)
    gm.click("Discard them")


def test_a_logout_is_held_up_by_play_that_is_only_in_the_window(gm, path):
    gm.launch(path)
    with disk_full_at(100):
        gm.session.commit(hurt())
        logout.prepare(gm.controller, manager := Mock())
    gm.settle()
    assert (manager.cancel.called, "only in this window" in gm.words) == (True, True)
    gm.click("Cancel")
