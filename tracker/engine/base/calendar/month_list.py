"""Months as a GM pastes them from notes or a spreadsheet."""

import re

from tracker.engine.base.values import MAX_NOTE, Step

_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)\t])\s*")
_FESTIVAL = re.compile(r"(?<=[\d)])\W*(?:days?\W+)?(?:festival|intercalary|outside the week)\W*$", re.I)
_LENGTH = re.compile(r"(?<=[\s,;:(=–—-])(\d{1,4})(?: ?/ ?(\d{1,4}))? ?(?:days?|d)?[ ).]{0,3}$", re.I | re.A)
_HEADING = re.compile(r"(?:#\W+)?(?:months?|names?)\W+(?:days|length)", re.I)
_SEPARATORS = " \t,;:(=–—-"


def read_months(text: str, most: int) -> list[Step]:
    """One month to a line, or all on one line with commas. A length that is not given is left to be filled in."""
    if len(text) > MAX_NOTE:
        raise ValueError(f"The list is over the limit of {MAX_NOTE:,} characters.")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split(r"[,;](?!\s*\d+\s*(?:days?)?\s*(?:[,;]|$))", lines[0])
    months = [_month(line.strip()) for line in lines if line.strip() and not _HEADING.fullmatch(line)]
    if len(months) > most:
        raise ValueError(f"A year holds at most {most} months and festivals.")
    return months


def _month(line: str) -> Step:
    line, festivals = _FESTIVAL.subn("", _BULLET.sub("", line))
    month: Step = {"name": line, "days": None}
    if length := _LENGTH.search(line):
        month = {"name": line[: length.start()].rstrip(_SEPARATORS), "days": int(length[1])}
        if length[2]:
            month["leap_days"] = int(length[2])
    return month | ({"outside_week": True} if festivals else {})
