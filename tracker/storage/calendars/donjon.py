"""donjon's Fantasy Calendar Generator. It holds one year, which starts on a weekday counted from 0."""

from itertools import zip_longest
from typing import Annotated

from pydantic import Field

from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import MAX_COUNT, Json
from tracker.engine.base.wording import quoted
from tracker.storage.calendars.draft import CalendarImport, Draft, Few, Foreign, Integer

_Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]


class _File(Foreign):
    months: Few[str | None] = []
    month_len: dict[str, Integer]
    """By name, or by place for a month that has none."""
    n_months: _Count = 0
    weekdays: Few[str | None] = []
    week_len: _Count = 0
    year: Integer = 1
    first_day: Integer = 0


def recognises(file: dict[str, Json]) -> bool:
    return "month_len" in file


def read(given: dict[str, Json]) -> CalendarImport:
    file, draft = validated(_File, given), Draft("donjon")
    draft.name_weekdays(_names(file.weekdays, file.week_len))
    for place, name in enumerate(_names(file.months, file.n_months)):
        if (days := file.month_len.get(name or str(place))) is None:
            raise Refusal(f"It gives no length for the month {quoted(name or place + 1)}.")
        draft.months.append({"name": name, "days": days})
    draft.leave_out_any(
        moons=given.get("n_moons") or given.get("moons"), events=given.get("events"), notes=given.get("notes")
    )
    return draft.finish(file.year, 0, 0, week_starts=(file.year, file.first_day), dated=False)


def _names(names: list[str | None], count: int) -> list[str]:
    """Pad the names to `count`, since donjon's list stops at the last one that was filled in."""
    return [name or "" for name, _ in zip_longest(names, range(count))]
