from tests.fixtures.calendars import saved, simple_calendar
from tests.fixtures.campaigns import make_campaign
from tests.ui.files.test_tables_in_the_window import drop

FIVE_DAYS = {
    "do": "calendar",
    "kind": "custom",
    "months": [{"name": "Thaw", "days": 12}, {"name": "Bloom", "days": 8}],
    "weekdays": ["Iron", "Tin", "Lead", "Gold", "Salt"],
    "leap": {"month": "Bloom", "every": 4},
    "era": "NR",
    "today": "3 Thaw 6",
    "weekday": "Gold",
}


def months(gm):
    return [(month.name, month.days) for month in gm.session.campaign.calendar.months]


def clock(gm):
    return f"{gm.page.clock.weekday.text()} {gm.page.clock.time.text()}"


def test_an_import_is_previewed_with_what_is_left_out_and_can_be_put_right(gm, path, pick, tmp_path):
    gm.launch(path).quick("import calendar")
    pick(saved(tmp_path, simple_calendar()))
    assert "calendar.json, from Simple Calendar" in gm.words
    assert "Left out: moons." in gm.words
    assert gm.status["date"] == "Day 1"
    gm.fill("Today", "Ember Eve 6")
    gm.press("Return")
    assert (gm.status["date"], gm.page.clock.weekday.isVisible()) == ("Ember Eve 6 NR", False)
    gm.press("Ctrl+Z")
    assert gm.status["date"] == "Day 1"


def test_a_file_that_is_no_calendar_is_refused_by_name(gm, path, pick, tmp_path):
    gm.launch(path).quick("import calendar")
    pick(saved(tmp_path, {"name": "Vale"}))
    assert "calendar.json was not imported. It is not a calendar from" in gm.words
    gm.click("OK")


def test_a_calendar_is_carried_to_another_campaign(gm, pick, tmp_path):
    gm.start("critical", FIVE_DAYS).quick("export calendar")
    pick(tmp_path / "vale")
    gm.quit()
    gm.launch(make_campaign(tmp_path / "Other.sawbones")).quick("import calendar")
    pick(tmp_path / "vale.json")
    gm.press("Return")
    assert (clock(gm), gm.session.campaign.calendar.lengths(8)) == ("Gold 3 Thaw 6 NR, 08:00", [12, 9])


def test_months_are_pasted_as_a_list_and_moved(gm):
    gm.start("critical").menu("Campaign", "Calendar")
    gm.choose("Calendar", "My own")
    gm.click("Paste a list")
    gm.field("List of months").setPlainText("Thaw 30\nFrost 28/29\nMoot 1 festival")
    gm.settle()
    gm.click("Use these months")
    gm.choose("Place in the year", "2", nth=2)
    gm.fill("Today", "Moot 8")
    assert "This year has 60 days." in gm.words
    gm.press("Return")
    assert months(gm) == [("Thaw", 30), ("Moot", 1), ("Frost", 28)]


def test_trying_a_shape_or_another_kind_loses_nothing(gm):
    gm.start("critical", FIVE_DAYS).menu("Campaign", "Calendar")
    gm.fill("Month", "Melt")
    gm.fill("Today", "3 Melt 6")
    gm.choose("Start from", "12 months of 30 days, and")
    assert "This year has 365 days." in gm.words
    gm.choose("Start from", "my calendar")
    gm.choose("Calendar", "Gregorian")
    assert gm.field("Today").text() == ""
    gm.choose("Calendar", "My own")
    gm.click("12-hour clock")
    gm.press("Return")
    assert clock(gm) == "Gold 3 Melt 6 NR, 8:00 am"
    gm.menu("Campaign", "Calendar")
    gm.choose("Calendar", "Plain")
    gm.press("Return")
    gm.quick("+2d")
    gm.menu("Campaign", "Calendar")
    gm.choose("Calendar", "My own")
    gm.press("Return")
    assert clock(gm) == "Iron 5 Melt 6 NR, 8:00 am"


def test_the_week_key_follows_the_calendar_and_a_typed_week_is_seven_days(gm):
    gm.start("bedrest", FIVE_DAYS).quick("next week")
    assert clock(gm) == "Gold 8 Thaw 6 NR, 08:00"
    gm.quick("+1w")
    assert gm.status["now"] == "Day 13 08:00:00"


def test_a_dropped_calendar_opens_the_same_preview(gm, path, tmp_path):
    drop(gm.launch(path), saved(tmp_path, simple_calendar()))
    assert "calendar.json, from Simple Calendar" in gm.words
    gm.press("Return")
    assert months(gm)
