"""Plans go by what will be true when they start, and by what the squad knows."""

import pytest

from tracker.engine.views.forecast import fit_again, forecast, party_fit_again


@pytest.mark.parametrize("first", ["lockdown", "r_and_r"])
def test_a_queued_stim_break_may_use_a_type_that_is_freed_by_then(squad, first):
    squad.do("damage", who="Tank", amount=10)
    squad.do("use_item", who="Tank", item="Patch I")
    squad.do("damage", who="Tank", amount=10)
    squad.do(first)
    outcome = squad.do("stim_break", if_busy="queue", care=[{"who": "Tank", "items": ["Patch I"]}])
    assert any("at full HITS" in text for text in outcome.warnings) == (first == "r_and_r")
    squad.do("advance", by="6h 5m")
    assert squad.status["stock"]["Patch I"] == (2 if first == "lockdown" else 3)


def test_a_queued_lockdown_is_warned_of_a_lock_that_is_coming(squad):
    care = [{"who": "Tank", "items": ["Patch I"]}]
    squad.do("damage", who="Tank", amount=20)
    squad.do("stim_break", care=care)
    outcome = squad.do("lockdown", if_busy="queue", overwatch="Doc", care=care)
    assert outcome.warnings == ("By then, Tank cannot have patch again until a Lockdown has passed.",)


def test_a_bane_can_be_suppressed_again_behind_the_lockdown_that_frees_it(squad):
    squad.do("wound", who="Tank", name="Burn", suppressed=True)
    assert "ends the suppression of Tank's Burn" in squad.do("lockdown", start="09:00").warnings[0]
    squad.do("stim_break", start="15:00", care=[{"who": "Tank", "medic": "Doc", "suppress": "Burn"}])
    squad.do("advance", to="15:05")
    assert squad["Tank"]["banes"] == 0


def test_two_suggested_lockdowns_in_a_row_remove_two_wounds(squad):
    squad.do("wound", who="Tank", name="Burn")
    squad.do("wound", who="Tank", name="Gash")
    squad.do("lockdown", suggest=True)
    squad.do("lockdown", suggest=True, if_busy="queue")
    squad.do("advance", by="12h")
    assert squad["Tank"]["wounds"] == 0


def test_a_suggestion_leaves_a_secret_wound_alone(squad):
    squad.do("wound", who="Tank", name="Parasite", secret=True)
    squad.do("wound", who="Tank", name="Burn")
    squad.do("lockdown", suggest=True, facility=True)
    squad.do("advance", by="6h")
    assert [(one["name"], one["suppressed"]) for one in squad["Tank"]["injuries"]] == [("Parasite", False)]


@pytest.mark.parametrize(
    ("given", "fresh"),
    [({"hits": 15}, 5), ({"hits": 10}, 8), ({"hits": 17, "max_hits": 30}, 8), ({"hits": 15, "fresh": 7}, 7)],
)
def test_hits_given_back_by_a_correction_come_off_the_fresh_damage(squad, given, fresh):
    squad.do("correct", who="Tank", hits=20)
    squad.do("damage", who="Tank", amount=8)
    squad.do("correct", who="Tank", **given)
    assert squad["Tank"]["fresh"] == fresh


def fit_lines(squad):
    state = squad.state
    tank = state.anyone("Tank")
    ahead = forecast(state, tank)
    return fit_again(state, ahead), party_fit_again(state, [(tank, ahead)])


def test_the_forecast_names_a_surgeon_who_is_here_until_the_surgery_is_booked(squad):
    squad.do("wound", who="Tank", name="Burn")
    assert all("7 days of R&R. Sooner if Doc operates" in line for line in fit_lines(squad))
    assert squad["Tank"]["fit_at"] == "Day 8 08:00:00"
    squad.do("correct", who="Doc", presence="away")
    assert all(line.endswith("7 days of R&R.") for line in fit_lines(squad))
    squad.do("correct", who="Doc", presence="present")
    squad.do("lockdown", suggest=True)
    assert fit_lines(squad)[0] == "Fit again on Day 1, 09:00."
