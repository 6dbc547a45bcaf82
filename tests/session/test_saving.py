import shutil
from datetime import date, timedelta

import pytest

from tests.fixtures.campaigns import (
    disk_full_at,
    health,
    hold_file,
    hurt,
    played_elsewhere,
    posix_only,
    set_health,
)
from tests.table import SYSTEMS
from tracker.engine.simulation.play import StepRefused
from tracker.session.session import Session
from tracker.storage.backups import backups_of
from tracker.storage.errors import InUse, StorageError
from tracker.storage.loading import load
from tracker.storage.places import new_campaign_path


def backed_up(session):
    return [(backup.reason, health(backup.path)) for backup in backups_of(session.document.id)]


def test_a_commit_is_on_the_disk_before_listeners_hear_of_it(session, path):
    heard = []
    session.listeners.append(lambda: heard.append(health(path)))
    session.commit(hurt(3))
    assert heard == [497]
    assert load(path, SYSTEMS).journal[-1].on == date.today().isoformat()


def test_a_refused_step_writes_nothing(session, path):
    before = path.read_bytes()
    with pytest.raises(StepRefused):
        session.commit([*hurt(), {"do": "damage", "who": "Nobody", "amount": 1}])
    assert (path.read_bytes(), health(session), session.undo_label) == (before, 500, "")


def test_an_exception_while_committing_leaves_the_campaign_as_it_was(session, path, monkeypatch):
    journal = list(session.journal)
    monkeypatch.setattr("tracker.session.session.patch_to", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        session.commit(hurt())
    assert (health(session), health(path), session.journal, session.undo_label) == (500, 500, journal, "")


def test_a_step_that_would_make_the_file_too_large_to_open_is_refused(session, monkeypatch, path):
    monkeypatch.setattr("tracker.session.session.MAX_FILE_BYTES", path.stat().st_size)
    with pytest.raises(StepRefused, match="past the limit"):
        session.commit(hurt())
    assert health(session) == 500


def test_opening_and_closing_leave_a_hand_laid_out_file_alone(path, reopen):
    set_health(path, 9)
    before = path.read_bytes()
    reopen().close()
    assert path.read_bytes() == before


def test_a_new_campaign_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(StorageError, match="already exists"):
        Session.create(path, SYSTEMS["critical"], "Other")
    assert path.read_bytes() == before


def test_the_usual_folder_is_made_for_the_first_campaign():
    path = new_campaign_path("First")
    Session.create(path, SYSTEMS["critical"], "First").close()
    assert load(path, SYSTEMS).campaign.name == "First"


@posix_only
def test_there_is_one_writer_however_the_path_is_spelled(session, path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    with pytest.raises(InUse):
        Session.open(tmp_path / "link", SYSTEMS)


def test_a_full_disk_leaves_the_last_good_file_whole_and_play_goes_on(session, path):
    before = path.read_bytes()
    with disk_full_at(100):
        session.commit(hurt(1))
        session.commit(hurt(2))
    assert "no room" in session.save_error
    assert not session.autosave.recoverable
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    session.save()
    assert (session.save_error, health(path)) == ("", 497)


def test_a_file_that_is_held_for_a_moment_is_saved_without_a_word(session, path, monkeypatch):
    hold_file(monkeypatch, path, times=2)
    session.commit(hurt())
    assert (session.save_error, health(path)) == ("", 499)


def test_a_file_that_stays_held_gets_a_recovery_copy(session, path, monkeypatch):
    hold_file(monkeypatch, path, times=100)
    session.commit(hurt())
    assert "another program" in session.save_error
    assert [health(copy.path) for copy in session.autosave.file.records.recovery_copies()] == [499]


def test_the_next_start_finds_the_recovery_copy_with_its_undo_history(session, path, reopen):
    path.chmod(0o444)
    session.commit(hurt(1))
    session.commit(hurt(2))
    assert "read-only" in session.save_error
    path.chmod(0o644)
    session = reopen()
    assert (health(path), session.autosave.file.records.recovery_copies()) == (497, [])
    assert "recovered" in session.autosave.take_notices()[0]
    session.undo()
    assert health(session) == 499


def test_the_recovery_copy_is_found_when_the_folder_comes_back_under_another_name(session, path, reopen):
    moved = path.parent.rename(path.parent.with_name("stick 2")) / path.name
    session.commit(hurt())
    session = reopen(at=moved)
    assert health(moved) == 499
    assert "recovered" in session.autosave.take_notices()[0]


def test_a_recovery_copy_outlasts_a_start_that_still_cannot_save(session, path, reopen):
    path.chmod(0o444)
    session.commit(hurt())
    assert reopen(attended=False).save_error
    assert health(reopen()) == 499


def test_a_recovery_copy_of_other_contents_becomes_a_backup(session, path, reopen):
    path.chmod(0o444)
    session.commit(hurt(1))
    path.chmod(0o644)
    path.write_bytes(played_elsewhere(path, 10))
    session = reopen()
    assert health(session) == 490
    assert ("unsaved", 499) in backed_up(session)
    assert "Restore" in session.autosave.take_notices()[0]


def test_a_stick_that_is_pulled_and_put_back_is_saved_to_again(session, path, tmp_path):
    pulled = path.parent.rename(tmp_path / "pulled")
    session.commit(hurt())
    assert "folder is not there" in session.save_error
    pulled.rename(path.parent)
    session.commit(hurt())
    assert (session.save_error, health(path)) == ("", 498)
    assert session.autosave.file.records.recovery_copies() == []


def test_saving_elsewhere_takes_the_lock_the_backups_and_the_history_along(session, path, tmp_path, reopen):
    campaign_id, elsewhere = session.document.id, tmp_path / "Elsewhere.sawbones"
    shutil.rmtree(path.parent)
    session.commit(hurt())
    session.save_elsewhere(elsewhere)
    assert (session.save_error, session.path, health(elsewhere)) == ("", elsewhere, 499)
    with pytest.raises(InUse):
        Session.open(elsewhere, SYSTEMS)
    session = reopen(elsewhere)
    session.undo()
    assert (session.document.id, health(elsewhere)) == (campaign_id, 500)


def test_a_copy_is_a_campaign_of_its_own(session, path, tmp_path):
    session.save_copy(tmp_path / "Copy")
    copy = load(tmp_path / "Copy", SYSTEMS)
    assert (copy.campaign, copy.journal, session.path) == (session.campaign, session.journal, path)
    assert copy.id != session.document.id


def test_backups_are_made_on_opening_during_play_and_before_a_restore(session, path, monkeypatch):
    start = load(path, SYSTEMS)
    session.commit(hurt(1))
    with monkeypatch.context() as later:
        later.setattr("tracker.storage.campaign_file.INTERVAL", timedelta(0))
        session.commit(hurt(2))
    session.commit(hurt(4))
    session.restore(start)
    assert backed_up(session) == [("restore", 493), ("play", 497), ("opened", 500)]


def test_play_goes_on_where_no_lock_or_backup_can_be_made(path, reopen, monkeypatch):
    monkeypatch.setenv("SAWBONES_HOME", str(path))  # a file, so nothing can be made under it
    session = reopen()
    session.commit(hurt())
    assert health(path) == 499
    assert "could not be backed up" in session.autosave.take_notices()[0]
