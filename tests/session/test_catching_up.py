"""Opening a campaign that older rules left: a mended rulebook reaches it, and what is due happens."""

import json
import shutil
from pathlib import Path

import pytest

from tests.fixtures.campaigns import edit
from tests.fixtures.old_rulebooks import old_book, old_campaign
from tests.fixtures.recordings import FIXTURES
from tests.table import SYSTEMS
from tracker.cli import main
from tracker.session.session import Session
from tracker.storage.backups import backups_of
from tracker.storage.loading import load
from tracker.systems.rulebook.format.loading import shaped
from tracker.systems.rulebook.format.writing import as_data
from tracker.systems.rulebook.steps.updating import update_for

DROP = {"do": "damage", "who": "Fen", "amount": 30}


def shipped():
    return SYSTEMS["srd5"].rules.book


@pytest.mark.parametrize("rules", ["srd5", "rulebook"])
def test_an_unedited_copy_is_updated_once_with_a_backup_and_a_journal_line(rules, tmp_path, reopen):
    path = old_campaign(tmp_path / "Keep", DROP, rules=rules)
    old, dying = path.read_bytes(), load(path, SYSTEMS).campaign.party[0].injuries
    session = reopen(path)
    assert load(path, SYSTEMS).campaign.rulebook == shipped()
    assert [injury.id for injury in session.campaign.party[0].injuries] == [injury.id for injury in dying]
    assert "rulebook is updated" in session.journal[-1].text and session.undo_label == ""
    assert old in [
        kept.path.read_bytes() for kept in backups_of(session.document.id) if kept.reason == "migration"
    ]
    new = path.read_bytes()
    assert (reopen(path).autosave.take_notices(), path.read_bytes()) == ([], new)


def test_the_update_waits_for_the_answer_to_a_question(tmp_path, reopen):
    path = old_campaign(tmp_path / "Keep", DROP, {"do": "advance", "by": "1 round"})
    old, session = path.read_bytes(), reopen(path)
    assert "needs its answer first" in session.autosave.take_notices()[0] and path.read_bytes() == old
    session.commit([{"do": "answer", "result": {"rolls": [7]}}])
    assert reopen(path).campaign.rulebook == shipped()


def test_the_update_waits_for_the_question_of_someone_whose_timers_stand_still(tmp_path, reopen):
    freeze = {"do": "correct", "who": "Fen", "presence": "frozen"}
    campaign = reopen(
        old_campaign(tmp_path / "Keep", DROP, {"do": "advance", "by": "1 round"}, freeze)
    ).campaign
    assert not campaign.prompts and campaign.party[0].waiting and campaign.rulebook != shipped()


def test_status_reads_the_copy_as_it_is(tmp_path):
    path = old_campaign(tmp_path / "Keep")
    old = path.read_bytes()
    assert (main(["status", str(path)]), path.read_bytes()) == (0, old)


def test_an_edited_copy_is_left_alone_and_offered_the_mends_with_its_edits_kept(tmp_path, reopen):
    book = old_book() | {"title": "Our 5E"}
    book["actions"]["pray"] = {"label": "Pray"}
    path = old_campaign(tmp_path / "Keep", book=book)
    old, session = path.read_bytes(), reopen(path)
    assert path.read_bytes() == old
    session.commit([session.rule_update().step])
    expected = as_data(shipped()) | {"title": "Our 5E"}
    expected["actions"]["pray"] = {"label": "Pray"}
    assert (as_data(session.campaign.rulebook), session.rule_update()) == (expected, None)


def test_an_edited_copy_of_todays_rulebook_is_offered_nothing(tmp_path, reopen):
    book = as_data(shipped()) | {"summary": "Ours."}
    assert reopen(old_campaign(tmp_path / "Keep", book=book)).rule_update() is None


def test_where_both_changed_a_rule_the_gms_stands_and_is_named():
    def book(maximum, **pools):
        return shaped({"format": 1, "title": "Game", "pools": {"grit": {"max": maximum}, **pools}})

    campaign = SYSTEMS["rulebook"].models.campaign(name="Keep", rulebook=book(9))
    update = update_for(campaign, [book(6)], book(7, luck={"max": 3}))
    assert update.step["rulebook"]["pools"] == {"grit": {"max": "9"}, "luck": {"max": "3"}}
    assert update.differences == ("New: Luck", "Where you changed the same rule, yours stays: Grit")


def test_a_new_campaign_from_a_rulebook_file_does_not_journal_the_removal_of_basic(tmp_path):
    (book := tmp_path / "game.toml").write_text('format = 1\ntitle = "Game"\n[pools.grit]\nmax = 6\n')
    assert main(["new", str(tmp_path / "Keep"), "--rulebook", str(book)]) == 0
    document = load(tmp_path / "Keep", SYSTEMS)
    assert (document.campaign.rulebook.title, document.journal) == ("Game", [])


def test_days_already_rested_pay_for_minor_hp_as_the_campaign_opens(tmp_path, reopen, capfd):
    path, steps = tmp_path / "Ward", [{"do": "add", "name": "Oda"}, {"do": "wound", "who": "Oda", "minor": 1}]
    Session.create(path, SYSTEMS["bedrest"], "Ward", steps).close()
    edit(path, lambda raw: raw["campaign"]["party"][0]["injuries"][0].update(minor_days=30))
    main(["status", str(path), "--json"])
    assert json.loads(capfd.readouterr().out)["party"][0]["wounds"] == []
    session = reopen(path)
    assert load(path, SYSTEMS).campaign.party[0].injuries == ()
    assert "already rested" in session.journal[-1].as_text(session.campaign.calendar)


@pytest.mark.parametrize("rules", ["basic", "blades", "cairn", "fate", "srd5"])
def test_each_released_sample_is_updated_with_all_its_injuries(rules, tmp_path, reopen):
    def injuries(campaign):
        return [(injury.id, injury.stage) for sheet in campaign.party for injury in sheet.injuries]

    path = Path(shutil.copy(FIXTURES / "v2" / f"{rules}-1.sawbones", tmp_path))
    before = load(path, SYSTEMS).campaign
    if rules == "srd5":  # it was saved at a death save, which the update waits for
        reopen(path).commit([{"do": "answer", "result": {"rolls": [12]}}])
    after = reopen(path).campaign
    assert after.rulebook == SYSTEMS[rules].rules.book
    assert set(injuries(before)) <= set(injuries(after))
