"""Calendars with awkward names, festivals and leap rules, for property tests."""

from hypothesis import strategies as st

from tracker.engine.base.calendar import Calendar, Date

NAMES = ["Thaw", "Thaw 2", "Thawing", "Moot", "Day", "2nd Moon", "AE", "霜月", "3 Kings", "Kings", "Amber"]
WEEK = ["Ash", "Birch", "Cedar", "Dogwood", "Elm"]


@st.composite
def calendars(draw):
    weekdays = WEEK[: draw(st.integers(0, 5))]
    leap, every = None, draw(st.integers(0, 4))
    if every:
        rules = (every, every * 2, every * 6)[: draw(st.integers(1, 3))]
        leap = dict(zip(("every", "except_every", "unless_every"), rules, strict=False))
        leap["from_year"] = draw(st.integers(-9, 9))
    months = []
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=6, unique=True)):
        sizes = st.sampled_from([1, 1, 2, 7, 45])
        month = {"name": name, "days": draw(sizes)}
        if leap and draw(st.booleans()):
            month["leap_days"] = draw(sizes)
            if months and (vanishes := draw(st.sampled_from([None, "days", "leap_days"]))):
                month[vanishes] = 0
        weeks = [{}, {}, {"outside_week": True}, *({"starts_on": day} for day in weekdays[-1:])]
        months.append(month | draw(st.sampled_from(weeks)))
    era = draw(st.sampled_from(["", "AE", "AM", "3rd Age", "Age 3"]))
    shape = Calendar(
        kind="custom", months=months, weekdays=weekdays, leap=leap, era=era, twelve_hour=draw(st.booleans())
    )
    year = draw(st.integers(-3, 3) | st.integers(-900, 9000))
    return shape.pinned(0, Date(year, 0, 1), draw(st.integers(0, 4)))
