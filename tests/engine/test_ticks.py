"""Ticks are exact however time is skipped, and a skip's cost does not grow with its length."""

import random

import pytest

from tests.example.system import SYSTEM as METTLE
from tests.table import Table
from tracker.engine.simulation.conditions.character_ticks import CharacterTicks
from tracker.engine.simulation.conditions.party_ticks import TICK

SHEETS = {
    "mettle": lambda most: {"max_mettle": most},
    "critical": lambda most: {"max_health": most},
    "tiered": lambda most: {"max_vitality": most},
    "squad": lambda most: {"max_hits": most},
    "bedrest": lambda most: {},
}


def table_of(system="mettle", most=20, names=("Tam",)):
    table = Table(METTLE if system == "mettle" else system)
    for name in names:
        table.do("add", name=name, **SHEETS[system](most))
    return table


def poison(table, who="Tam", **inputs):
    return table.do(
        "condition", **{"who": who, "name": "Poisoned", "every": "1 round", "damage": 1, **inputs}
    )


def skip(table, seconds):
    """Skip it all, dismissing what stops the clock. Returns the times of the stops."""
    end, stops = table.campaign.now + seconds, []
    while table.campaign.now < end or table.campaign.prompts:
        if table.campaign.prompts:
            stops.append((table.campaign.now, table.campaign.prompts[0].who))
            table.do("answer", choice="dismiss")
        else:
            table.do("advance", by=f"{end - table.campaign.now}s")
    return stops


def test_the_first_tick_is_one_interval_on_and_the_last_is_at_the_very_end():
    table = table_of()
    poison(table, lasts="3 rounds")
    for by, left in (("5s", 20), ("1s", 19), ("1h", 17)):
        table.do("advance", by=by)
        assert table["Tam"]["mettle"] == left
    assert table["Tam"]["active_conditions"] == []


def test_ticks_in_a_row_are_one_line_for_each_character():
    table = table_of(names=("Tam", "Kit"))
    poison(table, ["Tam", "Kit"], lasts="10 rounds")
    table.do("condition", who="Kit", name="Dazed", lasts="4 rounds")
    table.journal.clear()
    table.do("advance", by="1h")
    assert table.told()[:5] == [
        "Tam takes 4 damage from Poisoned. (Mettle 20 → 16)",
        "Kit takes 4 damage from Poisoned. (Mettle 20 → 16)",
        "Kit is no longer Dazed.",
        "Tam takes 6 damage from Poisoned. (Mettle 16 → 10)",
        "Kit takes 6 damage from Poisoned. (Mettle 16 → 10)",
    ]


def test_nobody_ticks_past_the_instant_at_which_another_falls():
    table = table_of(names=("Tam", "Kit", "Ulf"))
    poison(table, ["Tam", "Ulf"])
    poison(table, "Kit", damage=5)
    table.do("advance", by="1d")
    assert [table[name]["mettle"] for name in ("Tam", "Kit", "Ulf")] == [16, 0, 16]
    assert [(one["who"], one["text"]) for one in table.status["prompts"]] == [
        ("Kit", "At 0 Mettle from Poisoned")
    ]


def test_an_empty_pool_stops_the_clock_once_until_something_else_heals():
    table = table_of(most=3)
    poison(table, damage=2)
    table.do("condition", who="Tam", name="Regrowth", every="2 rounds", heal=1)
    assert len(skip(table, 3600)) == 1
    table.do("correct", who="Tam", mettle=3)
    table.do("advance", by="1h")
    assert table.status["prompts"]
    table.do("correct", who="Tam", mettle=3)
    assert not table.status["prompts"]


def test_a_spent_condition_costs_nothing_and_writes_nothing(played):
    table = table_of(most=5)
    poison(table)
    skip(table, 60)
    outcome = table.do("advance", by="1000 years")
    assert (len(played), [entry.action for entry in outcome.entries]) == (5, ["advance"])


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize("regrowth", [0, 1, 2])
@pytest.mark.parametrize("most", [20, 1_000_000])
def test_ten_years_of_ticks_that_never_rest_take_few_steps_and_lines(played, system, regrowth, most):
    table = table_of(system, most)
    poison(table)
    if regrowth:
        table.do("condition", who="Tam", name="Regrowth", every="1 round", heal=regrowth)
    skip(table, 3650 * 86400)
    assert len(played) < 4_000
    assert sum(entry.action == TICK for entry in table.journal) <= 2
    assert len(table.campaign.model_dump_json()) < 60_000


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize("seed", range(6))
def test_a_long_skip_equals_short_ones_and_equals_playing_every_tick(monkeypatch, system, seed):
    def play(pieces):
        chance = random.Random(seed)
        table = table_of(system, chance.choice((7, 40, 900)), ("Tam", "Kit"))
        for number in range(4):
            table.do(
                "condition",
                who=chance.choice(("Tam", "Tam", "Kit")),
                name=f"No. {number}",
                every=chance.choice(("1m", "1m", "2m", "5m", "7m", "3h")),
                lasts=chance.choice((None, None, "5h")),
                **{chance.choice(("damage", "heal")): chance.choice((1, 1, 2, 5))},
            )
        return [stop for piece in pieces for stop in skip(table, piece)], table.campaign

    long = play([36_000])
    assert play([1, 4_000, 59, 19_940, 12_000]) == long
    monkeypatch.setattr(CharacterTicks, "_margin", lambda *_, **__: 10**9)
    assert play([36_000]) == long


def test_a_tick_that_is_tied_to_a_turn_waits_for_it():
    table = table_of(names=("Tam", "Kit"))
    table.do("fight", initiative={"Tam": 2, "Kit": 1})
    table.do("next_turn")
    poison(table, lasts="1 round")
    table.do("next_turn")
    assert (table["Tam"]["mettle"], len(table["Tam"]["active_conditions"])) == (20, 1)
    table.do("next_turn")
    assert (table["Tam"]["mettle"], table["Tam"]["active_conditions"]) == (19, [])


def test_the_stop_at_an_empty_pool_is_the_same_however_it_was_reached():
    long, short = table_of(), table_of()
    for table, skips in ((long, ["1h"]), (short, ["1m", "1h"])):
        poison(table)
        for by in skips:
            table.do("advance", by=by)
    assert long.campaign.prompts
    assert long.campaign == short.campaign


def test_ticks_that_undo_each_other_are_passed_over_where_harm_does_not_add_up(played):
    table = Table("blades")
    table.do("add", name="Tam")
    poison(table)
    table.do("condition", who="Tam", name="Regrowth", every="1 round", heal=1)
    skip(table, 86400)
    assert len(played) < 100
