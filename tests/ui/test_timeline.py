"""The timeline, the look at a later day, and downtime in one step, by the real keys and mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.table import SYSTEMS
from tests.ui.test_eraser import click
from tracker.engine.base.durations import DAY

HURT = (
    {"do": "add", "name": "Dov", "max_health": 16, "health": 4},
    {"do": "add", "name": "Ilse", "max_health": 10},
    {"do": "add", "name": "Tam", "max_health": 10},
    {"do": "injure", "who": "Ilse", "name": "Sprain", "recovery": "2d"},
)


def ward(gm):
    """The cards by name, less the date and the button, which a forecast leaves out."""
    cards = (getattr(row.content, "card", None) for row in gm.page.ward.list.rows.rows)
    return {card.name: card._replace(outlook="", offer=None).spoken for card in cards if card}


def with_forecasts(gm):
    while not gm.page.view_model.settled:
        gm.settle()
    return gm.page.timeline


def test_a_week_on_the_road_takes_six_keys(gm):
    gm.start("critical", *HURT)
    gm.press("A", "7", "D", "Tab", "1", "Return")
    assert (gm.keys, gm.status["now"], gm["Dov"]["health"], gm.dialog) == (6, "Day 8 08:00:00", 11, None)
    assert "Dov. Before: Health 4 / 16. After: Health 11 / 16. Left: 5 Health." in gm.listed(
        gm.page.summaries.panel.list
    )


def test_resting_until_fit_takes_two_keys_and_a_number_and_is_one_step_that_the_eraser_can_change(gm):
    gm.start("critical", *HURT)
    assert with_forecasts(gm).fit.text() == "Everyone is fit on Day 13"
    gm.press("Shift+R")
    gm.type("3")
    assert gm.dialog.main_button.label == "Rest until Day 5"
    gm.press("Return")
    assert (gm.keys, gm.status["now"], gm["Dov"]["health"]) == (2, "Day 5 05:00:00", 16)
    gm.click_spot(gm.page.side.journal.list, lambda does: does == "Fold")
    click(gm, "The party rests for", "Change")
    gm.fill("Hits a night", "2")
    gm.press("Return")
    assert (gm.status["now"], gm["Dov"]["health"]) == ("Day 7 05:00:00", 16)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm.status["now"], gm["Dov"]["health"]) == ("Day 1 08:00:00", 4)


def test_where_no_night_is_rolled_it_takes_two_keys_alone(gm):
    gm.start(
        "bedrest",
        {"do": "add", "name": "Hild"},
        {"do": "wound", "who": "Hild", "levels": 3, "treatment": "success"},
    )
    gm.press("Shift+R", "Return")
    assert (gm.status["now"], gm["Hild"]["levels"]) == ("Day 31 08:00:00", 0)
    assert not with_forecasts(gm).rest.isVisible()


def test_each_may_have_their_own_hits_and_a_caregiver(gm):
    gm.start("critical", *HURT)
    gm.press("Shift+R", "Alt+O")
    gm.fill("Dov's Hits", "6")
    gm.choose("Dov's caregiver", "Tam")
    assert "Tam tends Dov" in gm.preview
    gm.press("Return")
    assert (gm.status["now"], gm["Dov"]["health"]) == ("Day 3 08:00:00", 16)


def test_going_on_after_a_ruling_keeps_the_hits(gm):
    gm.start("critical", *HURT, {"do": "remind", "text": "Rent", "after": "1d"})
    gm.press("Shift+R", "3", "Return", "Return", "P")
    assert (gm.status["now"], gm["Dov"]["health"], gm.dialog) == ("Day 5 05:00:00", 16, None)


def test_dragging_shows_a_later_day_and_changes_nothing_until_enter(gm):
    gm.start("critical", *HURT)
    lanes, today, campaign = with_forecasts(gm).lanes, ward(gm), gm.session.campaign
    assert [row.partition(":")[0] for row in gm.listed(lanes)] == ["Dov", "Ilse"]
    QTest.mousePress(
        lanes.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(lanes.axis.x(campaign.now + DAY), 5)
    )
    QTest.mouseMove(lanes.viewport(), there := QPoint(lanes.axis.x(campaign.now + 5 * DAY) + 3, 5))
    QTest.mouseRelease(lanes.viewport(), Qt.MouseButton.LeftButton, pos=there)
    gm.settle()
    shown = ward(gm)
    assert "Health 9 / 16" in shown["Dov"]
    assert "Sprain" not in shown["Ilse"]
    assert "Day 6, if they rest each night and each night gives 1 Hit" in gm.words
    gm.press("Escape")
    assert (ward(gm), gm.session.campaign) == (today, campaign)
    QTest.mouseClick(lanes.viewport(), Qt.MouseButton.LeftButton, pos=there)
    gm.press("Return", "Return")
    assert (gm.status["now"], ward(gm)) == ("Day 6 08:00:00", shown)


def test_an_action_brings_back_today(gm):
    gm.start("critical", *HURT)
    with_forecasts(gm)
    gm.press("Shift+T", "End")
    assert "Health 16 / 16" in ward(gm)["Dov"]
    gm.page.commands.commit({"do": "damage", "who": "Dov", "amount": 1})
    assert "Health 3 / 16" in ward(gm)["Dov"]


def test_a_game_with_no_clock_looks_ahead_by_its_beats(gm):
    gm.start("fate", sample=True)
    timeline, today = with_forecasts(gm), ward(gm)
    assert not timeline.rest.isVisible()
    assert not any(":0" in tick.label or "Day" in tick.label for tick in timeline.lanes.scale.ticks)
    gm.press("Shift+T", "End")
    assert ("Knife" in today["Imre"], "Knife" in ward(gm)["Imre"]) == (True, False)


@pytest.mark.parametrize("rules", [key for key in SYSTEMS if key != "rulebook"])
def test_every_stop_of_every_sample_can_be_shown(gm, rules):
    gm.start(rules, sample=True)
    if gm.session.campaign.fight:
        gm.page.commands.commit({"do": "end_fight"})
    lanes, today, campaign = with_forecasts(gm).lanes, ward(gm), gm.session.campaign
    for _ in lanes.scale.stops[1:]:
        lanes.step(1)
    assert ward(gm) != today
    lanes.choose(None)
    assert (ward(gm), gm.session.campaign) == (today, campaign)
