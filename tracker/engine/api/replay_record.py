"""The ids and choices that steps made, kept so that a replay makes the same ones."""

from collections import Counter
from collections.abc import Set
from typing import TypeAlias

from tracker.engine.base.values import Json

Decisions: TypeAlias = dict[str, list[Json]]
"""Plain JSON values under keys, each list in the order in which they were needed."""


class ReplayRecord:
    def __init__(
        self, earlier: Decisions | None = None, *, changed: bool = False, newcomers: Set[str] = frozenset()
    ) -> None:
        self.record: Decisions = {}
        self.changed = changed
        """Whether the GM has changed these very steps since `earlier` was recorded."""
        self.newcomers = newcomers
        """The characters whom a change to an earlier step has added since."""
        self._earlier = earlier or {}
        self._recalled = Counter[str]()

    def recall(self, key: str) -> Json:
        """The next value that was noted under that key when the steps were last played, or None."""
        values, place = self._earlier.get(key, ()), self._recalled[key]
        if place == len(values):
            return None
        self._recalled[key] += 1
        return values[place]

    def note(self, key: str, value: Json) -> None:
        self.record.setdefault(key, []).append(value)
