"""The first start after an upgrade, among the files that the first release left on the computer.

There Dov took 1 damage on one evening. On the next he took 2, and then 4 that could not be saved.
"""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.fixtures.campaigns import health, hurt
from tests.fixtures.recordings import FIXTURES
from tests.table import SYSTEMS
from tracker.session.session import Session
from tracker.storage.backups import backups_of
from tracker.storage.loading import load
from tracker.storage.places import records_folder, settings_file
from tracker.storage.preferences import Preferences
from tracker.ui.theme import colours

LEFT = FIXTURES / "v1" / "home"
RECORDED_PATH = "/campaigns/Road.sawbones"


@pytest.fixture
def path(private_home):
    shutil.copytree(LEFT, private_home, copy_function=shutil.copy, dirs_exist_ok=True)  # Wine 8 lacks copy2
    path = private_home / "Road.sawbones"
    shutil.move(private_home / "records", records_folder(path), copy_function=shutil.copy)
    settings = json.loads(settings_file().read_bytes())
    settings["recent"][0]["path"] = str(path)
    settings_file().write_text(json.dumps(settings))
    return path


def drop_recovery_copy(path):
    next(records_folder(path).glob("recovery-*")).unlink()


@pytest.mark.skipif(sys.platform != "linux", reason="recorded on Linux")
def test_a_files_records_are_looked_for_where_they_were_left(private_home):
    assert records_folder(Path(RECORDED_PATH)) == private_home / "state/files/fdc357527fbbd010e581e955"


def test_the_window_starts_as_it_was_set_with_the_unsaved_play(gm, path):
    before = json.loads(settings_file().read_bytes())
    assert "recovered" in gm.launch().words
    gm.press("Return")
    assert health(path) == 20 - 1 - 2 - 4
    assert colours()["window"].lightness() < 128
    assert {key: Preferences().get(key, type(was)()) for key, was in before.items()} == before


def test_its_backups_are_listed_and_each_can_be_restored(path):
    backups = backups_of(load(path, SYSTEMS).id)
    assert [(one.reason, health(one.path)) for one in backups] == [
        ("closed", 17),
        ("closed", 19),
        ("opened", 20),
    ]
    with closing(Session.open(path, SYSTEMS)) as session:
        for backup in backups:
            session.restore(load(backup.path, SYSTEMS))
            assert health(path) == health(backup.path)


@pytest.mark.parametrize(("recovered", "earlier"), [(True, [17, 19, 20]), (False, [19, 20])])
def test_its_undo_history_goes_on(path, recovered, earlier):
    if not recovered:
        drop_recovery_copy(path)
    with closing(Session.open(path, SYSTEMS)) as session:
        latest = health(session)
        session.commit(hurt(5))
    with closing(Session.open(path, SYSTEMS)) as session:
        for expected in (latest, *earlier):
            session.undo()
            assert health(path) == expected
        assert (session.undo_label, session.autosave.take_notices()) == ("", [])
