"""The tables that a GM can bring in from a spreadsheet: each row is the inputs of a step."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, TypeAlias

from tracker.engine.base.values import Step
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import WHEREABOUTS

ColumnKind: TypeAlias = Literal["text", "number", "flag", "duration", "words", "choice", "roll", "data"]
TableId: TypeAlias = Literal["roster", "injuries", "items", "foes"]

_NOUNS = {
    "roster": ("character", ""),
    "injuries": ("injury", "injuries"),
    "items": ("item", ""),
    "foes": ("kind of foe", "kinds of foe"),
}


class Column(NamedTuple):
    key: str
    """The step's input. A dot nests: `medic.tier`."""
    label: str
    kind: ColumnKind = "text"
    aliases: tuple[str, ...] = ()
    required: bool = False
    choices: tuple[str, ...] = ()
    zero_is_blank: bool = False
    repeats: bool = False
    """A spreadsheet may have several such columns. `ImportSpec.gather` gets the list of their texts."""
    sorts: tuple[str, ...] = ()
    """Usual words that a heading may add, as in `Ballistic DR`. Any such word is put before the cell's text."""
    starts_empty: bool = False
    """For a pool. Its only column in a spreadsheet is then what it holds, and not its maximum."""
    worked_out_from: frozenset[str] = frozenset()
    """For a pool's maximum, the keys in its formula. With a column for one of them, the rules give the maximum."""
    from_score: Callable[[int], int] | None = None
    """For a modifier, the function that works it out from a score, which a spreadsheet may hold instead."""


class ImportSpec(NamedTuple):
    id: TableId
    title: str
    action: str
    columns: tuple[Column, ...]
    gather: Callable[[Step, Callable[[str], None]], Step] = lambda row, note: row
    """Makes a row's inputs of its cells, where several cells are one input. It may note a guess, or refuse."""
    spread: Callable[[Any], Step] = lambda sheet: {}
    """For an export, the values of those columns that are not simply fields of the sheet."""
    together: Callable[[Any], AbstractContextManager[Callable[[Any], None]]] | None = None
    """For an action that is slow row by row: a context manager that yields a function to take each row's inputs."""

    def counted(self, rows: int) -> str:
        """`3 characters`."""
        return counted(rows, *_NOUNS[self.id])

    def maximum_of(self, column: Column) -> Column | None:
        """The column of the pool's maximum, or None if this is not a pool's column."""
        names = (f"max_{column.key}", f"Max {column.label}")
        return next((column for column in self.columns if column.key in names or column.label in names), None)


_GM_NOTES = Column("gm_notes", "GM notes", aliases=("Notes", "Note", "Comments"))
EXTRAS = Column("sheet_extras", "Sawbones data", "data")
MODIFIES = Column("modifies", "Changes numbers")
PLACING = (
    Column(
        "roll", "Roll", "roll", ("Rolls", "Range", "Result range", "Die roll", "Dice roll", "Die", "Dice")
    ),
    Column("table", "Table", aliases=("Table name",)),
    Column("dice", "Table dice"),
)
"""Where a template stands among the GM's tables. These are no inputs of the injuring step."""


def roster(*columns: Column) -> ImportSpec:
    """A system's characters: its sheet's columns among those that every character has."""
    name = Column("name", "Name", aliases=("Character", "Character name", "PC", "Hero", "Who"), required=True)
    shared = (
        Column("group", "Group", aliases=("Team",)),
        Column("presence", "Whereabouts", "choice", choices=tuple(WHEREABOUTS)),
        Column("dead", "Dead", "flag"),
        Column("secret", "Secret", "flag"),
        Column("foe", "Foe", "flag"),
        _GM_NOTES,
        EXTRAS,
    )
    return ImportSpec("roster", "Roster", "add", (name, *columns, *shared))


def injury_table(*columns: Column) -> ImportSpec:
    """A system's templates. The keys are inputs of its injuring step."""
    name = Column("name", "Name", aliases=("Injury", "Wound", "Injury name", "Title"), required=True)
    effect = Column("effect", "Effect", aliases=("Effects", "Description", "Bane"))
    location = Column("location", "Location", aliases=("Body part", "Where"))
    return ImportSpec(
        "injuries",
        "Injury table",
        "template",
        (name, location, *columns, effect, MODIFIES, _GM_NOTES, *PLACING),
    )
