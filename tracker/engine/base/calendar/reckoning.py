"""The arithmetic of months, leap years and weeks. An ordinal counts days from the start of year 1."""

from bisect import bisect_right
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from tracker.engine.base.values import (
    MAX_COUNT,
    Flag,
    Instant,
    Label,
    Model,
    Name,
    Names,
    Number,
    Positive,
    Whole,
)
from tracker.engine.base.wording import counted, quoted

_Length = Annotated[Whole, Field(le=1_000)]


def folded(text: str) -> str:
    return " ".join(text.casefold().replace(",", " ").split())


class Date(NamedTuple):
    year: int
    month: int
    """Counted from 0."""
    day: int


class Month(Model):
    """A month, or a festival between two months."""

    name: Name
    days: _Length
    leap_days: _Length | None = None
    """Its length in a leap year, where that differs."""
    outside_week: Flag = False
    """Its days have no weekday, and the week goes on after them where it left off."""
    starts_on: Name | None = None
    """The weekday of its first day in every year. Other months run on as if it had none."""


Months = Annotated[tuple[Month, ...], Field(max_length=MAX_COUNT)]


class Leap(Model):
    """Leap years come `every` so many years before and after `from_year`, which the exceptions count from too."""

    month: Name | None = None
    """A month that gains one day: short for giving it `leap_days`."""
    every: Annotated[Positive, Field(le=10_000)]
    from_year: Number = 0
    except_every: Positive | None = None
    unless_every: Positive | None = None

    @model_validator(mode="after")
    def _exceptions_nest(self) -> Self:
        if self.unless_every and not self.except_every:
            raise ValueError("Say which leap years are left out before saying which of those are kept.")
        for rule, exception in ((self.every, self.except_every), (self.except_every, self.unless_every)):
            if rule and exception and (exception == rule or exception % rule):
                raise ValueError(f"An exception to every {rule} years must be a larger multiple of {rule}.")
        return self

    def falls_in(self, year: int) -> bool:
        return self.up_to(year) > self.up_to(year - 1)

    def up_to(self, year: int) -> int:
        """A running count of leap years, this one included. Only the difference of two counts has a meaning."""
        since = year - self.from_year
        left_out = since // self.except_every if self.except_every else 0
        return since // self.every - left_out + (since // self.unless_every if self.unless_every else 0)


class Reckoning(Model):
    """The shape of the year, and where the clock stands in it."""

    months: Months = ()
    weekdays: Names = ()
    leap: Leap | None = None
    era: Label = ""
    """Follows the year."""
    first_day: Instant = 0
    """Days from the start of year 1 to the clock's Day 1."""
    first_weekday: Whole = 0
    """The place in `weekdays` of the clock's Day 1, or of the first day after it that is in the week."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        for what, names in (("month", [month.name for month in self.months]), ("weekday", self.weekdays)):
            seen = set()
            for name in names:
                if not any(letter.isalpha() for letter in name):
                    raise ValueError(
                        f"The {what} {quoted(name)} needs a letter, or it would read as a number."
                    )
                if folded(name) in seen:
                    raise ValueError(f"Two {what}s are called {quoted(name)}.")
                seen.add(folded(name))
        if self.era and (":" in self.era or not any(letter.isalpha() for letter in self.era)):
            raise ValueError(f"The era {quoted(self.era)} would read as a number or a time.")
        if self.leap and self.leap.month not in (None, *(month.name for month in self.months)):
            raise ValueError(f"The leap day is in {quoted(self.leap.month)}, which is not one of the months.")
        for month in self.months:
            self._check(month)
        if self.months and not (sum(self._lengths(leap=False)) and sum(self._lengths(leap=True))):
            raise ValueError("Every year needs at least 1 day.")
        return self

    def _check(self, month: Month) -> None:
        name = quoted(month.name)
        if not month.days and not self.leap_length(month):
            raise ValueError(f"{name} needs at least 1 day, if only in leap years.")
        if self.leap is None and month.leap_days not in (None, month.days):
            raise ValueError(f"{name} has a length for leap years, so say how often they come.")
        if self.leap and self.leap.month == month.name and month.leap_days not in (None, month.days + 1):
            raise ValueError(f"{name} is given both one leap day and another length for leap years.")
        if month.starts_on and month.outside_week:
            raise ValueError(f"{name} is outside the week, so it cannot start on a weekday.")
        if month.starts_on and month.starts_on not in self.weekdays:
            raise ValueError(f"{name} starts on {quoted(month.starts_on)}, which is not one of the weekdays.")

    # Years

    @property
    def leap_rule(self) -> Leap | None:
        return self.leap

    def is_leap(self, year: int) -> bool:
        rule = self.leap_rule
        return rule is not None and rule.falls_in(year)

    def leap_length(self, month: Month) -> int:
        if month.leap_days is not None:
            return month.leap_days
        return month.days + (self.leap is not None and self.leap.month == month.name)

    def is_one_day(self, month: Month) -> bool:
        """Whether its name alone is a date."""
        return max(month.days, self.leap_length(month)) == 1

    def lengths(self, year: int) -> list[int]:
        return self._lengths(leap=self.is_leap(year))

    def _lengths(self, *, leap: bool, in_week: bool = False) -> list[int]:
        return [
            0 if in_week and month.outside_week else self.leap_length(month) if leap else month.days
            for month in self.months
        ]

    def _leap_years_before(self, year: int) -> int:
        rule = self.leap_rule
        return rule.up_to(year - 1) - rule.up_to(0) if rule else 0

    # Days

    def days_before(self, date: Date, *, in_week: bool = False) -> int:
        """The date's ordinal, even if its month has no days that year."""
        common, leap = (self._lengths(leap=leap, in_week=in_week) for leap in (False, True))
        years = (date.year - 1) * sum(common) + self._leap_years_before(date.year) * (sum(leap) - sum(common))
        lengths = leap if self.is_leap(date.year) else common
        return years + sum(lengths[: date.month]) + min(date.day - 1, lengths[date.month])

    def ordinal(self, date: Date) -> int:
        """Raises ValueError if there is no such day."""
        lengths = self.lengths(date.year)
        if not 0 <= date.month < len(lengths):
            raise ValueError(f"There is no month {date.month + 1}: the year has {len(lengths)}.")
        name, length = self.months[date.month].name, lengths[date.month]
        if not length:
            raise ValueError(f"The year {date.year} has no {name}.")
        if not 1 <= date.day <= length:
            raise ValueError(f"{name} {date.year} has {counted(length, 'day')}, so no day {date.day}.")
        return self.days_before(date)

    def date(self, day: int) -> Date:
        """The date of one of the clock's days, of which Day 1 is 0."""
        ordinal = day + self.first_day
        common, leap = sum(self._lengths(leap=False)), sum(self._lengths(leap=True))

        def start(year: int) -> int:
            return (year - 1) * common + self._leap_years_before(year) * (leap - common)

        earliest, latest = sorted((ordinal // common + 1, ordinal // leap + 1))
        year = earliest + bisect_right(range(earliest + 1, latest + 1), ordinal, key=start)
        left, month, lengths = ordinal - start(year), 0, self.lengths(year)
        while left >= lengths[month]:
            left, month = left - lengths[month], month + 1
        return Date(year, month, left + 1)

    # Weeks

    def week_days_before(self, date: Date) -> int:
        """Days from the start of year 1, not counting those outside the week."""
        return self.days_before(date, in_week=True)

    def running_weekday(self, day: int) -> int:
        """The place in `weekdays` that the week has reached on one of the clock's days, whatever its month."""
        if any(month.outside_week for month in self.months):
            day = self.week_days_before(self.date(day)) - self.week_days_before(self.date(0))
        return (day + self.first_weekday) % (len(self.weekdays) or 1)

    def place_in_week(self, day: int) -> int | None:
        """The place in `weekdays` of one of the clock's days, if it has one."""
        if not (self.weekdays and self.months):
            return None
        date = self.date(day)
        month = self.months[date.month]
        if month.starts_on:
            return (self.weekdays.index(month.starts_on) + date.day - 1) % len(self.weekdays)
        return None if month.outside_week else self.running_weekday(day)

    def pinned(self, day: int, date: Date, weekday: int | None = None) -> Self:
        """Align the calendar so that the clock's `day` has that date and weekday. By default year 1 starts the week."""
        dated = self.replace(first_day=self.ordinal(date) - day, first_weekday=0)
        wanted = self.week_days_before(date) if weekday is None else weekday
        return dated.replace(first_weekday=(wanted - dated.running_weekday(day)) % (len(self.weekdays) or 1))
