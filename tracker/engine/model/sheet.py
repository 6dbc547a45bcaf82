"""The people of a campaign and their injuries, as they are stored."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from tracker.engine.base.body import Region, as_location, regions_of
from tracker.engine.base.breakdown import Breakdown
from tracker.engine.base.values import MAX_COUNT, MAX_INJURIES, Flag, Id, Instant, Label, Note, Whole
from tracker.engine.model.display import Event
from tracker.engine.model.fight import Initiative
from tracker.engine.model.inputs import InjuryNotes
from tracker.engine.model.named import Named
from tracker.engine.model.portrait import Portrait
from tracker.engine.model.privacy import players_see
from tracker.engine.model.tracked import Condition, Conditions, Reminders, Tally

WHEREABOUTS = {
    "present": "With the party",
    "away": "Away",
    "resting": "Away, resting",
    "frozen": "Away, timers frozen",
    "retired": "Retired",
}


@players_see("healed_at", unless=lambda injury: injury.secret)
class Injury(InjuryNotes, Named):
    healed_at: Instant | None = None

    @property
    def hidden(self) -> bool:
        return self.secret or self.secret_deadline

    @property
    def regions(self) -> tuple[Region, ...]:
        return regions_of(self.location, self.name)

    def leaving(self, mark_id: str, name: str) -> "Mark":
        """A lasting mark that it leaves, as secret as it is. The mark is in the same place, unless its name says."""
        place = "" if regions_of("", name) else self.location or as_location(self.regions)
        return Mark(id=mark_id, name=name, source=self.id, secret=self.secret, location=place)

    def events(self) -> Iterable[Event]:
        """What time will do to it if nobody acts."""
        return ()

    @property
    def first_severity(self) -> str:
        """How bad it was when it was suffered, in a game that measures that: `2 levels`."""
        return ""

    @property
    def permanent(self) -> bool:
        """Whether it will never heal and threatens nothing, so that its bearer can be well in spite of it."""
        return False


@players_see("source")
class Mark(Injury):
    """A permanent consequence of an injury, such as a scar."""

    source: Id | None = None


class Outsider(Named):
    """A healer who is not in the party: a name and skills, no sheet, never busy."""

    def number(self, key: str) -> int:
        """Like `Character.number`, but an outsider's skills have no modifiers."""
        skill: int = getattr(self, key)
        return skill

    def reckoning(self, key: str) -> Breakdown:
        return Breakdown(self.number(key))


@players_see(
    "shared_name dead presence group secret foe initiative down injuries healed marks active_conditions",
    "reminders counts tally figure portrait",
    never="gm_notes alias lurking",
    unless=lambda sheet: sheet.secret or sheet.foe,
)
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
    """The name as it was given, if `name` has since been numbered: see `duplicate_names.py`."""
    dead: Flag = False
    presence: Literal["present", "away", "resting", "frozen", "retired"] = "present"
    """The absent stay out of party actions. Timers run for `away` and `resting`, and stand still for the last two."""
    group: Label = ""
    secret: Flag = False
    gm_notes: Note = ""
    figure: Flag = True
    """Whether their injuries are drawn on a human figure. It is turned off for a vehicle or a beast."""
    portrait: Portrait = ""
    foe: Flag = False
    alias: Label = ""
    """A foe's name for the players, if it differs."""
    lurking: Flag = False
    """They are secret only until their first turn."""
    initiative: Initiative | None = None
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
        """The character, and everything on the sheet that a journal entry can be about."""
        return (self, *self.injuries, *self.healed, *self.marks, *self.active_conditions)

    @property
    def modifying(self) -> tuple[Injury | Condition, ...]:
        """The injuries, marks and conditions, any of which may modify the sheet's numbers."""
        return (*self.injuries, *self.marks, *self.active_conditions)

    def modifiers(self, key: str) -> list[tuple[str, int]]:
        """The name of each thing that changes that number of the sheet, and by how much."""
        return [(part.name, part.modifies[key]) for part in self.modifying if key in part.modifies]

    def number(self, key: str) -> int:
        """That number of the sheet with all its modifiers. Rules read this, and only forms read the field."""
        base: int = getattr(self, key)
        return base + sum(by for _, by in self.modifiers(key))

    def reckoning(self, key: str) -> Breakdown:
        """That number with what changes it."""
        return Breakdown(getattr(self, key), tuple(self.modifiers(key)))

    def without_injury(self, injury: Injury) -> Self:
        """Without that injury or lasting mark, open or healed."""
        lists = {"injuries": self.injuries, "healed": self.healed, "marks": self.marks}
        return self.replace(
            **{key: tuple(other for other in kept if other.id != injury.id) for key, kept in lists.items()}
        )

    def with_injury(self, injury: Injury) -> Self:
        """With that injury in place of the one of the same id, or added."""
        if all(other.id != injury.id for other in self.injuries):
            return self.replace(injuries=(*self.injuries, injury))
        return self.replace(
            injuries=tuple(injury if other.id == injury.id else other for other in self.injuries)
        )

    def cut_by(self, injury: Injury) -> dict[str, int]:
        """What that injury took from the pools, by field. Removing the injury does not give it back unasked."""
        return {}

    def healed_of(self, injury: Injury, at: int) -> Self:
        """With that injury moved to the character's history."""
        return self.replace(
            injuries=tuple(other for other in self.injuries if other.id != injury.id),
            healed=(*self.healed, injury.replace(healed_at=at)),
        )
