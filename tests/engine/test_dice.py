"""Dice notation has one reader. Where its users differ, they say so by name."""

import pytest

from tests.table import Table
from tracker.engine.base.dice import D66, Dice, read_dice
from tracker.engine.base.formulas import parse
from tracker.engine.base.table_rolls import table_dice


def span(dice):
    return dice.lowest, dice.highest


@pytest.mark.parametrize("text", ["d%", "1D%", "d100"])
def test_percentile_dice_are_the_same_everywhere(text):
    assert read_dice(text) == table_dice(text) == parse(text).dice()[0] == Dice(1, 100)


def test_only_a_table_reads_d66_as_tens_and_ones():
    assert (table_dice("d66"), read_dice("d66")) == (D66, Dice(1, 66))


def test_a_tables_roll_may_fall_below_one_and_an_amount_may_not():
    assert (span(table_dice("1d4-3")), span(read_dice("1d4-3"))) == ((-2, 1), (1, 1))


def test_a_table_may_add_several_kinds_of_dice():
    dice = table_dice("d6+1d8 + 1")
    assert (str(dice), span(dice), table_dice(str(dice))) == ("1d6 + 1d8 + 1", (3, 15), dice)
    assert dice.chance_of_at_most(3) == 1 / 48
    assert read_dice("1d6 + 1d8") is None


@pytest.mark.parametrize(
    "step",
    [
        {"action": "injure", "name": "Gut", "timer": "1d4h"},
        {"action": "injure", "name": "Gut", "recovery": "1d4h"},
        {"action": "condition", "name": "Dazed", "lasts": "1d4h"},
        {"action": "field_treatment", "healer": "Dov", "takes": "1d4h"},
    ],
)
def test_1d4h_is_dice_for_how_long_something_lasts(step):
    table = Table("critical")
    table.do("add", name="Dov", max_health=16)
    reason = table.refused(who="Dov", **step).reason
    assert "Roll 1d4h and give the result. If you meant days, write 1d 4h." in reason


def test_a_skip_of_1d4h_is_a_day_and_four_hours():
    table = Table("critical")
    table.do("advance", by="1d4h")
    assert table.status["now"] == "Day 2 12:00:00"
