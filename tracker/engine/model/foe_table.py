"""The columns of a bestiary, which are the same in every game but for its own numbers."""

from collections.abc import Callable, Sequence

from tracker.engine.base.values import Step
from tracker.engine.model.bestiary import LONGEST_NOTE
from tracker.engine.model.import_spec import Column, ImportSpec

_POINTS = ("HP", "Hit points", "Health", "Points", "Max HP", "HP max", "Average HP", "Avg HP", "HP avg")
_NAME = Column(
    "name", "Name", aliases=("Monster", "Creature", "Foe", "Enemy", "Monster name", "Kind"), required=True
)
_FIGURES = (
    Column("dice", "Dice", aliases=("Hit dice", "HD", "HP dice", "HP roll", "HP formula", "Hit points roll")),
    Column("ac", "AC", "number", ("Armor class", "Armour class")),
    Column(
        "initiative_bonus", "Initiative bonus", "number", ("Initiative", "Init", "Init bonus", "Init mod")
    ),
    Column("note", "Note", aliases=("Notes", "GM notes", "Special", "Comments")),
)
_DEFENCES = {
    "Resists": Column("resists", "Resistances", aliases=("Resistance", "Resist", "Damage resistances")),
    "Immune to": Column("immune", "Immunities", aliases=("Immunity", "Damage immunities")),
    "Vulnerable to": Column(
        "vulnerable", "Vulnerabilities", aliases=("Weaknesses", "Damage vulnerabilities")
    ),
}
_DEXTERITY = Column(
    "dexterity",
    "Dexterity modifier",
    "number",
    ("Dex", "Dex mod"),
    from_score=lambda score: (score - 10) // 2,
)
ONLY_IMPORTED = frozenset(column.key for column in (*_DEFENCES.values(), _DEXTERITY))
"""Columns that are no inputs of the step. They become the note and the initiative bonus."""


def foe_table(roster: ImportSpec, main_pool: str = "") -> ImportSpec:
    """The bestiary of a game with that roster. `main_pool` is the key of the pool that a kind's points fill."""
    label = next((column.label for column in roster.columns if column.key == main_pool), "Points")
    points = Column(
        "points", label, "number", tuple(dict.fromkeys((*_POINTS, f"Max {label}"))), required=True
    )
    shared = (_NAME, points, *_FIGURES, *_DEFENCES.values())
    own = _own_numbers(roster, main_pool, _headings(shared))
    dexterity = () if _headings(own) & _headings([_DEXTERITY]) else (_DEXTERITY,)
    return ImportSpec("foes", "Foes", "foe_kind", (*shared, *own, *dexterity), _gather)


def _headings(columns: Sequence[Column]) -> set[str]:
    return {name.casefold() for column in columns for name in (column.key, column.label, *column.aliases)}


def _own_numbers(roster: ImportSpec, main_pool: str, taken: set[str]) -> list[Column]:
    """The sheet's other numbers. A kind is unhurt, so a pool's name stands for its maximum."""
    pool_of = {maximum.key: pool for pool in roster.columns if (maximum := roster.maximum_of(pool))}
    found = []
    for column in roster.columns:
        if column.kind != "number" or "." in column.key or column in pool_of.values():
            continue
        pool = pool_of.get(column.key)
        if pool and (pool.key == main_pool or pool.starts_empty or column.worked_out_from):
            continue
        if column.key != f"max_{main_pool}" and taken.isdisjoint((column.key, column.label.casefold())):
            names = (*column.aliases, *([pool.label] if pool else ()))
            aliases = tuple(name for name in names if name.casefold() not in taken)
            found.append(column._replace(aliases=aliases, required=False))
    return found


def _gather(row: Step, tell: Callable[[str], None]) -> Step:
    kind = {key: value for key, value in row.items() if key not in ONLY_IMPORTED}
    if _DEXTERITY.key in row:
        kind.setdefault("initiative_bonus", row[_DEXTERITY.key])
    defences = (
        f"{words} {row[column.key].rstrip('.')}." for words, column in _DEFENCES.items() if column.key in row
    )
    note = " ".join(" ".join((*defences, row.get("note", ""))).split())
    if len(note) > LONGEST_NOTE:
        note = note[: LONGEST_NOTE - 1] + "…"
        tell(f"A note of over {LONGEST_NOTE} characters is cut short.")
    return kind | {"note": note} if note else kind
