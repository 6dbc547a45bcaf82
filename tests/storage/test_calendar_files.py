"""Other tools' calendars keep their dates and weekdays, and what cannot be held is named."""

import json
from copy import deepcopy

import pytest

from tests.fixtures.calendars import donjon, fantasy_calendar, saved, seasons_and_stars, simple_calendar
from tests.table import Table
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.paths import put_at
from tracker.storage.calendars.files import calendar_json, read_calendar
from tracker.storage.errors import StorageError


@pytest.fixture
def imported(tmp_path):
    def imported(content):
        planned, table = read_calendar(saved(tmp_path, content)), Table("critical")
        table.do("calendar", **{key: value for key, value in planned.step.items() if key != "do"})
        table.notes = " ".join(planned.notes)
        return table

    return imported


def today(table, *skips):
    for skip in skips:
        table.do("advance", to=skip)
    return table.status["weekday"], table.status["date"]


# A common year has 17 days in the week, and 3 Bloom has 11 before it.
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        # Years 0 to 5, of which 0 and 4 leap: (1 + 6 × 17 + 2 + 11) % 5 = 1.
        ({"calendar": simple_calendar(), "notes": []}, ("Tin", "3 Bloom 6 NR")),
        ({"exportVersion": 2, "calendars": [simple_calendar()], "notes": {"a": []}}, ("Tin", "3 Bloom 6 NR")),
        # From the year zero 5: (0 + 17 + 11) % 5 = 3.
        (simple_calendar(year={"yearZero": 5}), ("Gold", "3 Bloom 6")),
        # Year 3 leaps, and the tool counts year 0 as well: (1 + 6 × 17 + 2 + 11) % 5 = 1.
        (
            simple_calendar(leapYear={"rule": "custom", "customMod": 4, "startingYear": 3}),
            ("Tin", "3 Bloom 6 NR"),
        ),
        # No leap years: (1 + 102 + 11) % 5 = 4.
        (simple_calendar(leapYear={"rule": "none"}), ("Salt", "3 Bloom 6 NR")),
        # Years 2 to 5: (1 + 4 × 17 + 1) % 5 = 0.
        (seasons_and_stars(), ("Iron", "1 Rime 6 NR")),
        # A festival counts for the week unless it says not: (1 + 4 × 18 + 1) % 5 = 4.
        (seasons_and_stars(intercalary=[{"name": "Eve", "before": "Rime"}]), ("Salt", "Eve 6 NR")),
        # Years 1 to 5, from the second weekday: (1 + 5 × 17 + 1 + 11) % 5 = 3.
        (fantasy_calendar(), ("Gold", "3 Bloom 6")),
        (fantasy_calendar({"year_zero_exists": True}), ("Tin", "3 Bloom 6")),
        (fantasy_calendar(overflow=False), ("Lead", "3 Bloom 6")),
        (donjon(), ("Gold", "1 Rime 6")),
    ],
)
def test_today_falls_on_the_weekday_that_the_tool_gives_it(imported, content, expected):
    assert today(imported(content)) == expected


@pytest.mark.parametrize("content", [simple_calendar(), seasons_and_stars(), fantasy_calendar()])
def test_festivals_and_leap_days_come_along(imported, content):
    table = imported(content)
    assert today(table, "Ember Eve")[0] is None
    assert today(table, "9 Bloom")[1].startswith("9 Bloom 8")


def test_a_month_may_start_on_its_own_weekday_and_a_festival_may_be_in_the_week(imported):
    content = simple_calendar()
    content["months"][1]["intercalaryInclude"] = True
    content["months"][2]["startingWeekday"] = 5
    table = imported(content)
    assert today(table) == ("Tin", "3 Bloom 6 NR")
    assert today(table, "Ember Eve") == ("Gold", "Ember Eve 7 NR")  # (1 + 7 × 18 + 2 + 9) % 5 = 3


def test_a_leap_day_outside_the_week_follows_its_month_by_a_rule_with_exceptions(imported):
    is_obsolete = {
        "name": "Moot",
        "timespan": 0,
        "intercalary": True,
        "day": 9,
        "interval": "8,!4,2",
        "offset": 1,
    }
    table = imported(fantasy_calendar(leap_days=[is_obsolete], today={"year": 3, "timespan": 0, "day": 10}))
    assert (today(table), table.notes) == ((None, "Moot 3"), "")
    assert [year for year in range(1, 14) if table.campaign.calendar.is_leap(year)] == [1, 3, 7, 9, 11]


@pytest.mark.parametrize(
    ("content", "years"),
    [
        (simple_calendar(leapYear={"rule": "custom", "customMod": 4, "startingYear": 3}), [3, 7, 11]),
        (simple_calendar(leapYear={"rule": "gregorian", "startingYear": 105}), [1, 9]),
        (
            fantasy_calendar(
                leap_days=[{"timespan": 0, "cyclic_interval": True, "interval": "1", "offset": 5}]
            ),
            [1, 6, 11],
        ),
        (
            fantasy_calendar(
                leap_days=[{"timespan": 0, "cyclic_interval": True, "interval": "3,7", "offset": 8}]
            ),
            [3, 7, 11],
        ),
    ],
)
def test_leap_years_fall_where_the_tool_puts_them(imported, content, years):
    calendar = imported(content).campaign.calendar
    assert [year for year in range(1, 13) if calendar.is_leap(year)] == years


def test_a_cycle_of_unevenly_spaced_leap_years_is_refused(imported):
    with pytest.raises(StorageError, match="“2,5,7” of a cycle of 8"):
        imported(fantasy_calendar(leap_days=[leap_day("2,5,7", cyclic_interval=True, offset=8)]))


def test_seasons_and_stars_is_gregorian_where_its_file_is_silent(imported):
    months = [
        {"name": "January", "days": 31},
        {"name": "February", "days": 28},
        {"name": "Rest", "days": 306},
    ]
    table = imported({"year": {"currentYear": 2024}, "months": months})
    assert today(table, "29 February") == ("Thursday", "29 February 2024")


def leap_day(interval, **more):
    return {"name": f"Leap {interval}", "timespan": 0, "interval": interval, **more}


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (simple_calendar(), "Left out: moons."),
        (simple_calendar(time={"hoursInDay": 20}), "its day of 20 hours"),
        ({"calendars": [simple_calendar(), simple_calendar(name="Hill")]}, "but the first: “Hill”"),
        (simple_calendar(weekdays=[{"name": "1"}, {"name": "Rest"}, {"name": "rest"}]), "“rest (3)”"),
        (simple_calendar(year={"prefix": "AC "}), "“AC” is written after the year"),
        (seasons_and_stars(), "does not say what day it is, so today is 1 Rime 6."),
        (seasons_and_stars(intercalary=[{"name": "Eve", "after": "Fog"}]), "“Eve”, which is beside no month"),
        (fantasy_calendar(leap_days=[leap_day("4", intercalary=True, day=3)]), "moved to the end of “Rime”"),
        (donjon(months=[None, "Bloom"], month_len={"0": 9, "Bloom": 8}), "is called “Month 1”"),
        (donjon(n_moons=2), "Left out: moons."),
    ],
)
def test_what_is_left_out_or_changed_is_named(imported, content, note):
    assert note in imported(content).notes


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Thaw,30", "is not a calendar in JSON"),
        (fantasy_calendar(leap_days=[leap_day("4"), leap_day("7")]), "“Leap 7” comes by a second rule"),
        (fantasy_calendar(leap_days=[leap_day("5,3")]), "comes by the rule “5,3”"),
        (
            fantasy_calendar(eras=[{"name": "II", "settings": {"restart": True}}]),
            "“II” counts the years afresh",
        ),
        (fantasy_calendar(eras=[{"name": "II", "settings": {"ends_year": True}}]), "“II” cuts a year short"),
        ([1], "not a calendar from Simple Calendar"),
        (donjon(month_len={"Rime": 9}), "no length for the month “Bloom”"),
        (donjon(month_len={"Rime": 9, "Bloom": 5000}), "at most 1,000. See months › 2 › days"),
        (donjon(months=["M"] * 101), "limit of 100"),
        (simple_calendar(currentDate={"year": 1, "month": 7}), "in no month"),
        (simple_calendar(currentDate={"year": 1, "month": 0, "day": 40}), "has no day 41"),
        ({"sawbones_calendar": 2}, "later version"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(tmp_path, content, reason):
    with pytest.raises(StorageError, match=reason):
        read_calendar(saved(tmp_path, content))


def paths(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(inner, dict | list):
            yield from paths(inner, (*path, key))


@pytest.mark.parametrize("content", [simple_calendar(), seasons_and_stars(), fantasy_calendar(), donjon()])
def test_any_wrong_value_gives_a_calendar_or_a_sentence(imported, content):
    for path in paths(content):
        for wrong in (None, 0, -3, 10**30, "", [], {}):
            put_at(spoiled := deepcopy(content), path, wrong)
            try:
                assert imported(spoiled).campaign.calendar.months
            except StorageError as error:
                assert str(error).endswith(".")


@pytest.mark.parametrize(
    "content",
    [
        simple_calendar(currentDate={"year": 6, "month": 1, "day": 0}),
        fantasy_calendar(overflow=False),
        {
            "sawbones_calendar": 1,
            "kind": "gregorian",
            "today": "3 May 1900",
            "era": "AD",
            "twelve_hour": True,
        },
    ],
)
def test_an_export_imports_again_unchanged(imported, content):
    first = imported(content)
    again = imported(json.loads(calendar_json(first.campaign)))
    assert (again.campaign.calendar, again.notes) == (first.campaign.calendar, "")


def test_plain_days_have_nothing_to_export():
    with pytest.raises(Refusal, match="plain days"):
        calendar_json(Table("critical").campaign)
