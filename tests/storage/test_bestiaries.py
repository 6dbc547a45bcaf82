"""Bestiaries, from tables and from other tools' files."""

import json
from contextlib import closing

import pytest

from tests.storage.importing import empty, imported, plan
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.simulation.play import apply
from tracker.session.session import Session
from tracker.storage.tables.foe_rows import looks_like_a_bestiary
from tracker.storage.tables.sources import sheets_of

FIFTH = SYSTEMS["srd5"]
HAG = FoeKind(
    name="Bog Hag", points=52, dice="8d8 + 16", ac=17, initiative_bonus=1, note="Resists cold, acid."
)
SHARED = {"name": "Bog Hag", "armor_class": 17, "hit_points": 52, "hit_dice": "8d8 + 16"}
V1 = {**SHARED, "dexterity": 12, "damage_resistances": "cold, acid", "damage_immunities": ""}
V2 = {**SHARED, "ability_score_dexterity": 18, "initiative_bonus": 1, "damage_resistances": ["cold", "acid"]}
V2_PAGE = {
    **SHARED,
    "initiative_bonus": None,
    "ability_scores": {"dexterity": 13},
    "resistances_and_immunities": {"damage_resistances": [{"name": "cold"}, {"name": "acid"}]},
}
DATABASE = {**V1, "armor_class": [{"type": "natural", "value": 17}, {"value": 12}], "hit_dice": "8d8"}


def compendium(*monsters):
    body = "".join(f"<monster>{monster}</monster>" for monster in monsters)
    return f'<?xml version="1.0"?>\n<compendium><spell><name>Light</name></spell>{body}</compendium>'


SHAPES = {
    "table": 'Monster,CR,AC,HP,Init,Resistances\nBog Hag,3,17 (natural armor),52 (8d8+16),+1 (11),"cold, acid"',
    "dice alone": "Creature;Armor Class;Hit Dice;DEX;Resist\nBog Hag;17;8d8+16;12 (+1);cold, acid",
    "dice first": "Name\tHit Points\tAC\tInitiative\tResistances\nBog Hag\t8d8+16 (52 hp)\t17\t1\tcold, acid",
    "Open5e v1": json.dumps([{"model": "api.monster", "fields": V1}]),
    "Open5e v1 page": json.dumps({"count": 1, "results": [V1]}),
    "Open5e v2": json.dumps(
        [{"model": "api_v2.creature", "fields": V2}, {"model": "api_v2.creatureaction", "fields": {}}]
    ),
    "Open5e v2 page": json.dumps({"results": [V2_PAGE]}),
    "5e-database": json.dumps([{**DATABASE, "hit_points_roll": "8d8+16"}]),
    "5e-database with no roll": json.dumps({**DATABASE, "constitution": 14}),
    "numbers with a point": json.dumps(
        {**DATABASE, "constitution": 14.0, "dexterity": 12.0, "hit_points": 52.0}
    ),
    "Fight Club": compendium(
        "<name>Bog Hag</name><ac>17 (natural armor)</ac><hp>52 (8d8+16)</hp><dex>12</dex>"
        "<resist>cold, acid</resist><immune/><trait><name>Amphibious</name></trait>"
    ),
}


def kinds(text, system=FIFTH):
    return imported(text, "foes", system).bestiary


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_kind_and_nobody_joins_the_party(text):
    campaign = imported(text, "foes", FIFTH)
    assert (campaign.bestiary, campaign.party) == ((HAG,), ())


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_an_imported_kind_needs_only_its_name_in_every_game(system):
    campaign = apply(system, imported(SHAPES["table"], "foes", system), [{"do": "foes", "name": "bog hag"}])
    [hag] = campaign.campaign.party
    assert hag.gm_notes.endswith("Resists cold, acid.")
    assert "AC 17." in hag.gm_notes or hag.values["ac"] == 17
    assert [pool.maximum(hag) for pool in system.sheets.pools[:1]] == [52] or "52 points" in hag.gm_notes


def test_a_games_own_numbers_come_along():
    [wolf] = kinds("Name,HP,Armor,STR,DEX,WIL\nFen Wolf,6,1,12,14,8", SYSTEMS["cairn"])
    assert wolf.numbers == {"armor": 1, "max_str": 12, "max_dex": 14, "max_wil": 8}
    assert wolf.initiative_bonus is None


def test_a_second_ac_is_kept_in_the_note():
    [mage] = kinds("Name,HP,AC,Notes\nHedge Mage,9,12 (15 with mage armor),Flees.")
    assert (mage.ac, mage.note) == (12, "AC 12 (15 with mage armor). Flees.")


def test_hit_dice_that_are_no_dice_are_left_out_and_named():
    planned = plan("Name,HP,HD\nOrc,5,1+1", "foes", FIFTH)
    assert (planned.faults, planned.rows) == ([], {2: {"name": "Orc", "points": 5}})
    assert "“1+1” in row 2" in " ".join(planned.notes)


@pytest.mark.parametrize(
    "figures",
    [
        "<hp>half its summoner's</hp>",
        "<hp>9</hp><ac>11 + the spell's level</ac>",
        "<ac>9</ac>",
        "<hp>9</hp><dex>nimble</dex>",
    ],
)
def test_a_row_that_cannot_be_read_is_named(figures):
    [fault] = plan(compendium("<name>Rat</name><hp>1</hp>", f"<name>Spirit</name>{figures}"), "foes").faults
    assert fault.sentence.startswith("Row 3")
    assert "“Spirit”" in fault.sentence


def test_an_entry_that_is_no_object_is_named():
    assert {fault.row for fault in plan(json.dumps([V1, 7]), "foes").faults} == {3}


LAUGHS = (
    '<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><compendium>&b;</compendium>'
)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (LAUGHS, "expand without end"),
        (compendium("<a>" * 200), "nested over 100 deep"),
        (compendium("<name>Rat</hp>"), "mismatched tag at line 2"),
        ("// my monsters\n" + json.dumps([V1]), "cannot be read as JSON"),
        (compendium(), "no monsters"),
        ('<?xml version="1.0"?><svg/>', "not a Fight Club compendium"),
        (compendium(*[""] * 5001), "limit of 5,000 monsters"),
        (json.dumps([{"hit_points": 1}] * 5001), "limit of 5,000 monsters"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        sheets_of(text, FIFTH.tables)


def test_of_rows_that_share_a_name_the_last_is_kept_and_the_preview_says_so():
    planned = plan("Name,HP\nRat,1\nrat,2", "foes", FIFTH)
    assert "the last is kept: “rat”" in " ".join(planned.notes)
    assert [kind.points for kind in apply(FIFTH, empty(FIFTH), planned.steps).campaign.bestiary] == [2]


@pytest.mark.parametrize(
    ("text", "is_bestiary"),
    [
        (SHAPES["table"], True),
        (SHAPES["Fight Club"], True),
        ("Name,HP\nOgre,68 (8d10+24)\nWolf,11 (2d8+2)", True),
        ("Name,AC,HP,Init,Foe\nDov,16,20,+1,no", False),
        ("Name,HP\nMonster,20", False),
    ],
)
def test_a_bestiary_is_told_from_a_roster(text, is_bestiary):
    assert looks_like_a_bestiary(sheets_of(text, FIFTH.tables)[0]) == is_bestiary


def test_a_bestiary_is_saved_reopened_and_undone(tmp_path):
    path = tmp_path / "road.sawbones"
    with closing(Session.create(path, FIFTH, "Road")) as session:
        session.commit(plan(SHAPES["table"], "foes", FIFTH).steps)
        session.commit([{"do": "foe_kind", "name": "Eel", "points": 9}])
    with closing(Session.open(path, SYSTEMS)) as session:
        assert session.campaign.bestiary == (HAG, FoeKind(name="Eel", points=9))
        session.undo()
    assert [kind["name"] for kind in json.loads(path.read_bytes())["campaign"]["bestiary"]] == ["Bog Hag"]
