"""Festivals, leap rules, eras and weeks, against a calendar that is walked one day at a time."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.odd_calendars import WEEK, calendars
from tests.table import Table
from tracker.engine.actions.dating import own_inputs
from tracker.engine.base.calendar import Calendar, Date, plain_time
from tracker.engine.base.calendar.month_list import read_months
from tracker.engine.base.calendar.shapes import SHAPES
from tracker.engine.base.durations import DAY, HOUR, MINUTE
from tracker.engine.base.values import MAX_SECONDS
from tracker.reports.request import Request, report

NOW = 8 * HOUR
FESTIVE = {
    "kind": "custom",
    "months": [
        {"name": "Thaw", "days": 10},
        {"name": "Lantern Night", "days": 1, "outside_week": True},
        {"name": "Sowing", "days": 10},
        {"name": "Revels", "days": 3, "outside_week": True},
    ],
    "weekdays": WEEK,
    "era": "AE",
}


def walked(calendar):
    """Each date and weekday from Day 1, which is a New Year's Day, by counting alone."""
    year, running, leap = calendar.date(0).year, calendar.first_weekday, calendar.leap
    while True:
        rules = (leap.every, leap.except_every, leap.unless_every) if leap else ()
        is_leap = sum(bool(rule) and (year - leap.from_year) % rule == 0 for rule in rules) % 2
        for place, month in enumerate(calendar.months):
            for day in range(month.leap_days if is_leap and month.leap_days is not None else month.days):
                at = WEEK.index(month.starts_on) + day if month.starts_on else running
                in_week = calendar.weekdays and not month.outside_week
                yield Date(year, place, day + 1), WEEK[at % len(calendar.weekdays)] if in_week else ""
                running += not month.outside_week
        year += 1


@settings(max_examples=60)
@given(calendars())
def test_dates_and_weekdays_agree_with_counting_the_days(calendar):
    for day, (date, weekday) in enumerate(islice(walked(calendar), 150)):
        assert (calendar.date(day), calendar.weekday(day * DAY)) == (date, weekday)
        assert calendar.parse(calendar.day(day * DAY), 0) == day * DAY


@settings(max_examples=200)
@given(calendars(), st.integers(-400 * DAY, 400 * DAY) | st.integers(-MAX_SECONDS, MAX_SECONDS))
def test_every_calendar_round_trips_its_dates_and_weekdays(calendar, instant):
    assert calendar.parse(calendar.show(instant), NOW) == instant
    table = Table("critical")
    table.campaign = table.campaign.replace(now=instant // 2)
    table.do("calendar", **own_inputs(calendar.own, instant // 2))
    again = table.campaign.calendar
    assert (again.day(instant), again.weekday(instant)) == (calendar.day(instant), calendar.weekday(instant))


@pytest.fixture
def table():
    table = Table("critical")
    table.do("calendar", **FESTIVE, today="9 Sowing 300", weekday="Elm")
    return table


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("lantern", "Lantern Night 301 AE, 08:00"),
        ("Lantern Night 305 AE 4:30 pm", "Lantern Night 305 AE, 16:30"),
        ("Revels", "1 Revels 300 AE, 08:00"),
        ("Revels 2", "2 Revels 300 AE, 08:00"),
        ("Revels 302", "1 Revels 302 AE, 08:00"),
        ("8 Sowing", "8 Sowing 301 AE, 08:00"),
        ("9 Sowing 06:00", "9 Sowing 300 AE, 06:00"),
        ("10 Sowing 12 am", "10 Sowing 300 AE, 00:00"),
        ("12:05 P.M.", "9 Sowing 300 AE, 12:05"),
        ("7am", "10 Sowing 300 AE, 07:00"),
    ],
)
def test_a_typed_time_is_the_next_that_fits(table, text, shown):
    calendar = table.campaign.calendar
    assert calendar.show(calendar.parse(text, NOW)) == shown


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("13:00 pm", "1 to 12"),
        ("11 Thaw", "has 10 days"),
        ("Thaw", "not a date"),
        ("1 Thaw 3 BC", "not a date"),
    ],
)
def test_a_time_that_fits_nothing_is_refused(table, text, reason):
    assert reason in table.refused("advance", to=text).reason


def test_the_start_of_a_month_s_name_is_still_a_date_where_it_could_be_a_time():
    calendar = Calendar(kind="custom", months=[{"name": "Amber", "days": 9}]).anchored(NOW, "1 Amber 5")
    assert [plain_time(calendar.parse(text, NOW)) for text in ("3 am", "3am")] == [
        "Day 3 08:00:00",
        "Day 2 03:00:00",
    ]


def test_the_29th_of_february_skips_a_century_that_has_none():
    calendar = Calendar.gregorian().anchored(NOW, "1 March 1896")
    assert calendar.day(calendar.parse("29 Feb", NOW)) == "29 February 1904"


def test_a_journal_s_span_stays_in_this_year_and_this_day(table):
    request = Request("journal", since="2 Thaw", until="7 am")
    span = report(table.system, table.campaign, [], request).span
    assert span == "from 2 Thaw 300 AE, 00:00 until 9 Sowing 300 AE, 07:00"


def test_the_own_calendar_keeps_time_while_others_are_tried(table):
    table.do("calendar", kind="gregorian", today="1 May 1900", twelve_hour=True)
    table.do("advance", by="2d")
    table.do("calendar", kind="plain", today="Day 90 13:00")
    table.do("advance", by="3d")
    assert (table.status["date"], table.status["weekday"]) == ("Day 93", None)
    table.do("calendar", kind="custom")
    calendar, now = table.campaign.calendar, table.campaign.now
    assert (calendar.weekday(now), calendar.show(now)) == ("Birch", "1 Thaw 301 AE, 1:00 pm")
    assert calendar.kept is None


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"months": [{"name": "Thaw", "days": 9, "leap_days": 8}]}, "how often"),
        ({"months": [{"name": "Thaw", "days": 0, "leap_days": 8}], "leap": {"every": 2}}, "Every year needs"),
        ({"months": [{"name": "Thaw", "days": 9, "starts_on": "Yew"}]}, "not one of the weekdays"),
        ({"leap": {"every": 4, "except_every": 10}}, "larger multiple of 4"),
        ({"leap": {"every": 4, "unless_every": 400}}, "which leap years are left out"),
        ({"era": "12"}, "would read as a number"),
        ({"today": "Lantern Night"}, "not a date"),
    ],
)
def test_an_impossible_year_is_refused_with_its_reason(table, inputs, reason):
    assert reason in table.refused("calendar", **FESTIVE | {"today": "1 Thaw 1"} | inputs).reason


def test_each_plain_shape_is_a_calendar(table):
    lengths = []
    for shape in SHAPES.values():
        table.do("calendar", kind="custom", **shape)
        lengths.append(sum(table.campaign.calendar.lengths(1)))
    assert lengths == [360, 365, 365, 364, 365]


@pytest.mark.parametrize(
    "text",
    [
        "Thaw 30\nHigh Sun 28/29\n\nMoot 1 festival",
        "Month\tDays\nThaw\t30\nHigh Sun\t28 / 29\nMoot\t1\tintercalary\n",
        "1. Thaw (30 days)\n2. High Sun - 28/29 days\n- Moot: 1 day, outside the week",
        "Thaw, 30, High Sun 28/29; Moot 1 festival",
    ],
)
def test_a_list_of_months_is_read_as_it_is_written(text):
    assert read_months(text, 100) == [
        {"name": "Thaw", "days": 30},
        {"name": "High Sun", "days": 28, "leap_days": 29},
        {"name": "Moot", "days": 1, "outside_week": True},
    ]


def test_a_pasted_name_alone_gets_no_length_and_a_long_list_is_refused():
    assert read_months("Thaw, Harvest Festival", 2) == [
        {"name": "Thaw", "days": None},
        {"name": "Harvest Festival", "days": None},
    ]
    with pytest.raises(ValueError, match="at most 2"):
        read_months("a, b, c", 2)


def test_times_are_as_exact_as_their_distance_needs_and_statuses_stay_exact():
    table = Table("critical")
    table.do("add", name="Kit", max_health=9)
    table.do("advance", by="54s")
    table.do("injure", who="Kit", name="Sprain", recovery="21d")
    state = table.state
    assert [state.when(state.now + ahead) for ahead in (4 * MINUTE, 9 * MINUTE, 3 * HOUR, 21 * DAY)] == [
        "08:04:54",
        "08:09",
        "11:00",
        "Day 22, 08:00",
    ]
    assert table.described("Kit").injuries[0].when == "heals Day 22"
    assert "Recovers by Day 22, 08:00)" in table.told()[-1]
    assert table["Kit"]["injuries"][0]["recovers_at"] == "Day 22 08:00:54"


@given(st.integers(0, 30 * DAY), st.integers(0, 30 * DAY))
def test_a_deadline_never_looks_later_than_it_is(now, ahead):
    calendar = Calendar()
    seems = calendar.parse(calendar.about(now + ahead, now), now - now % MINUTE)
    assert 0 <= now + ahead - seems < MINUTE


def test_the_era_can_be_changed_alone(table):
    table.do("calendar", kind="custom", era="NR")
    assert (table.status["weekday"], table.status["date"]) == ("Elm", "9 Sowing 300 NR")


def test_a_journal_that_counts_days_prints_no_time_beside_each_line():
    table = Table("bedrest")
    table.do("note", text="Snow.")
    table.do("advance", by="2d")
    view = report(table.system, table.campaign, table.journal, Request("journal")).view
    note = table.journal[0]
    assert [view.time_of(entry) for entry in (note, note.replace(at=NOW + HOUR))] == ["", "09:00"]


def test_rules_that_count_days_show_a_time_only_where_it_differs():
    table = Table("bedrest")
    table.do("calendar", kind="gregorian", today="1 May 1900")
    assert [table.state.when(NOW + ahead) for ahead in (DAY, DAY + HOUR)] == [
        "2 May 1900",
        "2 May 1900, 09:00",
    ]
