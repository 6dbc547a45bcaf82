"""Health, Field Treatment and its hour."""

import pytest

from tracker.engine.simulation.play import StepRefused


def test_health_starts_full_and_cannot_pass_its_maximum(clinic):
    assert clinic.dov["health"] == 20
    assert not clinic.refused("correct", who="Dov", health=21, anyway=True).overridable


def test_zero_health_is_flagged_and_kills_nobody(clinic):
    clinic.damage(25)
    assert (clinic.dov["health"], clinic.dov["treatable"], clinic.dov["dead"]) == (0, 20, False)
    assert "0 Health" in [badge.text for badge in clinic.described("Dov").badges]


def test_bleeding_deals_no_damage_and_steps_on_its_badge(clinic):
    clinic.injure(bleeding=2)
    clinic.skip("1d")
    (badge,) = (badge for badge in clinic.described("Dov").badges if badge.down)
    inputs = {key: value for key, value in badge.down.items() if key != "do"}
    for stacks in (1, 0, 0):
        clinic.do(badge.down["do"], **inputs)
        assert (clinic.dov["bleeding"], clinic.dov["health"]) == (stacks, 20)


def test_restoring_health_never_shortens_an_injury(clinic):
    clinic.injure(recovery="10d")
    clinic.damage(9)
    clinic.do("heal", who="Dov", amount=30)
    assert (clinic.dov["health"], clinic.injury["recovers_at"]) == (20, "Day 11 08:00:00")


@pytest.mark.parametrize(
    ("success", "hits", "health"),
    [(True, 3, 17), (True, 9, 20), (True, 0, 14), (True, -2, 14), (False, 3, 14)],
)
def test_field_treatment_restores_one_health_for_each_positive_hit(clinic, success, hits, health):
    clinic.damage(6)
    clinic.first_aid(hits, result={"success": success, "hits": hits})
    clinic.skip("4m")
    assert clinic.dov["health"] == health


def test_the_hour_includes_its_sixtieth_minute_and_no_more(clinic):
    clinic.damage(5, ago="60m")
    assert clinic.dov["treatable"] == 5
    clinic.skip("1s")
    with pytest.raises(StepRefused, match="past hour"):
        clinic.first_aid(5)


def test_damage_after_the_start_is_not_covered(clinic):
    clinic.damage(2)
    clinic.first_aid(9)
    clinic.damage(5)
    clinic.skip("4m")
    assert (clinic.dov["health"], clinic.dov["treatable"]) == (15, 5)


def test_damage_from_before_the_start_is_covered_though_entered_late(clinic):
    clinic.damage(2)
    clinic.first_aid(9)
    clinic.skip("2m")
    clinic.damage(5, ago="61m")
    clinic.skip("2m")
    assert clinic.dov["health"] == 20


def test_all_healing_mends_the_oldest_recent_loss_first(clinic):
    clinic.damage(3)
    clinic.damage(4, ago="50m")
    clinic.do("heal", who="Dov", amount=4)
    clinic.skip("20m")
    assert clinic.dov["treatable"] == 3


def test_a_loss_that_was_healed_meanwhile_is_not_restored_twice(clinic):
    clinic.do("correct", who="Dov", health=10)
    clinic.damage(4)
    clinic.first_aid(4)
    clinic.do("heal", who="Dov", amount=3)
    clinic.skip("4m")
    assert clinic.dov["health"] == 10


def test_queued_field_treatment_measures_the_hour_from_its_own_start(clinic):
    clinic.damage(5, ago="58m")
    clinic.damage(3)
    clinic.first_aid(0)
    clinic.first_aid(9, if_busy="queue")
    clinic.skip("8m")
    assert clinic.dov["health"] == 15


def test_waiving_the_hour_restores_any_missing_health(clinic):
    clinic.damage(5, ago="3h")
    clinic.first_aid(9, anyway=True)
    clinic.skip("4m")
    assert clinic.dov["health"] == 20


def test_field_treatment_is_allowed_without_supplies(clinic):
    clinic.damage(5)
    clinic.first_aid(2, supplies=False)
    clinic.skip("4m")
    assert clinic.dov["health"] == 17


def test_a_complication_can_come_with_a_success(clinic):
    clinic.damage(5)
    clinic.first_aid(
        4, result={"success": True, "hits": 4, "complication": {"kind": "aggravate", "damage": 3}}
    )
    clinic.skip("4m")
    assert clinic.dov["health"] == 15 + 4 - 3


def test_a_complication_given_at_the_end_prolongs_the_work(clinic):
    clinic.damage(5)
    clinic.first_aid(0, result=None)
    clinic.skip("1h")
    clinic.do("answer", result={"success": True, "hits": 2, "complication": {"kind": "prolong", "by": "3m"}})
    assert (clinic.dov["health"], clinic["Mara"]["busy"]) == (15, True)
    clinic.skip("3m")
    assert (clinic.dov["health"], clinic["Mara"]["busy"]) == (17, False)


def test_a_held_result_can_be_corrected(clinic):
    clinic.damage(5)
    clinic.first_aid(1)
    clinic.do("correct", who="Dov", result={"success": True, "hits": 4})
    clinic.skip("4m")
    assert clinic.dov["health"] == 19


def test_a_correction_leaves_no_more_treatable_than_is_missing(clinic):
    clinic.damage(9)
    clinic.do("correct", who="Dov", health=18)
    assert clinic.dov["treatable"] == 2


def test_the_gauge_gives_the_last_instant_of_the_hour_as_a_last_chance(clinic):
    clinic.damage(7, ago="1h")
    assert clinic.described("Dov").gauges[0].note == "7 treatable, last chance: now"


@pytest.mark.parametrize(("ago", "health"), [("61m", 20), ("61m 1s", 20 - 5)])
def test_harm_entered_late_is_covered_if_it_came_an_hour_or_less_before_the_treatment(clinic, ago, health):
    clinic.damage(1)
    clinic.first_aid(9, takes="4m")
    clinic.skip("1m")
    clinic.damage(5, ago=ago)
    clinic.skip("3m")
    assert clinic.dov["health"] == health
