"""The limit on ticks that cannot be dealt as a sum, and so are played one by one."""

from collections import Counter
from functools import cached_property
from typing import Self

from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Character

MOST_TICKS = 10_000
MOST_TICKS_AHEAD = 1_000
"""For each character in one step, and in one forecast."""
_INJURIES_TO_A_TICK = 20


class TickRefused(Refusal):
    """The ticks of that name cannot be played to the end."""

    def __init__(self, reason: str, name: str) -> None:
        super().__init__(reason)
        self.name = name


class TickBudget:
    def __init__(self, most: int = MOST_TICKS) -> None:
        self._most, self._spent = most, Counter[str]()

    @cached_property
    def for_trials(self) -> Self:
        """As much again, for ticks that are tried on a copy before they are played."""
        return type(self)(self._most)

    def spend(self, sheet: Character) -> None:
        """A tick costs more on a sheet that has grown long."""
        self._spent[sheet.id] += 1 + (len(sheet.injuries) + len(sheet.healed) // 10) // _INJURIES_TO_A_TICK
        if self._spent[sheet.id] > self._most:
            raise Refusal("It ticks too often for so long a skip. End it first, or skip less.")
