"""The campaign as one immutable value. A rule system subclasses these models and narrows their fields."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from tracker.engine.calendar import Calendar
from tracker.engine.display import Event
from tracker.engine.durations import DAY, HOUR
from tracker.engine.fight.model import MOST_KNOWN_FOES, Fight, KnownFoe
from tracker.engine.house_rules import HouseRule
from tracker.engine.inputs import InjuryNotes
from tracker.engine.named import Named as Named
from tracker.engine.rolls import Rolls, TableDice
from tracker.engine.tracked import Condition, Conditions, Counters, KnownCondition, Reminders, Tally
from tracker.engine.values import (
    MAX_COUNT,
    MAX_INJURIES,
    MAX_LIST,
    Flag,
    Id,
    Instant,
    Label,
    Model,
    Name,
    Nights,
    Note,
    Number,
    Path,
    Positive,
    Seconds,
    Whole,
)
from tracker.engine.wording import signed

WHEREABOUTS = {
    "present": "With the party",
    "away": "Away",
    "resting": "Away, resting",
    "frozen": "Away, timers frozen",
    "retired": "Retired",
}


class Injury(InjuryNotes, Named):
    healed_at: Instant | None = None

    @property
    def hidden(self) -> bool:
        return self.secret or self.secret_deadline

    def events(self) -> Iterable[Event]:
        """What time will do to it if nobody acts."""
        return ()

    @property
    def permanent(self) -> bool:
        """Whether it will never heal and threatens nothing, so that its bearer can be well in spite of it."""
        return False


class Mark(Injury):
    """What an injury left behind for good."""

    source: Id | None = None


class Outsider(Named):
    """A healer who is not in the party: a name and skills, no sheet, never busy."""

    def number(self, key: str) -> int:
        """As a character's. Nothing modifies an outsider's skills."""
        skill: int = getattr(self, key)
        return skill

    def reckoning(self, key: str) -> str:
        return signed(self.number(key)).removeprefix("+")


class Character(Named):
    kept_by_rules: ClassVar[frozenset[str]] = frozenset(
        {
            "id",
            "shared_name",
            "injuries",
            "healed",
            "marks",
            "active_conditions",
            "reminders",
            "counts",
            "tally",
        }
    )
    """Fields that `add` and `correct` do not take."""

    shared_name: Label = ""
    """The name as it was given, if `name` has since been numbered: see `namesakes.py`."""
    dead: Flag = False
    presence: Literal["present", "away", "resting", "frozen", "retired"] = "present"
    """The absent stay out of party actions. Timers run for `away` and `resting`, and stand still for the last two."""
    group: Label = ""
    secret: Flag = False
    gm_notes: Note = ""
    foe: Flag = False
    initiative: Number | None = None
    """For the fight that is under way, or the next."""
    down: Flag | None = None
    """Whether their turns are passed over, if the GM has said. Otherwise a foe is down with an empty main pool."""
    injuries: Annotated[tuple[Injury, ...], Field(max_length=MAX_INJURIES)] = ()
    healed: tuple[Injury, ...] = ()
    marks: Annotated[tuple[Mark, ...], Field(max_length=MAX_INJURIES)] = ()
    active_conditions: Conditions = ()
    reminders: Reminders = ()
    counts: Annotated[dict[Id, Whole], Field(max_length=MAX_COUNT)] = {}
    """By the id of the counter. One that is missing stands where it starts."""
    tally: Tally = Field(default_factory=Tally)

    @property
    def given_name(self) -> str:
        return self.shared_name or self.name

    @property
    def present(self) -> bool:
        """Whether they are with the party, and so take part in what it does. A foe never is."""
        return not self.dead and not self.foe and self.presence == "present"

    @property
    def timeless(self) -> bool:
        """Whether this character's timers stand still."""
        return self.dead or self.presence in ("frozen", "retired")

    @property
    def hidden(self) -> bool:
        return self.secret

    @property
    def parts(self) -> tuple[Named, ...]:
        """All on the sheet that a journal entry can be about."""
        return (self, *self.injuries, *self.healed, *self.marks, *self.active_conditions)

    @property
    def modifying(self) -> tuple[Injury | Condition, ...]:
        """All on the sheet that may change its numbers."""
        return (*self.injuries, *self.marks, *self.active_conditions)

    def modifiers(self, key: str) -> list[tuple[str, int]]:
        """The name of each thing that changes that number of the sheet, and by how much."""
        return [(one.name, one.modifies[key]) for one in self.modifying if key in one.modifies]

    def number(self, key: str) -> int:
        """That number of the sheet with all its modifiers. Rules read this, and only forms read the field."""
        base: int = getattr(self, key)
        return base + sum(by for _, by in self.modifiers(key))

    def reckoning(self, key: str) -> str:
        """`35 − 20 Cracked rib = 15`, or only `35` if nothing changes it."""
        terms = "".join(f" {'−' if by < 0 else '+'} {abs(by)} {name}" for name, by in self.modifiers(key))
        total = signed(self.number(key)).removeprefix("+")
        return f"{signed(getattr(self, key)).removeprefix('+')}{terms} = {total}" if terms else total

    def without_injury(self, injury: Injury) -> Self:
        """Without that injury or lasting mark, open or healed."""
        lists = {"injuries": self.injuries, "healed": self.healed, "marks": self.marks}
        return self.but(
            **{key: tuple(one for one in kept if one.id != injury.id) for key, kept in lists.items()}
        )

    def with_injury(self, injury: Injury) -> Self:
        """With that injury in place of the one of the same id, or added."""
        if all(other.id != injury.id for other in self.injuries):
            return self.but(injuries=(*self.injuries, injury))
        return self.but(injuries=tuple(injury if other.id == injury.id else other for other in self.injuries))

    def cut_by(self, injury: Injury) -> dict[str, int]:
        """What that injury took from the pools, by field. Removing the injury does not give it back unasked."""
        return {}

    def healed_of(self, injury: Injury, at: int) -> Self:
        """With that injury moved to the character's history."""
        return self.but(
            injuries=tuple(other for other in self.injuries if other.id != injury.id),
            healed=(*self.healed, injury.but(healed_at=at)),
        )


class Work(Model):
    """Something that books people from a start to an end, once or on each of several nights."""

    is_rest: ClassVar[bool] = False
    """Harm interrupts a rest, and a night whose sleeper is at work is missed, not put off."""
    preposition: ClassVar[str] = "on"
    """Stands between its workers and its patients."""

    id: Id
    kind: str
    start: Instant
    length: Seconds
    overrun: Seconds = 0
    workers: tuple[Id, ...] = ()
    """Those without whom it ends."""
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
        return self.but(night=night, start=start, overrun=0, begun=False, helpers=helpers, excused=())

    def mentions(self) -> Iterable[tuple[Path, str, bool]]:
        """Ids of people in fields of the system's own, for checking a file: where, who, and if an outsider may be."""
        return ()

    def seen_by(self, person: str) -> Self:
        """As much of this work as that character's forecast needs."""
        return self

    def without(self, person: str) -> Self | None:
        """This work after that person has died or gone, or None if it cannot go on."""
        if person in self.workers or person in self.patients:
            return None
        return self.but(
            helpers=tuple(helper for helper in self.helpers if helper != person),
            excused=tuple(helper for helper in self.excused if helper != person),
        )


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
    def cause(self) -> tuple[str | None, ...]:
        """No two prompts have the same."""
        return self.kind, self.who, self.work, self.injury, self.source

    @property
    def subject(self) -> str:
        """What it asks about. That stays the same when the eraser moves an injury to another character."""
        return f"{self.kind} {self.work or self.injury or self.who} {self.source}".rstrip()


class Template(Model):
    """A row of the GM's own injury table: inputs for the system's injuring step. Durations may be dice."""

    name: Name
    inputs: Annotated[dict[str, Flag | Number | Note], Field(max_length=MAX_COUNT)] = {}
    table: Label = ""
    """The name of its table, where a campaign has several. No two rows of one table share a name."""
    roll: Rolls = ""
    dice: TableDice = ""
    """What its table is rolled with, if the rolls do not make that plain."""


class Options(Model):
    round_seconds: Annotated[Positive, Field(le=HOUR), HouseRule("The clock", "A round is {} seconds")] = 6

    def check(self) -> None:
        """Refuse options that are impossible together. A validator would see only those that one step gives."""


RuleNotes = Annotated[dict[Name, Label], Field(max_length=MAX_COUNT)]


class Campaign(Model):
    """Everything that undo restores. The journal, the campaign's id and its revision are kept beside it."""

    carried: ClassVar[tuple[str, ...]] = ("options", "rule_notes", "known_conditions", "templates", "foes")
    """The GM's own rules, which a new campaign can start with."""
    id_counters: ClassVar[tuple[str, ...]] = ("next_id", "next_serial")
    """The fields that `Game.new_id` counts on. The eraser never winds them back, so no id is given out twice."""

    name: Name
    now: Instant = 8 * HOUR
    next_id: Annotated[int, Field(strict=True, ge=1, le=10**12)] = 1
    next_serial: Annotated[int, Field(strict=True, ge=1, le=10**12)] = 1
    """For conditions, reminders and counters."""
    options: Options = Field(default_factory=Options)
    rule_notes: RuleNotes = {}
    """The GM's notes, by heading of the rule reference."""
    calendar: Calendar = Field(default_factory=Calendar)
    party: tuple[Character, ...] = ()
    outsiders: tuple[Outsider, ...] = ()
    work: tuple[Work, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    templates: Annotated[tuple[Template, ...], Field(max_length=MAX_LIST)] = ()
    fight: Fight | None = None
    foes: Annotated[tuple[KnownFoe, ...], Field(max_length=MOST_KNOWN_FOES)] = ()
    known_conditions: Annotated[tuple[KnownCondition, ...], Field(max_length=MAX_LIST)] = ()
    """The one that was given last comes first."""
    reminders: Reminders = ()
    """Those about nobody."""
    counters: Counters = ()
    removed_secrets: tuple[Id, ...] = ()
    """Ids that were secret when they were removed. Journal lines about them stay hidden from players."""
