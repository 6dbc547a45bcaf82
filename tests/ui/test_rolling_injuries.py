"""A roll on the GM's table, in the dialog and in quick entry."""

import pytest

from tests.table import Table
from tracker.engine.entry.quick.entry import understand
from tracker.engine.forms.form import Form

ROWS = [
    {"name": "Stiff neck", "roll": "11-36", "recovery": "4 days"},
    {"name": "Split lip", "roll": "41-66", "recovery": "2d6 days"},
]


@pytest.fixture
def gm(gm):
    return gm.start(
        "critical", {"do": "add", "name": "Orla", "max_health": 12}, {"do": "template", "rows": ROWS}
    )


def injuries(gm):
    return [(one["name"], one["recovers_at"]) for one in gm["Orla"]["injuries"]]


def test_the_number_that_was_rolled_stands_for_the_name(gm):
    gm.press("I")
    gm.type("35")
    assert "Stiff neck" in gm.preview
    gm.press("Return")
    assert injuries(gm) == [("Stiff neck", "Day 5 08:00:00")]


def test_a_rows_own_dice_are_asked_for_next(gm):
    gm.quick("orla injure 52")
    gm.type("7")
    gm.press("Return")
    assert injuries(gm) == [("Split lip", "Day 8 08:00:00")]


@pytest.mark.parametrize(
    ("dice", "typed", "read"),
    [("20 + 1d8 days", "5", "25 days"), ("20 + 1d8 days", "25", "25 days"), ("1d4+2 days", "3", "3")],
)
def test_a_number_typed_over_dice_with_a_modifier_is_read_only_if_it_has_one_meaning(dice, typed, read):
    assert Form({"recovery": dice}).duration("recovery", "Recovery").read(typed) == read


def test_one_key_rolls_on_the_table_and_then_the_rows_dice(gm, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: 5)
    gm.press("I", "Ctrl+R", "Ctrl+R", "Return")
    assert injuries(gm) == [("Split lip", "Day 11 08:00:00")]


def test_quick_entry_can_roll(gm, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: 2)
    gm.quick("orla injure roll")
    assert gm.field("Name").text() == "22"
    gm.press("Return")
    assert injuries(gm) == [("Stiff neck", "Day 5 08:00:00")]


def test_a_roll_that_the_dice_cannot_show_is_refused(gm):
    gm.quick("orla injure 19")
    gm.press("Return")
    assert "D66 cannot show 19" in gm.words
    gm.press("Escape")
    assert injuries(gm) == []


def test_another_table_is_named_in_quick_entry_and_listed_with_its_gaps(gm):
    gm.session.commit([{"do": "template", "name": "Singed hair", "roll": "1-3", "table": "Fire"}])
    gm.quick("orla injure 2 on fire")
    assert injuries(gm) == [("Singed hair", None)]
    gm.menu("Campaign", "Injury table")
    assert gm.listed(gm.dialog.list) == ["11–36  Stiff neck", "41–66  Split lip"]
    gm.dialog.tables.setFocus()
    gm.press("Down")
    assert "“Fire” has a gap at 4." in gm.words
    gm.click("Remove this table")
    assert [one.name for one in gm.session.campaign.templates] == ["Stiff neck", "Split lip"]
    gm.click("Close")


def test_a_bare_number_stays_the_levels_of_a_wound():
    table = Table("bedrest")
    table.do("add", name="Hild")
    table.do("template", name="Stiff neck", roll="1-6", levels=1)
    assert understand(table.state, "hild wound 2").steps[0] == {"do": "wound", "who": "c-1", "levels": 2}
    assert understand(table.state, "hild wound roll 2").steps[0] == {"do": "wound", "who": "c-1", "name": "2"}


def test_quick_entry_asks_for_what_a_row_leaves_open_and_the_rules_need(gm):
    gm.quit()
    gm.path = gm.path.with_name("tiered.sawbones")
    gm.start(
        "tiered",
        {"do": "add", "name": "Bryn", "max_vitality": 20},
        {"do": "template", "name": "Cut", "roll": "1-6"},
    )
    gm.quick("bryn injure 4")
    assert "Its row gives no Tier" in gm.words
    gm.choose("Tier", "Harmful")
    gm.click("Add the injury")
    assert [(one["name"], one["tier"]) for one in gm["Bryn"]["injuries"]] == [("Cut", "harmful")]
