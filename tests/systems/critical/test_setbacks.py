"""Aggravated injuries, surgery with no timer, lasting marks, and what a template keeps."""

import pytest

from tracker.engine.actions.templates import template_from
from tracker.engine.model.display import Urgency

SURGERY = {"procedure": "advanced", "to_survive": True, "recovery": "1d"}


def aggravating(success=True, **how):
    return {"success": success, "complication": {"kind": "aggravate", "injury": "Lung", **how}}


def test_a_complication_can_lengthen_a_recovery_though_the_injury_was_renamed(clinic):
    clinic.injure(recovery="3d", treatment_required=True)
    clinic.care("treatment", takes="1h", result=aggravating(longer="2d"))
    clinic.correct(name="Left lung")
    clinic.skip("1h")
    assert clinic.injury["recovers_at"] == "Day 6 09:00:00"


def test_a_complication_in_a_rest_can_reopen_an_injury(clinic):
    clinic.injure(recovery="3d", treated=True)
    clinic.damage(2)
    clinic.do("rest", who=["Dov"])
    clinic.skip("7h")
    clinic.do("answer", result=aggravating(reopens=True))
    assert (clinic.injury["treated"], clinic.injury["recovers_at"]) == (False, None)


def test_a_complication_can_shorten_a_death_timer_to_nothing(clinic):
    clinic.injure(timer="10m")
    clinic.care("stabilize", result=aggravating(False, sooner="4m"))
    assert clinic.injury["deadline"] == "Day 1 08:06:00"
    clinic.care("stabilize", result=aggravating(False, sooner="1h"))
    assert [prompt["kind"] for prompt in clinic.status["prompts"]] == ["deadline"]


@pytest.mark.parametrize("injury", [None, "Leg"])
def test_an_aggravation_names_one_of_the_patients_injuries(clinic, injury):
    clinic.injure(timer="10m")
    result = aggravating(injury=injury, sooner="1m")
    refusal = clinic.refused("stabilize", healer="Mara", who="Dov", injury="Lung", result=result)
    assert refusal.field[:2] == ("result", "complication")


def test_the_dialog_offers_to_aggravate_an_injury(gm):
    injury = {"do": "injure", "who": "Dov", "name": "Lung", "timer": "10m", "recovery": "3d"}
    gm.start("critical", {"do": "add", "name": "Dov", "max_health": 16}, injury).select("Dov")
    gm.press("S")
    gm.click("Failure")
    gm.choose("Complication", "Complication: the patient is worse")
    gm.choose("Injury made worse", "Lung")
    gm.fill("Shorter timer", "4m")
    gm.click("Record the failure")
    assert gm["Dov"]["injuries"][0]["deadline"] == "Day 1 08:06:00"


def test_prolonging_a_stabilization_warns_that_it_moves_nothing(clinic):
    clinic.injure(timer="10m")
    result = {"success": False, "complication": {"kind": "prolong", "by": "2m"}}
    assert "takes no time on the clock" in clinic.care("stabilize", result=result).warnings[0]


def test_a_ruling_on_the_deadline_lets_it_recover_without_surgery(clinic):
    clinic.injure(**SURGERY)
    clinic.correct(timer="1h")
    clinic.skip("1h")
    clinic.do("answer", choice="dismiss")
    assert clinic.injury["recovers_at"] == "Day 2 09:00:00"


def test_a_correction_that_calls_for_surgery_stops_the_recovery_and_says_so(clinic):
    clinic.injure(recovery="1d")
    clinic.correct(procedure="advanced", to_survive=True)
    assert clinic.injury["recovers_at"] is None
    assert "No longer due at Day 2, 08:00: Lung heals" in clinic.told()[-1]
    assert "Needs surgery" in [badge.text for badge in clinic.described("Dov").badges]


def test_an_injury_that_left_two_marks_stands_for_its_consequence(clinic):
    clinic.injure(timer="1m", procedure="extraordinary", consequence="Cough", recovery="1h")
    clinic.skip("1m")
    clinic.do("answer", choice="lasting", note="Scar")
    clinic.skip("1h")
    assert not clinic.care("extraordinary_treatment", takes="4h").warnings
    clinic.skip("4h")
    assert clinic.dov["marks"] == ["Scar"]
    assert "would undo Scar" in clinic.care("extraordinary_treatment", takes="4h").warnings[0]


def test_correcting_a_mark_away_names_it(clinic):
    clinic.do("mark", who="Dov", name="Limp")
    clinic.do("correct", who="Dov", marks=[])
    assert "Lasting mark removed: Limp" in clinic.told()[-1]


def test_a_permanent_injury_leaves_its_bearer_well_once_it_needs_no_care(clinic):
    clinic.injure(treatment_required=True)
    assert clinic.described("Dov").need.urgency == Urgency.NEEDS_CARE
    clinic.correct(treated=True)
    assert (clinic.described("Dov").need.urgency, clinic.dov["fit_at"]) == (Urgency.WELL, None)


def test_a_template_keeps_the_injury_as_it_was_first_suffered(clinic):
    clinic.injure(timer="4 rounds", bleeding=2, **SURGERY)
    clinic.care("stabilize", hours=3, result=aggravating(longer="2d", reopens=True))
    kept = template_from(clinic.state, clinic.campaign.party[0].injuries[0])
    as_suffered = {"timer": "4 rounds", "bleeding": 2, **SURGERY, "recovery": "1 day"}
    assert kept == {"do": "template", "name": "Lung", **as_suffered}
