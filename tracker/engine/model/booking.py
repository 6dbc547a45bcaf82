"""Work that is booked and prompts that wait, as they are stored."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, Self

from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Flag, Id, Instant, Label, Model, Nights, Note, Path, Seconds, Whole
from tracker.engine.model.privacy import players_see


@players_see(
    "id kind start length overrun workers helpers excused patients injury nights night begun checkpoint",
    "secrets",
)
class Work(Model):
    """Something that books people from a start to an end, once or on each of several nights."""

    is_rest: ClassVar[bool] = False
    """Harm interrupts a rest, and a night whose sleeper is at work is missed, not put off."""

    id: Id
    kind: str
    start: Instant
    length: Seconds
    overrun: Seconds = 0
    workers: tuple[Id, ...] = ()
    """The people it depends on: it ends if one of them leaves."""
    helpers: tuple[Id, ...] = ()
    """Those who are busy with it, but can leave."""
    excused: tuple[Id, ...] = ()
    """Helpers who miss this night, and are back for the next."""
    patients: tuple[Id, ...] = ()
    injury: Id | None = None
    nights: Nights = 1
    night: Whole = 0
    """How many of the nights are over."""
    begun: Flag = False
    checkpoint: Instant | None = None
    """When its kind's `reach_checkpoint` is next due, for work that pays out before it ends."""
    secrets: tuple[Id, ...] = ()
    """The secrets that alone called for it. Players see nothing of it until they are revealed."""

    @property
    def title(self) -> str:
        return self.kind.replace("_", " ").title()

    @property
    def end(self) -> int:
        """The end of the night that is under way or comes next."""
        return self.start + self.length + self.overrun

    @property
    def last_end(self) -> int:
        return max(self.end, self.start + (self.nights - self.night - 1) * DAY + self.length)

    @property
    def people(self) -> tuple[str, ...]:
        return (*self.workers, *self.helpers, *self.excused, *self.patients)

    def books(self, person: str) -> bool:
        return person in self.workers or person in self.helpers

    @property
    def next_instant(self) -> int:
        """When the clock must next attend to it."""
        if not self.begun:
            return self.start
        return self.end if self.checkpoint is None else min(self.checkpoint, self.end)

    def spans(self) -> Iterator[tuple[int, int]]:
        """The start and end of each night that is not over."""
        yield self.start, self.end
        for later in range(1, self.nights - self.night):
            yield self.start + later * DAY, self.start + later * DAY + self.length

    def end_of_span_at(self, instant: int) -> int | None:
        """The end of the night that covers that instant, if one does."""
        if self.start <= instant < self.end:
            return self.end
        later, into = divmod(instant - self.start, DAY)
        covered = 0 < later < self.nights - self.night and into < self.length
        return instant - into + self.length if covered else None

    def on_night(self, night: int, start: int) -> Self:
        """This work as it waits for a later night."""
        helpers = (*self.helpers, *self.excused)
        return self.replace(night=night, start=start, overrun=0, begun=False, helpers=helpers, excused=())

    def mentions(self) -> Iterable[tuple[Path, str, bool]]:
        """For checking a file, each person in the game's own fields: the path, the id, and if it may be an outsider."""
        return ()

    def seen_by(self, person: str) -> Self:
        """As much of this work as that character's forecast needs."""
        return self

    def without(self, person: str) -> Self | None:
        """This work after that person has died or gone, or None if it cannot go on."""
        if person in self.workers or person in self.patients:
            return None
        return self.replace(
            helpers=tuple(helper for helper in self.helpers if helper != person),
            excused=tuple(helper for helper in self.excused if helper != person),
        )


@players_see("id kind who work injury source text", unless=lambda prompt: prompt.is_reminder)
class Prompt(Model):
    """Something that only the GM can settle: the result of `work`, an `injury`'s deadline, a check or a reminder."""

    id: Id
    kind: Literal["result", "deadline", "check", "reminder"]
    who: Id | None
    """Only a reminder may be about nobody."""
    work: Id | None = None
    injury: Id | None = None
    source: Label = ""
    """Whatever else asks it: see `Event.source`."""
    text: Note = ""

    @property
    def is_reminder(self) -> bool:
        """Whether `source` is a reminder's id. So it is for a condition's check."""
        return self.kind == "reminder" or (self.kind == "check" and self.id == f"p.{self.source}")

    @property
    def cause(self) -> tuple[str | None, ...]:
        """A key that is unique among the open prompts."""
        return self.kind, self.who, self.work, self.injury, self.source

    @property
    def subject(self) -> str:
        """What it asks about. That stays the same when the eraser moves an injury to another character."""
        return f"{self.kind} {self.work or self.injury or self.who} {self.source}".rstrip()
