import pytest


def take(squad, **plan):
    squad.do("stim_break", **plan)
    squad.do("advance", by="5m")


def repair(who, amount, damage_type="kinetic"):
    return {"engineer": "Wrench", "who": who, "damage_type": damage_type, "amount": amount}


@pytest.mark.parametrize(("medic", "cap"), [(None, 7), ("Doc", 9)])
def test_the_cap_is_a_quarter_or_with_a_medic_a_third_rounded_up(squad, medic, cap):
    squad.do("damage", who="Tank", amount=20)
    take(squad, care=[{"who": "Tank", "medic": medic, "items": ["Foam"]}])
    assert (squad["Tank"]["hits"], squad["Tank"]["fresh"]) == (5 + cap, 0)
    assert f"capped at {cap}" in "".join(squad.told())


def test_the_cap_heals_nothing_by_itself(squad):
    squad.do("damage", who="Tank", amount=20)
    take(squad, care=[{"who": "Tank", "medic": "Doc"}])
    assert (squad["Tank"]["hits"], squad["Tank"]["fresh"]) == (5, 20)


def test_by_option_the_break_heals_fresh_damage_up_to_the_cap(squad):
    squad.do("option", stim_break_heals_cap=True)
    squad.do("correct", who="Wrench", hits=2)
    squad.do("damage", who=["Tank", "Ghost"], amount=8)
    take(squad, care=[{"who": "Tank", "medic": "Doc"}])
    assert [squad[name]["hits"] for name in ("Tank", "Ghost", "Wrench")] == [25, 1 + 3, 2]
    assert squad["Ghost"]["fresh"] == 0


def test_nothing_lands_and_no_stock_is_spent_until_the_five_minutes_are_up(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    squad.do("advance", by="4m 59s")
    assert (squad["Tank"]["hits"], squad.status["stock"]["Foam"], squad["Ghost"]["busy"]) == (20, 2, True)


def test_one_consumable_each_and_a_kit_is_one(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("damage_armor", who="Tank", damage_type="kinetic", amount=2)
    refusal = squad.refused("stim_break", care=[{"who": "Doc"}, {"who": "Tank", "items": ["Foam", "Kit"]}])
    assert (refusal.field, refusal.overridable) == (("care", 1, "items"), True)


def test_a_patient_has_one_row(squad):
    assert squad.refused("stim_break", care=[{"who": "Tank"}, {"who": "Tank"}]).field == ("care", 1, "who")


def test_a_medic_treats_one_more_than_their_tier_and_each_has_their_own_budget(squad):
    rows = [{"who": name, "medic": "Doc"} for name in ("Doc", "Tank", "Ghost", "Wrench")]
    assert squad.refused("stim_break", care=rows).field == ("care", 3, "medic")
    squad.do("correct", who="Ghost", medic={"tier": 1})
    squad.do("stim_break", care=[*rows[:3], {"who": "Wrench", "medic": "Ghost"}])


def test_only_a_medic_who_is_in_the_break_treats(squad):
    assert "not a Medic" in squad.refused("stim_break", care=[{"who": "Tank", "medic": "Ghost"}]).reason
    refusal = squad.refused("stim_break", who=["Tank"], care=[{"who": "Tank", "medic": "Doc"}])
    assert refusal.reason == "Doc is not taking part."


def test_a_plan_cannot_use_more_than_the_stock_or_what_another_break_set_aside(squad):
    squad.do("damage", who=["Tank", "Ghost", "Wrench"], amount=5)
    rows = [{"who": name, "items": ["Foam"]} for name in ("Tank", "Ghost", "Wrench")]
    assert squad.refused("stim_break", care=rows).field == ("care", 2, "items")
    squad.do("stim_break", who=["Tank", "Ghost"], care=rows[:2])
    assert "no Foam to spare" in squad.refused("stim_break", who=["Wrench"], care=rows[2:]).reason


def test_an_item_that_has_become_useless_stays_in_the_stock(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    squad.do("use_item", who="Tank", item="Patch I")
    squad.do("advance", by="5m")
    assert (squad["Tank"]["hits"], squad.status["stock"]["Foam"]) == (21, 2)


def test_an_item_grabbed_under_fire_is_not_spent_twice(squad):
    squad.do("stock", item="Foam", count=-1)
    squad.do("damage", who=["Tank", "Ghost"], amount=5)
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    assert "set aside" in squad.do("use_item", who="Ghost", item="Foam").warnings[-1]
    squad.do("advance", by="5m")
    assert (squad["Tank"]["hits"], squad.status["stock"]["Foam"]) == (20, 0)


def test_damage_does_not_end_a_break_and_is_treated_with_the_rest(squad):
    squad.do("damage", who="Tank", amount=2)
    squad.do("stim_break", care=[{"who": "Tank", "items": ["Foam"]}])
    squad.do("damage", who="Tank", amount=3)
    squad.do("advance", by="5m")
    assert squad["Tank"]["hits"] == 25


def test_interrupting_one_ends_it_for_all_with_nothing_spent_and_it_can_be_taken_again(squad):
    squad.do("damage", who="Tank", amount=5)
    plan = {"care": [{"who": "Tank", "items": ["Foam"]}]}
    squad.do("stim_break", **plan)
    squad.do("interrupt", who="Ghost")
    assert (squad["Tank"]["busy"], squad["Tank"]["hits"], squad.status["stock"]["Foam"]) == (False, 20, 2)
    take(squad, **plan)
    assert squad["Tank"]["hits"] == 25


@pytest.mark.parametrize(
    "between",
    [
        {"action": "damage", "who": "Ghost", "amount": 1},
        {"action": "wound", "who": "Ghost"},
        {"action": "damage_armor", "who": "Ghost", "amount": 1},
        {"action": "lockdown"},
        {"action": "r_and_r"},
    ],
)
def test_a_second_break_is_refused_until_harm_or_a_longer_rest(squad, between):
    take(squad)
    squad.do("afflict", who="Tank", psych=1)
    squad.do("correct", who="Tank", hits=3)
    assert "would do nothing" in squad.refused("stim_break").reason
    squad.do(**between)
    squad.do("advance", by="7d")
    squad.do("stim_break")


def test_a_rank_6_medic_suppresses_one_bane_and_removes_no_wound(squad):
    squad.do("wound", who="Tank", name="Knee")
    squad.do("wound", who="Ghost", name="Hand")
    knee, hand = (
        {"who": who, "medic": "Doc", "suppress": name} for who, name in (("Tank", "Knee"), ("Ghost", "Hand"))
    )
    assert squad.refused("stim_break", care=[knee, hand]).field == ("care", 1, "suppress")
    removal = {"who": "Tank", "medic": "Doc", "remove": "Knee"}
    assert squad.refused("stim_break", care=[removal]).field == ("care", 0, "remove")
    squad.do("correct", who="Doc", medic={"tier": 2, "rank": 5})
    assert "Rank 6" in squad.refused("stim_break", care=[knee]).reason
    squad.do("correct", who="Doc", medic={"tier": 2, "rank": 6})
    take(squad, care=[knee])
    assert (squad["Tank"]["wounds"], squad["Tank"]["banes"]) == (1, 0)


def test_an_engineer_repairs_1_dr_or_2_on_one_armor_with_quick_repair(squad):
    for who, kind in (("Tank", "kinetic"), ("Tank", "energy"), ("Ghost", "kinetic")):
        squad.do("damage_armor", who=who, damage_type=kind, amount=3)
    assert squad.refused("stim_break", repairs=[repair("Tank", 2)]).field == ("repairs", 0, "amount")
    squad.do("correct", who="Wrench", engineer={"quick_repair": True})
    assert "one armor" in squad.refused("stim_break", repairs=[repair("Tank", 1), repair("Ghost", 1)]).reason
    take(squad, repairs=[repair("Tank", 1), repair("Tank", 1, "energy")])
    assert squad["Tank"]["armor"][0]["dr"] == {"kinetic": 10, "energy": 4}


def test_whole_armor_is_not_repaired(squad):
    assert "no kinetic DR left to repair" in squad.refused("stim_break", repairs=[repair("Tank", 1)]).reason


def test_an_engineer_fits_accessories_and_no_quality_is_repaired(squad):
    job = {"engineer": "Wrench", "who": "Ghost"}
    assert squad.refused("stim_break", weapon_work=[{**job, "job": "quality"}]).field == ("weapon_work",)
    by_doc = {**job, "engineer": "Doc", "accessory": "Grip"}
    assert "not an Engineer" in squad.refused("stim_break", accessories=[by_doc]).reason
    take(squad, accessories=[{**job, "accessory": "Scope"}, {**job, "accessory": "Grip"}])
    assert squad["Ghost"]["weapons"][0]["accessories"] == ["Scope", "Grip"]


@pytest.mark.parametrize(
    ("overwatch", "logged"),
    [(None, "Nobody keeps overwatch"), ("ghost", "Overwatch: Ghost"), ("A turret", "A turret")],
)
def test_overwatch_is_logged_and_its_lack_warns_but_never_blocks(squad, overwatch, logged):
    warnings = squad.do("stim_break", overwatch=overwatch).warnings
    assert logged in squad.told()[-1]
    assert bool(warnings) == (overwatch is None)


def test_a_queued_break_is_judged_by_what_comes_before_it(squad):
    squad.do("damage", who="Tank", amount=5)
    squad.do("stim_break", start="Day 1 08:10")
    assert "would do nothing" in squad.refused("stim_break", start="Day 1 08:15").reason
    squad.do("advance", by="15m")
    squad.do("lockdown")
    squad.do("stim_break", if_busy="queue")
    assert [work["kind"] for work in squad.status["work"]] == ["lockdown", "stim_break"]


def test_an_item_taken_beside_a_break_brings_a_warning(squad):
    squad.do("damage", who="Tank", amount=20)
    squad.do("stim_break")
    [warning] = squad.do("use_item", who="Tank", item="Foam").warnings
    assert "outside its cap" in warning
