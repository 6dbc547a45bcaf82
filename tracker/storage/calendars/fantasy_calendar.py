"""fantasy-calendar.com. Its week starts with the first year, on a weekday counted from 1."""

import re
from contextlib import suppress

from tracker.engine.base.calendar import Leap
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Json, Step
from tracker.engine.base.wording import quoted
from tracker.storage.calendars.draft import CalendarImport, DayLength, Draft, Few, Foreign, Integer, Named

_TERM = re.compile(r"([+!]{0,2})([1-9][0-9]{0,6})")
_LONGEST_ERA = 12
_CANNOT_BE_KEPT = "A calendar here cannot do that, so its dates would differ from Fantasy Calendar's."


class _Recurring(Named):
    interval: str = "1"
    offset: Integer = 0
    cyclic_interval: bool | None = None
    """If set, `interval` lists years of a cycle, and `offset` is the cycle's length."""


class _Timespan(_Recurring):
    type: str = "month"
    length: Integer
    week: Json = None


class _LeapDay(_Recurring):
    timespan: Integer
    intercalary: bool = False
    day: Integer = 0
    """An intercalary one follows this day of its month."""
    adds_week_day: bool = False


class _Year(Foreign):
    first_day: Integer = 1
    overflow: bool = True
    """False starts every month on the first weekday."""
    global_week: Few[str] = []
    timespans: Few[_Timespan]
    leap_days: Few[_LeapDay] = []


class _EraSettings(Foreign):
    restart: bool = False
    ends_year: bool = False


class _Era(Named):
    abbreviation: str | None = None
    settings: _EraSettings = _EraSettings()


class _Settings(Foreign):
    year_zero_exists: bool = False


class _Clock(Foreign):
    hours: float = 24
    minutes: float = 60


class _Seasons(Foreign):
    data: Json = None


class _Static(Foreign):
    year_data: _Year
    eras: Few[_Era] = []
    settings: _Settings = _Settings()
    clock: _Clock = _Clock()
    moons: Json = None
    seasons: _Seasons = _Seasons()
    cycles: _Seasons = _Seasons()


class _Today(Foreign):
    year: Integer = 1
    timespan: Integer = 0
    day: Integer = 1
    current_era: Integer | None = None
    hour: float = 0
    minute: float = 0


class _File(Foreign):
    static_data: _Static
    dynamic_data: _Today | None = None
    events: Json = None


def recognises(file: dict[str, Json]) -> bool:
    return "static_data" in file


def read(given: dict[str, Json]) -> CalendarImport:
    file, draft = validated(_File, given), Draft("Fantasy Calendar")
    static, today = file.static_data, file.dynamic_data or _Today()
    year = static.year_data
    starts: list[int] = []
    draft.name_weekdays(year.global_week)
    for place, timespan in enumerate(year.timespans):
        starts.append(len(draft.months))
        _add(draft, timespan, [day for day in year.leap_days if day.timespan == place])
    if not year.overflow and draft.weekdays:
        for month in (month for month in draft.months if not month["outside_week"]):
            month["starts_on"] = draft.weekdays[0]
    _name_era(draft, static.eras, today.current_era)
    if today.year < 0 and not static.settings.year_zero_exists:
        draft.notes.append("The years here pass through a year 0. Check today's date and weekday.")
    draft.check_day(DayLength(hours_in_day=static.clock.hours, minutes_in_hour=static.clock.minutes))
    draft.leave_out_any(
        moons=static.moons,
        seasons=static.seasons.data,
        cycles=static.cycles.data,
        events=file.events,
        the_time_of_day=today.hour or today.minute,
        weekdays_that_only_one_month_has=any(timespan.week for timespan in year.timespans),
        weekdays_that_only_a_leap_day_has=any(day.adds_week_day for day in year.leap_days),
    )
    first_year = 0 if static.settings.year_zero_exists or today.year < 0 else 1
    return draft.finish(
        today.year,
        *_today(draft, starts, today),
        week_starts=(first_year, year.first_day - 1),
        dated=file.dynamic_data is not None,
    )


def _today(draft: Draft, starts: list[int], today: _Today) -> tuple[int, int]:
    """A place in the draft's months, and the days into it. The file numbers leap days with their month's days."""
    if not 0 <= today.timespan < len(starts):
        return -1, 0
    is_leap = draft.leap is not None and Leap(**draft.leap).falls_in(today.year)
    first, end = [*starts, len(draft.months)][today.timespan : today.timespan + 2]
    days_in = today.day - 1
    for place in range(first, end - 1):
        if days_in < (length := draft.months[place]["leap_days" if is_leap else "days"]):
            return place, days_in
        days_in -= length
    return end - 1, days_in


def _add(draft: Draft, timespan: _Timespan, leap_days: list[_LeapDay]) -> None:
    """A month with its leap days. One that stands outside the week becomes a festival beside the month."""
    days, leap_length = (timespan.length * comes for comes in _occurrences(draft, timespan))
    month: Step = {"name": timespan.name, "days": days, "leap_days": leap_length}
    month["outside_week"] = timespan.type == "intercalary"
    before: list[Step] = []
    after: list[Step] = []
    for day in sorted(leap_days, key=lambda day: day.day):
        if not days:
            raise Refusal(f"{quoted(day.name)} is a leap day in a leap month. {_CANNOT_BE_KEPT}")
        common, leap = _occurrences(draft, day)
        if not day.intercalary:
            month["days"] += common
            month["leap_days"] += leap
        elif leap:
            festival = {"name": day.name, "days": common, "leap_days": leap, "outside_week": True}
            (after if day.day else before).append(festival)
            if 0 < day.day < timespan.length:
                draft.notes.append(f"{quoted(day.name)} is moved to the end of {quoted(timespan.name)}.")
    draft.months += (*before, month, *after)


def _occurrences(draft: Draft, part: _Recurring) -> tuple[int, int]:
    """How many times it comes in a common year and in a leap year. The first leap rule is the calendar's."""
    interval, offset = _cycle_as_interval(part) if part.cyclic_interval else (part.interval, part.offset)
    if interval.strip() == "1":
        return 1, 1
    rule = _rule(interval, offset)
    if rule and draft.leap in (None, rule):
        draft.leap = rule
        return 0, 1
    why = "a second rule for leap years" if rule else f"the rule {quoted(part.interval)}"
    raise Refusal(f"{quoted(part.name)} comes by {why}. {_CANNOT_BE_KEPT}")


def _cycle_as_interval(part: _Recurring) -> tuple[str, int]:
    """Years 3 and 7 of a cycle of 8 are every fourth year from year 3. Refuses years that are unevenly spaced."""
    terms = part.interval.split(",")
    if all(re.fullmatch(r"\s*[0-9]{1,7}\s*", term) for term in terms):
        length = max(part.offset, min(map(int, terms)), 1)
        years = sorted({int(term) % length for term in terms})
        every, uneven = divmod(length, len(years))
        if not uneven and years == list(range(years[0], length, every)):
            return str(every), years[0]
    raise Refusal(
        f"{quoted(part.name)} comes in the years {quoted(part.interval)} of a cycle of {part.offset}. "
        "Leap years here must be evenly spaced, so its dates cannot be kept."
    )


def _rule(interval: str, offset: int) -> Step | None:
    """`400,!100,4` as a leap rule, if one can hold it. `!` leaves years out, and `+` ignores the offset."""
    found = [_TERM.fullmatch(term.strip()) for term in interval.split(",", 3)]
    terms = sorted((int(term[2]), term[1]) for term in found if term)
    if len(terms) < len(found) or ["!" in signs for _, signs in terms] != [False, True, False][: len(terms)]:
        return None
    offsets = [0 if "+" in signs else offset for _, signs in terms]
    from_year = offsets[-1] % terms[-1][0]
    if any((from_year - own) % years for own, (years, _) in zip(offsets, terms, strict=True)):
        return None
    keys = ("every", "except_every", "unless_every")
    rule = {"from_year": from_year, **{key: years for key, (years, _) in zip(keys, terms, strict=False)}}
    with suppress(Refusal):
        return validated(Leap, rule).model_dump(exclude_defaults=True)
    return None


def _name_era(draft: Draft, eras: list[_Era], current: int | None) -> None:
    place = len(eras) - 1 if current is None else current
    era = eras[place] if 0 <= place < len(eras) else _Era()
    if len(short := era.abbreviation or era.name) <= _LONGEST_ERA:
        draft.name_era("", short)
    else:
        draft.leave_out(f"the era {quoted(era.name)}, which is too long to follow every date")
    draft.leave_out_any(other_eras=any(other is not era for other in eras))
    for other in eras:
        if other.settings.restart or other.settings.ends_year:
            what = "counts the years afresh" if other.settings.restart else "cuts a year short"
            raise Refusal(f"The era {quoted(other.name)} {what}. {_CANNOT_BE_KEPT}")
