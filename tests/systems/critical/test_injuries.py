"""Stabilization, treatment, surgery and recovery."""

import pytest

from tracker.engine.simulation.play import StepRefused
from tracker.engine.views.forecast import forecast

FATAL = {"timer": "3h", "procedure": "advanced", "to_survive": True, "recovery": "21d"}
FAILURE = {"success": False}


@pytest.mark.parametrize(("hits", "bleeding"), [(-3, 3), (0, 3), (2, 1), (9, 0)])
def test_stabilization_removes_one_bleeding_and_one_for_each_positive_hit(clinic, hits, bleeding):
    clinic.injure(timer="2 rounds", bleeding=4)
    clinic.care("stabilize", result={"success": True, "hits": hits})
    assert (clinic.dov["bleeding"], clinic.injury["deadline"]) == (bleeding, None)
    assert (clinic.status["now"], clinic["Mara"]["busy"]) == ("Day 1 08:00:00", False)


def test_a_failed_stabilization_changes_nothing(clinic):
    clinic.injure(timer="2 rounds", bleeding=4)
    before = clinic.dov
    clinic.care("stabilize", result={"success": False, "hits": 2})
    assert clinic.dov == before


def test_each_unstable_injury_needs_its_own_test(clinic):
    clinic.injure(timer="2 rounds")
    clinic.injure(timer="2 rounds", name="Artery")
    clinic.care("stabilize")
    assert [injury["unstable"] for injury in clinic.dov["injuries"]] == [False, True]


def test_stabilizing_an_injury_that_needs_surgery_buys_a_d6_of_hours_once(clinic):
    clinic.injure(**FATAL)
    with pytest.raises(StepRefused, match="Roll 1d6"):
        clinic.care("stabilize")
    clinic.care("stabilize", hours=2)
    with pytest.raises(StepRefused, match="not Unstable"):
        clinic.care("stabilize", hours=6)
    clinic.care("stabilize", hours=6, anyway=True)
    assert clinic.injury["deadline"] == "Day 1 10:00:00"
    assert clinic.described("Dov").need.alarm == "Dov dies at 10:00 without Advanced Treatment."


def test_a_timer_given_in_rounds_shows_in_rounds(clinic):
    clinic.injure(timer="20 rounds")
    clinic.skip("1 round")
    assert clinic.described("Dov").injuries[0].timer.text == "19 rounds left"


def test_recovery_starts_only_when_treatment_succeeds(clinic):
    clinic.injure(treatment_required=True, recovery="10d")
    for result, recovers_at in ((FAILURE, None), ({"success": True}, "Day 11 09:00:00")):
        clinic.care("treatment", takes="30m", result=result)
        clinic.skip("30m")
        assert clinic.injury["recovers_at"] == recovers_at


@pytest.mark.parametrize("kind", ["treatment", "advanced_treatment", "extraordinary_treatment"])
def test_any_grade_of_care_serves_as_treatment_but_none_without_supplies(clinic, kind):
    clinic.injure(treatment_required=True, recovery="1d")
    with pytest.raises(StepRefused, match="without supplies"):
        clinic.care(kind, takes="1h", supplies=False)
    clinic.care(kind, takes="1h")
    clinic.skip("1h")
    assert clinic.injury["recovers_at"] == "Day 2 09:00:00"
    with pytest.raises(StepRefused, match="does not need"):
        clinic.care(kind, takes="1h")


def test_a_lower_procedure_never_serves_for_a_higher(clinic):
    clinic.injure(**FATAL | {"procedure": "extraordinary"})
    clinic.care("advanced_treatment", takes="1h", anyway=True)
    clinic.skip("1h")
    assert clinic.injury["deadline"] == "Day 1 11:00:00"


def test_extraordinary_treatment_needs_an_expertise(clinic):
    clinic.injure(**FATAL)
    with pytest.raises(StepRefused, match="no medical Expertise"):
        clinic.care("extraordinary_treatment", takes="1h", healer="Tam")
    clinic.care("extraordinary_treatment", takes="1h", healer={"name": "Doctor", "expertises": ["Lungs"]})
    clinic.skip("1h")
    assert (clinic.injury["deadline"], clinic.injury["unstable"]) == (None, False)


def test_a_procedure_that_only_prevents_a_consequence_leaves_the_timer_running(clinic):
    clinic.injure(timer="3h", procedure="advanced", consequence="A cough")
    clinic.care("advanced_treatment", takes="1h")
    clinic.skip("1h")
    assert clinic.injury["unstable"]


def test_surgery_that_ends_on_the_deadline_is_in_time(clinic):
    clinic.injure(**FATAL)
    assert not clinic.care("advanced_treatment", takes="3h", result=None).warnings
    clinic.skip("3h")
    assert [prompt["kind"] for prompt in clinic.status["prompts"]] == ["result"]
    clinic.do("answer", result={"success": True})
    assert (clinic.status["prompts"], clinic.injury["recovers_at"]) == ([], "Day 22 11:00:00")


def test_surgery_that_would_end_too_late_warns_of_the_latest_start(clinic):
    clinic.injure(**FATAL)
    (warning,) = clinic.care("advanced_treatment", takes="4h").warnings
    assert warning == "It would end after the deadline at 11:00. The latest start was 07:00."


def test_the_card_gives_the_odds_of_surgery_ending_in_time(clinic):
    clinic.injure(**FATAL, stabilized=True, ago="30m")
    assert clinic.described("Dov").injuries[0].note == "Started now, 1d6 hours is in time on a 1 or 2 (33%)."


@pytest.fixture
def held(clinic):
    """Two hours into four of surgery, with the house rule holding a three-hour timer."""
    clinic.do("option", timer_runs_in_surgery=False)
    clinic.injure(**FATAL)
    assert not clinic.care("advanced_treatment", takes="4h", result=FAILURE).warnings
    clinic.skip("2h")
    return clinic


@pytest.mark.parametrize(
    ("action", "inputs", "deadline"),
    [
        ("advance", {"by": "1h"}, None),
        ("advance", {"by": "2h"}, "Day 1 15:00:00"),
        ("interrupt", {"who": "Mara"}, "Day 1 13:00:00"),
        ("correct", {"who": "Mara", "dead": True}, "Day 1 13:00:00"),
        ("option", {"timer_runs_in_surgery": True}, "Day 1 13:00:00"),
    ],
)
def test_a_held_timer_resumes_however_the_surgery_ends(held, action, inputs, deadline):
    held.do(action, **inputs)
    assert held.injury["deadline"] == deadline


def test_a_timer_that_is_set_during_surgery_is_held_too(held):
    held.care("stabilize", healer="Tam", hours=1)
    assert held.injury["deadline"] is None
    held.correct(timer=None)
    held.correct(timer="30m")
    held.skip("2h")
    assert held.injury["deadline"] == "Day 1 12:30:00"


def test_reopening_pauses_recovery_and_keeps_its_progress(clinic):
    clinic.injure(treatment_required=True, treated=True, recovery="10d", ago="4d")
    clinic.do("reopen", who="Dov", injury="Lung")
    clinic.skip("30d")
    clinic.care("treatment", takes="1h")
    clinic.skip("1h")
    assert clinic.injury["recovers_at"] == "Day 37 09:00:00"


def test_harm_to_a_treated_location_asks_whether_the_treatment_held(clinic):
    clinic.injure(location="Chest", treated=True, recovery="10d")
    assert "Did the treatment of Lung hold?" in clinic.injure(name="Rib", location="chest").warnings[0]
    clinic.injure(name="Rib", location="chest", reopens=["Lung"])
    assert clinic.injury["recovers_at"] is None


def test_an_injury_with_no_recovery_time_stays(clinic):
    clinic.injure()
    clinic.skip("3650d")
    assert (clinic.injury["name"], clinic.dov["fit_at"]) == ("Lung", None)


@pytest.mark.parametrize("called", ["Lung", "A cough"])
def test_a_consequence_that_was_not_prevented_lasts_until_extraordinary_treatment(clinic, called):
    clinic.injure(procedure="advanced", consequence="A cough", recovery="1d")
    clinic.skip("1d")
    assert clinic.dov["marks"] == ["A cough"]
    with pytest.raises(StepRefused, match="Only Extraordinary"):
        clinic.care("advanced_treatment", injury=called, takes="1h")
    clinic.care("extraordinary_treatment", injury=called, takes="4h")
    clinic.skip("4h")
    assert clinic.dov["marks"] == []


def test_the_procedure_prevents_the_consequence(clinic):
    clinic.injure(procedure="advanced", consequence="A cough", recovery="1d")
    clinic.care("advanced_treatment", takes="1h")
    clinic.skip("1d")
    assert (clinic.dov["injuries"], clinic.dov["marks"]) == ([], [])


@pytest.mark.parametrize("fields", [FATAL, {"treatment_required": True, "recovery": "2d"}])
def test_there_is_no_fit_date_while_recovery_waits_on_a_test(clinic, fields):
    clinic.injure(**fields)
    assert clinic.dov["fit_at"] is None


def test_a_fit_date_does_not_wait_on_tests_that_cannot_move_it(clinic):
    clinic.injure(procedure="advanced", consequence="A cough", recovery="2d")
    clinic.damage(3)
    clinic.care("advanced_treatment", takes="1h", result=None)
    clinic.do("rest", who=["Dov"], nights=2)
    assert clinic.dov["fit_at"] == "Day 3 08:00:00"


@pytest.mark.parametrize(("stabilized", "awaited"), [(False, "Stabilization"), (True, "surgery")])
def test_a_forecast_names_the_threat_to_life_before_the_lack_of_a_recovery_time(clinic, stabilized, awaited):
    clinic.injure(timer="3h", procedure="advanced", to_survive=True, stabilized=stabilized)
    assert forecast(clinic.state, clinic.state.anyone("Dov")).waits_for == awaited
