"""Plain years to start a calendar from, as inputs of the `calendar` step. The GM renames the months."""

from tracker.engine.base.calendar.labels import Calendar
from tracker.engine.base.values import Step

_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth"


def _months(number: int, days: int) -> list[Step]:
    return [{"name": f"{word}month", "days": days} for word in _ORDINALS.split()[:number]]


def _week(days: int) -> list[str]:
    return [f"{word}day" for word in _ORDINALS.split()[:days]]


def _with_festivals(months: list[Step], after: dict[int, str]) -> list[Step]:
    for place, name in sorted(after.items(), reverse=True):
        months.insert(place, {"name": name, "days": 1, "outside_week": True})
    return months


def _shape(months: list[Step], weekdays: list[str], **more: object) -> Step:
    return {"months": months, "weekdays": weekdays, "today": f"1 {months[0]['name']} 1", **more}


def _earthlike() -> Step:
    earth = Calendar.gregorian()
    months = [month.model_dump(exclude_defaults=True) for month in earth.months]
    leap = {"month": "February", "every": 4, "except_every": 100, "unless_every": 400}
    return _shape(months, list(earth.weekdays), leap=leap)


_FEASTS = {3: "Spring Feast", 6: "Summer Feast", 8: "Harvest Feast", 10: "Autumn Feast", 12: "Winter Feast"}
_SEASONS: list[Step] = [{"name": name, "days": 91} for name in ("Spring", "Summer", "Autumn", "Winter")]

SHAPES: dict[str, Step] = {
    "12 months of 30 days": _shape(_months(12, 30), _week(6)),
    "12 months of 30 days, and 5 festivals": _shape(_with_festivals(_months(12, 30), _FEASTS), _week(10)),
    "13 months of 28 days, and a festival": _shape(
        _with_festivals(_months(13, 28), {13: "Year's End"}), _week(7)
    ),
    "4 seasons of 91 days": _shape(_SEASONS, _week(7)),
    "our own year, to rename": _earthlike(),
}
