"""What happens to one night of a long rest leaves the other nights alone."""

import pytest

from tracker.engine.simulation.work import wake


@pytest.fixture
def resting(party):
    """Brom tends Ana, who is in the first of four nights. Their Hits tell which nights she slept."""
    party.do("correct", who="Ana", max_health=100, health=10)
    party.do("correct", who="Brom", medicine=20)
    party.do(
        "rest", who=["Ana"], nights=4, start="22:00", hits={"Ana": [1, 2, 4, 8]}, caregivers={"Ana": "Brom"}
    )
    party.do("advance", to="23:00")
    return party


def regained(party):
    party.skip("9d")
    return party["Ana"]["health"] - 10


def test_harm_costs_that_night_only(resting):
    resting.do("injure", who="Ana", name="Cut")
    assert "Still booked: 3 later nights" in resting.told()[-1]
    assert (resting["Ana"]["busy"], resting["Brom"]["busy"]) == (False, False)
    assert regained(resting) == 2 + 4 + 8


def test_waking_needs_no_harm_and_passes_over_those_who_are_awake(resting):
    state = resting.state
    for person in state.party:
        wake(state, person)
    resting.campaign = state.campaign
    assert len(state.entries) == 1
    assert regained(resting) == 2 + 4 + 8


@pytest.mark.parametrize(
    ("start", "nights", "kept"),
    [
        ("Day 2 22:00", 1, 1 + 4 + 8),
        ("Day 3 20:00", 1, 1 + 2 + 8),
        ("Day 3 04:59", 2, 1 + 8),
        ("Day 3 22:00", 5, 1 + 2),
    ],
)
def test_a_new_rest_replaces_the_nights_that_it_overlaps(resting, start, nights, kept):
    outcome = resting.do("rest", who=["Ana"], start=start, nights=nights, hits={"Ana": [16] * nights})
    assert outcome.warnings[0].startswith("The new rest replaces")
    assert regained(resting) == kept + 16 * nights


@pytest.mark.parametrize("start", ["Day 2 05:00", "Day 2 15:00"])
def test_a_rest_that_only_touches_a_night_replaces_none(resting, start):
    assert not resting.do("rest", who=["Ana"], start=start, hits={"Ana": [16]}).warnings
    assert regained(resting) == 15 + 16


def test_replacing_a_night_frees_its_caregiver_to_rest(resting):
    resting.do("injure", who="Ana", name="Cut")
    resting.do("rest", start="22:00", hits={"Ana": [16], "Brom": [3], "Cyr": [0]})
    assert (regained(resting), resting["Brom"]["health"]) == (16 + 4 + 8, 13)


def test_a_night_under_way_and_a_booking_made_twice_are_still_refused(resting):
    assert resting.refused("rest", who=["Ana"]).cause == "busy"
    resting.do("rest", who=["Cyr"], start="22:00")
    assert resting.refused("rest", who=["Cyr"], start="22:00").cause == "busy"


@pytest.mark.parametrize("asleep", [False, True])
def test_a_caregiver_misses_only_the_night_at_whose_bedtime_they_are_busy(resting, asleep):
    resting.do("advance", to="Day 2 21:00")
    if asleep:
        booking = resting.do("rest", who=["Brom"], hits={"Brom": [0]})
    else:
        booking = resting.work("Brom", "Cyr", "2h", hits=0)
    assert "may miss tending Ana" in booking.warnings[0]
    assert "misses a night of tending Ana" in resting.skip("2h").warnings[0]
    assert resting["Ana"]["rest_target"] == 0
    resting.skip("1d")
    assert resting["Ana"]["rest_target"] == 20


def test_a_caregiver_who_is_removed_on_a_night_off_does_not_come_back(resting):
    resting.do("advance", to="Day 2 21:00")
    resting.work("Brom", "Cyr", "2h", hits=0)
    resting.skip("3h")
    resting.do("remove", who="Brom")
    resting.skip("1d")
    assert resting["Ana"]["rest_target"] == 0
