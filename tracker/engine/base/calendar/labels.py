"""The campaign's calendar: what an instant is called, and which instant a GM means."""

import re
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from tracker.engine.base.calendar.dates import TypedDate, next_such, read_date
from tracker.engine.base.calendar.reckoning import Leap, Month, Reckoning, folded
from tracker.engine.base.calendar.times import HOUR_ALONE, WITH_MINUTES, seconds_into_day, time_of_day
from tracker.engine.base.durations import DAY, MINUTE, SECONDS_MATTER
from tracker.engine.base.values import MAX_SECONDS, Flag
from tracker.engine.base.wording import quoted

_PLAIN_DAY = re.compile(r"day ?(-?\d{1,9})", re.ASCII)
_HOURS_MATTER = 2 * DAY


class Calendar(Reckoning):
    kind: Literal["plain", "gregorian", "custom"] = "plain"
    twelve_hour: Flag = False
    kept: Reckoning | None = None
    """The GM's own calendar, while another kind is in use."""

    counts_whole_days: ClassVar[bool] = False

    @model_validator(mode="after")
    def _has_months(self) -> Self:
        if (self.kind != "plain" and not self.months) or (self.kept and not self.kept.months):
            raise ValueError("A calendar needs at least one month.")
        return self

    @classmethod
    def gregorian(cls) -> Self:
        names = "January February March April May June July August September October November December"
        lengths = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
        return cls(
            kind="gregorian",
            months=tuple(
                Month(name=name, days=days) for name, days in zip(names.split(), lengths, strict=True)
            ),
            weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
            leap=Leap(month="February", every=4),
        )

    @property
    def leap_rule(self) -> Leap | None:
        """The leap rule. A Gregorian calendar's century exceptions are not stored, since its `kind` implies them."""
        if self.leap and self.kind == "gregorian":
            return self.leap.replace(except_every=100, unless_every=400)
        return self.leap

    @property
    def own(self) -> Reckoning | None:
        """The GM's own calendar, in use or kept."""
        if self.kind != "custom":
            return self.kept
        return Reckoning(**{key: getattr(self, key) for key in Reckoning.model_fields})

    @property
    def days_in_week(self) -> int:
        return len(self.weekdays) or 7

    def anchored(self, now: int, today: str, weekday: int | None = None) -> Self:
        """This calendar with `now` falling on the date `today`. See `pinned`."""
        if not (typed := read_date(self, folded(today), needs_year=True)):
            raise self._no_date(folded(today))
        return self.pinned(now // DAY, typed.in_year(0), weekday)

    # Exact labels, which `parse` reads back

    def day(self, instant: int) -> str:
        """`Day 5`, `3 March 1492` or `Lantern Night 300 AE`."""
        if self.kind == "plain":
            return f"Day {instant // DAY + 1}"
        date = self.date(instant // DAY)
        month = self.months[date.month]
        named = f"{month.name} {date.year} {self.era}".rstrip()
        # A festival keeps its number where the name would be misread, as in "Moot 1" for the year 1.
        if self.is_one_day(month) and not _PLAIN_DAY.fullmatch(text := folded(named)):
            return named if read_date(self, text) == TypedDate(*date) else f"1 {named}"
        return f"{date.day} {named}"

    def day_without_era(self, instant: int) -> str:
        """The date without its era, so that it can still be read after the era is renamed."""
        return self.replace(era="").day(instant)

    def weekday(self, instant: int) -> str:
        """Empty for a day outside the week."""
        place = self.place_in_week(instant // DAY)
        return "" if place is None else self.weekdays[place]

    def clock(self, instant: int) -> str:
        return time_of_day(instant, twelve_hour=self.twelve_hour)

    def show(self, instant: int, today: int | None = None) -> str:
        """`Day 5, 15:20`; only `15:20` when it falls on the same day as `today`."""
        if today is not None and instant // DAY == today // DAY:
            return self.clock(instant)
        return f"{self.day(instant)}, {self.clock(instant)}"

    # Labels that are as exact as their distance needs

    def needs_no_time(self, instant: int, now: int) -> bool:
        return self.counts_whole_days and (instant - now) % DAY == 0

    def about(self, instant: int, now: int, *, dated: bool = False) -> str:
        """As `show`, with seconds only if it is minutes away. It rounds down, so no deadline looks later."""
        if self.needs_no_time(instant, now):
            return self.day(instant)
        if not 0 < abs(instant - now) <= SECONDS_MATTER:
            instant -= instant % MINUTE
        return self.show(instant, None if dated else now)

    def day_about(self, instant: int, now: int, *, dated: bool = False) -> str:
        """For what can wait, such as a recovery: the date alone once it is days away. Never for a deadline."""
        return self.day(instant) if instant - now > _HOURS_MATTER else self.about(instant, now, dated=dated)

    # Reading

    def parse(self, text: object, now: int, *, ahead: bool = True) -> int:
        """The instant that was typed. Raises ValueError with the reason.

        A date alone keeps the time of day. Looking `ahead`, a time alone or a date with no year is the next
        such; otherwise it is today's, or this year's.
        """
        if not isinstance(text, str) or len(text) > 4_000 or not folded(text):
            raise self._no_time(text, now)
        date, seconds = folded(text), now % DAY
        clock = WITH_MINUTES.search(date)
        if not clock and not read_date(self, date):  # "3 am" may be the third of Amber, or a year and its era
            clock = HOUR_ALONE.search(date)
        if clock:
            date, seconds = date[: clock.start()], seconds_into_day(clock)
        if not date:
            return now + (seconds - now) % DAY if ahead else now - now % DAY + seconds
        if plain := _PLAIN_DAY.fullmatch(date):
            day = int(plain[1]) - 1
        elif self.kind == "plain":
            raise self._no_time(text, now)
        elif typed := read_date(self, date):
            today = self.date(now // DAY)
            meant = next_such(self, typed, today) if ahead else typed.in_year(today.year)
            day = self.ordinal(meant) - self.first_day
        else:
            raise self._no_date(date)
        if abs(day * DAY + seconds) > MAX_SECONDS:
            raise ValueError(f"{quoted(text)} is beyond the end of the clock.")
        return day * DAY + seconds

    def _no_time(self, text: object, now: int) -> ValueError:
        return ValueError(f"{quoted(text)} is not a time. Write it like {self.show(now)}.")

    def _no_date(self, text: str) -> ValueError:
        return ValueError(f"{quoted(text)} is not a date. Write it like 1 {self.months[0].name} 1200.")


class DailyCalendar(Calendar):
    """For rules that count in days: a time that is whole days away is called by its date alone."""

    counts_whole_days: ClassVar[bool] = True
