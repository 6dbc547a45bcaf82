from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.ui.blocks.month_page import MonthPageView

CAMPAIGN = (
    {
        "do": "calendar",
        "kind": "custom",
        "months": [
            {"name": "Thaw", "days": 10},
            {"name": "Lantern Night", "days": 1, "outside_week": True},
            {"name": "Sowing", "days": 10},
        ],
        "weekdays": ["Ash", "Birch", "Cedar", "Dogwood", "Elm"],
        "today": "2 Thaw 1",
        "era": "AE",
    },
    {"do": "add", "name": "Kit", "max_health": 9},
    {"do": "injure", "who": "Kit", "name": "Sprain", "recovery": "7d 3h"},
)


def chosen(gm):
    return gm.field("Time").text()


def test_the_day_on_which_somebody_heals_is_picked_by_keyboard(gm):
    gm.start("critical", *CAMPAIGN).press("A", "Alt+D")
    assert chosen(gm) == "3 Thaw 1 AE, 08:00"
    gm.press("Down", "Down")
    assert chosen(gm) == "Lantern Night 1 AE, 08:00"
    gm.press("PgDown")
    assert chosen(gm) == "1 Sowing 1 AE, 08:00"
    gm.press("PgUp")
    assert chosen(gm) == "2 Thaw 1 AE, 08:00"
    gm.press("Down", "Right", "Right")
    assert "Dogwood 9 Thaw 1 AE. Kit: Sprain heals" in gm.dialog.findChild(MonthPageView).accessibleName()
    gm.press("Return")
    assert (gm.status["now"], gm["Kit"]["injuries"]) == ("Day 8 11:00:00", [])


def test_a_click_picks_a_day_that_is_not_past_and_typing_turns_the_page(gm):
    gm.start("critical", *CAMPAIGN).press("A")
    gm.click("Pick a day")
    view = gm.dialog.findChild(MonthPageView)
    for day in (view.page.days[5], view.page.days[0]):
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.cell(day).center())
    assert chosen(gm) == "6 Thaw 1 AE, 08:00"
    gm.fill("Time", "4 Sowing")
    assert view.page.title == "Sowing 1 AE"
    gm.press("Return")
    assert gm.status["date"] == "4 Sowing 1 AE"
