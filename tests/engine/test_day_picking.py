"""The month's page in the Advance dialog."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.odd_calendars import calendars
from tests.table import Table
from tracker.engine.actions.day_picking import page_of
from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import DAY
from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.month_page import MonthPage


@settings(max_examples=80)
@given(calendars() | st.just(Calendar()), st.integers(0, 2000))
def test_a_day_is_on_one_page_under_its_weekday_and_the_pages_follow_on(calendar, day):
    _, headings, days = page = page_of(calendar, day)
    numbers = [one.day for one in days]
    assert day in numbers
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert page_of(calendar, numbers[0]) == page == page_of(calendar, numbers[-1])
    assert page_of(calendar, numbers[-1] + 1)[2][0].day == numbers[-1] + 1
    assert all(calendar.weekday(one.day * DAY) in ("", headings[one.column]) for one in days)


@pytest.fixture
def page():
    table = Table("critical")
    table.do("calendar", kind="gregorian", today="3 May 1925")
    table.do("add", name="Kit", max_health=9)
    table.do("add", name="Tom", max_health=9)
    table.do("injure", who="Kit", name="Sprain", recovery="3d 2h")
    table.do("injure", who="Tom", name="Cut", timer="5d 4h")
    proposal = Proposal(table.system, table.campaign, {"do": "advance", "to": "4 May", "_page": True})
    return next(block for block in proposal.form.blocks if isinstance(block, MonthPage))


def test_the_page_shows_who_heals_and_whose_time_runs_out(page):
    notes = [(day.label, note.who, note.tone) for day in page.days for note in day.notes]
    assert (page.title, notes[:2]) == ("May 1925", [("6", "Kit", "good"), ("8", "Tom", "danger")])


def test_a_pick_waits_for_the_day_s_healing_but_not_for_its_deadline_and_is_never_past(page):
    assert [page.pick(day)["to",] for day in (3, 5, -4)] == [
        "6 May 1925, 10:00",
        "8 May 1925, 08:00",
        "3 May 1925, 08:00",
    ]
