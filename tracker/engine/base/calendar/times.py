"""The time of day, as it is shown and as it is typed."""

import re

from tracker.engine.base.durations import DAY, HOUR, MINUTE
from tracker.engine.base.wording import quoted

_HALF = r" ?(?P<half>[ap])\.?m\.?"
WITH_MINUTES = re.compile(
    rf"(?:^|\s)(?P<hour>\d{{1,2}}):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:{_HALF})?$", re.ASCII
)
HOUR_ALONE = re.compile(rf"(?:^|\s)(?P<hour>\d{{1,2}}){_HALF}$", re.ASCII)


def time_of_day(instant: int, *, seconds: bool = False, twelve_hour: bool = False) -> str:
    """`15:04` or `3:04 pm`, with the seconds when they are asked for or are not zero."""
    hour, rest = instant % DAY // HOUR, f"{instant % HOUR // MINUTE:02}"
    if seconds or instant % MINUTE:
        rest += f":{instant % MINUTE:02}"
    return f"{hour % 12 or 12}:{rest} {'am' if hour < 12 else 'pm'}" if twelve_hour else f"{hour:02}:{rest}"


def plain_time(instant: int) -> str:
    """`Day 1 08:00:00`: the form of a status, and one that a step may use in any calendar."""
    return f"Day {instant // DAY + 1} {time_of_day(instant, seconds=True)}"


def seconds_into_day(found: re.Match[str]) -> int:
    """Read a match of either time pattern. Raises ValueError for an impossible time."""
    parts = found.groupdict()
    hour, minute, second = (int(parts.get(key) or 0) for key in ("hour", "minute", "second"))
    if parts["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(f"{quoted(found[0])} is not a time of day. With am or pm, the hour is 1 to 12.")
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    if hour > 23 or minute > 59 or second > 59:
        raise ValueError(f"{quoted(found[0])} is not a time of day. A day runs from 00:00 to 23:59:59.")
    return hour * HOUR + minute * MINUTE + second
