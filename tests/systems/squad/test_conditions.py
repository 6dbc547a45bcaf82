"""Squad's Conditions are the engine's, and items can give relief."""

import json

from tests.fixtures.recordings import FIXTURES
from tests.systems.squad.test_worksheets import Dialog
from tests.table import SYSTEMS
from tracker.storage.loading import load


def names(squad, who="Tank"):
    return [one["name"] for one in squad[who]["active_conditions"]]


def test_the_count_takes_in_all_and_each_ends_with_its_own_rest(squad):
    squad.do("afflict", who="Tank", condition="Shaken")
    squad.do("condition", who="Tank", name="Cursed", outlasts_rest=True)
    squad.do("condition", who="Tank", name="Wired", ends_with="Lockdown")
    assert squad["Tank"]["conditions"] == 3
    squad.do("lockdown")
    squad.do("advance", by="6h")
    assert names(squad) == ["Shaken", "Cursed"]
    squad.do("catch_up", r_and_r=True)
    assert names(squad) == ["Cursed"]
    squad.do("clear", who="Tank", condition="cursed")
    squad.do("condition", who="Tank", name="Shaken")
    squad.do("catch_up", r_and_r=True)
    assert names(squad) == []


def test_a_sheet_s_list_names_all_its_conditions_and_moves_no_id(squad):
    squad.do("condition", who="Tank", name="Stunned", lasts="1h")
    squad.do("condition", who="Tank", name="Prone")
    next_id = squad.campaign.next_id
    squad.do("correct", who="Tank", conditions=["stunned", "Deaf"])
    assert (names(squad), squad.campaign.next_id) == (["Stunned", "Deaf"], next_id)
    assert squad["Tank"]["active_conditions"][0]["ends_at"] == "Day 1 09:00:00"
    assert "Prone" in squad.told()[-1]


def test_the_first_release_s_conditions_last_until_r_and_r():
    seen = []
    for file in FIXTURES.glob("v1/squad*.sawbones"):
        stored = [sheet["conditions"] for sheet in json.loads(file.read_bytes())["campaign"]["party"]]
        assert [
            [one.name for one in sheet.until_leave] for sheet in load(file, SYSTEMS).campaign.party
        ] == stored
        seen += stored
    assert any(seen)


def test_caps_and_fresh_damage_follow_a_lowered_maximum_and_r_and_r_fills_the_whole(squad):
    squad.do("damage", who="Tank", amount=20)
    squad.do("condition", who="Tank", name="Wasting", modifies={"max_hits": -13}, ends_with="R&R")
    assert [squad["Tank"][fact] for fact in ("max_hits", "fresh")] == [12, 7]
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    squad.do("advance", by="5m")
    assert squad["Tank"]["hits"] == 5 + 3
    squad.do("catch_up", r_and_r=True)
    assert squad["Tank"]["hits"] == 25


def test_psych_falls_by_the_modified_willpower(squad):
    squad.do("correct", who="Tank", psych=9, willpower=4)
    squad.do("mark", who="Tank", name="Haunted", modifies={"willpower": -3})
    assert "Willpower 1 (4, −3 for Haunted)" in squad.described("Tank").stats
    squad.do("catch_up", r_and_r=True)
    assert (squad["Tank"]["psych"], squad["Tank"]["willpower"]) == (8, 1)


def test_an_item_may_only_give_relief_and_is_refused_if_it_gives_none(squad):
    squad.do("stock", item="Calm", psych=2, exhaustion=1, ends="Shaken", count=2)
    assert "would do nothing" in squad.refused("use_item", who="Tank", item="Calm").reason
    squad.do("afflict", who="Tank", psych=3, exhaustion=1, condition="shaken")
    squad.do("damage", who="Tank", amount=4)
    squad.do("use_item", who="Tank", item="Calm")
    assert [squad["Tank"][fact] for fact in ("psych", "exhaustion", "conditions", "fresh")] == [1, 0, 0, 4]
    assert squad.status["stock"]["Calm"] == 1


def test_a_healing_item_that_also_relieves_is_of_use_to_the_unhurt(squad):
    squad.do("stock", item="Foam", ends="Burning")
    squad.do("condition", who="Tank", name="Burning")
    dialog = Dialog(squad, "stim_break")
    dialog.choose("Tank's items", "Foam")
    assert "ends Burning" in dialog.told("Tank")
    squad.campaign = dialog.proposal.run.outcome.campaign
    assert names(squad) == []


def test_the_stock_dialog_gives_and_takes_away_relief(squad):
    for psych, effect in ((2, "restores 10 HITS and lowers Psych by 2"), (None, "restores 10 HITS")):
        dialog = Dialog(squad, "stock", item="Foam")
        dialog.set("Lowers Psych by", psych)
        squad.campaign = dialog.proposal.start.outcome.campaign
        assert squad.campaign.stock[2].effect == effect
    dialog.choose("Effect", "only gives relief")
    dialog.set("Lowers Exhaustion by", 1)
    assert dialog.proposal.start.outcome.campaign.stock[2].effect == "lowers Exhaustion by 1"
