"""Seasons & Stars, for Foundry. Its week starts with the epoch year, on a weekday counted from 0.

It takes whatever a file leaves out from the Gregorian calendar, and so do the defaults here.
"""

from typing import Literal

from tracker.engine.base.refusal import validated
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import quoted
from tracker.storage.calendars.draft import (
    GREGORIAN,
    CalendarImport,
    DayLength,
    Draft,
    Few,
    Foreign,
    Integer,
    Named,
)

_WEEK = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")


class _Month(Named):
    days: Integer


class _Festival(Named):
    after: str | None = None
    before: str | None = None
    days: Integer = 1
    leap_year_only: bool = False
    counts_for_weekdays: bool = True


class _Year(Foreign):
    epoch: Integer = 0
    current_year: Integer = 2024
    prefix: str = ""
    suffix: str = ""
    start_day: Integer = 6


class _LeapYear(Foreign):
    rule: Literal["none", "gregorian", "custom"] = "gregorian"
    interval: Integer | None = None
    offset: Integer = 0
    month: str | None = "February"
    extra_days: Integer = 1


class _File(Foreign):
    months: Few[_Month]
    weekdays: Few[Named] = [Named(name=name) for name in _WEEK]
    intercalary: Few[_Festival] = []
    year: _Year
    leap_year: _LeapYear = _LeapYear()
    time: DayLength = DayLength()


def recognises(file: dict[str, Json]) -> bool:
    return "months" in file and isinstance(file.get("year"), dict)


def read(given: dict[str, Json]) -> CalendarImport:
    file, draft = validated(_File, given), Draft("Seasons & Stars")
    year, leap = file.year, file.leap_year
    draft.name_weekdays(day.name for day in file.weekdays)
    draft.name_era(year.prefix, year.suffix)
    if leap.rule == "gregorian":
        draft.leap = GREGORIAN
    elif leap.rule == "custom" and leap.interval:
        draft.leap = {"every": leap.interval, "from_year": leap.offset}
    for month in file.months:
        leap_days = max(month.days + leap.extra_days, 1) if month.name == leap.month else month.days
        draft.months += (
            *(_festival(festival) for festival in file.intercalary if festival.before == month.name),
            {"name": month.name, "days": month.days, "leap_days": leap_days},
            *(_festival(festival) for festival in file.intercalary if festival.after == month.name),
        )
    names = {month.name for month in file.months}
    for festival in file.intercalary:
        if names.isdisjoint((festival.after, festival.before)):
            draft.leave_out(f"{quoted(festival.name)}, which is beside no month")
    draft.check_day(file.time)
    draft.leave_out_any(
        **{part: given.get(part) for part in ("moons", "seasons", "events", "variants")},
        names_of_weeks=given.get("weeks"),
        names_of_hours=given.get("canonicalHours"),
    )
    return draft.finish(year.current_year, 0, 0, week_starts=(year.epoch, year.start_day), dated=False)


def _festival(festival: _Festival) -> Step:
    days = festival.days or 1
    return {
        "name": festival.name,
        "days": 0 if festival.leap_year_only else days,
        "leap_days": days,
        "outside_week": not festival.counts_for_weekdays,
    }
