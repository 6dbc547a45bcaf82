"""Every number of Three Tiers as a house rule, and the sheet's numbers under modifiers."""

import pytest

from tests.table import Table
from tracker.engine.forms.form import Form
from tracker.systems.tiered.options import Options


def new_table():
    table = Table("tiered")
    pools = {"max_vitality": 30, "vitality": 10, "max_sp": 6, "sp": 4, "max_chance": 5, "chance": 0}
    table.do("add", name="Ansa", level=7, **pools)
    return table


@pytest.fixture
def table():
    return new_table()


def injure(tier, **inputs):
    return {"do": "injure", "who": "Ansa", "tier": tier, "name": "Cut", **inputs}


def skip(by):
    return {"do": "advance", "by": by}


def heal(check):
    return {"do": "heal", "healer": "Ansa", "who": "Ansa", "check": check, "dice": 9}


def play(table, *steps):
    for step in steps:
        table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})


def fact(key, *steps):
    """A fact of Ansa's, or else of her first injury, after those steps."""

    def shows(table):
        play(table, *steps)
        facts = table["Ansa"]
        return facts[key] if key in facts else facts["injuries"][0][key]

    return shows


def reach(table):
    form = Form({})
    table.system.action("heal").form(form, table.state)
    return form.blocks[1].aside.text


def at_zero_needs(table):
    table.do("damage", who="Ansa", amount=10)
    return table.described("Ansa").need.text


FULL, LIGHT = {"do": "full_rest"}, {"do": "light_rest"}
CARED_FOR = injure("harmful"), {"do": "tend", "who": "Ansa", "injury": "Cut", "professional": True}
ONE_REST = injure("harmful"), FULL, skip("8h")

# Each option: a house value, what shows it, and what that gives by the book and by the house.
CASES = {
    "round_seconds": (10, lambda one: one.do("advance", by="1 round").campaign.now % 60, 6, 10),
    "trivial_penalty": (0, fact("penalty", injure("trivial")), -1, 0),
    "harmful_penalty": (4, fact("max_sp", injure("trivial"), skip("1w")), 6 - 2, 6 - 4),
    "grave_penalty": (5, fact("max_vitality", injure("harmful", count=5)), 30 - 3, 30 - 5),
    "healing_returns_vitality": (False, fact("vitality", injure("trivial"), LIGHT, skip("1h")), 11, 10),
    "merge_at": (3, fact("harmful", injure("trivial", count=3)), 0, 1),
    "worsens_after": ("2d", fact("worsens_at", injure("trivial")), "Day 8 08:00:00", "Day 3 08:00:00"),
    "heal_sp": (3, fact("sp", heal(20)), 3, 1),
    "heal_reach": (1, reach, "Within 5 feet", "Within 1 foot"),
    "heal_threshold": ("8 + EXP", fact("vitality", heal(11)), 10, 19),
    "usual_exp": ("level", fact("threshold"), 10 + 3 + 3, 10 + 7 + 3),
    "heal_dice": ("1d8 + 1", fact("healing_dice"), "4d6", "3d8 + 1"),
    "heal_die_every": (2, fact("healing_dice"), "4d6", "5d6"),
    "heal_most_dice": (3, fact("healing_dice"), "4d6", "3d6"),
    "heal_tends_injuries": (True, fact("treated", injure("trivial"), heal(20)), False, True),
    "failed_heal_costs_sp": (False, fact("sp", heal(2)), 3, 4),
    "revive_at_zero": (False, at_zero_needs, "Heal to revive", "Heal"),
    "care_saves_rests": (2, fact("rests_needed", *CARED_FOR), 2, 1),
    "fewest_rests": (3, fact("rests_needed", *CARED_FOR), 2, 3),
    "light_rest_takes": ("2h", fact("chance", LIGHT, skip("1h")), 1, 0),
    "light_rest_chance": (3, fact("chance", LIGHT, skip("1h")), 1, 3),
    "full_rest_takes": ("6h", fact("chance", FULL, skip("6h")), 0, 5),
    "full_rest_vitality": ("level", fact("vitality", FULL, skip("8h")), 10, 17),
    "full_rest_restores_guard_and_sp": (False, fact("sp", FULL, skip("8h")), 6, 4),
    "harmful_rests": (5, fact("fit_at", injure("harmful")), "Day 4 06:00:00", "Day 6 06:00:00"),
    "shortest_gap": ("0h", fact("rests", *ONE_REST, FULL, skip("8h")), 1, 2),
    "longest_gap": ("2d", fact("rests", *ONE_REST, skip("25h")), 0, 1),
}


@pytest.mark.parametrize("option", Options.model_fields)
def test_each_option_changes_a_result(option):
    value, shows, by_the_book, by_the_house = CASES[option]
    house = new_table()
    house.do("option", **{option: value})
    assert (shows(new_table()), shows(house)) == (by_the_book, by_the_house)


@pytest.mark.parametrize(
    ("option", "value", "at_fault", "mend"),
    [
        ("merge_at", 1, "merge_at", "two or more"),
        ("full_rest_takes", "0h", "full_rest_takes", "more than nothing"),
        ("full_rest_vitality", "levle", "full_rest_vitality", "level"),
        ("heal_dice", "8d6", "heal_most_dice", "8 or more"),
        ("fewest_rests", 4, "fewest_rests", "3 rests or fewer"),
        ("shortest_gap", "2d", "shortest_gap", "a day or less"),
        ("longest_gap", "12h", "longest_gap", "16 hours or more"),
    ],
)
def test_an_impossible_option_is_refused_with_its_mend(table, option, value, at_fault, mend):
    refusal = table.refused("option", **{option: value})
    assert refusal.field == (at_fault,)
    assert mend in refusal.reason


def test_a_new_penalty_reaches_open_injuries_and_the_pools_follow_it_down_only(table):
    play(table, injure("harmful"), {"do": "option", "harmful_penalty": 5})
    assert (table["Ansa"]["penalty"], table["Ansa"]["sp"]) == (-5, 1)
    table.do("option", harmful_penalty=None)
    assert (table["Ansa"]["max_sp"], table["Ansa"]["sp"]) == (4, 1)


def test_an_injury_keeps_its_time_to_worsen_and_its_next_tier_takes_the_new(table):
    play(table, injure("trivial"), {"do": "option", "worsens_after": "2d"})
    assert "end when they would have" in table.told()[-1]
    assert fact("worsens_at", skip("1w"))(table) == "Day 10 08:00:00"
    assert "It went a week without treatment;" in table.told()[-2]


def test_a_lower_merge_waits_for_the_next_injury_and_says_so(table):
    play(table, injure("trivial", count=3))
    assert "will merge" in table.do("option", merge_at=3).warnings[0]
    assert fact("trivial", injure("trivial"))(table) == 1
    assert "Three of Ansa's Trivial injuries" in table.told()[-1]


def test_fewer_rests_heal_at_once_an_injury_that_has_had_them(table):
    assert fact("harmful", *ONE_REST, {"do": "option", "harmful_rests": 1})(table) == 0


def test_rests_done_are_limited_by_the_house_number(table):
    assert table.refused("injure", who="Ansa", tier="harmful", rests=4).field == ("rests",)
    assert fact("rests", {"do": "option", "harmful_rests": 6}, injure("harmful", rests=4))(table) == 4


def test_resting_through_a_skip_goes_on_until_vitality_is_full(table):
    table.do("option", full_rest_vitality=1)
    play(table, *table.system.clock.rests_during(table.state, table.state.now + 60 * 24 * 3600), skip("60d"))
    assert table["Ansa"]["vitality"] == 30


def test_the_slip_reminds_of_the_house_rules(table):
    table.do("option", harmful_rests=4, merge_at=3, worsens_after="3d", full_rest_vitality="level")
    assert table.described("Ansa").reminder == (
        "Any rest heals Trivial injuries; four Full Rests in a row heal Harmful ones. "
        "A Full Rest gives back 7 Vitality. Three in a tier become one of the next. "
        "An injury left untreated for 3 days gets worse."
    )


def test_a_modified_level_reaches_the_threshold_and_the_dice_and_shows_why(table):
    table.do("condition", who="Ansa", name="Drained", modifies={"level": -3, "exp": 1})
    assert (table["Ansa"]["level"], table["Ansa"]["exp"]) == (4, 2 + 1)
    expected = "Level 4 (7, −3 for Drained) · EXP +1 for Drained · Heal Threshold 15 · Heals 3d6"
    assert table.described("Ansa").stats == expected


def test_a_merged_injury_has_the_modifiers_of_its_parts(table):
    assert (
        fact("max_chance", injure("trivial", count=4), injure("trivial", modifies={"max_chance": -2}))(table)
        == 3
    )
    assert table["Ansa"]["harmful"] == 1


def test_unconscious_is_a_left_over_that_a_skip_can_clear(table):
    table.do("knock_out", who="Ansa")
    table.do("advance", by="1d", clear=["Ansa: Unconscious"])
    assert table["Ansa"]["unconscious"] is False


def test_credited_rest_ends_only_what_that_rest_ends(table):
    table.do("condition", who="Ansa", name="Weary", ends_with="full_rest")
    assert fact("active_conditions", {"do": "catch_up", "light_rests": {"Ansa": 1}})(table)
    assert not fact("active_conditions", {"do": "catch_up", "full_rests": {"Ansa": 1}})(table)


def test_ticks_that_empty_vitality_leave_the_same_campaign_however_time_was_skipped():
    long, short = new_table(), new_table()
    venom = {"do": "condition", "who": "Ansa", "name": "Venom", "every": "1m", "damage": 2}
    play(long, venom, skip("1h"))
    play(short, venom, skip("2m"), skip("58m"))
    assert long["Ansa"]["vitality"] == 0
    assert long.campaign == short.campaign
