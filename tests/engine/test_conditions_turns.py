"""A condition with `turn_at` ticks, asks and ends at that moment of a turn."""

import pytest

from tests.engine.test_ticks import table_of

ORDER = {"Ann": 15, "Bo": 10, "Cy": 5}


@pytest.fixture
def table():
    """It is Bo's turn in round 1."""
    table = table_of("critical", names=tuple(ORDER))
    table.do("fight", initiative=ORDER)
    table.do("next_turn")
    return table


def turn_when_it_has_gone(table, who):
    for _ in range(20):
        table.do("next_turn")
        if not table[who]["active_conditions"]:
            return table.status["fight"]["round"], table.status["fight"]["turn"]
    return None


@pytest.mark.parametrize(
    ("who", "inputs", "gone"),
    [
        ("Cy", {"turn_at": "start"}, (1, "Cy")),
        ("Cy", {"turn_at": "end"}, (2, "Ann")),
        ("Ann", {"turn_at": "start"}, (2, "Ann")),
        ("Ann", {"turn_at": "end"}, (2, "Bo")),
        ("Bo", {"turn_at": "start"}, (2, "Bo")),
        ("Bo", {"turn_at": "end"}, (2, "Cy")),
        ("Cy", {"turn_at": "end", "turn_of": "Bo"}, (2, "Cy")),
        ("Cy", {"turn_at": "start", "lasts": "3 rounds"}, (3, "Cy")),
        ("Ann", {"turn_at": "end", "lasts": "2 rounds"}, (3, "Bo")),
        ("Cy", {}, (2, "Bo")),
    ],
)
@pytest.mark.parametrize("into_round", [0, 2])
def test_lasts_counts_the_moments_after_this_turn(table, who, inputs, gone, into_round):
    if into_round and inputs:
        table.do("advance", by=f"{into_round}s")
    table.do("condition", **{"who": who, "name": "Dazed", "lasts": "1 round", **inputs})
    assert turn_when_it_has_gone(table, who) == gone


def test_seconds_that_pass_within_the_round_do_not_end_it(table):
    table.do("condition", who="Cy", name="Dazed", lasts="1 round", turn_at="end")
    table.do("advance", by="3s")
    assert turn_when_it_has_gone(table, "Cy") == (2, "Ann")


@pytest.mark.parametrize("step", [{"do": "remove", "who": "Ann"}, {"do": "down", "who": "Ann"}])
def test_it_keeps_the_place_of_one_who_leaves_or_is_down(table, step):
    table.do("condition", who="Cy", name="Dazed", lasts="1 round", turn_at="end", turn_of="Ann")
    table.do(step["do"], who=step["who"])
    assert turn_when_it_has_gone(table, "Cy") == (2, "Bo")


def test_a_delay_does_not_tick_it_twice(table):
    table.do("condition", who="Cy", name="Burning", turn_at="start", damage=2)
    table.do("next_turn")
    table.do("fight", initiative={"Cy": 1})
    table.do("next_turn")
    assert (table["Cy"]["health"], table.status["fight"]["round"]) == (18, 2)


def test_a_skip_sets_off_the_turns_that_it_passes(table):
    table.do("condition", who="Cy", name="Burning", turn_at="end", damage=2, lasts="4 rounds")
    table.do("advance", by="3 rounds")
    assert table["Cy"]["health"] == 20 - 3 * 2
    assert turn_when_it_has_gone(table, "Cy") == (5, "Ann")
    assert table["Cy"]["health"] == 20 - 4 * 2


def test_a_save_comes_at_the_end_of_each_of_their_turns(table):
    table.do("condition", who="Cy", name="Held", turn_at="end", passed="end")
    table.do("next_turn")
    assert table.status["prompts"] == []
    table.do("next_turn")
    table.do("answer", choice="fail")
    while not table.status["prompts"]:
        table.do("next_turn")
    assert table.status["fight"]["round"] == 2
    table.do("answer", choice="pass")
    assert table["Cy"]["active_conditions"] == []


def test_it_runs_by_the_clock_until_a_fight_starts():
    table = table_of("critical", names=tuple(ORDER))
    table.do("condition", who=["Ann", "Bo"], name="Dazed", lasts="2 rounds", turn_at="end")
    table.do("advance", by="1 round")
    table.do("fight", initiative=ORDER)
    assert turn_when_it_has_gone(table, "Ann") == (1, "Bo")
    table.do("end_fight")
    table.do("advance", by="1 round")
    assert table["Bo"]["active_conditions"] == []
