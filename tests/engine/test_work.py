"""Work books people from a start to an end."""

import pytest

from tracker.engine.simulation.play import StepRefused


def test_starting_work_moves_no_clock_and_two_healers_work_at_once(party):
    party.work("Ana", "Cyr", "4m", hits=1)
    party.work("Brom", "Cyr", "6m", hits=2)
    assert (party.now, party["Cyr"]["health"]) == ("Day 1 08:00:00", 0)
    party.skip("6m")
    assert (party["Cyr"]["health"], party.status["work"]) == (3, [])


def test_being_a_patient_does_not_make_one_busy(party):
    party.work("Ana", "Brom", "4m")
    assert (party["Ana"]["busy"], party["Brom"]["busy"]) == (True, False)


def test_the_busy_are_refused_and_told_until_when(party):
    party.work("Ana", "Brom", "4m")
    refusal = party.refused("rest", who=["Ana"])
    assert (refusal.reason, refusal.cause) == ("Ana is busy until Day 1, 08:04.", "busy")


def test_work_can_be_queued_behind_all_that_is_booked(party):
    party.work("Ana", "Brom", "4m", hits=1)
    party.work("Ana", "Cyr", "2m", hits=1, if_busy="queue")
    party.work("Ana", "Ana", "1m", hits=1, if_busy="queue")
    assert [work["start"][-8:] for work in party.status["work"]] == ["08:00:00", "08:04:00", "08:06:00"]


def test_queued_work_waits_for_work_that_overruns(party):
    party.work("Ana", "Brom", "4m")
    party.work("Ana", "Cyr", "2m", hits=1, if_busy="queue")
    party.skip("1h")
    party.do("answer", result={"success": True, "complication": {"kind": "prolong", "by": "3m"}})
    assert [work["end"] for work in party.status["work"]] == ["Day 1 08:07:00", "Day 1 08:09:00"]


def test_new_work_can_break_off_the_old_which_then_does_nothing(party):
    party.work("Ana", "Brom", "4m", hits=5)
    party.work("Ana", "Cyr", "4m", hits=5, if_busy="interrupt")
    party.skip("4m")
    assert (party["Brom"]["health"], party["Cyr"]["health"]) == (5, 10)


def test_a_night_is_rested_every_24_hours_and_the_days_are_free(party):
    party.do("rest", who=["Ana"], nights=2, start="22:00", hits={"Ana": [1, 2]})
    seen = []
    for time in ("Day 1 21:59", "Day 1 22:00", "Day 2 05:00", "Day 2 22:00", "Day 3 05:00", "Day 3 22:00"):
        party.do("advance", to=time)
        seen.append((party["Ana"]["busy"], party["Ana"]["health"]))
    assert seen == [(False, 10), (True, 10), (False, 11), (True, 11), (False, 13), (False, 13)]


def test_a_night_spent_at_work_is_missed_and_the_next_is_kept(party):
    party.do("rest", who=["Ana"], nights=2, start="09:00", hits={"Ana": [1, 2]})
    assert "still be busy" in party.work("Ana", "Brom", "2h", hits=0).warnings[0]
    party.skip("3d")
    assert party["Ana"]["health"] == 12


def test_a_caregiver_who_is_at_work_at_bedtime_misses_the_night_and_that_is_logged(party):
    party.do("correct", who="Brom", medicine=20)
    party.do("rest", who=["Ana"], start="09:00", caregivers={"Ana": "Brom"})
    party.work("Brom", "Cyr", "2h", hits=0)
    party.skip("1h")
    assert party["Ana"]["rest_target"] == 0
    assert "misses a night of tending Ana" in party.told()[-2]


def test_breaking_off_a_rest_ends_the_later_nights_too_and_says_so(party):
    party.do("rest", who=["Ana"], nights=3, hits={"Ana": [1, 1, 1]})
    party.skip("25h")
    party.do("interrupt", who="Ana")
    assert "Also called off: 1 later night" in party.told()[-1]
    party.skip("3d")
    assert party["Ana"]["health"] == 11


def test_harm_between_nights_or_at_work_interrupts_nothing(party):
    party.do("rest", who=["Ana"], nights=2, hits={"Ana": [0, 0]})
    party.skip("8h")
    party.work("Brom", "Cyr", "4m")
    party.do("damage", who=["Ana", "Brom"], amount=1)
    assert len(party.status["work"]) == 2


def test_there_must_be_something_to_interrupt(party):
    assert party.refused("interrupt", who="Ana").reason == "Ana is not working or resting."


def test_a_rest_cannot_start_in_the_past(party):
    assert "Catch up" in party.refused("rest", start="Day 1 07:00", anyway=True).reason


def test_elapsed_time_is_never_rest(party):
    party.skip("30d")
    assert (party["Ana"]["health"], party.prompts) == (10, [])


def test_an_outsider_is_remembered_has_no_sheet_and_is_never_busy(party):
    party.work({"name": "Town doctor", "first_aid": 60}, "Ana", "4m", hits=1)
    party.work("town doctor", "Brom", "4m", hits=1)
    party.work({"name": "Town doctor", "medicine": 40}, "Cyr", "4m", hits=1)
    (doctor,) = party.campaign.outsiders
    assert (doctor.first_aid, doctor.medicine) == (60, 40)
    assert [work["end"] for work in party.status["work"]] == ["Day 1 08:04:00"] * 3
    assert len(party.status["party"]) == 3


@pytest.mark.parametrize("healer", [{}, {"name": "Doc", "luck": 3}, {"name": "Doc", "medicine": "lots"}, 7])
def test_an_outsider_needs_a_name_and_real_skills(party, healer):
    with pytest.raises(StepRefused) as caught:
        party.work(healer, "Ana", "4m")
    assert caught.value.field[0] == "healer"


@pytest.mark.parametrize("who", ["Ana", "Brom"])
@pytest.mark.parametrize(("action", "inputs"), [("correct", {"dead": True}), ("remove", {})])
def test_death_or_removal_ends_all_work_by_or_on_a_character(party, who, action, inputs):
    party.work("Ana", "Brom", "4m")
    party.do(action, who=who, **inputs)
    assert party.status["work"] == []
