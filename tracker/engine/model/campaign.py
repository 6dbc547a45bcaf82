"""The campaign as one immutable value. A rule system subclasses these models and narrows their fields."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.engine.base.calendar import Calendar
from tracker.engine.base.durations import HOUR
from tracker.engine.base.table_rolls import Rolls, TableDice
from tracker.engine.base.values import (
    MAX_COUNT,
    MAX_LIST,
    Flag,
    Id,
    Instant,
    Json,
    Label,
    Model,
    Name,
    Note,
    Number,
    Positive,
)
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.model.booking import Prompt, Work
from tracker.engine.model.fight import MOST_KNOWN_FOES, Fight, KnownFoe
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.model.named import Named
from tracker.engine.model.privacy import players_see
from tracker.engine.model.sheet import WHEREABOUTS, Character, Injury, Mark, Outsider
from tracker.engine.model.tracked import Counters, KnownCondition, Reminders

__all__ = [
    "WHEREABOUTS",
    "Campaign",
    "Character",
    "Injury",
    "Mark",
    "Named",
    "Options",
    "Outsider",
    "Prompt",
    "RuleNotes",
    "Template",
    "Work",
]
"""All that a rule system subclasses is to be had here."""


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


@players_see(
    "name now next_id next_serial party outsiders work prompts fight reminders counters",
    whole="options calendar",
    never="rule_notes templates typed_injuries starter_hidden foes bestiary "
    "known_conditions removed_secrets revealed_secrets",
)
class Campaign(Model):
    """Everything that undo restores. The journal, the campaign's id and its revision are kept beside it."""

    carried: ClassVar[tuple[str, ...]] = (
        "options",
        "rule_notes",
        "known_conditions",
        "templates",
        "starter_hidden",
        "foes",
        "bestiary",
        "counters",
    )
    """The GM's own rules, which a new campaign can start with."""
    id_counters: ClassVar[tuple[str, ...]] = ("next_id", "next_serial")
    """The counters behind `new_id`. The eraser never winds them back, so no id is given out twice."""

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
    typed_injuries: Annotated[tuple[Template, ...], Field(max_length=MAX_COUNT)] = ()
    """Injuries that the GM typed by hand, to be offered again. The latest comes first."""
    starter_hidden: Flag = False
    """Whether the injuring dialog leaves out the starter table."""
    fight: Fight | None = None
    foes: Annotated[tuple[KnownFoe, ...], Field(max_length=MOST_KNOWN_FOES)] = ()
    bestiary: Annotated[tuple[FoeKind, ...], Field(max_length=MAX_LIST)] = ()
    """The GM's own kinds of foe. No two share a name."""
    known_conditions: Annotated[tuple[KnownCondition, ...], Field(max_length=MAX_LIST)] = ()
    """The one that was given last comes first."""
    reminders: Reminders = ()
    """Those about nobody."""
    counters: Counters = ()
    removed_secrets: tuple[Id, ...] = ()
    """Ids that were secret when they were removed. Journal lines about them stay hidden from players."""
    revealed_secrets: tuple[Id, ...] = ()
    """Ids that were secret and have been revealed. Players may read the lines about them, even once they are gone."""

    @property
    def parts(self) -> tuple[Named, ...]:
        """Everything that a journal entry can be about, and that can be secret."""
        return (*(part for sheet in self.party for part in sheet.parts), *self.counters)

    def by_the_book(self, option: str) -> Json:
        return type(self.options).model_fields[option].default
