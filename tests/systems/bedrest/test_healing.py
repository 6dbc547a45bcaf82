"""Treatment, minor injuries, status and magic."""

import pytest


@pytest.mark.parametrize(("result", "days"), [("success", 30), (None, 45), ("failure", 45), ("total", 21)])
def test_three_levels_take_the_days_of_the_worked_example(ward, result, days):
    ward.wound(result, levels=3)
    assert ward.left == days
    ward.rest(days - 1)
    assert ward.oda["levels"] == 1
    ward.rest(1)
    assert ward.oda["levels"] == 0


def test_a_level_and_a_scratch_take_two_days_and_then_ten(ward):
    ward.wound(levels=1)
    ward.wound(minor=3)
    ward.do("treat", healer="Oda", who="Oda", result="success")
    assert ward.left == 12
    ward.rest(2)
    assert (ward.oda["minor"], ward.oda["levels"], ward.left) == (0, 1, 10)


def test_a_check_covers_only_the_wounds_that_have_had_none(ward):
    ward.wound("failure", levels=1)
    ward.wound(levels=1)
    ward.wound("total", levels=1)
    assert [wound["treatment"] for wound in ward.oda["wounds"]] == ["failure", "total", "total"]


def test_a_second_try_is_refused_unless_the_gm_allows_it(ward):
    ward.wound("total", levels=1)
    ward.wound("failure", levels=1)
    assert ward.refused("treat", healer="Sefa", who="Oda", result="success").overridable
    ward.treat("success", anyway=True)
    assert ward.left == 7 + 10


def test_a_check_takes_no_time_and_breaks_no_rest(ward):
    ward.wound(levels=1)
    ward.do("rest", days=3)
    ward.treat("success")
    assert ward.status["now"] == "Day 1 08:00:00"
    assert ward.oda["busy"] and ward["Sefa"]["busy"]


def test_a_late_check_keeps_the_days_already_rested(ward):
    ward.wound(levels=1)
    ward.rest(6)
    ward.treat("success")
    assert ward.left == 10 - 6


def test_a_late_check_keeps_the_days_toward_a_minor_payout(ward):
    ward.wound(minor=8)
    ward.rest(2)
    ward.treat("success")
    assert ward.left == 8 // 2 - 2


def test_a_complication_is_a_note_and_changes_no_number(ward):
    ward.wound(levels=1)
    ward.treat("failure", note="Fever")
    assert "Complication: Fever" in ward.told()[-1]
    assert ward.left == 15


def test_an_outside_healer_is_remembered(ward):
    ward.wound(levels=1)
    ward.do("treat", healer={"name": "Herbalist", "healing": 6}, who="Oda", result="success")
    ward.wound(levels=1)
    ward.do("treat", healer="Herbalist", who="Oda", result="total")
    assert ward.left == 10 + 7


def test_untreated_minor_injuries_pay_out_every_third_day(ward):
    ward.wound(minor=4)
    seen = []
    for _ in range(6):
        ward.rest(1)
        seen.append(ward.oda["minor"])
    assert seen == [4, 4, 2, 2, 2, 0]


@pytest.mark.parametrize("end", [1, 3, 5, 6])
def test_halves_of_end_add_up(ward, end):
    ward.do("correct", who="Oda", end=end)
    ward.wound("success", minor=20)
    for payouts in range(1, 6):
        ward.rest(1)
        assert ward.oda["minor"] == 20 - payouts * end // 2


@pytest.mark.parametrize(("result", "days"), [(None, 5), ("success", 2), ("total", 1)])
def test_the_flat_rule_heals_any_amount_in_a_fixed_time(ward, result, days):
    ward.do("option", minor_rule="flat")
    ward.wound(result, minor=30)
    assert ward.left == days
    for _ in range(days):
        assert ward.oda["minor"] == 30
        ward.rest(1)
    assert ward.oda["minor"] == 0


def test_minor_injuries_with_the_same_treatment_heal_as_one_pool(ward):
    ward.wound("success", minor=1)
    ward.wound("success", minor=1)
    assert ward.left == 1


def test_pools_go_untreated_treated_total_and_lose_what_is_spare(ward):
    ward.wound("total", minor=1, name="Third")
    ward.wound("success", minor=1, name="Second")
    ward.wound(minor=1, name="First")
    assert ward.left == 3 + 1 + 1
    ward.rest(4)
    assert [wound["name"] for wound in ward.oda["wounds"]] == ["Third"]


@pytest.mark.parametrize(
    ("level", "scratch", "days"),
    [("total", "total", 7), ("total", "success", 2 + 7), ("success", "total", 2 + 10)],
)
def test_minor_days_count_toward_status_only_if_both_had_a_total_success(ward, level, scratch, days):
    ward.wound(level, levels=1)
    ward.wound(scratch, minor=4)
    assert ward.left == days


def test_no_level_is_gained_while_a_minor_injury_is_left(ward):
    ward.wound("total", levels=2, minor=40)
    ward.rest(19)
    assert ward.oda["levels"] == 2
    ward.rest(1)
    assert ward.oda["levels"] == 0


def test_spare_days_carry_on_to_the_next_level(ward):
    ward.wound(levels=2)
    ward.rest(12)
    ward.treat("success")
    assert (ward.oda["levels"], ward.left) == (1, 20 - 12)
    ward.rest(1)
    assert (ward.oda["levels"], ward.oda["days_rested"]) == (1, 3)


def test_untreated_levels_heal_first_and_then_the_oldest(ward):
    ward.wound("total", levels=1, name="Third")
    ward.wound("success", levels=1, name="Second", ago="1d")
    ward.wound(levels=1, name="First")
    for days, still_open in ((15, ["Third", "Second"]), (10, ["Third"]), (7, [])):
        ward.rest(days)
        assert [wound["name"] for wound in ward.oda["wounds"]] == still_open


def test_a_level_never_takes_less_than_three_days(ward):
    ward.do("correct", who="Oda", feat_days=2)
    ward.wound("total", levels=2)
    assert ward.left == 2 * (10 - 3 - 2)
    ward.do("magic", who="Oda")
    assert ward.left == 2 * 3
    assert "3 days, the least it can" in ward.told()[-1]


def test_the_strongest_spell_counts(ward):
    ward.wound("success", levels=1)
    for days, left in ((3, 7), (3, 7), (5, 5), (2, 5)):
        ward.do("magic", who="Oda", days=days)
        assert ward.left == left


def test_magic_applies_to_the_levels_held_and_is_not_treatment(ward):
    ward.wound(levels=1)
    ward.do("magic", who="Oda")
    ward.wound(levels=1)
    assert ward.left == (15 - 3) + 15


def test_magic_does_nothing_for_a_scratch_or_for_a_later_wound(ward):
    ward.wound(minor=3)
    assert ward.do("magic", who="Oda").warnings == ("Oda has no wound level for magic to shorten.",)
    assert ward.left == 2 * 3
    ward.wound(levels=1)
    assert ward.left == 2 * 3 + 15


def test_a_wound_can_be_entered_as_already_treated(ward):
    ward.do("wound", who="Oda", levels=1, treated=True)
    assert ward.left == 10
    ward.do("correct", who="Oda", injury="Wound", treated=False)
    assert ward.left == 15
    ward.treat("total")
    ward.do("correct", who="Oda", injury="Wound", treated=True)
    assert ward.left == 7


def test_the_gm_names_the_statuses_and_the_last_name_serves_beyond(ward):
    ward.do("option", status_names=["Hale", "Ailing"])
    assert ward.oda["status"] == "Hale"
    ward.wound(levels=5)
    assert ward.oda["status"] == "Ailing"


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("wound", {"who": "Oda"}),
        ("wound", {"who": "Oda", "levels": -1}),
        ("wound", {"who": "Oda", "levels": 101}),
        ("wound", {"who": "Oda", "minor": 1.5}),
        ("treat", {"healer": "Sefa", "who": "Oda", "result": "great"}),
        ("magic", {"who": "Oda", "days": 0}),
        ("rest", {"days": 0}),
        ("exert", {"kind": "mild"}),
        ("add", {"name": "Wick", "end": 0}),
        ("option", {"status_names": ["Healthy"]}),
    ],
)
def test_nonsense_cannot_be_allowed_anyway(ward, action, inputs):
    assert not ward.refused(action, anyway=True, **inputs).overridable
