"""Which of a table's columns each heading means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.base.durations import is_unit
from tracker.engine.base.table_rolls import table_dice
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.sheet import MAX_COLUMNS

OWN, OTHER, GUESSED = range(3)
"""How a heading names a column, the strongest claim first: by its own name, by another, or loosely."""

_LONGEST = 200
_MOST = ("max", "maximum", "total", "full")
_NOW = ("current", "curr", "cur", "now", "remaining", "left")
_HEALTH = ("hp", "hitpoint", "health", "healthpoints")
_STATS = (
    *_HEALTH,
    "maxhp",
    "currenthp",
    "ac",
    "armorclass",
    "class",
    "race",
    "level",
    "player",
    "initiative",
)
_SHORT_FORMS = {"temp": "temporary", "tmp": "temporary", "maximum": "max", "mod": "modifier"}
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
MODIFIER_WORDS = ("modifier", "mod", "bonus")
_NAMES = ("name", "injury", "injuries", "wound", "wounds", "result", "member", "item")


class Meaning(NamedTuple):
    column: Column | None
    """None leaves it out."""
    unit: str = ""
    """For a duration, that of a bare number, or how `1d12h` is read. For a column that has sorts, the sort."""
    claim: int = OWN
    unit_place: int | None = None
    """For a duration, the place of the column that holds each row's unit."""


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", heading[:_LONGEST].casefold())


def folded(heading: str) -> str:
    """One spelling for headings that mean the same, such as `Temp. Hit Points` and `temporary_hp`."""
    joined = "".join(_SHORT_FORMS.get(word, word) for word in words_of(heading))
    return joined.replace("maximum", "max").replace("temphp", "temporaryhp").replace("hitpoints", "hp")


class Headings:
    def __init__(self, table: ImportSpec) -> None:
        self._table = table
        pools = [one for one in table.columns if table.maximum_of(one)]
        main = pools[:1] or [one for one in table.columns if one.required and one.key.startswith("max_")][:1]
        self._names = {name: Meaning(column, claim=OTHER) for column in main for name in _HEALTH}
        for pool in pools[:1]:
            self._names |= {
                "current": Meaning(pool, claim=GUESSED),
                "max": Meaning(table.maximum_of(pool), claim=GUESSED),
            }
        for column in table.columns:
            self._names |= {folded(alias): Meaning(column, claim=OTHER) for alias in column.aliases}
        for column in table.columns:
            self._names[folded(column.label)] = Meaning(column)
            if self.column(column.key) in (None, column):
                self._names[folded(column.key)] = Meaning(column)

    def column(self, name: str) -> Column | None:
        """The column of that name, as the GM would give it."""
        meaning = self._names.get(folded(name))
        return meaning.column if meaning and meaning.claim != GUESSED else None

    def known(self, cells: Sequence[str]) -> int:
        """How many columns these cells name."""
        meanings = (self.meaning(cell) for cell in cells[:MAX_COLUMNS] if cell)
        return len({one.column.key for one in meanings if one.column and one.claim != GUESSED})

    def like_a_header(self, cells: Sequence[str]) -> int:
        """As `known`, but counting what any game's sheet has."""
        return self.known(cells) + len(
            {folded(cell) for cell in cells if not self.column(cell)} & set(_STATS)
        )

    def meaning(self, heading: str) -> Meaning:
        if meaning := self._names.get(folded(heading)):
            return meaning
        return next(self._with_more_words(heading), None) or self._loosely(heading) or Meaning(None)

    def _with_more_words(self, heading: str) -> Iterator[Meaning]:
        """`HP (current)`, `Recovery in days`, `Weapon 2`, `Ballistic DR`, `Roll (2d6)`."""
        words = words_of(heading)
        if (roll := self.column("roll")) and roll.kind == "roll" and dice_in(heading):
            rest = [word for word in words if not re.fullmatch(r"x?\d*d?[\dx]*", word)]
            if not rest or rest in (["result"], ["on", "a"]) or self.column("".join(rest)) == roll:
                yield Meaning(roll, claim=OTHER)
        yield from (
            Meaning(column, claim=OTHER) for column in self._table.columns if names_score(heading, column)
        )
        if len(words) > 2 and words[-2] in _NOW and words[-1] in _MOST:
            yield from filter(None, [self._names.get(folded(" ".join(words[:-2])))])
        for place, word in enumerate(words if len(words) < 7 else ()):
            others = [other for other in (*words[:place], *words[place + 1 :]) if other != "in"]
            if not (column := self.column(" ".join(others))):
                continue
            maximum = self._table.maximum_of(column)
            if word in _MOST and (maximum or column.key.startswith("max_")):
                yield Meaning(maximum or column, claim=OTHER)
            elif (word in _NOW and maximum) or (word.isdigit() and column.repeats):
                yield Meaning(column, claim=OTHER)
            elif column.kind == "duration" and is_unit(word) and word != "s":
                yield Meaning(column, word, OTHER)
            elif column.sorts and word not in (*_MOST, *_NOW):
                yield Meaning(column, word.capitalize(), OTHER)
        for column in self._table.columns:
            yield from (
                Meaning(column, sort, GUESSED) for sort in column.sorts if folded(sort) == folded(heading)
            )

    def _loosely(self, heading: str) -> Meaning | None:
        """`Party member name`, `Effects while healing`, `Days to heal`. Never a number: `Temp HP` is not HP."""
        words = words_of(heading)
        if not words or len(words) > 6 or words[0] == "player":
            return None
        unit = next((word for word in words if len(word) > 2 and is_unit(word)), "")
        heals = any(word.startswith(("heal", "recover")) for word in words)
        recovery = self.column("recovery")
        if (
            recovery
            and recovery.kind == "duration"
            and heals
            and (unit or "time" in words or "period" in words)
        ):
            return Meaning(recovery, unit, GUESSED)
        effect = self.column("effect")
        if effect and any(self.column(word) == effect for word in words):
            return Meaning(effect, claim=GUESSED)
        if words[-1] in _NAMES and (self._table.id == "injuries" or words[-1] in ("name", "member", "item")):
            return Meaning(self._table.columns[0], claim=GUESSED)
        return None

    def settled(self, header: Sequence[str], told: Mapping[int, Meaning]) -> dict[int, Meaning]:
        """By place. What the GM has told comes first, then the strongest claim. Equals both keep theirs."""
        claims = {place: self.meaning(cell) for place, cell in enumerate(header) if place not in told}
        best = {one.column: -1 for one in told.values()}
        for one in claims.values():
            best[one.column] = min(one.claim, best.get(one.column, GUESSED))
        kept = {
            place: one
            for place, one in claims.items()
            if one.column and (one.column.repeats or one.claim == best[one.column])
        }
        # Of several loose fits, the first will do: it is pointed out.
        first = {one.column: place for place, one in reversed(kept.items())}
        for place, one in list(kept.items()):
            if one.column and not one.column.repeats and one.claim == GUESSED and first[one.column] != place:
                del kept[place]
        return dict(sorted({**kept, **{place: one for place, one in told.items() if one.column}}.items()))


def names_score(heading: str, column: Column) -> bool:
    """Whether the heading is the score behind a modifier: `Con score` or `Constitution` for `Con modifier`."""
    if not column.from_score:
        return False
    words = [word for word in words_of(heading) if word not in ("score", *MODIFIER_WORDS)]
    stem = "".join(words_of(column.label)[:1])
    # A longer word must be unmistakable: Condition and Contact start with Con too.
    return len(words) == 1 and (words[0] == stem or (words[0] in _ABILITIES and words[0].startswith(stem)))


def dice_in(heading: str) -> str:
    """The dice that a heading names, as in `d20` or `Roll (2d6)`."""
    die = r"\d{0,2}[dD](?:\d+\b|%)"
    parts = (heading[:_LONGEST], *re.findall(rf"\b{die}(?: ?\+ ?{die})*", heading[:_LONGEST]))
    return next((str(dice) for part in parts if (dice := table_dice(part))), "")
