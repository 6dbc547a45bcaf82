import json
import os
import shutil
from contextlib import closing

import pytest

from tests.fixtures.campaigns import (
    edit,
    health,
    hurt,
    kept_for_good,
    make_campaign,
    played_elsewhere,
    set_health,
)
from tests.table import SYSTEMS
from tracker.session.conflict_copies import conflict_copies, pass_over_copy, take_copy
from tracker.session.outside import keep_ours, notice_change, take_theirs
from tracker.session.session import Session
from tracker.storage.backups import backups_of
from tracker.storage.errors import TooNew
from tracker.storage.places import damaged_folder


def kept(session):
    return {health(backup.path) for backup in backups_of(session.document.id)}


def test_a_hand_edit_is_backed_up_reloaded_and_told(session, path):
    session.commit(hurt())
    set_health(path, 7)
    assert notice_change(session, SYSTEMS) is None
    assert (health(session), session.undo_label) == (7, "")
    assert 499 in kept(session)
    assert "reloaded" in session.autosave.take_notices()[0]


def test_play_from_another_computer_is_reloaded(session, path):
    path.write_bytes(played_elsewhere(path, 5, 5))
    assert notice_change(session, SYSTEMS) is None
    session.commit(hurt())
    assert health(path) == 489


def test_an_edit_that_keeps_the_size_and_the_time_is_not_saved_over(session, path):
    facts = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"health": 500', b'"health": 400'))
    os.utime(path, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    session.commit(hurt())
    assert "something else has changed it" in session.save_error
    assert health(path) == 400


@pytest.mark.parametrize("their_steps", [(), (10,), (5, 5)])
def test_a_file_that_lacks_our_saved_play_is_not_reloaded_unasked(session, path, their_steps):
    theirs = played_elsewhere(path, *their_steps)
    session.commit(hurt())
    path.write_bytes(theirs)
    assert notice_change(session, SYSTEMS).data == theirs
    assert health(session) == 499


def test_different_play_that_ends_with_the_same_step_is_no_hand_edit(session, path, tmp_path):
    (laptop := tmp_path / "laptop.sawbones").write_bytes(path.read_bytes())
    with closing(Session.open(laptop, SYSTEMS)) as other:
        for amount, playing in ((1, session), (2, other)):
            playing.commit(hurt(amount))
            playing.commit([{"do": "advance", "by": "1h"}])
    path.write_bytes(laptop.read_bytes())
    assert notice_change(session, SYSTEMS).data == laptop.read_bytes()
    assert health(session) == 499


def test_ours_is_kept_for_good_before_the_gm_chooses(session, path):
    theirs = played_elsewhere(path, 10)
    session.commit(hurt())
    path.write_bytes(theirs)
    for _ in range(2):
        notice_change(session, SYSTEMS)
    assert kept_for_good(session) == [499]


def test_a_file_that_has_been_deleted_is_saved_again_and_that_is_told(session, path):
    session.commit(hurt())
    path.unlink()
    assert notice_change(session, SYSTEMS) is None
    assert (health(path), "was gone" in session.autosave.take_notices()[0]) == (499, True)


def test_a_campaign_whose_folder_has_gone_is_not_called_saved(session, path):
    shutil.rmtree(path.parent)
    notice_change(session, SYSTEMS)
    assert "folder is not there" in session.save_error


@pytest.mark.parametrize(("take", "left"), [(True, 499), (False, 7)])
def test_of_two_campaigns_in_one_file_the_other_is_among_the_backups_of_the_one_that_stays(
    session, path, take, left
):
    session.commit(hurt())
    make_campaign(path.with_name("Other"), [{"do": "add", "name": "Ash", "max_health": 7}]).replace(path)
    other_version = notice_change(session, SYSTEMS)
    if take:
        take_theirs(session, other_version.reading, other_version.data)
    else:
        keep_ours(session, other_version)
    assert left in kept_for_good(session)


@pytest.fixture
def other_version(session, path):
    path.write_bytes(played_elsewhere(path, 10))
    session.commit(hurt())
    return notice_change(session, SYSTEMS)


def test_keeping_ours_keeps_theirs_too(session, path, other_version):
    keep_ours(session, other_version)
    assert (health(path), session.save_error) == (499, "")
    assert 490 in kept(session)


def test_taking_theirs_keeps_ours_too(session, path, other_version, reopen):
    take_theirs(session, other_version.reading, other_version.data)
    assert (health(session), session.save_error) == (490, "")
    assert 499 in kept(session)
    assert reopen().autosave.take_notices() == []


def test_damage_from_outside_is_put_aside_before_ours_replaces_it(session, path):
    path.write_bytes(b'{"format": "sawb')
    keep_ours(session, notice_change(session, SYSTEMS))
    assert health(path) == 500
    assert [file.read_bytes() for file in damaged_folder().iterdir()] == [b'{"format": "sawb']


def test_a_file_that_a_newer_version_has_saved_is_never_written_to(session, path):
    edit(path, lambda raw: raw.update(version=99))
    theirs = path.read_bytes()
    session.commit(hurt())
    with pytest.raises(TooNew):
        keep_ours(session, notice_change(session, SYSTEMS))
    assert path.read_bytes() == theirs


def test_saving_resumes_when_the_outside_change_is_taken_back(session, path):
    ours = path.read_bytes()
    path.write_bytes(b"")
    session.commit(hurt())
    path.write_bytes(ours)
    assert notice_change(session, SYSTEMS) is None
    assert (session.save_error, health(path)) == ("", 499)


@pytest.mark.parametrize(
    "name",
    [
        "Road (Jo's conflicted copy 2026-03-01).sawbones",
        "Road.sync-conflict-20260301-1200-ABC.sawbones",
        "Road-LAPTOP.sawbones",
        "Road 2.sawbones",
        "ROAD (Case Conflict).SAWBONES",
        "Road.sawbones.conflict1",
        "Road.sawbones..path2",
        "Copy of Road.sawbones",
    ],
)
def test_a_conflict_copy_is_found_whatever_the_sync_client_calls_it(session, path, name):
    copy = path.with_name(name)
    copy.write_bytes(played_elsewhere(path, 10))
    assert [other_version.path for other_version in conflict_copies(session, SYSTEMS)] == [copy]


def test_a_conflict_copy_is_found_whatever_the_order_of_its_keys(session, path):
    reordered = json.dumps(json.loads(played_elsewhere(path, 10)), sort_keys=True, indent=8)
    (copy := path.with_name("Road 2.sawbones")).write_text(reordered)
    assert reordered.index(session.document.id) > 1_000
    assert [other_version.path for other_version in conflict_copies(session, SYSTEMS)] == [copy]


@pytest.mark.parametrize("name", [".Road.sawbones.Xb3kQ1", "~syncthing~Road.sawbones.tmp", "Road.sawbones~"])
def test_a_file_on_its_way_in_or_an_editors_spare_is_no_conflict(session, path, name):
    path.with_name(name).write_bytes(played_elsewhere(path, 10))
    assert list(conflict_copies(session, SYSTEMS)) == []


def test_the_gms_own_copies_are_not_conflicts(session, path):
    path.with_name("Road spare.sawbones").write_bytes(path.read_bytes())
    session.commit(hurt())
    session.save_copy(path.with_name("Road copy.sawbones"))
    assert list(conflict_copies(session, SYSTEMS)) == []


@pytest.mark.parametrize("take", [True, False])
def test_a_conflict_copy_is_asked_about_once_and_both_are_kept(session, path, reopen, take):
    copy = path.with_name("Road (conflicted copy).sawbones")
    copy.write_bytes(played_elsewhere(path, 10))
    session.commit(hurt())
    [other_version] = conflict_copies(session, SYSTEMS)
    if take:
        take_copy(session, other_version.reading, other_version.data)
    else:
        pass_over_copy(session, other_version.data)
    assert (health(path), health(copy)) == (490 if take else 499, 490)
    assert (499 if take else 490) in kept(session)
    assert list(conflict_copies(reopen(), SYSTEMS)) == []
