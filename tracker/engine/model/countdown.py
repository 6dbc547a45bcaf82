"""Times on a sheet. The engine finds them by their type, so a system needs no code to freeze its timers."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Self, TypeVar

from tracker.engine.base.values import Instant, Model, Seconds
from tracker.engine.model.display import Event, EventKind
from tracker.engine.model.privacy import players_see

ModelT = TypeVar("ModelT", bound=Model)

RUNS = "runs with its owner's time"
"""Marks a field that holds an instant, or None, which is pushed back for as long as its owner's timers are frozen."""

Running = Annotated[Instant, RUNS]


@players_see("length left since")
class Countdown(Model):
    """A timer that can be paused: `left` seconds remained at `since`, which is None while it stands still."""

    length: Seconds
    left: Seconds
    since: Annotated[Instant | None, RUNS] = None

    @classmethod
    def of(cls, length: int, since: int | None = None) -> Self:
        return cls(length=length, left=length, since=since)

    @property
    def ends_at(self) -> int | None:
        return None if self.since is None else self.since + self.left

    def remaining(self, now: int) -> int:
        return self.left if self.since is None else max(self.since + self.left - now, 0)

    def done(self, now: int) -> int:
        return self.length - self.remaining(now)

    def fraction_left(self, now: int) -> float:
        return self.remaining(now) / max(self.length, 1)

    def running(self, runs: bool, now: int) -> Self:
        if runs == (self.since is not None):
            return self
        return self.replace(left=self.remaining(now), since=now if runs else None)

    def with_left(self, left: int, now: int) -> Self:
        return self.replace(
            length=max(self.length, left), left=left, since=None if self.since is None else now
        )

    def ending(self, kind: EventKind, text: str, owner: str) -> Iterator[Event]:
        """Its end as an event, while it runs. Players learn of it only as far as they know its owner."""
        if self.since is not None:
            yield Event(self.since + self.left, kind, text, owner)


@cache
def _running_fields(model: type[Model]) -> frozenset[str]:
    return frozenset(key for key, field in model.model_fields.items() if RUNS in field.metadata)


def shifted(owner: ModelT, by: int) -> ModelT:
    """The owner with each running time in it, at any depth, later by so many seconds. History stays put."""
    running, moved = _running_fields(type(owner)), dict[str, object]()
    for key, value in vars(owner).items():
        if key in running and value is not None:
            moved[key] = value + by
        elif isinstance(value, Model):
            moved[key] = shifted(value, by)
        elif key != "healed" and isinstance(value, tuple) and value and isinstance(value[0], Model):
            moved[key] = tuple(shifted(part, by) for part in value)
    return owner.replace(**moved) if moved else owner
