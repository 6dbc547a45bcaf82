import random
import shutil

import pytest

from tests.fixtures.campaigns import health, hurt, played_elsewhere, set_health
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.session.history import DEPTH
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.loading import load


def state(session):
    return session.campaign, list(session.journal)


def test_steps_committed_together_are_one_named_undo_step(session):
    before = state(session)
    session.commit(hurt(1) + hurt(2), "Ambush")
    after = state(session)
    assert (session.undo_label, session.redo_label) == ("Ambush", "")
    session.undo()
    assert (state(session), session.undo_label, session.redo_label) == (before, "", "Ambush")
    session.redo()
    assert state(session) == after


def test_the_steps_that_made_the_campaign_cannot_be_undone(session):
    with pytest.raises(Refusal, match="nothing to undo"):
        session.undo()


def test_a_new_step_ends_redo(session):
    session.commit(hurt())
    session.undo()
    session.commit(hurt(2))
    with pytest.raises(Refusal, match="nothing to redo"):
        session.redo()


def test_undo_keeps_the_journal_list_and_the_sheets_that_it_does_not_touch(session):
    journal, mara = session.journal, session.campaign.party[1]
    session.commit(hurt())
    session.undo()
    assert session.journal is journal
    assert session.campaign.party[1] is mara


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_step_of_a_sample_is_undone_and_redone_exactly_after_a_restart(name, tmp_path, reopen):
    path = tmp_path / "sample"
    Session.create(path, SYSTEMS[name], "Sample").close()
    session = reopen(path)
    states = [state(session)]
    for step in sample_steps(session.system):
        session.commit([step])
        states.append(state(session))
    session = reopen(path)
    for earlier in reversed(states[:-1]):
        session.undo()
        assert state(session) == earlier
    session = reopen(path)
    for later in states[1:]:
        session.redo()
        assert state(session) == later


def test_at_least_200_steps_survive_a_restart_and_the_log_stays_bounded(session, reopen, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    for _ in range(DEPTH * 3):
        session.commit([{"do": "advance", "by": "1s"}])
    session = reopen()
    assert session.autosave.file.records.undo_file.read_bytes().count(b"commit") <= 2 * DEPTH
    now = session.campaign.now
    for _ in range(200):
        session.undo()
    assert session.campaign.now == now - 200


def test_any_run_of_steps_undos_redos_and_restarts_matches_a_list_of_snapshots(session, reopen):
    dice, past, future = random.Random(5), [state(session)], []
    for _ in range(200):
        move = dice.choice(["commit", "commit", "undo", "undo", "redo", "restart"])
        if move == "commit":
            session.commit(hurt(dice.randint(1, 3)))
            past, future = [*past, state(session)], []
        elif move == "undo" and len(past) > 1:
            session.undo()
            future.append(past.pop())
        elif move == "redo" and future:
            session.redo()
            past.append(future.pop())
        elif move == "restart":
            with session.autosave.file.records.undo_file.open("ab") as log:
                log.write(dice.choice([b"", b"a torn li"]))
            session = reopen()
        assert state(session) == past[-1]
        assert (bool(session.undo_label), bool(session.redo_label)) == (len(past) > 1, bool(future))


def test_history_does_not_apply_to_a_file_that_was_played_on_elsewhere(session, reopen, path):
    session.commit(hurt())
    session.close()
    path.write_bytes(played_elsewhere(path, 5))
    assert reopen().undo_label == ""


def test_history_does_not_apply_to_a_hand_edited_file(session, reopen, path):
    session.commit(hurt())
    set_health(path, 7)
    assert reopen().undo_label == ""


def test_a_damaged_log_costs_only_the_history(session, reopen):
    session.commit(hurt())
    log = session.autosave.file.records.undo_file
    log.write_bytes(log.read_bytes().replace(b'"health":500', b'"health":400'))
    session = reopen()
    assert (session.undo_label, health(session)) == ("", 499)


def test_a_step_that_missed_the_log_leaves_no_gap_in_the_history(session, reopen):
    log = session.autosave.file.records.undo_file
    session.commit(hurt(1))
    log.chmod(0o444)  # it can no longer be written afresh
    aside = log.rename(log.with_name("aside"))
    log.mkdir()  # nor, for one step, appended to
    session.commit(hurt(2))
    log.rmdir()
    aside.rename(log)
    session.commit(hurt(4))
    assert reopen().undo_label == ""


def test_the_file_alone_is_enough(session, reopen, private_home):
    session.commit(hurt())
    before = state(session)
    session.close()
    shutil.rmtree(private_home)
    assert state(reopen()) == before


def test_going_back_to_a_line_undoes_the_steps_after_its_own(session, path):
    session.commit(hurt(1) + hurt(2))  # lines 2 and 3
    session.commit(hurt(4))
    session.commit(hurt(8))
    assert [session.can_go_back_to(line) for line in range(6)] == [False, True, True, True, True, False]
    session.go_back_to(2)
    assert health(path) == 500 - 1 - 2
    session.redo()
    assert health(session) == 500 - 1 - 2 - 4


def test_a_restore_is_undone_even_after_a_restart(session, reopen, path):
    session.commit(hurt(1))
    backup = load(path, SYSTEMS)
    session.undo()
    session.commit(hurt(2) + hurt(4))
    before, journal = state(session), session.journal
    session.restore(backup)
    assert state(session) == (backup.campaign, backup.journal)
    assert session.journal is not journal
    session = reopen()
    session.undo()
    assert state(session) == before


def test_no_line_inside_a_restored_journal_is_offered(session, path):
    session.commit(hurt(1))
    session.commit(hurt(2))
    backup = load(path, SYSTEMS)
    session.go_back_to(1)
    session.restore(backup)
    session.commit(hurt(4))
    assert [session.can_go_back_to(line) for line in (2, 3)] == [False, True]
