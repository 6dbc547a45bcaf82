"""Reading a typed date."""

import re
from typing import NamedTuple

from tracker.engine.base.calendar.reckoning import Date, Reckoning, folded

_NUMERIC = re.compile(r"(-?\d{1,9})-(\d{1,3})-(\d{1,4})", re.ASCII)
_NAMED = tuple(
    re.compile(pattern.format(day=r"(?P<day>\d{1,4})(?:st|nd|rd|th)?", year=r"(?P<year>-?\d{1,9})"), re.ASCII)
    for pattern in (
        "{day} (?P<month>.+) {year}",
        "{day} (?P<month>.+)",
        "(?P<month>.+) {day} {year}",
        "(?P<month>.+) {day}",
        "(?P<month>.+) {year}",
        "(?P<month>.+)",
    )
)


class TypedDate(NamedTuple):
    year: int | None
    month: int
    day: int

    def in_year(self, year: int) -> Date:
        """With that year, unless it has its own."""
        return Date(year if self.year is None else self.year, self.month, self.day)


def read_date(reckoning: Reckoning, text: str, *, needs_year: bool = False) -> TypedDate | None:
    """Read a date from folded text, without checking that the day exists. The era may follow the year."""
    without_era = text.removesuffix(f" {folded(reckoning.era)}")
    if without_era != text and (date := _read(reckoning, without_era, needs_year=True)):
        return date
    return _read(reckoning, text, needs_year=needs_year)


def _read(reckoning: Reckoning, text: str, *, needs_year: bool) -> TypedDate | None:
    if numeric := _NUMERIC.fullmatch(text):
        return TypedDate(int(numeric[1]), int(numeric[2]) - 1, int(numeric[3]))
    names = [folded(month.name) for month in reckoning.months]
    matches = [found.groupdict() for pattern in _NAMED if (found := pattern.fullmatch(text))]
    # A reading with a day comes first, and a whole name before the start of one.
    for with_day in (True, False):
        for fits in (str.__eq__, str.startswith):
            for parts in (parts for parts in matches if ("day" in parts) == with_day):
                places = [place for place, name in enumerate(names) if fits(name, parts["month"])]
                if len(places) != 1 or (needs_year and "year" not in parts):
                    continue
                date = TypedDate(
                    int(parts["year"]) if "year" in parts else None, places[0], int(parts.get("day", 1))
                )
                if _suits(reckoning, date, with_day=with_day):
                    return date
    return None


def _suits(reckoning: Reckoning, date: TypedDate, *, with_day: bool) -> bool:
    """Only a festival can do without a day, and a number too large for one of its days is a year."""
    month = reckoning.months[date.month]
    if not (month.outside_week or reckoning.is_one_day(month)):
        return with_day
    longest = max(month.days, reckoning.leap_length(month))
    return not with_day or date.year is not None or 1 <= date.day <= longest


def next_such(reckoning: Reckoning, typed: TypedDate, today: Date) -> Date:
    """The first matching day from today on. Failing that, this year's, so that `ordinal` can say what is wrong."""
    years = {today.year, today.year + 1, today.year + 2}
    if rule := reckoning.leap_rule:
        leap_year = today.year + (rule.from_year - today.year) % rule.every
        years.update(leap_year + turn * rule.every for turn in range(3))
    for date in map(typed.in_year, sorted(years)):
        if typed.year is None and date >= today and 1 <= date.day <= reckoning.lengths(date.year)[date.month]:
            return date
    return typed.in_year(today.year)
