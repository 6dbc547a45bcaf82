"""What a rulebook's game says where the rulebook gives no words of its own."""

import pytest

from tests.contract.filling import laid_out
from tests.contract.sentences import read_out
from tests.table import Table
from tracker.engine.forms.blocks import Sentence
from tracker.reports.downtime import before_and_after


@pytest.fixture
def table():
    table = Table("srd5")
    for name in ("Mercy", "Thorin"):
        table.do("add", name=name, max_hp=20, level=3, con=3, hit_die="d10")
    return table


def test_the_dice_of_a_timer_stand_in_a_sentence(table):
    table.do("damage", who="Mercy", amount=22)
    step = {"do": "stabilize", "who": table["Mercy"]["id"], "result": {"outcome": "success"}}
    blocks = laid_out(table.system, table.campaign, step).blocks
    said = [" ".join(map(read_out, block.parts)) for block in blocks if isinstance(block, Sentence)]

    assert "Mercy wakes in [1d4] hours" in said
    assert "[Injury]" not in said[0]


def test_someone_who_was_down_comes_round(table):
    table.do("damage", who="Mercy", amount=22)
    table.do("stabilize", who="Mercy", healer="Thorin", result={"outcome": "success", "rolls": [2]})
    before = table.campaign
    entries = table.do("advance", by="2h").entries

    assert entries[0].text == "Mercy comes round."
    assert ("good", "Came round") in before_and_after(table.system, before, table.campaign, entries).table[
        0
    ].after


def test_hit_dice_are_told_as_the_roll_and_what_is_added(table):
    table.do("damage", who="Thorin", amount=15)
    table.do("short_rest", who=["Thorin"], spend=2, result={"rolls": [6]})
    table.do("advance", by="1h")

    assert "12 Hit Points: 6 rolled, +6 for Con" in "".join(table.told())  # 2 dice × Con 3
