"""Calendars label the clock, and read back what they show."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.engine.base.calendar import Calendar, Leap, Month, plain_time
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.base.values import MAX_SECONDS

NOW = 8 * HOUR
GREGORIAN = Calendar.gregorian().anchored(NOW, "28 February 1492")
SEASONS = {"kind": "custom", "months": [{"name": "Thaw", "days": 30}, {"name": "High Sun", "days": 2}]}
INSTANTS = st.integers(-400 * DAY, 400 * DAY) | st.integers(-MAX_SECONDS, MAX_SECONDS)
AWKWARD_NAMES = [
    "Thaw",
    "Thaw 2",
    "Thawing",
    "High Sun",
    "Day",
    "2nd Moon",
    "Élan",
    "霜月",
    "Mid, Winter",
    "3 Kings",
]


@st.composite
def custom_calendars(draw):
    names = draw(st.lists(st.sampled_from(AWKWARD_NAMES), min_size=1, unique=True))
    months = [Month(name=name, days=draw(st.integers(1, 40))) for name in names]
    leap = draw(st.none() | st.builds(Leap, month=st.sampled_from(names), every=st.integers(1, 9)))
    year = draw(st.integers(-50, 5000))
    return Calendar(kind="custom", months=months, leap=leap).anchored(NOW, f"{year}-1-1")


CALENDARS = st.sampled_from([Calendar(), GREGORIAN]) | custom_calendars()


@settings(max_examples=300)
@given(CALENDARS, INSTANTS)
def test_every_calendar_reads_back_its_own_dates_and_plain_days(calendar, instant):
    assert calendar.parse(calendar.show(instant), NOW) == instant
    assert calendar.parse(plain_time(instant), NOW) == instant


@settings(max_examples=200)
@given(st.dates(), st.dates())
def test_gregorian_dates_and_weekdays_agree_with_datetime(today, other):
    calendar, instant = Calendar.gregorian().anchored(NOW, today.isoformat()), (other - today).days * DAY
    assert calendar.day(instant) == f"{other.day} {calendar.months[other.month - 1].name} {other.year}"
    assert calendar.weekday(instant) == calendar.weekdays[other.weekday()]


@pytest.mark.parametrize("year", [1900, 2000, 2023, 2024])
def test_gregorian_leap_days_follow_the_centuries(year):
    calendar = Calendar.gregorian().anchored(NOW, f"28 February {year}")
    assert calendar.day(DAY).startswith(f"{(date(year, 2, 28) + timedelta(1)).day} ")


def test_a_custom_leap_day_falls_in_every_nth_year():
    calendar = Calendar(**SEASONS, leap={"month": "High Sun", "every": 3}).anchored(NOW, "2 High Sun 2")
    days = [calendar.day(days * DAY) for days in (1, 33, 34)]
    assert days == ["1 Thaw 3", "3 High Sun 3", "1 Thaw 4"]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Day 2 05:00", "Day 2 05:00:00"),
        ("day 2, 5:00:30", "Day 2 05:00:30"),
        ("Day -1 23:00", "Day -1 23:00:00"),
        ("Day 3", "Day 3 08:00:00"),
        ("22:00", "Day 1 22:00:00"),
        ("07:00", "Day 2 07:00:00"),
        ("1 March 1492 06:00", "Day 3 06:00:00"),
        ("March 1st, 1492", "Day 3 08:00:00"),
        ("1 mar", "Day 3 08:00:00"),
        ("1492-03-01", "Day 3 08:00:00"),
    ],
)
def test_a_time_is_read_as_a_gm_would_type_it(text, time):
    assert plain_time(GREGORIAN.parse(text, NOW)) == time


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Day 2 24:00", "not a time of day"),
        ("30 February 1492", "has 29 days"),
        ("1492-13-01", "no month 13"),
        ("1 Ju", "not a date"),
        ("Day 999999999", "beyond the end"),
        (",", "not a"),
        (1200, "not a time"),
    ],
)
def test_a_bad_time_is_refused_with_its_cause(text, reason):
    with pytest.raises(ValueError, match=reason):
        GREGORIAN.parse(text, NOW)


PIECES = st.sampled_from(["Day", " ", ",", "-", ":", "0", "12", "61", "9" * 9, "05:00", "Thaw", "March", "٣"])


@settings(max_examples=300)
@given(CALENDARS, st.lists(PIECES, max_size=8).map("".join) | st.text() | st.none())
def test_any_time_gives_an_instant_or_a_sentence(calendar, text):
    try:
        instant = calendar.parse(text, NOW)
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert calendar.parse(calendar.show(instant), NOW) == instant


def test_changing_the_calendar_relabels_the_journal_and_moves_no_timer(party):
    party.doom("Ana", "2d")
    before = party.status
    party.do("calendar", **SEASONS, weekdays=["Sun", "Moon"], weekday="moon", today="30 Thaw 812")
    assert party.status == before | {"date": "30 Thaw 812", "weekday": "Moon"}
    assert "2 High Sun 812, 08:00" in party.told()[-2]
    assert party.campaign.calendar.weekday(NOW + DAY) == "Sun"
    party.do("advance", to="1 High Sun 812 12:00")
    assert party.now == "Day 2 12:00:00"


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"kind": "custom", "today": "1 Thaw 1"}, "at least one month"),
        ({**SEASONS, "months": [{"name": "Thaw", "days": 0}]}, "at least 1"),
        ({**SEASONS, "months": [{"name": "Thaw", "days": 9}, {"name": "thaw", "days": 9}]}, "Two months"),
        ({**SEASONS, "months": [{"name": "12", "days": 9}]}, "needs a letter"),
        ({**SEASONS, "leap": {"month": "Frost", "every": 4}}, "not one of the months"),
        ({**SEASONS, "today": "3 High Sun 1"}, "has 2 days"),
        ({**SEASONS, "today": "1 Thaw 1", "weekday": "Sun"}, "not one of the weekdays"),
        ({"kind": "gregorian"}, "today's date"),
    ],
)
def test_an_impossible_calendar_is_refused_with_its_reason(party, inputs, reason):
    assert reason in party.refused("calendar", **inputs).reason
