import shutil
from datetime import UTC, datetime, timedelta

import pytest

from tests.fixtures.campaigns import health, hurt, make_campaign
from tests.table import SYSTEMS
from tracker.session.session import Session
from tracker.storage.backups import Backup, back_up, backups_of, surplus
from tracker.storage.errors import Damaged
from tracker.storage.places import campaigns_folder
from tracker.storage.rescue import backups_for, newest_good, replace_damaged, restore_missing_file

ID = "0" * 32
NOW = datetime(2026, 6, 15, 20, 0, tzinfo=UTC)


def kept():
    return [backup.path.read_bytes() for backup in backups_of(ID)]


def test_the_same_contents_are_not_backed_up_twice_running():
    back_up(ID, b"same", "closed", NOW)
    back_up(ID, b"same", "opened", NOW + timedelta(days=1))
    assert kept() == [b"same"]


def test_a_burst_of_backups_pushes_out_no_earlier_one():
    back_up(ID, b"last year", "play", NOW - timedelta(days=400))
    back_up(ID, b"last week", "play", NOW - timedelta(days=7))
    back_up(ID, b"just before", "opened", NOW)
    for second in range(1, 60):
        back_up(ID, b"burst %d" % second, "closed", NOW + timedelta(seconds=second))
    assert kept()[-3:] == [b"just before", b"last week", b"last year"]
    assert len(kept()) == 3 + 10 + 1  # the newest ten, and the last of the rest


def test_backups_thin_from_dense_to_daily_to_monthly():
    ages = [timedelta(minutes=10 * step) for step in range(6 * 24 * 120)]
    backups = [Backup(NOW - age, "play", None, "") for age in ages]
    left = [backup.made for backup in set(backups) - set(surplus(backups, NOW))]
    assert sum(NOW - made < timedelta(days=1) for made in left) == 6 * 24
    assert sum((made.month, made.day) == (6, 1) for made in left) == 2
    assert sum(made.month == 3 for made in left) == 2


def test_the_only_copy_of_some_play_is_never_thinned():
    backups = [Backup(NOW - timedelta(days=400, minutes=step), "conflict", None, "") for step in range(50)]
    assert surplus(backups, NOW) == []


@pytest.fixture
def path(tmp_path):
    path = make_campaign(tmp_path / "stick" / "Road.sawbones")
    session = Session.open(path, SYSTEMS)
    session.commit(hurt())
    session.close()
    return path


def test_a_failed_open_writes_nothing(path, private_home):
    path.write_bytes(path.read_bytes()[:300])

    def everything():
        return {file: file.is_file() and file.read_bytes() for file in (path, *private_home.rglob("*"))}

    before = everything()
    with pytest.raises(Damaged):
        Session.open(path, SYSTEMS)
    assert everything() == before


@pytest.mark.parametrize("left", [0, 300])
def test_a_damaged_file_gets_its_newest_backup_and_its_bytes_are_kept(path, left):
    damaged = path.read_bytes()[:left]
    path.write_bytes(damaged)
    backup, _ = newest_good(backups_for(path), SYSTEMS)
    assert replace_damaged(path, backup).read_bytes() == damaged
    assert health(path) == 499


def test_a_backup_that_is_itself_damaged_is_passed_over(path):
    backups_for(path)[0].path.write_bytes(b"{")
    _, document = newest_good(backups_for(path), SYSTEMS)
    assert health(document) == 500


def test_a_missing_campaign_comes_back_where_it_was(path):
    path.unlink()
    assert restore_missing_file(path, backups_for(path)[0], "Road") == path
    assert health(path) == 499


def test_a_campaign_whose_folder_is_gone_comes_back_with_its_unsaved_play(path):
    session = Session.open(path, SYSTEMS)
    shutil.rmtree(path.parent)
    session.commit(hurt(10))
    session.close()
    back = restore_missing_file(path, backups_for(path)[0], "Road")
    assert (back.parent, health(back)) == (campaigns_folder(), 489)
