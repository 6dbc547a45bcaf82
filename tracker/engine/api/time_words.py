"""Wording times and lengths for display: rounded by their distance from now, and in rounds during a fight."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import format_rounded
from tracker.engine.base.wording import counted
from tracker.engine.model.fight import A_FEW_MINUTES, Fight
from tracker.engine.model.journal import wording

if TYPE_CHECKING:
    from tracker.engine.api.system import System

_AT = re.compile(r"\bat $")


class TimeWords(ABC):
    """The methods of `WorkingCampaign` that word times."""

    system: System
    now: int
    _dated: bool
    """Whether even today's times get a date, as they need on paper."""

    @property
    @abstractmethod
    def calendar(self) -> Calendar: ...

    @property
    @abstractmethod
    def fight(self) -> Fight | None: ...

    @property
    @abstractmethod
    def round_seconds(self) -> int: ...

    @property
    def has_clock(self) -> bool:
        """False in a game that counts only scenes and sessions. Its times are worded by their distance from now."""
        return self.system.clock.runs

    def _from_now(self, instant: int) -> str:
        distance = format_rounded(abs(instant - self.now))
        return "now" if instant == self.now else f"{distance} {'from now' if instant > self.now else 'ago'}"

    def without_clock_times(self, text: str) -> str:
        """Text that may hold a `stamp`. In a game with no clock, each becomes its distance from now."""
        if self.has_clock or isinstance(parts := wording(text), str):
            return text
        worded = ""
        for part in parts:
            worded = worded + part if isinstance(part, str) else _AT.sub("", worded) + self._from_now(part)
        return worded

    def rounds_until(self, instant: int) -> int | None:
        """How often a round must end before that instant has come. None unless a fight is on and it is near."""
        if self.fight is None or self._dated or instant < self.now:
            return None
        ahead, each = instant - self.now, self.round_seconds
        if ahead > max(A_FEW_MINUTES, 10 * each):
            return None
        return -(-(self.fight.into_round + ahead) // each) if ahead else 0

    def at(self, instant: int) -> str:
        """`at 17:50`, or in a fight `in 2 rounds`."""
        rounds = self.rounds_until(instant)
        if rounds is None:
            word = "on" if self.calendar.needs_no_time(instant, self.now) else "at"
            return f"{word} {self.when(instant)}" if self.has_clock else self._from_now(instant)
        return f"in {counted(rounds, 'round')}" if rounds else "now"

    def when(self, instant: int) -> str:
        """A time for a description or a form. Journal entries, warnings and refusals use `stamp` instead."""
        if self.fight and (rounds := self.rounds_until(instant)) is not None:
            return f"round {self.fight.round + rounds}"
        if not self.has_clock:
            return self._from_now(instant)
        return self.calendar.about(instant, self.now, dated=self._dated)

    def day_when(self, instant: int) -> str:
        """As `when`, for a recovery or anything else that can wait: the date alone if it is days away."""
        if not self.has_clock:
            return self._from_now(instant)
        return self.calendar.day_about(instant, self.now, dated=self._dated)

    def length(self, seconds: int, *, in_rounds: bool = False) -> str:
        """How long something has left, in rounds if it was given in rounds or will end during the fight."""
        if rounds := self.rounds_until(self.now + seconds):
            return counted(rounds, "round")
        rounds, odd = divmod(max(seconds, 0), self.round_seconds)
        return counted(rounds, "round") if in_rounds and (rounds or not odd) else format_rounded(seconds)
