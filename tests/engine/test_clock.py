"""Advancing, and the prompts that stop it."""

import pytest

from tracker.engine.simulation import clock


def test_a_round_is_six_seconds_until_the_option_changes(party):
    party.doom("Ana", "10 rounds")
    party.skip("1 round")
    party.do("option", round_seconds=10)
    party.skip("1 round")
    assert (party.now, party["Ana"]["injuries"][0]["deadline"]) == ("Day 1 08:00:16", "Day 1 08:01:00")


@pytest.mark.parametrize(
    "inputs",
    [{}, {"by": "0s"}, {"by": 5}, {"by": "1h", "to": "12:00"}, {"to": "Day 1 07:59"}, {"to": "Day 999999"}],
)
def test_a_skip_needs_one_way_forward_within_the_limit(party, inputs):
    assert not party.refused("advance", anyway=True, **inputs).overridable


def test_advancing_stops_at_the_first_prompt_and_says_where_it_was_heading(party):
    party.doom("Ana", "2h")
    party.doom("Brom", "1h")
    outcome = party.skip("1d")
    assert (party.now, party.prompts) == ("Day 1 09:00:00", [("deadline", "Brom")])
    assert outcome.stopped_short_of == 32 * 3600


def test_the_clock_cannot_move_while_a_prompt_is_open(party):
    party.doom("Ana", "1h", ago="2h")
    assert "waits for your answer" in party.refused("advance", by="1s", anyway=True).reason


def test_next_event_runs_to_whatever_is_due_first(party):
    assert party.refused("advance", next_event=True).reason == "Nothing is due to happen."
    party.do("injure", who="Ana", recovery="3d")
    party.work("Ana", "Brom", "4m", hits=1)
    for now in ("Day 1 08:04:00", "Day 4 08:00:00"):
        party.do("advance", next_event=True)
        assert party.now == now


@pytest.mark.parametrize(
    ("answer", "dead", "deadline", "marks"),
    [
        ({"choice": "dies"}, True, None, []),
        ({"choice": "extend", "by": "30m"}, False, "Day 1 09:30:00", []),
        ({"choice": "lasting", "note": "A limp"}, False, None, ["A limp"]),
        ({"choice": "dismiss"}, False, None, []),
    ],
)
def test_nobody_dies_until_the_gm_rules_on_the_deadline(party, answer, dead, deadline, marks):
    party.doom("Ana", "1h")
    party.skip("1d")
    assert not party["Ana"]["dead"]
    party.do("answer", **answer)
    ana = party["Ana"]
    assert (ana["dead"], ana["injuries"][0]["deadline"], ana["marks"]) == (dead, deadline, marks)
    assert party.prompts == []


@pytest.mark.parametrize(
    "answer",
    [
        {},
        {"choice": "extend"},
        {"choice": "dies", "by": "1h"},
        {"result": {"success": True}},
        {"choice": "dies", "who": "Brom"},
    ],
)
def test_an_answer_must_fit_its_prompt(party, answer):
    party.doom("Ana", "1h", ago="1h")
    assert not party.refused("answer", **answer).overridable


def test_an_answer_goes_to_the_oldest_prompt_or_to_the_one_named(party):
    for name in ("Cyr", "Ana", "Brom"):
        party.doom(name, "1h", ago="1h")
    party.do("answer", choice="dismiss")
    party.do("answer", who="Brom", choice="dismiss")
    assert party.prompts == [("deadline", "Ana")]


def test_a_death_in_a_grid_of_answers_settles_that_characters_other_prompts(party):
    party.doom("Ana", "1h")
    party.doom("Ana", "1h", name="Burn")
    party.skip("1h")
    party.do("answer", answers=[{"prompt": one["id"], "choice": "dies"} for one in party.status["prompts"]])
    assert (party["Ana"]["dead"], party.prompts) == (True, [])


def test_a_prompt_goes_away_when_its_cause_is_mended(party):
    party.doom("Ana", "1h", ago="1h")
    party.do("correct", who="Ana", injury="Gash", timer="5m")
    assert party.prompts == []


@pytest.mark.parametrize("names", [("Ana", "Brom"), ("Brom", "Ana")])
def test_at_one_instant_work_ends_before_a_deadline_whatever_the_party_order(new_party, names):
    party = new_party(names)
    party.doom("Ana", "1h")
    party.work("Ana", "Brom", "1h", hits=3)
    party.skip("1h")
    party.do("answer", choice="dies")
    assert party["Brom"]["health"] == 8


def test_a_healers_death_does_not_undo_work_that_had_ended_and_awaits_its_result(party):
    party.doom("Ana", "1h")
    party.work("Ana", "Brom", "1h")
    party.skip("1h")
    assert party.prompts == [("result", "Brom")]
    party.do("answer", result={"success": True, "hits": 3})
    assert (party["Brom"]["health"], party.prompts) == (8, [("deadline", "Ana")])


def test_one_long_skip_gives_the_campaign_of_many_short_ones(new_party):
    long, short = new_party(), new_party()
    for party in (long, short):
        party.do("injure", who="Ana", recovery="11d 5h", procedure="advanced", consequence="A limp")
        party.do("rest", who=["Brom"], nights=4, start="22:00", hits={"Brom": [1, 0, 2, 3]})
        party.doom("Cyr", "2d")
        party.do("correct", who="Cyr", presence="frozen")
    long.skip("30d")
    for _ in range(30):
        short.skip("1d")
    assert long.campaign == short.campaign
    long_lines, short_lines = ([line for line in one.told() if "clock" not in line] for one in (long, short))
    assert long_lines == short_lines


def test_a_skip_costs_its_events_and_not_its_span(party, monkeypatch):
    party.do("injure", who="Ana", recovery="3d")
    stops, settle = [], clock.settle
    monkeypatch.setattr(clock, "settle", lambda state: (stops.append(state.now), settle(state)))
    party.skip("36500d")
    assert len(stops) == 2


@pytest.mark.parametrize(
    ("presence", "deadline"),
    [("away", "Day 3 08:00:00"), ("frozen", "Day 4 08:00:00"), ("retired", "Day 4 08:00:00")],
)
def test_timers_run_for_the_away_and_stand_still_for_the_frozen(party, presence, deadline):
    party.doom("Ana", "2d")
    party.do("correct", who="Ana", presence=presence)
    party.skip("1d")
    party.do("correct", who="Ana", presence="present")
    assert party["Ana"]["injuries"][0]["deadline"] == deadline


def test_the_absent_stay_out_of_party_actions_unless_named(party):
    party.do("correct", who="Ana", presence="away")
    party.do("correct", who="Brom", presence="frozen")
    party.do("rest")
    assert [sheet["busy"] for sheet in party.status["party"]] == [False, False, True]
    party.do("rest", who=["Ana"])
    assert party["Ana"]["busy"]
    assert "Time stands still" in party.refused("rest", who=["Brom"]).reason
