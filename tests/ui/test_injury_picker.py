"""The list on which an injuring dialog opens, by keys and by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.systems.test_starter_table import SHEETS, every_game
from tracker.engine.base.body import Region
from tracker.ui.erasing import Erasing

KEYS = {"bedrest": "W", "squad": "W"}


def start(gm, game, *steps):
    return gm.start(game, {"do": "add", "name": "Ilse", **SHEETS.get(game, {})}, *steps)


def injuries(gm):
    return gm.session.campaign.party[0].injuries


def names(gm):
    return [row.name for row in gm.dialog.picker.picking.shown]


def click_region(gm, region):
    figure = gm.dialog.picker.view.figure
    QTest.mouseClick(figure, Qt.MouseButton.LeftButton, pos=figure.figure.centre(region).toPoint())
    gm.settle()


def click_the_button_of(gm, name):
    """Point at a row that is in view, and click the button that appears on it."""
    rows = gm.dialog.picker.view.list
    rect = rows.visualRect(rows.rows.index(names(gm).index(name)))
    assert rows.viewport().rect().contains(rect.center())
    point = QPoint(rect.right() - rect.height(), rect.center().y())
    QTest.mouseMove(rows.viewport(), point - QPoint(1, 0))
    QTest.mouseMove(rows.viewport(), point)
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
    gm.settle()


@every_game
def test_a_broken_left_arm_takes_three_clicks(gm, game):
    start(gm, game)
    gm.click({"bedrest": "Wound", "squad": "Wound", "srd5": "Add injury"}.get(game, "Injure"))
    click_region(gm, Region.LEFT_UPPER_ARM)
    click_the_button_of(gm, "Broken arm")
    assert (gm.dialog, gm.keys) == (None, 0)
    assert [(injury.name, injury.regions) for injury in injuries(gm)] == [("Broken arm", ("left_upper_arm",))]


@every_game
def test_a_random_injury_takes_three_keys(gm, game):
    start(gm, game).press(KEYS.get(game, "I"), "Ctrl+R", "Return")
    assert (gm.dialog, gm.keys, len(injuries(gm))) == (None, 3, 1)


def test_roll_keeps_to_the_rows_that_are_shown_and_rolls_their_dice(gm, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: min(4, high))
    start(gm, "critical").press("I")
    gm.type("sprained a")
    gm.press("Ctrl+R")
    assert "6 days on 1d6 + 2." in gm.preview
    gm.press("Return")
    assert [(injury.name, injury.location) for injury in injuries(gm)] == [("Sprained ankle", "Right ankle")]
    assert gm["Ilse"]["fit_at"] == "Day 7 08:00:00"


def test_tab_opens_the_rows_details_and_its_name_can_change(gm):
    start(gm, "critical").press("I")
    gm.type("broken arm")
    gm.press("Tab")
    assert gm.field("Recovery").text() == "4 weeks"
    gm.fill("Name", "Snapped arm")
    gm.press("Return")
    assert [(injury.name, injury.treatment_required) for injury in injuries(gm)] == [("Snapped arm", True)]


def test_a_name_that_starts_a_rows_is_new_one_key_up_and_is_remembered(gm):
    start(gm, "critical").press("I")
    gm.type("Broken")
    gm.press("Up", "Return", "I")
    assert [(injury.name, injury.effect) for injury in injuries(gm)] == [("Broken", "")]
    assert names(gm)[0] == "Broken"
    gm.press("Escape")


def test_a_plain_name_is_not_taken_for_the_start_of_a_starter_row(gm):
    start(gm, "critical").press("I")
    gm.type("Gash")
    assert names(gm) == ["Gashed flank"]
    gm.press("Return")
    assert [(injury.name, injury.location) for injury in injuries(gm)] == [("Gash", "")]


def test_a_new_name_that_needs_a_number_goes_on_to_ask_for_it(gm):
    start(gm, "bedrest").press("W")
    gm.type("Boar tusk")
    gm.press("Return")
    gm.type("2")
    gm.press("Return")
    assert [(injury.name, injury.levels) for injury in injuries(gm)] == [("Boar tusk", 2)]


def test_a_number_typed_first_is_still_basics_days(gm):
    start(gm, "basic").press("I")
    gm.type("12")
    gm.press("Return")
    assert injuries(gm)[0].numbers == {"days": 12}


def test_basics_own_dialog_takes_a_row_that_says_how_long_it_lasts(gm):
    start(gm, "basic", {"do": "template", "name": "Stiff neck", "lasts": "2 days"}).press(
        "I", "Down", "Return"
    )
    assert gm["Ilse"]["fit_at"] == "Day 3 08:00:00"


def test_the_starter_table_says_whose_it_is_and_can_be_hidden_and_shown(gm):
    start(gm, "critical").press("I")
    assert "not from your book" in gm.words
    gm.click("Hide it")
    assert names(gm) == []
    gm.click("Show the starter table")
    assert "Broken arm" in names(gm)
    gm.press("Escape")


def test_a_place_that_the_dialog_is_opened_with_narrows_it_and_is_kept(gm):
    start(gm, "squad").page.commands.open({"do": "wound", "who": "c-1", "location": "Left forearm"})
    gm.settle()
    assert "Broken leg" not in names(gm)
    gm.press("Down", "Return")
    assert [(injury.name, injury.location) for injury in injuries(gm)] == [("Broken arm", "Left forearm")]


@pytest.mark.parametrize("typed_step", [False, True])
def test_the_eraser_changes_an_injury_from_the_starter_table(gm, typed_step):
    start(gm, "critical")
    if typed_step:
        gm.session.commit([{"do": "injure", "who": "Ilse", "name": "Broken arm", "table": "Starter"}])
    else:
        gm.press("I")
        gm.type("broken arm")
        gm.press("Return")
    Erasing(gm.window, gm.page.view_model, gm.page.commands, len(gm.session.journal) - 1).change()
    gm.settle()
    assert (gm.dialog.picker, gm.field("Recovery").text()) == (None, "4 weeks")
    gm.fill("Recovery", "2 days")
    gm.press("Return")
    (injury,) = injuries(gm)
    assert (injury.name, injury.treatment_required, injury.recovery.length) == ("Broken arm", True, 2 * 86400)


def test_the_buttons_stay_where_they_are_as_a_dialog_grows(gm):
    start(gm, "critical").press("I")

    def corner():
        return gm.dialog.main_button.mapTo(gm.window, gm.dialog.main_button.rect().bottomRight())

    places, heights = {corner().toTuple()}, set()
    for label in ("Change the details", "▸ Effect", "▸ It happened"):
        gm.click(label)
        places.add(corner().toTuple())
        heights.add(gm.dialog.height())
    assert len(places) == 1 < len(heights)
    gm.press("Escape")


def test_quick_entry_can_ask_for_a_roll_with_no_table_of_the_gms(gm):
    start(gm, "critical").quick("ilse injure roll")
    rolled = gm.dialog.picker.picking.lit.name
    gm.press("Return")
    assert [injury.name for injury in injuries(gm)] == [rolled]


def test_a_game_with_nothing_to_list_opens_on_its_form_until_something_has_been_typed(gm):
    start(gm, "fate").press("I")
    assert gm.dialog.picker is None
    gm.type("Rattled")
    gm.press("Return", "I")
    assert names(gm) == ["Rattled"]
    gm.press("Escape")
