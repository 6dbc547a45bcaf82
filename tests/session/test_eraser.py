import random
import shutil

import pytest

from tests.fixtures.campaigns import health, hurt, played_elsewhere
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.replay import OutOfReach
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Request, report
from tracker.session import step_log
from tracker.session.eraser import Eraser, rewrite_note
from tracker.session.history import DEPTH
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.session.steps import take_step
from tracker.storage.loading import load


@pytest.fixture(autouse=True)
def quick_saves(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def state(session):
    return session.campaign, list(session.journal)


def amend(session, back, **changes):
    return take_step(session, {"do": "amend", "back": back, "with": changes})


def strike(session, back, **more):
    return take_step(session, {"do": "strike", "back": back, **more})


def told(session):
    return [entry.as_text(session.campaign.calendar) for entry in session.journal]


def test_those_whom_an_amendment_adds_are_among_everyone_present(session):
    for step in (
        {"do": "add", "name": "Hireling", "max_health": 8, "count": 2},
        {"do": "foes", "name": "Bandit", "max_health": 8, "count": 2},
        {"do": "fight"},
        {"do": "end_fight"},
        {"do": "rest"},
    ):
        session.commit([step])
    amend(session, 4, count=3)
    assert "3 foes removed: Bandit 1, Bandit 2 and Bandit 3." in told(session)
    amend(session, 5, count=3)
    assert len(session.campaign.work) == len(session.campaign.party) == 5  # Dov, Mara and the hirelings


def test_any_run_of_steps_amendments_undos_and_restarts_matches_a_list_of_hits(session, reopen):
    dice, past, future = random.Random(3), [([], 0)], []
    for _ in range(200):
        move = dice.choice(["hit", "hit", "hit", "amend", "amend", "strike", "undo", "redo", "restart"])
        (hits, amendments), amount = past[-1], dice.randint(1, 5)
        if move == "hit":
            session.commit(hurt(amount))
            past, future = [*past, ([*hits, amount], amendments)], []
        elif move in ("amend", "strike") and hits:
            hits, back = list(hits), dice.randint(1, len(hits))
            hits[len(hits) - back : len(hits) - back + 1] = [amount] if move == "amend" else []
            amend(session, back, amount=amount) if move == "amend" else strike(session, back)
            past, future = [*past, (hits, amendments + 1)], []
        elif move == "undo" and len(past) > 1:
            session.undo()
            future.append(past.pop())
        elif move == "redo" and future:
            session.redo()
            past.append(future.pop())
        elif move == "restart":
            session = reopen()
        hits, amendments = past[-1]
        assert health(session) == 500 - sum(hits)
        assert [int(one.text.split()[2]) for one in session.journal if one.action == "damage"] == hits
        assert sum(one.action == "amend" for one in session.journal) == amendments


def test_an_amendment_is_one_named_undo_step_even_after_a_restart(session, reopen):
    for amount in (1, 2, 4):
        session.commit(hurt(amount))
    before = state(session)
    amend(session := reopen(), 3, who="Mara")
    after = state(session)
    session = reopen()
    assert (state(session), session.undo_label) == (after, "Change Damage: Dov")
    session.undo()
    assert state(session) == before
    (session := reopen()).redo()
    assert state(session) == after


def test_steps_committed_together_are_struck_together(session):
    session.commit(
        [{"do": "add", "rows": [{"name": "Ana", "max_health": 5}, {"name": "Kit", "max_health": 5}]}]
    )
    session.commit(hurt(1) + hurt(2))
    session.commit(hurt(4))
    strike(session, 2)
    strike(session, 2)
    assert (health(session), len(session.campaign.party)) == (496, 2)


def test_the_clock_runs_to_the_end_of_work_whose_length_or_start_is_changed(session):
    treat = {"do": "field_treatment", "healer": "Mara", "who": "Dov", "result": {"success": True, "hits": 1}}
    session.commit([{"do": "advance", "by": "1h"}])
    session.commit(hurt(5))
    session.commit([treat | {"takes": "2m"}, {"do": "advance", "to": "Day 1 09:02"}])
    amend(session, 1, takes="5m")
    amend(session, 3, by="3h")
    assert (session.campaign.calendar.show(session.campaign.now), health(session)) == ("Day 1, 11:05", 496)


def test_a_suggested_plan_stays_as_it_was_made(tmp_path, reopen):
    Session.create(
        path := tmp_path / "squad", SYSTEMS["squad"], "Squad", sample_steps(SYSTEMS["squad"])
    ).close()
    session = reopen(path)
    session.commit([{"do": "stock", "item": "Wonder drug", "count": 0, "heals": 50}])
    session.commit([{"do": "stim_break", "suggest": True, "anyway": True}])
    plan = session.campaign.work[-1].care
    amend(session, 2, count=9)
    assert session.campaign.work[-1].care == plan
    session.commit([{"do": "interrupt", "who": session.campaign.work[-1].workers[0]}])
    session.commit([{"do": "stim_break", "suggest": True, "anyway": True}])
    assert session.campaign.work[-1].care != plan  # as it would be if it were suggested again


def test_lines_keep_the_real_date_on_which_they_were_played(session, monkeypatch):
    with monkeypatch.context() as long_ago:
        long_ago.setattr(
            "tracker.session.session.dated", lambda new: [one.replace(on="2001-02-03") for one in new]
        )
        session.commit(hurt(1))
        session.commit(hurt(2))
    amend(session, 2, amount=3)
    assert [entry.on == "2001-02-03" for entry in session.journal[-3:]] == [True, True, False]


def test_a_misfit_is_named_in_the_refusal_and_in_the_gms_line(session):
    session.commit([{"do": "add", "name": "Kit", "max_health": 5}])
    session.commit([{"do": "damage", "who": "Kit", "amount": 2}])
    session.commit(hurt())
    with pytest.raises(Refusal, match=r"“Kit takes 2 damage.*” no longer fits\. There is no .*It is 2 back"):
        strike(session, 3)
    assert "struck too" in strike(session, 3, strike_misfits=True)[0]
    assert told(session)[-1].startswith("Struck at Day 1, 08:00: “Kit joins the campaign.”")
    assert "Also struck: “Kit takes 2" in told(session)[-1]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"do": "strike"}, "Back is needed"),
        ({"do": "strike", "back": 0}, "at least 1"),
        ({"do": "strike", "back": 2}, "No steps are kept"),
        ({"do": "strike", "back": 1, "with": {}}, "not known"),
        ({"do": "amend", "back": 1}, "With is needed"),
        ({"do": "amend", "back": 1, "with": {}}, "which inputs"),
        ({"do": "amend", "back": 1, "with": [1]}, "must be an object"),
        ({"do": "amend", "back": 1, "with": {"do": "heal"}}, "another kind"),
        ({"do": "amend", "back": 1, "with": {"colour": 1}}, "not known"),
        ({"do": "amend", "back": 1, "with": {"amount": None}}, "Amount is needed"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(session, step, reason):
    session.commit(hurt())
    before = state(session)
    with pytest.raises(Refusal, match=reason):
        take_step(session, step)
    assert state(session) == before


def test_it_reaches_as_far_as_undo_and_its_log_does_not_grow_with_each_amendment(session, reopen):
    for _ in range(DEPTH + 1):
        session.commit(hurt())
    with pytest.raises(OutOfReach, match="further back than Undo"):
        strike(session, DEPTH + 1)
    amend(session := reopen(), DEPTH, amount=2)
    for _ in range(3):
        session.commit(hurt())
        amend(session, 2, amount=2)
    assert health(session) == 500 - (DEPTH + 1) - 1 - 3 - 3
    assert session.autosave.history.undoable[-1].steps.count(b'"damage"') <= DEPTH


def test_replay_stops_at_a_restore(session, path):
    session.commit(hurt(1))
    backup = load(path, SYSTEMS)
    session.commit(hurt(2))
    session.restore(backup)
    session.commit(hurt(4))
    with pytest.raises(OutOfReach, match="restored"):
        strike(session, 2)
    strike(session, 1)
    assert health(session) == 499


def test_replay_stops_at_play_by_another_version(session, monkeypatch):
    session.commit(hurt())
    monkeypatch.setattr(step_log, "__version__", "99.0")
    with pytest.raises(OutOfReach, match="has played since"):
        strike(session, 1)
    session.undo()


def test_replay_stops_at_a_reload_and_a_lost_log_costs_only_the_reach(session, reopen, path, private_home):
    session.commit(hurt())
    session.close()
    path.write_bytes(played_elsewhere(path, 5))
    with pytest.raises(OutOfReach, match="reloaded"):
        strike(session := reopen(), 1)
    session.commit(hurt(2))
    strike(session, 1)
    before = state(session)
    session.close()
    shutil.rmtree(private_home)
    with pytest.raises(OutOfReach):
        strike(session := reopen(), 1)
    assert state(session) == before


def test_steps_that_would_not_give_todays_campaign_are_not_amended(session):
    session.commit(hurt(1))
    session.commit(hurt(2))
    history = session.autosave.history.undoable
    history[-1] = history[-1]._replace(steps=history[-1].steps.replace(b'"amount":2', b'"amount":3'))
    with pytest.raises(OutOfReach, match="does not give the campaign as it is today"):
        strike(session, 2)
    assert health(session) == 497


def test_an_amendment_that_play_has_overtaken_is_refused(session):
    session.commit(hurt(1))
    eraser = Eraser.back(session, 1)
    session.commit(hurt(2))
    with pytest.raises(Refusal, match="changed meanwhile"):
        eraser.commit(eraser.replay.amended(eraser.place, ()))


def test_an_old_note_is_rewritten_and_the_steps_after_it_stay_in_reach(session, reopen, private_home):
    session.commit([{"do": "note", "text": "Nroth"}])
    session.commit([{"do": "note", "text": "Spare"}])
    session.close()
    shutil.rmtree(private_home)
    session = reopen()
    session.commit(hurt(1))
    session.commit(hurt(2))
    rewrite_note(session, 2, session.journal[2], session.journal[2].replace(text="North"))
    rewrite_note(session, 3, session.journal[3], None)
    amend(session, 2, amount=4)
    assert [line[:11] for line in told(session)[2:5]] == ["North", "Dov takes 4", "Dov takes 2"]
    for _ in range(3):
        session.undo()
    assert told(session)[2:4] == ["Nroth", "Spare"]


def copy_for(session, *, players):
    request = Request(layout="journal", for_players=players)
    return as_markdown(report(session.system, session.campaign, session.journal, request))


def test_players_read_only_the_story_as_amended(session):
    session.commit(hurt(3))
    session.commit([{"do": "injure", "who": "Dov", "name": "Larva"}])
    session.commit([{"do": "injure", "who": "Dov", "name": "Curse", "secret": True}])
    session.commit([{"do": "injure", "who": "Dov", "name": "Geas", "secret": True}])
    session.commit([{"do": "remove", "who": "Dov", "injury": "Geas"}])
    amend(session, 5, who="Mara")
    amend(session, 4, secret=True)
    strike(session, 3)
    players, gm = copy_for(session, players=True), copy_for(session, players=False)
    assert "Mara takes 3" in players
    for word in ("Dov takes", "Larva", "Curse", "Geas", "Changed", "Struck"):
        assert (word in players, word in gm) == (False, True), word
