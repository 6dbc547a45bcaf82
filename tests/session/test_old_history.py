"""Undo and redo in campaigns that format 2 left, each closed with its last two steps undone.

`NAME.states.json` has what the release showed before the first step and after each one.
"""

import json
import shutil

import pytest

from tests.fixtures.recordings import FIXTURES
from tests.table import SYSTEMS
from tracker.engine.simulation.replay import OutOfReach
from tracker.session.steps import take_step
from tracker.storage import migrations
from tracker.storage.loading import load
from tracker.storage.places import records_folder

HOME = FIXTURES / "v2" / "home"


@pytest.fixture
def left_behind(tmp_path):
    def left_behind(name):
        path = tmp_path / f"{name}.sawbones"
        shutil.copy(HOME / path.name, path)
        records_folder(path).mkdir(parents=True)
        shutil.copy(HOME / f"{name}.undo.log", records_folder(path) / "undo.log")
        return path

    return left_behind


def facts(session):
    campaign = session.campaign
    own_lines = [entry for entry in session.journal if entry.action != "rulebook"]
    return {
        "journal": len(own_lines),
        "now": campaign.now,
        "round": campaign.fight and campaign.fight.round,
        "party": {
            sheet.name: sheet.values.get("hp") if session.system.editor else sheet.health
            for sheet in campaign.party
        },
    }


@pytest.mark.parametrize("name", ["fight", "srd5", "cairn"])
def test_every_old_step_can_be_undone_and_redone_across_restarts(name, left_behind, reopen):
    path, states = left_behind(name), json.loads((HOME / f"{name}.states.json").read_bytes())
    reopen(path)
    session = reopen(path)
    assert facts(session) == states[-3]
    for state in reversed(states[:-3]):
        session.undo()
        assert facts(session) == state
    session = reopen(path)
    assert (session.undo_label, session.rule_update()) == ("", None)
    for state in states[1:]:
        session.redo()
        assert facts(session) == state
    assert (session.redo_label, load(path, SYSTEMS).campaign) == ("", session.campaign)


def test_a_fight_goes_on_and_the_eraser_reaches_only_the_new_steps(left_behind, reopen):
    session = reopen(left_behind("fight"))
    before = facts(session)["party"]
    take_step(session, {"do": "damage", "who": "Mara", "amount": 5})
    take_step(session, {"do": "next_turn"})
    with pytest.raises(OutOfReach, match="rules have been updated"):
        take_step(session, {"do": "strike", "back": 3})
    take_step(session, {"do": "strike", "back": 2})
    assert facts(session)["party"] == before


def test_a_later_migration_reaches_every_state_and_entry_of_the_history(left_behind, reopen, monkeypatch):
    def migration(raw):
        for sheet in raw["campaign"]["party"]:
            sheet["group"] = f"Health {sheet['health']}"
        raw["journal"] = [entry | {"private": True} for entry in raw["journal"]]
        return raw

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, migration])
    session = reopen(left_behind("fight"))
    for move in [session.redo] * 2 + [session.undo] * 9:
        move()
        assert all(sheet.group == f"Health {sheet.health}" for sheet in session.campaign.party)
        assert all(entry.private for entry in session.journal)


def test_the_history_is_cut_off_at_a_state_that_cannot_be_migrated(left_behind, reopen, monkeypatch):
    def needs_a_fight(raw):
        raw["campaign"]["fight"]["round"] += 0
        return raw

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, needs_a_fight])
    history = reopen(left_behind("fight")).autosave.history
    assert (len(history.undoable), len(history.redoable)) == (3, 2)  # harm, a turn and harm, since it began


def test_whichever_state_undo_or_redo_reaches_has_one_line_about_its_updated_rulebook(left_behind, reopen):
    session = reopen(left_behind("cairn"))
    for move in (session.undo, session.undo, session.redo, session.redo, session.redo, session.undo):
        move()
        assert session.campaign.rulebook == SYSTEMS["cairn"].rules.book
        assert [entry.action for entry in session.journal].count("rulebook") == 1
