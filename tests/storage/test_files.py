import os
import stat
from pathlib import Path

import pytest

from tests.fixtures.campaigns import disk_full_at, hold_file, posix_only
from tracker.storage.places import new_campaign_path, settings_file
from tracker.storage.preferences import Preferences
from tracker.storage.writing import write_atomically, write_new


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, b"new", 0o600)


@posix_only
def test_a_write_never_replaces_what_is_not_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not an ordinary file"):
        write_atomically(tmp_path / "pipe", b"new")


@posix_only
def test_the_longest_name_can_be_written(tmp_path):
    write_atomically(tmp_path / ("x" * 255), b"new")
    assert (tmp_path / ("x" * 255)).read_bytes() == b"new"


@posix_only
def test_the_bytes_reach_the_disk_before_the_rename_and_the_folder_after_it(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []
    path.write_bytes(b"old")

    def fsync(descriptor):
        facts = os.fstat(descriptor)
        synced.append(("folder" if stat.S_ISDIR(facts.st_mode) else facts.st_size, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(path, b"newer")
    assert synced == [(len(b"newer"), b"old"), ("folder", b"newer")]


def test_a_new_file_that_cannot_be_filled_is_not_left_behind(tmp_path):
    with pytest.raises(OSError, match="too large"), disk_full_at(2):
        write_new(tmp_path / "new", b"too much")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("The Salt Road", "The Salt Road"),
        ('Act 1: "Who/What?"', "Act 1 Who What"),
        ("../..", "Campaign"),
        ("nul", "_nul"),
        ("COM1.old", "_COM1.old"),
        ("Conquest", "Conquest"),
        ("塩" * 200, "塩" * 40),
    ],
    ids=lambda text: text[:20],
)
def test_a_new_campaigns_file_name_is_legal_everywhere(name, stem, private_home):
    assert new_campaign_path(name) == private_home / "Documents" / "Sawbones" / f"{stem}.sawbones"


def test_a_name_that_is_taken_gets_a_number():
    first = new_campaign_path("Road")
    first.parent.mkdir(parents=True)
    first.touch()
    assert new_campaign_path("Road").name == "Road 2.sawbones"


def test_a_setting_of_the_wrong_type_gives_the_default():
    Preferences().set("text_size", True)
    assert Preferences().get("text_size", 100) == 100
    assert Preferences().get("text_size", False) is True


def test_two_windows_keep_each_others_settings_and_recents():
    one, other = Preferences(), Preferences()
    one.set("theme", "dark")
    one.remember(Path("a"), "A", "Rules", "1")
    other.remember(Path("b"), "B", "Rules", "2")
    assert Preferences().get("theme", "") == "dark"
    assert [recent.name for recent in Preferences().recent] == ["B", "A"]


def test_a_recent_campaign_is_listed_once():
    preferences = Preferences()
    for path, name in (("a", "A"), ("b", "B"), ("a", "Renamed")):
        preferences.remember(Path(path), name, "Rules", "1")
    assert [recent.name for recent in preferences.recent] == ["Renamed", "B"]


@pytest.mark.parametrize("junk", [b"", b"[]", b"\xff", b'{"recent": 3}', b'{"recent": [1, {"path": 2}]}'])
def test_damaged_settings_are_no_settings(junk):
    settings_file().parent.mkdir()
    settings_file().write_bytes(junk)
    assert Preferences().recent == []


def test_a_setting_that_cannot_be_saved_still_holds_for_the_sitting():
    preferences = Preferences()
    with disk_full_at(1):
        preferences.set("theme", "dark")
    assert preferences.get("theme", "") == "dark"


@pytest.mark.parametrize("name", ["Road: 2.sawbones", "Who?.sawbones", "nul.sawbones"])
def test_a_name_that_windows_would_misread_is_refused_there(tmp_path, monkeypatch, name):
    with monkeypatch.context() as windows, pytest.raises(OSError, match="not allowed on Windows"):
        windows.setattr("sys.platform", "win32")
        write_new(tmp_path / name, b"new")
    assert list(tmp_path.iterdir()) == []


def test_on_windows_any_write_outwaits_a_virus_scanner(tmp_path, monkeypatch):
    hold_file(monkeypatch, tmp_path / "new", times=2)
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        write_new(tmp_path / "new", b"new")
    assert (tmp_path / "new").read_bytes() == b"new"
