"""Rolling on the GM's own tables."""

import random

import pytest

from tests.contract.stories import SYSTEMS
from tests.table import Table
from tracker.engine.base.dice import D66
from tracker.engine.base.table_rolls import bands_of, spell_bands
from tracker.engine.simulation.injury_tables import roll_tables


@pytest.fixture
def table():
    table = Table("critical")
    table.do("add", name="Orla", max_health=12)
    table.do("template", name="Stiff neck", roll="11-26", recovery="4 days", effect="No helmet")
    table.do("template", name="Split lip", roll="31–46", recovery="20 + 1d8 days", bleeding="1d4")
    table.do("template", name="Lost ear", roll=66, recovery="Permanent")
    return table


def with_rolls(*rolls, **more):
    table = Table("critical")
    table.do("template", rows=[{"name": f"Row {roll}", "roll": roll, **more} for roll in rolls])
    return roll_tables(table.state)[0]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("01–05", "1-5"),
        ("00", "100"),
        ("96 - 00", "96-100"),
        ("00-09", "0-9"),
        ("96+", "96+"),
        ("≤ 3", "3 or less"),
        ("-2 to 0", "-2 to 0"),
        ("4; 7-8", "4, 7-8"),
    ],
)
def test_rolls_are_read_as_books_print_them_and_read_back(text, read):
    assert spell_bands(bands_of(text)) == read
    assert bands_of(read) == bands_of(text)


@pytest.mark.parametrize("text", ["6-1", "2-Jan", "1d6", "1-2-3", "2026-01-02"])
def test_what_is_no_roll_is_refused(table, text):
    assert "is not a roll" in table.refused("template", name="Cut", roll=text).reason


def test_a_roll_brings_its_row_and_the_steps_own_inputs_come_first(table):
    table.do("injure", who="Orla", roll=26, effect="Cannot nod")
    [injury] = table.campaign.party[0].injuries
    assert (injury.name, injury.effect) == ("Stiff neck", "Cannot nod")
    assert table["Orla"]["injuries"][0]["recovers_at"] == "Day 5 08:00:00"


def test_a_rows_own_dice_are_asked_for(table):
    assert table.refused("injure", who="Orla", roll=31).reason.startswith("Roll 1d4 for Bleeding")
    assert table.refused("injure", who="Orla", roll=31, bleeding=2).reason.startswith("Roll 20 + 1d8 days")
    table.do("injure", who="Orla", roll=31, bleeding=2, recovery="23 days")
    assert table["Orla"]["injuries"][0]["recovers_at"] == "Day 24 08:00:00"


def test_permanent_has_no_recovery(table):
    table.do("injure", who="Orla", roll=66)
    assert table["Orla"]["injuries"][0]["recovers_at"] is None


@pytest.mark.parametrize(
    ("roll", "reason"), [(55, "No row"), (19, "D66 cannot show 19"), ("high", "whole number")]
)
def test_a_roll_with_no_row_is_refused(table, roll, reason):
    assert reason in table.refused("injure", who="Orla", roll=roll).reason


def test_an_overlap_is_warned_of_and_never_settled_by_a_guess(table):
    assert table.do("template", name="Bent nose", roll="25-31").warnings == (
        "Stiff neck and Bent nose overlap at 25-26.",
        "Bent nose and Split lip overlap at 31.",
    )
    assert "Stiff neck and Bent nose" in table.refused("injure", who="Orla", roll=25).reason


def test_tables_share_names_and_rolls_and_are_told_apart_by_their_own():
    table = Table("critical")
    table.do("add", name="Orla", max_health=12)
    for name in ("Fire", "Frost"):
        table.do("template", name="Burn", roll="1-6", table=name, effect=name)
    assert table.refused("injure", who="Orla", roll=3).reason == "Say which table: “Fire” or “Frost”."
    assert table.refused("remove_template", name="Burn").field == ("table",)
    table.do("injure", who="Orla", roll=3, table="frost")
    table.do("remove_template", table="Frost")
    table.do("injure", who="Orla", roll=3)
    assert [injury.effect for injury in table.campaign.party[0].injuries] == ["Frost", "Fire"]


def test_a_template_that_is_saved_again_keeps_its_roll_unless_it_is_edited(table):
    table.do("template", name="lost ear", effect="Hears less")
    assert table.campaign.templates[-1].roll == "66"
    table.do("template", name="Lost ear", replaces="Lost ear")
    assert table.campaign.templates[-1].roll == ""


def test_an_edit_can_move_a_template_to_another_table(table):
    table.do("template", name="Torn ear", table="Head", replaces="Lost ear", replaces_in="")
    assert [(one.table, one.name) for one in table.campaign.templates[1:]] == [
        ("", "Split lip"),
        ("Head", "Torn ear"),
    ]


@pytest.mark.parametrize(
    ("rolls", "dice", "gap"),
    [
        (["11-36", "41-66"], "D66", ""),
        (["11-26", "41-65"], "D66", "31-36 and 66"),
        (["1-10", "12-19"], "1d20", "11 and 20"),
        (["2-6", "7-12"], "2d6", ""),
        (["5 or less", "6-95", "96+"], "1d100", ""),
    ],
)
def test_the_dice_and_the_gaps_follow_from_the_rolls(rolls, dice, gap):
    table = with_rolls(*rolls)
    assert str(table.dice) == dice
    assert table.flaws() == ([f"On {dice}, the injury table has a gap at {gap}."] if gap else [])


def test_dice_that_the_gm_names_come_before_those_that_fit():
    assert str(with_rolls("1-6", "7+", dice="2d6").dice) == "2d6"


def test_d66_is_two_dice_read_as_tens_and_ones():
    randint = random.Random(1).randint
    faces = range(1, 7)
    assert {D66.roll(randint) for _ in range(500)} == {10 * tens + ones for tens in faces for ones in faces}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_injures_by_a_roll(system):
    table = Table(system)
    table.do("add", name="Orla", **{one.key: 9 for one in system.table("roster").columns[1:] if one.required})
    table.do("template", name="Stiff neck", roll="1-4")
    needs = {"tier": "harmful", "levels": 1, "amount": 1}
    own = system.action(system.injuries.action).inputs.model_fields
    table.do(system.injuries.action, who="Orla", roll=2, **{key: needs[key] for key in needs if key in own})
    assert [injury.name for injury in table.campaign.party[0].injuries] == ["Stiff neck"]


def test_rows_are_one_step_with_one_line_about_them_all():
    table = Table("critical")
    [entry] = table.do("add", rows=[{"name": name, "max_health": 9} for name in ("Dov", "Mara")]).entries
    assert (entry.text, entry.about) == ("Imported 2 characters: Dov and Mara.", ("c-1", "c-2"))
    assert table.refused("add", rows=[{"name": "Tam", "max_health": 9}, {"name": "Ilse"}]).field == (
        "rows",
        1,
        "max_health",
    )
