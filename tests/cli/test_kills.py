import random
import subprocess
import sys
from pathlib import Path

from tests.fixtures.campaigns import health, posix_only
from tests.table import SYSTEMS
from tracker.session.session import Session
from tracker.session.steps import take_step
from tracker.storage.backups import backups_of

CALLS_IN_A_RUN = 85
HIT = '{"do": "damage", "who": "Dov", "amount": 1}\n'


@posix_only
def test_a_kill_at_any_moment_loses_no_acknowledged_step_no_undo_and_leaves_no_litter(path, private_home):
    points = random.Random(1).sample(range(CALLS_IN_A_RUN), 60)
    command = [sys.executable, Path(__file__).with_name("doomed.py"), path, HIT * 4]
    kills, saved_unheard, half_written = 0, 0, 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as doomed:
        assert doomed.stdout.readline() == "ready\n"
        for point in points:
            before = health(path)
            print(point, file=doomed.stdin, flush=True)
            killed, acknowledged = map(int, doomed.stdout.readline().split())
            assert before - health(path) in (acknowledged, acknowledged + 1)
            kills += killed
            saved_unheard += before - health(path) > acknowledged
            half_written += len(list(path.parent.iterdir())) > 1
            assert len(list(path.parent.iterdir())) <= 2
    # The kills did fall inside saves, and between a save and its answer.
    assert (kills >= 50, saved_unheard > 0, half_written > 0) == (True, True, True)

    session = Session.open(path, SYSTEMS)
    for earlier in range(health(session) + 1, 501):
        session.undo()
        assert health(session) == earlier
    session.close()
    assert list(path.parent.iterdir()) == [path]
    assert all(health(backup.path) <= 500 for backup in backups_of(session.document.id))
    assert len(list(private_home.rglob("*.tmp"))) == 0


@posix_only
def test_a_kill_leaves_an_amendment_whole_or_not_made_and_every_step_in_reach(path):
    steps = HIT * 2 + '{"do": "amend", "back": 2, "with": {"amount": 3}}\n{"do": "strike", "back": 1}\n'
    lost_after = (0, 1, 2, 4, 3)
    command = [sys.executable, Path(__file__).with_name("doomed.py"), path, steps]
    killed_after = set()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as doomed:
        assert doomed.stdout.readline() == "ready\n"
        for point in range(CALLS_IN_A_RUN // 3, CALLS_IN_A_RUN, 2):
            before = health(path)
            print(point, file=doomed.stdin, flush=True)
            killed, acknowledged = map(int, doomed.stdout.readline().split())
            assert before - health(path) in lost_after[acknowledged : acknowledged + 2]
            killed_after |= {acknowledged} if killed else set()
    assert killed_after >= {2, 3}

    session = Session.open(path, SYSTEMS)
    before, hits = health(session), sum(entry.action == "damage" for entry in session.journal)
    take_step(session, {"do": "strike", "back": hits})
    assert health(session) == before + 3
    session.close()
