"""A block that shows a month, from which a day is picked. Days are the clock's, of which Day 1 is 0."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tracker.engine.base.values import Json, Path, Tone


class DayNote(NamedTuple):
    at: int
    tone: Tone
    who: str
    text: str
    """The whole of it: `Kit: Sprain heals (11:04)`."""


class PageDay(NamedTuple):
    day: int
    label: str
    row: int
    column: int
    span: int = 1
    notes: tuple[DayNote, ...] = ()


class MonthPage(NamedTuple):
    title: str
    headings: tuple[str, ...]
    """One for each column, and empty where the columns are not weekdays."""
    days: tuple[PageDay, ...]
    today: int
    chosen: int
    spoken: str
    """The chosen day and its notes, for a screen reader."""
    pick: Callable[[int], Mapping[Path, Json]]
    """The changes that choose a day, on this page or another."""
    turn: Callable[[int], int]
    """The first day of the page before (-1) or after (1)."""
