"""Hit locations (d100) against its game's text. Ash has CON 13 and SIZ 12, and so a Healing Rate of 3."""

import pytest

from tests.systems.rulebook.books import system_of
from tests.table import Table

PASSED, FAILED = {"outcome": "success"}, {"outcome": "failure"}


def game(**sheet):
    table = Table(system_of("locations"))
    table.do("add", name="Ash", **({"con": 13, "siz": 12} | sheet))
    table.do("add", name="Birch")
    return table


def struck(pool, amount, result=None, **sheet):
    table = game(**sheet)
    table.do("hit", who="Ash", pool=pool, amount=amount, result=result)
    return table


def location(table, pool):
    return table["Ash"]["pools"][pool], table["Ash"]["bands"][pool]


def stages(table):
    return [injury["stage"] for injury in table["Ash"]["injuries"]]


def conditions(table):
    return [condition.name for condition in table.campaign.party[0].active_conditions]


def asked(table):
    return [prompt["kind"] for prompt in table.status["prompts"]]


@pytest.mark.parametrize(
    ("con", "siz", "points", "rate"), [(13, 12, [5, 7, 6, 4, 5], 3), (3, 2, [1, 3, 2, 1, 1], 1)]
)
def test_hit_points_and_healing_rate_follow_con_and_siz(con, siz, points, rate):
    ash = game(con=con, siz=siz)["Ash"]
    assert [ash["max"][key] for key in ("head", "chest", "abdomen", "left_arm", "right_leg")] == points
    assert ash["numbers"]["rate"] == rate


def test_first_aid_is_once_for_each_injury_and_a_minor_wound_heals_by_the_day():
    table = struck("left_arm", 3)
    assert location(table, "left_arm") == (1, "minor")
    table.do("first_aid", healer="Birch", who="Ash", result={"rolls": [2]})
    assert table.refused("first_aid", healer="Birch", who="Ash", result={"rolls": [1]}).overridable
    assert location(table, "left_arm") == (3, "minor")
    table.do("advance", by="1d")
    assert (location(table, "left_arm"), stages(table)) == ((4, None), [])


def test_only_a_fresh_blow_to_the_same_place_allows_first_aid_again():
    table = struck("chest", 4)
    aid = {"healer": "Birch", "who": "Ash", "injury": "Wound (Chest)", "result": {"rolls": [1]}}
    table.do("first_aid", **aid)
    table.do("hit", who="Ash", pool="head", amount=1)
    table.refused("first_aid", **aid)
    table.do("hit", who="Ash", pool="chest", amount=1)
    table.do("first_aid", **aid)
    assert location(table, "chest") == (7 - 4 + 1 - 1 + 1, "minor")


@pytest.mark.parametrize(("endurance", "stage"), [(PASSED, "serious"), (FAILED, "useless")])
def test_a_location_heals_at_the_pace_of_the_band_that_it_is_in(endurance, stage):
    table = struck("left_leg", 8, endurance)
    assert table["Ash"]["fit_at"] == "Day 16 08:00:00"
    seen = [(*location(table, "left_leg"), *stages(table))]
    for days in (7, 7, 1):
        table.do("advance", by=f"{days}d")
        seen.append((*location(table, "left_leg"), *stages(table)))
    assert seen == [(-3, "serious", stage), (0, "serious", stage), (3, "minor", "minor"), (5, None)]


def test_a_failed_endurance_roll_disables_only_the_limb_that_was_hit():
    table = struck("left_arm", 4, PASSED)
    table.do("hit", who="Ash", pool="right_leg", amount=5, result=FAILED)
    assert (stages(table), conditions(table)) == (["serious", "useless"], ["Prone"])


def test_each_further_blow_to_a_serious_wound_calls_for_endurance_again():
    table = struck("left_arm", 4, PASSED)
    table.do("hit", who="Ash", pool="left_arm", amount=1)
    assert asked(table) == ["check"]


def test_a_serious_wound_to_the_head_knocks_out_for_a_minute_a_point():
    table = struck("head", 6, FAILED)
    table.do("advance", by="5m 59s")
    assert conditions(table) == ["Unconscious"]
    table.do("advance", by="1s")
    assert conditions(table) == []


@pytest.mark.parametrize(
    ("pool", "amount", "left", "deadline"),
    [("left_arm", 8, -4, "Day 1 08:15:00"), ("chest", 14, -7, "Day 1 08:00:30")],
)
def test_a_major_wound_kills_sooner_in_a_vital_location(pool, amount, left, deadline):
    table = struck(pool, amount, PASSED)
    assert (location(table, pool), asked(table)) == ((left, "major"), [])
    table.do("advance", by="1d")
    assert (table.status["now"], asked(table)) == (deadline, ["deadline"])


@pytest.mark.parametrize(("pool", "prompts"), [("left_arm", []), ("chest", ["deadline"])])
def test_failing_endurance_against_a_major_wound_kills_only_in_a_vital_location(pool, prompts):
    table = struck(pool, 14, FAILED)
    assert (asked(table), "Unconscious" in conditions(table)) == (prompts, True)


def test_a_major_wound_mends_by_the_month_and_only_after_healing():
    table = struck("left_arm", 8, PASSED)
    table.do("stabilize", healer="Birch", who="Ash", result=PASSED)
    table.do("advance", by="60d")
    assert (location(table, "left_arm"), asked(table)) == ((-4, "major"), [])
    table.do("healing", healer="Birch", who="Ash", result=PASSED)
    table.do("advance", by="30d")
    assert location(table, "left_arm") == (-1, "serious")


@pytest.mark.parametrize(("wait", "marks"), [("3d", []), ("3d 1m", ["Maimed"])])
def test_healing_that_comes_later_than_a_twentieth_of_the_skill_in_days_leaves_a_maiming(wait, marks):
    table = struck("left_arm", 8, PASSED)
    table.do("correct", who="Birch", healing_skill=60)
    table.do("stabilize", healer="Birch", who="Ash", result=PASSED)
    table.do("advance", by=wait)
    table.do("healing", healer="Birch", who="Ash", result=PASSED)
    assert [mark.name for mark in table.campaign.party[0].marks] == marks


def test_a_blow_to_a_stabilized_wound_opens_it_again():
    table = struck("left_arm", 8, PASSED)
    table.do("stabilize", healer="Birch", who="Ash", result=PASSED)
    table.do("advance", by="1h")
    table.do("hit", who="Ash", pool="left_arm", amount=1, result=PASSED)
    assert table["Ash"]["injuries"][0]["deadline"] == "Day 1 09:15:00"


def test_someone_spared_from_a_major_wound_is_stabilized():
    table = struck("chest", 14, FAILED)
    table.do("answer", choice="dismiss")
    assert stages(table) == ["stable"]


def test_armor_counts_only_where_it_is_worn():
    table = struck("head", 6, head_armor=4)
    table.do("hit", who="Ash", pool="chest", amount=6)
    assert (location(table, "head"), location(table, "chest")) == ((3, "minor"), (1, "minor"))
    table.do("hit", who="Ash", pool="head", amount=1, bypass=True)
    assert location(table, "head") == (2, "minor")


def test_first_aid_that_has_been_given_is_offered_no_more():
    table = struck("chest", 4)
    assert table.described("Ash").need.offer.label == "First Aid"
    table.do("first_aid", healer="Birch", who="Ash", result={"rolls": [1]})
    [card] = table.described("Ash").injuries
    assert (table.described("Ash").need.offer, card.offer, card.tone) == (None, None, "plain")


def test_a_foe_with_a_major_wound_is_down_and_stops_no_clock():
    table = struck("left_arm", 8, foe=True)
    table.do("advance", by="1d")
    assert (table["Ash"]["down"], asked(table)) == (True, [])


def test_exertion_takes_its_roll_off_the_healing_rate_and_keeps_fatigue_from_lifting():
    table = struck("chest", 6)
    table.do("tire", who="Ash")
    table.do("exert", who="Ash", days=1, result={"rolls": [2]})
    table.do("advance", by="1d")
    assert (location(table, "chest"), stages(table)) == ((1 + 3 - 2, "minor"), ["minor", "winded"])
    table.do("advance", by="1d")
    assert (location(table, "chest"), stages(table)) == ((2 + 3, "minor"), ["minor"])


def test_fatigue_lifts_a_level_at_a_time():
    table, seen = game(), []
    for _ in range(4):
        table.do("tire", who="Ash")
    while stages(table):
        seen += stages(table)
        table.do("advance", next_event=True)
        seen.append(table.status["now"][6:11])
    assert seen == ["exhausted", "12:00", "wearied", "14:00", "tired", "15:00", "winded", "15:05"]


def test_the_ninth_level_of_fatigue_is_for_the_gm_to_call_death():
    table = game()
    for _ in range(8):
        table.do("tire", who="Ash")
    assert (stages(table), asked(table)) == (["comatose"], [])
    table.do("tire", who="Ash")
    assert asked(table) == ["deadline"]


def test_fatigue_from_blood_loss_lifts_at_a_level_a_day():
    table, seen = game(), []
    for bleeding in (True, True, False):
        table.do("tire", who="Ash", bleeding=bleeding)
    for wait in ("2h", "21h 59m", "1m", "1d"):
        table.do("advance", by=wait)
        seen.append(stages(table))
    assert seen == [["tired"], ["tired"], ["winded"], []]
