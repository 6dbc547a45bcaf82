"""Cases worked by hand from each game's text, played against its rulebook."""

import pytest

from tests.systems.rulebook.books import book, system_of
from tests.table import Table
from tracker.engine.views.forecast import fit_again, forecast
from tracker.systems.rulebook.format.writing import as_data


def playing(name, **sheet):
    table = Table(system_of(name))
    table.do("add", name="Ash", **sheet)
    return table


def pools(table, *keys):
    return tuple(table["Ash"]["pools"][key] for key in keys)


def hurts(table):
    return [(injury["name"], injury["stage"]) for injury in table["Ash"]["injuries"]]


def asked(table):
    return [prompt["kind"] for prompt in table.status["prompts"]]


def outlook(table):
    state = table.state
    return fit_again(state, forecast(state, state.anyone("Ash")))


def fighter(**sheet):
    return playing("srd5", level=5, max_hp=38, con=2, hit_die="d10", **sheet)


def test_temporary_points_go_first_and_do_not_add_up():
    table = fighter(temporary=5)
    table.do("damage", who="Ash", amount=12)
    assert pools(table, "hp", "temporary") == (31, 0)
    table.do("gain_temporary", who="Ash", amount=8)
    table.do("gain_temporary", who="Ash", amount=6)
    assert pools(table, "temporary") == (8,)
    table.do("damage", who="Ash", amount=20)
    assert (pools(table, "hp", "temporary"), table["Ash"]["bands"]) == ((19, 0), {"hp": "bloodied"})


@pytest.mark.parametrize(("amount", "prompts"), [(43, []), (44, ["deadline"])])
def test_damage_that_leaves_the_maximum_over_is_for_the_gm_to_call_death(amount, prompts):
    table = fighter(hp=6)
    table.do("damage", who="Ash", amount=amount)
    assert (pools(table, "hp"), hurts(table)[0], asked(table)) == (
        (0,),
        ("At 0 Hit Points", "dying"),
        prompts,
    )


def test_resistance_halves_and_rounds_down_before_vulnerability_doubles():
    table = fighter()
    table.do("damage", who="Ash", amount=7, resistant=True, vulnerable=True)
    assert pools(table, "hp") == (32,)


def saving(*rolls):
    table, counts = fighter(hp=0), []
    for roll in rolls:
        table.do("advance", by="1m")
        assert asked(table) == ["check"]
        table.do("answer", result={"rolls": [roll]})
        counts.append(pools(table, "successes", "failures"))
    return table, counts


def test_three_death_saves_make_stable_and_a_point_comes_back_in_1d4_hours():
    table, counts = saving(12, 1, 10, 15)
    assert (counts, hurts(table)) == ([(1, 0), (1, 2), (2, 2), (0, 0)], [("At 0 Hit Points", "stable")])
    table.do("answer", result={"rolls": [3]})
    table.do("advance", by="2h 59m")
    assert pools(table, "hp") == (0,)
    table.do("advance", by="1m")
    assert (pools(table, "hp"), hurts(table)) == ((1,), [])


def test_any_damage_after_two_failed_saves_is_the_third():
    table, _ = saving(12, 1)
    table.do("damage", who="Ash", amount=1)
    table.do("answer", choice="dies")
    assert table["Ash"]["dead"]
    assert "Ash dies of Three failed death saves." in table.told()


def test_hit_dice_are_spent_in_a_short_rest_and_a_long_rest_waits_16_hours():
    table = fighter(hp=10, hit_dice=2, exhaustion=2)
    table.do("short_rest")
    table.do("advance", by="1h")
    assert "at most 2" in table.refused("answer", result={"spend": 3, "rolls": [9]}).reason
    table.do("answer", result={"spend": 2, "rolls": [6 + 3]})
    assert pools(table, "hp", "hit_dice") == (10 + 9 + 2 * 2, 0)
    table.do("long_rest", start="Day 1 22:00")
    table.do("advance", to="Day 2 06:00")
    assert pools(table, "hp", "exhaustion", "hit_dice") == (38, 1, 5)
    assert table.refused("long_rest", start="Day 2 21:59").overridable
    table.do("long_rest", start="Day 2 22:00")


def test_the_older_rules_give_back_half_the_hit_dice_by_one_edit():
    table, data = fighter(hp=23, hit_dice=0), as_data(book("srd5"))
    data["actions"]["long_rest"]["then"][1] = {"heal": "hit_dice", "by": "max(level / 2, 1)"}
    table.do("rulebook", rulebook=data)
    table.do("long_rest")
    table.do("advance", by="8h")
    assert pools(table, "hit_dice") == (2,)


def test_two_levels_of_exhaustion_take_two_long_rests():
    assert fighter(exhaustion=2)["Ash"]["fit_at"] == "Day 3 06:00:00"  # two nights, each from 22:00


def scoundrel(*harms, **sheet):
    table = playing("blades", **sheet)
    for name, level in harms:
        table.do("suffer", who="Ash", name=name, level=level)
    return table


@pytest.mark.parametrize(("level", "stage", "prompts"), [(1, "moderate", []), (3, "fatal", ["deadline"])])
def test_harm_in_a_full_row_moves_up(level, stage, prompts):
    table = scoundrel(("Leg", 3), ("Battered", 1), ("Drained", 1), ("New", level))
    assert (hurts(table)[-1], asked(table)) == (("New", stage), prompts)


def test_a_full_clock_lowers_every_harm_and_spare_ticks_carry_over():
    table = scoundrel(("Leg", 3), ("Battered", 1))
    table.do("recover", who="Ash", result={"outcome": "critical"})
    assert (hurts(table), pools(table, "clock")) == ([("Leg", "moderate")], (1,))


def test_new_harm_empties_the_clock_and_toughing_it_out_costs_a_stress():
    table = scoundrel(("Cut", 2), stress=4)
    table.do("correct", who="Ash", clock=3)
    table.do("suffer", who="Ash", name="Winded", level=1)
    assert pools(table, "clock") == (0,)
    table.do("recover", who="Ash", care="nobody", result={"outcome": "poor"})
    assert (pools(table, "stress", "clock"), len(hurts(table))) == ((5, 1), 2)


def test_resisting_into_the_last_stress_box_is_a_trauma():
    table = scoundrel(stress=7, trauma=1)
    table.do("resist", who="Ash", die=3)
    table.do("suffer", who="Ash", level=2)
    assert (pools(table, "stress", "trauma"), hurts(table)) == ((0, 2), [("Harm", "moderate")])


def test_two_recoveries_are_free_in_a_downtime_and_the_forecast_counts_downtimes():
    table = scoundrel(("Leg", 3))
    # Twelve ticks, at three for each of two activities.
    assert outlook(table).startswith("Fit again after the next downtime at the earliest")
    for _ in range(2):
        table.do("recover", who="Ash", result={"outcome": "poor"})
    assert table.refused("recover", who="Ash", result={"outcome": "poor"}).overridable
    table.do("end_downtime")
    table.do("recover", who="Ash", result={"outcome": "poor"})


def hit(table, shifts, **split):
    table.do("hit", who="Ash", shifts=shifts, result={"split": split})


def test_a_hit_is_split_as_its_victim_chooses_and_what_is_left_takes_them_out():
    table = playing("fate")
    hit(table, 2, physical=2)
    hit(table, 5, moderate=1, physical=1)
    assert (pools(table, "physical"), hurts(table)) == ((3,), [("Moderate consequence", "open")])
    assert "room for 0" in table.refused("hit", who="Ash", shifts=9, result={"split": {"moderate": 1}}).reason
    hit(table, 9, mild=1, severe=1)
    assert hurts(table)[-1] == ("Taken out", "out")


@pytest.mark.parametrize(("healer", "stage"), [("Birch", "healing"), ("Ash", "open")])
def test_stress_clears_with_the_scene_and_treating_oneself_is_two_harder(healer, stage):
    table = playing("fate")
    table.do("add", name="Birch")
    hit(table, 7, physical=3, moderate=1)
    table.do("end_scene")
    table.do("treat", healer=healer, who="Ash", total=5)
    assert (pools(table, "physical"), hurts(table)) == ((0,), [("Moderate consequence", stage)])
    table.do("end_session")
    assert hurts(table)
    assert (outlook(table) == "Fit again after the next session.") == (stage == "healing")
    table.do("end_session")
    assert bool(hurts(table)) == (stage == "open")


def test_a_treated_mild_consequence_lasts_one_whole_scene():
    table = playing("fate")
    hit(table, 2, mild=1)
    table.do("treat", healer={"name": "Doctor"}, who="Ash", result={"outcome": "success"})
    table.do("end_scene")
    assert hurts(table)
    table.do("end_scene")
    assert not hurts(table)


def test_physique_3_gives_six_boxes_and_a_split_that_was_not_given_is_asked_for():
    table = playing("fate", physique=3)
    table.do("hit", who="Ash", shifts=5)
    assert asked(table) == ["check"]
    table.do("answer", result={"split": {"physical": 5}})
    assert (pools(table, "physical"), table["Ash"]["max"]["physical"], hurts(table)) == ((5,), 6, [])


def warden(**sheet):
    return playing("cairn", max_hp=4, max_str=12, armor=1, **sheet)


def test_armor_comes_off_and_a_short_rest_restores_hp():
    table = warden()
    table.do("damage", who="Ash", amount=3)
    assert pools(table, "hp") == (2,)
    table.do("breather")
    table.do("advance", by="10m")
    assert pools(table, "hp") == (4,)


@pytest.mark.parametrize(("die", "deadlines"), [(9, []), (10, ["Day 1 13:00:00"])])
def test_damage_beyond_hp_comes_off_str_and_calls_for_a_save_against_the_new_str(die, deadlines):
    table = warden()
    table.do("advance", to="Day 1 12:00")
    table.do("damage", who="Ash", amount=8)
    assert (pools(table, "hp", "str"), asked(table)) == ((0, 9), ["check"])
    table.do("answer", result={"die": die})
    assert [injury["deadline"] for injury in table["Ash"]["injuries"]] == deadlines
    if deadlines:
        table.do("aid", healer={"name": "Friend"}, who="Ash")
    table.do("week")
    table.do("advance", by="1w")
    assert (pools(table, "str"), hurts(table)) == ((12,), [])


def test_exactly_0_hp_is_a_scar_looked_up_by_the_hp_lost():
    table = warden()
    table.do("damage", who="Ash", amount=5, result={"rolls": [3]})
    assert (pools(table, "hp", "str"), hurts(table), asked(table)) == ((0, 12), [("Broken arm", None)], [])
    table.do("mend", who="Ash", result={"rolls": [7]})
    assert table["Ash"]["max"]["hp"] == 7


def test_the_third_scar_deprives_until_some_hours_of_rest():
    table = warden(hp=3)
    table.do("damage", who="Ash", amount=4)
    table.do("breather")
    table.do("advance", by="10m")
    assert (pools(table, "hp"), hurts(table)) == ((0,), [("Winded", "deprived")])
    table.do("hours")
    table.do("advance", by="3h")
    table.do("answer", result={"rolls": [2]})
    assert (table["Ash"]["max"]["hp"], hurts(table)) == (4 + 2, [])
