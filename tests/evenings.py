"""A campaign played over several real evenings, on a wall clock that the test moves."""

import time
from datetime import datetime

import pytest

from tracker.engine.base.durations import DAY, HOUR

PARTY = (
    {"do": "add", "name": "Kit", "max_health": 12},
    {"do": "add", "name": "Tom", "max_health": 10},
)
BLOWS = ({"do": "damage", "who": "Kit", "amount": 9}, {"do": "damage", "who": "Tom", "amount": 4})
TWO_NIGHTS = (
    {"do": "rest", "start": "Day 1 22:00", "nights": 2, "hits": {"Kit": [2, 3], "Tom": [1, 1]}},
    {"do": "advance", "to": "Day 3 05:00"},
)


class WallClock:
    def __init__(self):
        self.now = datetime(2026, 1, 6, 19).timestamp()

    def wait(self, days=0, hours=0, seconds=0):
        self.now += days * DAY + hours * HOUR + seconds


@pytest.fixture
def wall(monkeypatch):
    """It starts on 6 January 2026 at 19:00."""
    clock = WallClock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock
