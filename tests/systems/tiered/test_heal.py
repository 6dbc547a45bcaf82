import pytest


@pytest.mark.parametrize(
    ("level", "dice", "threshold"),
    [
        (1, "2d6", 11),
        (3, "2d6", 12),
        (4, "3d6", 14),
        (6, "3d6", 16),
        (7, "4d6", 16),
        (9, "4d6", 18),
        (10, "5d6", 20),
        (12, "5d6", 22),
        (13, "6d6", 22),
        (15, "6d6", 24),
    ],
)
def test_each_row_of_the_heal_table(table, level, dice, threshold):
    table.do("correct", who="Ansa", level=level)
    assert (table["Ansa"]["healing_dice"], table["Ansa"]["threshold"]) == (dice, threshold)


def test_the_dice_stop_at_six_and_exp_can_be_set(table):
    table.do("correct", who="Ansa", level=20, exp=3)
    assert (table["Ansa"]["healing_dice"], table["Ansa"]["threshold"]) == ("6d6", 10 + 3 + 10)


@pytest.mark.parametrize(("check", "vitality"), [(13, 10), (14, 19)])
def test_meeting_the_threshold_succeeds_and_either_way_costs_sp_and_no_time(table, check, vitality):
    table.do("heal", healer="Ansa", who="Brom", check=check, dice=9)
    assert (table["Brom"]["vitality"], table["Ansa"]["sp"]) == (vitality, 5)
    assert (table.status["now"], table.status["work"]) == ("Day 1 08:00:00", [])


@pytest.mark.parametrize(("check", "vitality"), [(15, 10), (16, 19)])
def test_the_healers_penalty_lowers_the_check_and_not_the_dice(table, check, vitality):
    table.do("injure", who="Ansa", tier="harmful")
    table.do("heal", healer="Ansa", who="Brom", check=check, dice=9)
    assert table["Brom"]["vitality"] == vitality
    assert f"{check - 2} ({check}, −2 for injuries) against 14" in table.told()[-1]


def test_healing_oneself_pays_the_sp_and_stops_at_the_lowered_maximum(table):
    table.do("damage", who="Ansa", amount=5)
    table.do("injure", who="Ansa", tier="grave")
    table.do("heal", healer="Ansa", who="Ansa", check=20, dice=12, sp=2)
    assert (table["Ansa"]["vitality"], table["Ansa"]["sp"]) == (20 - 3, 6 - 3 - 2)
    assert not table["Ansa"]["injuries"][0]["treated"]


@pytest.mark.parametrize("dice", [2, 19])
def test_a_total_that_the_dice_cannot_give_is_nonsense(table, dice):
    refusal = table.refused("heal", healer="Ansa", who="Brom", check=20, dice=dice, anyway=True)
    assert "3d6 gives 3 to 18" in refusal.reason


def test_only_a_success_needs_the_dice(table):
    table.do("heal", healer="Ansa", who="Brom", check=13)
    assert table.refused("heal", healer="Ansa", who="Brom", check=14).field == ("dice",)


@pytest.mark.parametrize(("sp", "left"), [(0, 6), (7, 0)])
def test_the_sp_cost_is_a_rule_that_the_gm_can_waive(table, sp, left):
    step = {"healer": "Ansa", "who": "Brom", "check": 14, "dice": 3, "sp": sp}
    assert table.refused("heal", **step).overridable
    table.do("heal", **step, anyway=True)
    assert table["Ansa"]["sp"] == left


def test_untracked_sp_blocks_nothing(table):
    table.do("heal", healer="Brom", who="Brom", check=11, dice=2, sp=50)
    assert (table["Brom"]["vitality"], table["Brom"]["sp"]) == (12, None)


def test_the_unconscious_can_be_healed_but_cannot_heal(table):
    table.do("knock_out", who="Brom")
    table.do("heal", healer="Ansa", who="Brom", check=14, dice=3)
    assert (table["Brom"]["vitality"], table["Brom"]["unconscious"]) == (13, True)
    assert table.refused("heal", healer="Brom", who="Ansa", check=14, dice=3).overridable


def test_an_outside_healer_is_remembered_with_their_level(table):
    table.do("heal", healer={"name": "Hermit", "level": 10}, who="Brom", check=19)
    table.do("heal", healer="Hermit", who="Brom", check=20, dice=19)
    assert table["Brom"]["vitality"] == 29


def test_a_failure_can_be_made_free(table):
    table.do("option", failed_heal_costs_sp=False)
    table.do("heal", healer="Ansa", who="Brom", check=1)
    assert table["Ansa"]["sp"] == 6


def test_heal_revives_at_zero_unless_that_is_switched_off(table):
    table.do("damage", who="Brom", amount=99)
    table.do("heal", healer="Ansa", who="Brom", check=14, dice=3)
    table.do("damage", who="Brom", amount=3)
    table.do("option", revive_at_zero=False)
    assert "0 Vitality" in table.refused("heal", healer="Ansa", who="Brom", check=14, dice=3).reason


@pytest.mark.parametrize(("check", "treated"), [(13, False), (14, True)])
def test_by_option_a_success_treats_every_injury(table, check, treated):
    table.do("option", heal_tends_injuries=True)
    table.do("injure", who="Brom", tier="trivial")
    table.do("injure", who="Brom", tier="grave")
    table.do("heal", healer="Ansa", who="Brom", check=check, dice=3)
    assert [injury["treated"] for injury in table["Brom"]["injuries"]] == [treated, treated]
