"""The draft calendar that each tool's reader fills in, and that becomes a `calendar` step."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from tracker.engine.actions.dating import own_inputs
from tracker.engine.base.calendar import Date, Leap, Reckoning
from tracker.engine.base.calendar.reckoning import folded
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import MAX_COUNT, MAX_NUMBER, Json, Step
from tracker.engine.base.wording import quoted

T = TypeVar("T")
Few = Annotated[list[T], Field(max_length=MAX_COUNT, fail_fast=True)]
Integer = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
GREGORIAN = {"every": 4, "except_every": 100, "unless_every": 400}


class Foreign(BaseModel):
    """Part of another tool's file. Keys that are not declared are passed over, and `"30"` is a number."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True, defer_build=True
    )


class Named(Foreign):
    name: str = ""


class DayLength(Foreign):
    hours_in_day: float = 24
    minutes_in_hour: float = 60
    seconds_in_minute: float = 60


class CalendarImport(NamedTuple):
    source: str
    """The tool that wrote the file."""
    step: Step
    notes: tuple[str, ...] = ()
    """What was left out, changed or assumed, as sentences."""


@dataclass
class Draft:
    source: str
    months: list[Step] = field(default_factory=list)
    weekdays: list[str] = field(default_factory=list)
    leap: Step | None = None
    era: str = ""
    notes: list[str] = field(default_factory=list)

    def leave_out(self, what: str) -> None:
        self.notes.append(f"Left out: {what}.")

    def leave_out_any(self, **parts: Json) -> None:
        """Note each of these parts as left out, if the file has anything in it."""
        if found := [name.replace("_", " ") for name, part in parts.items() if part]:
            self.leave_out(", ".join(found))

    def check_day(self, day: DayLength) -> None:
        if (day.hours_in_day, day.minutes_in_hour, day.seconds_in_minute) != (24, 60, 60):
            self.leave_out(
                f"its day of {day.hours_in_day:g} hours of {day.minutes_in_hour:g} minutes of "
                f"{day.seconds_in_minute:g} seconds. A day here has 24 hours"
            )

    def name_era(self, before: str, after: str) -> None:
        """Take the era from the words that a tool puts before and after the year."""
        before, after = before.strip(), after.strip()
        self.era = next((words for words in (after, before) if _has_letter(words) and ":" not in words), "")
        if before and before == self.era != after:
            self.notes.append(f"{quoted(before)} is written after the year, not before it.")
        for words in (before, after):
            if words not in ("", self.era):
                self.leave_out(f"{quoted(words)} beside the year")

    def name_weekdays(self, names: Iterable[str]) -> None:
        self.weekdays = self._usable(names, "Weekday")

    def _usable(self, names: Iterable[str], what: str) -> list[str]:
        """Rename those that have no letter or are repeated, which a calendar here does not allow."""
        usable: dict[str, str] = {}
        for number, given in enumerate(names, 1):
            name = given = " ".join(given.split())
            if not _has_letter(name):
                name = f"{what} {name or number}"
            while folded(name) in usable:
                name = f"{name} ({number})"
            if name != given:
                was = quoted(given) if given else "no name"
                self.notes.append(f"{what} {number} had {was}, and is called {quoted(name)}.")
            usable[folded(name)] = name
        return list(usable.values())

    def finish(
        self, year: int, month: int, days_in: int, *, week_starts: tuple[int, int], dated: bool = True
    ) -> CalendarImport:
        """Today is `days_in` days after the start of that month, which is a place in `months`.

        `week_starts` is a year, and the place among the weekdays of its first day.
        """
        if not 0 <= month < len(self.months):
            raise Refusal("Its current date is in no month." if self.months else "It has no months.")
        reckoning, places = self._reckoning()
        if not 0 <= days_in < max(self.months[month]["days"], self.months[month].get("leap_days", 0), 1):
            raise Refusal(f"Its current month has no day {days_in + 1}.")
        origin, first_weekday = week_starts
        place = min(sum(kept < month for kept in places), len(places) - 1)
        start = reckoning.replace(first_day=reckoning.days_before(Date(year, place, 1)))
        today = start.date(days_in)
        days = reckoning.week_days_before(today) - reckoning.week_days_before(Date(origin, 0, 1))
        step = own_inputs(reckoning.pinned(0, today, first_weekday + days), 0)
        if not dated:
            self.notes.append(f"It does not say what day it is, so today is {step['today']}.")
        return CalendarImport(self.source, {"do": "calendar", **step}, tuple(self.notes))

    def _reckoning(self) -> tuple[Reckoning, list[int]]:
        """The calendar, and the places in `months` of those that it holds."""
        months, places = [], []
        names = self._usable((month["name"] for month in self.months), "Month")
        for place, (name, month) in enumerate(zip(names, self.months, strict=True)):
            month = {**month, "name": name}
            if not self.leap or month.get("leap_days") == month["days"]:
                month.pop("leap_days", None)
            if month["days"] or month.get("leap_days"):
                months.append(month)
                places.append(place)
            else:
                self.leave_out(f"{quoted(name)}, which never has a day")
        if not months:
            raise Refusal("None of its months has a day.")
        leap = validated(Leap, self.leap) if any("leap_days" in month for month in months) else None
        given = {"months": months, "weekdays": self.weekdays, "leap": leap, "era": self.era}
        return validated(Reckoning, given), places


def _has_letter(text: str) -> bool:
    return any(letter.isalpha() for letter in text)
