"""A file that was changed while the campaign was closed."""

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
from tracker.session.outside import keep_ours, notice_change, take_theirs
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.places import backups_folder, last_saves_folder
from tracker.storage.rescue import backups_for, replace_damaged, restore_missing_file


def play(path, *amounts, crash=False):
    """An evening on this computer. A crash frees the lock, and does nothing else."""
    session = Session.open(path, SYSTEMS)
    for amount in amounts:
        session.commit(hurt(amount))
    (session.autosave.file if crash else session).close()
    return session.document.id


@pytest.fixture
def overwritten(path):
    theirs = played_elsewhere(path, 10, 10)
    play(path, 1)
    path.write_bytes(theirs)
    return theirs


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize("their_steps", [(), (10,), (10, 10), (10, 10, 10)])
def test_play_that_the_file_lacks_is_kept_at_once_and_the_gm_is_asked(path, reopen, their_steps, crash):
    theirs = played_elsewhere(path, *their_steps)
    play(path, 1, 2, crash=crash)
    path.write_bytes(theirs)
    session = reopen()
    assert (kept_for_good(session), health(session), path.read_bytes()) == ([497], 497, theirs)
    assert notice_change(session, SYSTEMS).data == theirs


def pass_the_turn(session):
    session.commit([{"do": "next_turn"}])


@pytest.mark.parametrize("change", [pass_the_turn, Session.undo])
@pytest.mark.parametrize("their_steps", [(10,), (10, 10)])
def test_so_is_play_that_adds_no_line_to_the_journal(path, reopen, change, their_steps):
    session = reopen()
    session.commit([{"do": "fight", "initiative": {"Dov": 2, "Mara": 1}}])
    theirs, lines = played_elsewhere(path, *their_steps), len(session.journal)
    change(session)
    assert len(session.journal) <= lines
    path.write_bytes(theirs)
    session = reopen()
    assert (kept_for_good(session), notice_change(session, SYSTEMS).data) == ([500], theirs)


def test_play_from_before_the_sittings_that_a_file_lists_is_known_by_its_journal(path, reopen, monkeypatch):
    monkeypatch.setattr("tracker.session.save_ancestry.MOST_SITTINGS", 1)
    play(path, 1)
    path.write_bytes(played_elsewhere(path, 10))
    session = reopen()
    assert (len(session.document.sittings), health(session), kept_for_good(session)) == (1, 489, [])


def test_a_choice_that_was_put_off_is_put_again_with_the_play_since(path, reopen, overwritten):
    reopen().commit(hurt(2))
    session = reopen()
    assert (health(session), notice_change(session, SYSTEMS).data) == (497, overwritten)
    assert path.read_bytes() == overwritten


@pytest.mark.parametrize(("take", "chosen"), [(True, 480), (False, 499)])
def test_a_choice_that_was_made_is_not_put_again(path, reopen, overwritten, take, chosen):
    session = reopen()
    other_version = notice_change(session, SYSTEMS)
    if take:
        take_theirs(session, other_version.reading, other_version.data)
    else:
        keep_ours(session, other_version)
    session = reopen()
    assert (health(path), session.save_error, session.autosave.take_notices()) == (chosen, "", [])


def test_with_nobody_to_choose_the_file_wins_and_that_is_told_once(reopen, overwritten):
    session = reopen(attended=False)
    assert (health(session), kept_for_good(session), session.save_error) == (480, [499], "")
    assert "lacks some of what was last played" in session.autosave.take_notices()[0]
    assert reopen(attended=False).autosave.take_notices() == []


def test_the_file_does_not_win_while_ours_cannot_be_kept(path, reopen, overwritten):
    folder = backups_folder(play(path))
    shutil.rmtree(folder)
    folder.touch()
    with pytest.raises(StorageError, match="could not be backed up"):
        Session.open(path, SYSTEMS, attended=False)
    assert health(reopen()) == 499


@pytest.mark.parametrize(
    "change", [lambda path: path.write_bytes(played_elsewhere(path, 10)), lambda path: set_health(path, 489)]
)
def test_a_file_that_was_played_on_or_edited_opens_without_a_word(path, reopen, change):
    play(path, 1)
    change(path)
    session = reopen()
    assert (health(session), session.save_error, session.autosave.take_notices()) == (489, "", [])
    assert kept_for_good(session) == []


def test_an_evening_that_ended_in_an_undo_and_a_crash_opens_without_a_word(path, session):
    session.commit(hurt())
    session.autosave.back_up("play")
    session.undo()
    session.autosave.file.close()
    with closing(Session.open(path, SYSTEMS)) as again:
        assert (health(again), again.save_error, again.autosave.take_notices()) == (500, "", [])


def test_a_reworded_journal_is_told_of_and_the_old_wording_kept(path, reopen):
    play(path, 1)
    edit(path, lambda raw: raw["journal"][0].update(text="Dov arrives."))
    session = reopen()
    assert (session.journal[0].text, kept_for_good(session)) == ("Dov arrives.", [499])
    assert "journal that differs" in session.autosave.take_notices()[0]


def test_another_campaign_in_the_files_place_is_asked_about_too(path, reopen):
    play(path, 1)
    make_campaign(path.with_name("Other")).replace(path)
    session = reopen()
    assert (health(session), health(notice_change(session, SYSTEMS).reading)) == (499, 500)


def test_the_newest_backup_stands_in_for_a_last_save_that_a_power_cut_has_torn(path, reopen):
    stale = path.read_bytes()
    next(last_saves_folder(play(path, 1)).iterdir()).write_bytes(b"")
    path.write_bytes(stale)
    assert kept_for_good(reopen()) == [499]


def test_an_older_copy_in_another_place_says_once_that_it_is_behind(path, reopen, tmp_path):
    spare = shutil.copy(path, tmp_path / "Spare.sawbones")
    play(path, 1, crash=True)
    session = reopen(spare)
    assert (health(session), kept_for_good(session), session.save_error) == (500, [499], "")
    assert "another copy" in session.autosave.take_notices()[0]
    assert [reopen(at).autosave.take_notices() for at in (spare, path)] == [[], []]


def test_a_file_that_has_only_moved_opens_without_a_word(path, reopen, tmp_path):
    play(path, 1)
    assert reopen(path.rename(tmp_path / "Moved")).autosave.take_notices() == []


def test_a_recovery_copy_that_cannot_be_read_is_told_of_once_and_kept(path, session, reopen):
    path.chmod(0o444)
    session.commit(hurt())
    path.chmod(0o644)
    [copy] = session.autosave.file.records.recovery_copies()
    copy.path.write_bytes(torn := copy.path.read_bytes()[:-20])
    session = reopen()
    [kept] = copy.path.parent.glob("unrecovered*")
    assert str(kept) in session.autosave.take_notices()[0]
    session.commit(hurt())
    assert (kept.read_bytes(), reopen().autosave.take_notices()) == (torn, [])


def test_a_file_that_is_lost_after_a_crash_comes_back_with_its_last_step(path):
    play(path, 1, 2, crash=True)
    path.unlink()
    assert health(restore_missing_file(path, backups_for(path)[0], "Road")) == 497


def test_an_older_backup_that_was_chosen_for_a_damaged_file_is_not_questioned(path, reopen):
    play(path, 1, crash=True)
    path.write_bytes(b"{")
    replace_damaged(path, backups_for(path)[-1])
    session = reopen()
    assert (health(session), session.save_error) == (500, "")
    assert ("restore", 499) in [(one.reason, health(one.path)) for one in backups_for(path)]
