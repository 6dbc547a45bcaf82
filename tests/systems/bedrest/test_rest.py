"""Booked rest, setbacks, catching up and corrections."""

import pytest


def test_days_on_the_march_gain_nothing_and_lose_nothing(ward):
    ward.wound("success", levels=1)
    ward.rest(6)
    ward.do("advance", by="30d")
    assert ward.left == 4


def test_a_part_of_a_day_is_lost(ward):
    ward.wound("success", levels=1)
    for _ in range(2):
        ward.do("rest")
        ward.do("advance", by="1d 23h")
        ward.do("interrupt", who="Oda")
    assert ward.left == 8
    assert "loses 23 h of rest" in ward.told()[-1]


def test_rest_until_healthy_books_only_the_wounded_and_ends_by_itself(ward):
    ward.wound("success", levels=1)
    ward.do("rest", who=["Oda", "Sefa"])
    assert (ward.oda["busy"], ward["Sefa"]["busy"]) == (True, False)
    ward.do("advance", by="10d")
    assert not ward.oda["busy"]
    assert "healthy already" in ward.do("rest").warnings[0]
    assert not ward.status["work"]


def test_a_rest_of_so_many_days_lasts_them_out(ward):
    ward.wound("success", minor=1)
    ward.do("rest", who=["Oda"], days=3)
    ward.do("advance", by="2d")
    assert (ward.left, ward.oda["busy"]) == (0, True)


@pytest.mark.parametrize(
    ("action", "inputs", "ends"),
    [
        ("treat", {"healer": "Sefa", "who": "Oda", "result": "success"}, "Day 11"),
        ("magic", {"who": "Oda"}, "Day 13"),
        ("correct", {"who": "Oda", "feat_days": 1}, "Day 15"),
        ("correct", {"who": "Oda", "injury": "Wound", "levels": 2}, "Day 31"),
        ("catch_up", {"days": {"Oda": 5}}, "Day 11"),
    ],
)
def test_a_rest_until_healthy_follows_what_is_left(ward, action, inputs, ends):
    ward.wound(levels=1)
    ward.do("rest")
    ward.do("advance", by="4d 5h")
    ward.do(action, **inputs)
    assert ward.status["work"][0]["end"] == ward.oda["fit_at"] == f"{ends} 08:00:00"


def test_a_rest_until_healthy_ends_when_the_last_wound_is_removed(ward):
    ward.wound(levels=1)
    ward.do("rest")
    ward.do("advance", by="5h")
    ward.do("remove", who="Oda", injury="Wound")
    assert ward.status["work"] == []


def test_a_rest_that_starts_later_counts_from_then(ward):
    ward.wound("success", levels=1)
    ward.do("rest", start="Day 3 08:00")
    assert ward.oda["fit_at"] == "Day 11 08:00:00"  # if she rests from now instead
    ward.do("advance", by="5d")
    assert ward.left == 7


def test_a_queued_rest_takes_up_where_the_first_ends(ward):
    ward.wound("success", levels=1)
    ward.do("rest", who=["Oda"], days=4)
    ward.do("rest", if_busy="queue")
    assert ward.status["work"][1]["end"] == "Day 11 08:00:00"
    ward.do("advance", by="10d")
    assert (ward.left, ward.oda["busy"]) == (0, False)


def test_a_later_rest_is_fitted_to_what_an_earlier_one_leaves(ward):
    ward.wound("success", levels=1)
    ward.do("rest", start="Day 9 08:00")
    ward.do("rest", who=["Oda"], days=4)
    for skip in ("1d", "2d"):
        ward.do("advance", by=skip)
        assert ward.status["work"][0]["end"] == "Day 15 08:00:00"


def test_a_rest_allowed_on_top_of_another_counts_each_day_once(ward):
    ward.wound("success", levels=1)
    ward.do("rest", who=["Oda"], days=6)
    ward.do("advance", by="12h")
    assert ward.refused("rest").cause == "busy"
    ward.do("rest", anyway=True)
    ward.do("advance", by="3d 12h")
    assert ward.left == 6


def test_a_rest_allowed_on_top_of_another_is_one_rest_since_the_first_began(ward):
    ward.wound("success", levels=1, ago="9d")
    ward.do("rest", who=["Oda"], days=6)
    ward.do("advance", by="2d 12h")
    ward.do("rest", anyway=True)
    ward.wound(levels=1, ago="3d")
    assert (ward.oda["days_rested"], ward.oda["busy"]) == (2, True)


def test_a_skip_can_book_the_rest_of_the_wounded(ward):
    ward.wound("success", levels=2)
    ward.do("wound", who="Sefa", minor=2)
    ward.do("advance", by="12d 6h", rest=True)
    assert (ward.left, ward["Sefa"]["rest_days_left"], ward.status["work"]) == (8, 0, [])


def test_the_journal_tells_of_what_heals_and_not_of_each_day(ward):
    ward.wound("success", levels=2, minor=8)
    ward.do("rest")
    entries = ward.do("advance", by="365d").entries
    assert [entry.at // 86400 for entry in entries[:-1]] == [4, 14, 24]
    assert entries[2].text == "Oda is healthy again."


def test_a_scratch_is_gone_on_its_own_day_though_its_pool_is_not(ward):
    ward.wound(minor=3, name="Nick")
    ward.wound("success", minor=9, name="Graze")
    assert [card.timer.text for card in ward.described("Oda").injuries] == ["2 days", "6 days"]
    ward.rest(30)
    assert [wound.healed_at // 86400 for wound in ward.campaign.party[0].healed] == [2, 6]


def test_a_new_wound_restarts_the_level_but_keeps_what_has_healed(ward):
    ward.wound("success", levels=2)
    ward.do("rest")
    ward.do("advance", by="16d")
    ward.wound(levels=1)
    assert (ward.oda["levels"], ward.left, ward.oda["busy"]) == (2, 15 + 10, False)
    assert any("6 days of rest lost" in line for line in ward.told())


def test_a_restart_loses_the_days_toward_a_minor_payout(ward):
    ward.wound(minor=4)
    ward.rest(5)
    ward.do("exert", kind="extreme")
    assert (ward.oda["minor"], ward.left) == (2, 3)


@pytest.mark.parametrize(("restarts", "left"), [(True, 3 + 10), (False, 3 + 4)])
def test_a_scratch_restarts_healing_by_option_and_always_ends_the_rest(ward, restarts, left):
    ward.do("option", scratch_restarts=restarts)
    ward.wound("success", levels=1)
    ward.do("rest")
    ward.do("advance", by="6d")
    ward.wound(minor=1)
    assert (ward.left, ward.oda["busy"]) == (left, False)


@pytest.mark.parametrize(
    ("kind", "serious_from", "left"), [("strenuous", 2, 4), ("strenuous", 1, 10), ("extreme", 2, 10)]
)
def test_a_fight_sets_back_only_the_serious_but_ends_any_rest(ward, kind, serious_from, left):
    ward.do("option", serious_from=serious_from)
    ward.wound("success", levels=1)
    ward.do("rest")
    ward.do("advance", by="6d")
    ward.do("exert", who=["Oda"], kind=kind)
    assert (ward.left, ward.oda["busy"]) == (left, False)


def test_a_wound_calls_off_rest_that_is_booked_for_later(ward):
    ward.wound(levels=1)
    ward.do("rest", start="22:00")
    ward.wound(minor=1)
    assert ward.status["work"] == []


def test_a_wound_that_did_not_interrupt_lengthens_the_rest(ward):
    ward.wound("success", levels=1)
    ward.do("rest")
    ward.do("advance", by="6d")
    ward.wound(levels=1, interrupts=False)
    assert ward.status["work"][0]["end"] == "Day 32 08:00:00"  # 6 lost, then 15 + 10


def test_a_wound_from_before_the_rest_spares_that_rest(ward):
    ward.wound("success", levels=1, ago="9d", days_rested=2)
    ward.do("rest")
    ward.do("advance", by="3d")
    ward.wound(levels=1, ago="4d")
    assert (ward.oda["days_rested"], ward.oda["busy"]) == (3, True)


def test_a_wound_older_than_another_restarts_nothing(ward):
    ward.wound(levels=1, ago="5d", treatment="success", days_rested=4)
    ward.wound(levels=1, ago="20d", treatment="total", magic=3)
    assert ward.left == 10 + 4 - 4


def test_catching_up_credits_days_and_moves_no_clock(ward):
    ward.wound("success", levels=2, minor=3)
    ward.do("catch_up", days={"Oda": 15, "Sefa": 2})
    assert (ward.oda["levels"], ward.left, ward.status["now"]) == (1, 7, "Day 1 08:00:00")


def test_a_correction_restarts_nothing_and_ends_no_rest(ward):
    ward.wound("success", levels=1)
    ward.do("rest")
    ward.do("advance", by="6d")
    ward.do("correct", who="Oda", injury="Wound", levels=2)
    assert (ward.left, ward.oda["busy"]) == (14, True)


def test_progress_and_treatment_can_be_corrected(ward):
    ward.wound("failure", levels=1, minor=2)
    ward.do("correct", who="Oda", injury="Wound", treatment=None, days_rested=9, minor_days=2)
    assert ward.left == 1 + 6
    ward.treat("success")
    assert (ward.oda["minor"], ward.left) == (0, 1)


def test_removing_a_wound_that_waits_its_turn_costs_no_days(ward):
    ward.wound("success", levels=1, name="Mistake")
    ward.wound(levels=1)
    ward.rest(6)
    ward.do("remove", who="Oda", injury="Mistake")
    assert ward.left == 15 - 6


def test_a_wound_cannot_be_corrected_to_nothing(ward):
    ward.wound(levels=1)
    assert "mark it as healed" in ward.refused("correct", who="Oda", injury="Wound", levels=0).reason


def test_a_healed_wound_comes_back_as_it_was_suffered(ward):
    ward.wound("success", levels=1, minor=2)
    ward.rest(11)
    ward.do("correct", who="Oda", injury="Wound", healed=False)
    assert (ward.oda["levels"], ward.oda["minor"], ward.left) == (1, 2, 11)


def test_an_entry_that_gives_a_total_concerns_every_wound(ward):
    ward.wound(levels=1, secret=True)
    secret = ward.oda["wounds"][0]["id"]
    assert secret in ward.wound(minor=1).entries[0].about
    assert secret in ward.do("rest").entries[0].about


@pytest.mark.parametrize(
    ("action", "inputs", "left"),
    [
        ("remove", {"injury": "Typo"}, 10 - 8),
        ("correct", {"injury": "Typo", "levels": 0, "minor": 1, "treated": True}, 1 + 10 - 8),
        ("correct", {"injury": "Leg", "days_rested": 5}, 15 + 10 - 5),
    ],
)
def test_days_rested_are_the_characters_whichever_wound_is_put_right(ward, action, inputs, left):
    ward.wound("success", name="Leg", levels=1)
    ward.wound(name="Typo", levels=1)
    ward.rest(8)
    ward.do(action, who="Oda", **inputs)
    assert ward.left == left


def test_a_new_wound_restarts_healing_after_the_days_were_renumbered(ward):
    ward.do("advance", by="20d")
    ward.wound("success", levels=2)
    ward.rest(8)
    ward.do("calendar", kind="plain", today="Day 1 08:00")
    ward.wound("success", levels=1)
    assert ward.left == 30


def test_a_late_wound_restarts_healing_if_the_scratch_since_did_not(ward):
    ward.do("option", scratch_restarts=False)
    ward.wound("success", levels=1)
    ward.rest(8)
    ward.wound(minor=1)
    ward.wound(levels=1, ago="1h")
    assert ward.oda["days_rested"] == 0
