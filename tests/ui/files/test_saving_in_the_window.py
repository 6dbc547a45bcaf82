import shutil
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tests.fixtures.campaigns import health, hurt, played_elsewhere, set_health
from tests.table import SYSTEMS
from tracker.storage.backups import backups_of
from tracker.storage.loading import load
from tracker.storage.places import log_file
from tracker.storage.preferences import Preferences
from tracker.ui.files import crash


def damage(gm, amount):
    gm.select("Dov")
    gm.press("D")
    gm.type(str(amount))
    gm.press("Return")


def come_back(gm):
    """Go to another program and return."""
    other = QWidget()
    other.show()
    other.activateWindow()
    gm.settle()
    other.close()
    gm.settle()


def kept(gm):
    return {health(backup.path) for backup in backups_of(gm.session.document.id)}


def test_a_failed_save_shows_a_banner_until_retry_succeeds(gm, path):
    gm.launch(path)
    path.chmod(0o444)
    damage(gm, 1)
    damage(gm, 2)
    assert "it is read-only. Your changes are in a recovery copy" in gm.words
    path.chmod(0o644)
    gm.click("Retry")
    assert (gm.controller.files.banner.isVisible(), health(path)) == (False, 497)


def test_save_elsewhere_goes_on_in_the_new_file(gm, path, pick, tmp_path):
    gm.launch(path)
    shutil.rmtree(path.parent)
    damage(gm, 1)
    gm.click("Save elsewhere")
    pick(tmp_path / "Safe")
    damage(gm, 2)
    assert (gm.controller.files.banner.isVisible(), health(tmp_path / "Safe.sawbones")) == (False, 497)
    assert Preferences().recent[0].path == tmp_path / "Safe.sawbones"


def test_quitting_with_unsaved_changes_asks_and_the_next_start_recovers_them(gm, path):
    gm.launch(path)
    path.chmod(0o444)
    damage(gm, 1)
    gm.window.close()
    gm.click("Cancel")
    assert gm.window.isVisible()
    gm.window.close()
    gm.click("Close anyway")
    assert not gm.window.isVisible()
    gm.quit()
    path.chmod(0o644)
    gm.launch()
    assert "recovered" in gm.words
    gm.press("Return")
    assert health(path) == 499


def test_quitting_saves_without_asking_if_it_now_can(gm, path):
    gm.launch(path)
    path.chmod(0o444)
    damage(gm, 1)
    path.chmod(0o644)
    gm.window.close()
    gm.settle()
    assert (gm.window.isVisible(), health(path)) == (False, 499)


def test_undo_survives_a_restart_of_the_window(gm, path):
    damage(gm.launch(path), 1)
    gm.quit()
    gm.launch().press("Ctrl+Z")
    assert health(path) == 500


def test_an_outside_edit_is_reloaded_on_focus(gm, path):
    gm.launch(path)
    set_health(path, 7)
    come_back(gm)
    assert gm["Dov"]["health"] == 7
    assert "reloaded" in gm.words


def test_diverged_versions_are_shown_and_the_choice_can_wait(gm, path):
    gm.launch(path)
    theirs = played_elsewhere(path, 10)
    damage(gm, 1)
    path.write_bytes(theirs)
    come_back(gm)
    assert all(words in gm.words for words in ("Dov takes 1 damage.", "Dov takes 10 damage.", "Day 1, 08:00"))
    gm.click("Decide later")
    assert (gm.dialog, path.read_bytes()) == (None, theirs)
    gm.click("Choose a version")
    gm.click("Use the file's")
    assert (gm["Dov"]["health"], gm.controller.files.banner.isVisible()) == (490, False)
    assert 499 in kept(gm)


def test_a_change_that_is_found_at_a_save_is_asked_about(gm, path):
    gm.launch(path).select("Dov")
    gm.press("D")
    path.write_bytes(played_elsewhere(path, 10))
    gm.type("1")
    gm.press("Return")
    gm.click("Keep this window's")
    assert health(path) == 499
    assert 490 in kept(gm)


def test_a_conflict_copy_is_offered_on_opening_and_taking_it_can_be_undone(gm, path):
    path.with_name("Road (conflicted copy).sawbones").write_bytes(played_elsewhere(path, 10))
    gm.launch(path).click("Use the copy's")
    assert health(path) == 490
    gm.press("Ctrl+Z")
    assert health(path) == 500


def test_each_of_several_conflict_copies_is_asked_about_in_turn(gm, path):
    for amount in (10, 20):
        path.with_name(f"Road.sawbones.conflict{amount}").write_bytes(played_elsewhere(path, amount))
    gm.launch(path).click("Keep this window's")
    gm.click("Use the copy's")
    assert (health(path), 490 in kept(gm)) == (480, True)


def test_save_a_copy_never_goes_over_another_file(gm, path, pick, tmp_path):
    gm.launch(path)
    gm.menu("Campaign", "Save a copy")
    pick(path)
    assert "already exists" in gm.words
    gm.press("Return")
    gm.menu("Campaign", "Save a copy")
    pick(tmp_path / "Copy")
    assert load(tmp_path / "Copy.sawbones", SYSTEMS).campaign == gm.session.campaign


def test_show_in_its_folder_opens_the_folder(gm, path, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: not opened.append(url))
    gm.launch(path)
    gm.quick("show in its folder")
    assert [path.parent.samefile(url.toLocalFile()) for url in opened] == [True]


def test_an_unexpected_exception_is_reported_once_logged_and_changes_nothing(gm, path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crash.install(gm.launch(path).window)
    with monkeypatch.context() as faulty:
        faulty.setattr("tracker.session.session.encode", lambda *_: 1 / 0)
        QTimer.singleShot(0, lambda: gm.session.commit(hurt(1)))
        QTimer.singleShot(0, lambda: [].pop())
        gm.settle()
    assert "ZeroDivisionError" in gm.words
    gm.click("Carry on")
    assert all(kind in log_file().read_text(encoding="utf-8") for kind in ("ZeroDivisionError", "IndexError"))
    damage(gm, 2)
    assert health(path) == 498


def test_a_file_that_another_computer_played_over_while_closed_is_asked_about(gm, path):
    theirs = played_elsewhere(path, 10, 10)
    damage(gm.launch(path), 1)
    gm.quit()
    path.write_bytes(theirs)
    gm.launch()
    assert all(words in gm.words for words in ("Dov takes 1 damage.", "Dov takes 10 damage."))
    gm.click("Keep this window's")
    assert (health(path), 480 in kept(gm)) == (499, True)
