"""The journal divided into game nights. Nights are derived and never stored, so undo and the eraser ignore them."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import HOUR
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.wording import counted, quoted
from tracker.engine.model.journal import Entry

PAUSE = 6 * HOUR
"""So much real time with no step ends a game night."""
BY_HAND = "game_night"
"""The action that starts a game night."""


class GameNight(NamedTuple):
    number: int
    places: range
    """The indexes of its entries in the journal."""
    on: date | None
    name: str = ""
    """What the GM called it."""

    @property
    def title(self) -> str:
        """`Game night 7: The bridge · 3 March 2026`."""
        on = f" · {self.on.day} {_months()[self.on.month - 1]} {self.on.year}" if self.on else ""
        return f"Game night {self.number}{self.name and f': {self.name}'}{on}"

    def ago(self, now: float) -> str:
        """`12 days ago`, or nothing if its date is unknown or still to come."""
        days = (date.fromtimestamp(now) - self.on).days if self.on else -1
        return "" if days < 0 else {0: "today", 1: "yesterday"}.get(days, f"{counted(days, 'day')} ago")

    def entries(self, journal: Sequence[Entry]) -> Sequence[Entry]:
        return journal[self.places.start : self.places.stop]


class GameNights:
    """The game nights of a journal, oldest first. Following a journal as it grows costs only what was added."""

    def __init__(self, journal: Sequence[Entry] = ()) -> None:
        self._journal: Sequence[Entry] = ()
        self._starts: list[int] = []
        self._length = 0
        self._last: Entry | None = None
        self.follow(journal)

    def follow(self, journal: Sequence[Entry]) -> None:
        known = self._length if journal is self._journal and 0 < self._length <= len(journal) else 0
        if not known or journal[known - 1] is not self._last:
            known, self._starts = 1, [0] if journal else []
        days = {_day(on) for on in {entry.on for entry in journal[known - 1 :]}}
        self._starts += (
            place
            for place in range(known, len(journal))
            if _starts_a_night(journal[place - 1], journal[place], days)
        )
        self._journal, self._length, self._last = journal, len(journal), journal[-1] if journal else None

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> GameNight:
        index = range(len(self))[index]
        start, stop = self._starts[index], self._starts[index + 1] if index + 1 < len(self) else self._length
        day = _day(self._journal[start].on)
        on = date.fromordinal(day) if day else None
        return GameNight(index + 1, range(start, stop), on, self._journal[start].title)

    def all(self) -> list[GameNight]:
        return [self[index] for index in range(len(self))]

    def at(self, place: int) -> GameNight:
        """The game night that holds the entry with that index."""
        return self[bisect_right(self._starts, place) - 1]

    def named(self, typed: str) -> GameNight:
        """The game night with that number, or the `last` one. Raises Refusal."""
        numbered = {str(night.number): night for night in self.all()}
        if found := numbered.get(str(len(self)) if typed.strip().lower() == "last" else typed.strip()):
            return found
        hint = f"Give a number from 1 to {len(self)}, or “last”." if self else "The journal is empty."
        raise Refusal(f"There is no game night {quoted(typed)}. {hint}", "night")


def is_over(last: Entry, now: float) -> bool:
    """Whether a step at that real time would start a new game night, if `last` is the journal's last entry."""
    if last.played:
        return now - last.played >= PAUSE
    # With only a date to go by, the step may have been taken just before midnight.
    return now >= PAUSE and 0 < _day(last.on) < date.fromtimestamp(now - PAUSE).toordinal()


def _starts_a_night(earlier: Entry, later: Entry, days: Container[int]) -> bool:
    if later.action == BY_HAND:
        return True
    if later.played:
        return is_over(earlier, later.played)
    if earlier.on == later.on:
        return False
    first, second = _day(earlier.on), _day(later.on)
    # Two dates on their own are an evening that ran past midnight. A longer run is a group that plays daily.
    past_midnight = second == first + 1 and first - 1 not in days and second + 1 not in days
    return 0 < first < second and not past_midnight


def _day(on: str) -> int:
    """A real date as a count of days, or 0 if it is none."""
    try:
        return date.fromisoformat(on).toordinal()
    except ValueError:
        return 0


@cache
def _months() -> list[str]:
    """The English names of the months. `strftime` would follow the locale."""
    return [month.name for month in Calendar.gregorian().months]
