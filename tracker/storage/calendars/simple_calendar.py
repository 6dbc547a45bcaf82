"""Simple Calendar, for Foundry. Its week starts with the year zero, on a weekday counted from 0."""

from typing import Literal

from tracker.engine.base.calendar import Leap
from tracker.engine.base.refusal import validated
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import listed, quoted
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


class _Month(Named):
    number_of_days: Integer
    number_of_leap_year_days: Integer | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: Integer | None = None
    """Counted from 1."""
    numeric_representation_offset: Integer | None = None


class _Year(Foreign):
    numeric_representation: Integer = 0
    prefix: str = ""
    postfix: str = ""
    first_weekday: Integer = 0
    year_zero: Integer = 0
    year_names: Json = None


class _LeapYear(Foreign):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: Integer | None = None
    starting_year: Integer | None = None


class _Today(Foreign):
    year: Integer
    month: Integer = 0
    day: Integer = 0
    """Counted from 0, as the month is."""
    seconds: float = 0


class _Calendar(Named):
    months: Few[_Month]
    weekdays: Few[Named] = []
    current_date: _Today | None = None
    year: _Year = _Year()
    leap_year: _LeapYear = _LeapYear()
    time: DayLength = DayLength()
    moons: Json = None
    seasons: Json = None


class _File(Foreign):
    calendar: _Calendar | None = None
    calendars: Few[_Calendar] = []
    notes: Json = None


def recognises(file: dict[str, Json]) -> bool:
    return bool(file.get("calendar") or file.get("calendars")) or "currentDate" in file


def read(given: dict[str, Json]) -> CalendarImport:
    file = validated(_File, {"calendar": given} if "months" in given else given)
    calendar, *others = [file.calendar] if file.calendar else file.calendars or [_Calendar(months=[])]
    draft, year, leap = Draft("Simple Calendar"), calendar.year, calendar.leap_year
    if others:
        draft.leave_out(
            f"every calendar but the first: {listed((quoted(other.name) for other in others), most=4)}"
        )
    draft.name_weekdays(day.name for day in calendar.weekdays)
    draft.name_era(year.prefix, year.postfix)
    draft.months = [_month(month, draft.weekdays) for month in calendar.months]
    if leap.rule == "gregorian":
        draft.leap = {**GREGORIAN, "from_year": leap.starting_year or 0}
    elif leap.rule == "custom" and leap.custom_mod:
        draft.leap = {"every": leap.custom_mod, "from_year": leap.starting_year or 0}
    today = calendar.current_date or _Today(year=year.numeric_representation)
    draft.check_day(calendar.time)
    draft.leave_out_any(
        moons=calendar.moons,
        seasons=calendar.seasons,
        notes=any(file.notes.values()) if isinstance(file.notes, dict) else file.notes,
        names_of_years=year.year_names,
        the_time_of_day=today.seconds,
        days_not_numbered_from_1=any(month.numeric_representation_offset for month in calendar.months),
    )
    return draft.finish(
        today.year,
        today.month,
        today.day,
        week_starts=(year.year_zero, year.first_weekday + _weekday_drift(draft, year.year_zero, today.year)),
        dated=calendar.current_date is not None,
    )


def _weekday_drift(draft: Draft, year_zero: int, year: int) -> int:
    """How many days ahead of an exact count Simple Calendar's week is in that year.

    It assumes that a year zero of 0 is a leap year, and treats leap years up to the starting year as already past.
    """
    if not draft.leap or year < year_zero:
        return 0
    leap = validated(Leap, draft.leap)

    def counted_before(year: int) -> int:
        return leap.up_to(year) - (leap.falls_in(year) and leap.up_to(year) > 0)

    counted = abs(counted_before(year) - counted_before(year_zero)) + (year_zero == 0 < year)
    exact = leap.up_to(year - 1) - leap.up_to(year_zero - 1)
    in_week = (month for month in draft.months if not month.get("outside_week"))
    leap_days: int = sum(month.get("leap_days", month["days"]) - month["days"] for month in in_week)
    return (counted - exact) * leap_days


def _month(month: _Month, weekdays: list[str]) -> Step:
    ours: Step = {"name": month.name, "days": month.number_of_days}
    if month.number_of_leap_year_days is not None:
        ours["leap_days"] = month.number_of_leap_year_days
    if month.intercalary and not month.intercalary_include:
        ours["outside_week"] = True
    elif month.starting_weekday is not None and weekdays:
        ours["starts_on"] = weekdays[(month.starting_weekday - 1) % len(weekdays)]
    return ours
