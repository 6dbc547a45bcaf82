"""Which of a table's columns each heading means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from tracker.engine.base.durations import is_unit
from tracker.engine.base.table_rolls import table_dice
from tracker.engine.model.import_spec import Column, ImportSpec
from tracker.storage.tables.sheet import MAX_COLUMNS

_LONGEST = 200
_MAXIMUM_WORDS = ("max", "maximum", "total", "full")
_CURRENT_WORDS = ("current", "curr", "cur", "now", "remaining", "left")
_HEALTH = ("hp", "hitpoint", "health", "healthpoints")
_CHARACTER_FACTS = ("ac", "armorclass", "class", "race", "level", "player", "initiative")
_STATS = (*_HEALTH, "maxhp", "currenthp", *_CHARACTER_FACTS)
_SHORT_FORMS = {"temp": "temporary", "tmp": "temporary", "maximum": "max", "mod": "modifier"}
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
MODIFIER_WORDS = ("modifier", "mod", "bonus")
_NAMES = ("name", "injury", "injuries", "wound", "wounds", "result", "member", "item")


class Claim(IntEnum):
    """How a heading names a column. A lower claim wins over a higher one."""

    EXACT = 0
    ALIAS = 1
    GUESS = 2


class Meaning(NamedTuple):
    column: Column | None
    """None if the column is left out."""
    unit: str = ""
    """The unit of a bare duration, or how `1d12h` is read, or one of the column's `sorts`."""
    claim: Claim = Claim.EXACT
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
        pools = [column for column in table.columns if table.maximum_of(column)]
        main = (
            pools[:1]
            or [column for column in table.columns if column.required and column.key.startswith("max_")][:1]
        )
        self._names = {name: Meaning(column, claim=Claim.ALIAS) for column in main for name in _HEALTH}
        for pool in pools[:1]:
            self._names |= {
                "current": Meaning(pool, claim=Claim.GUESS),
                "max": Meaning(table.maximum_of(pool), claim=Claim.GUESS),
            }
        for column in table.columns:
            self._names |= {folded(alias): Meaning(column, claim=Claim.ALIAS) for alias in column.aliases}
        for column in table.columns:
            self._names[folded(column.label)] = Meaning(column)
            if self.column(column.key) in (None, column):
                self._names[folded(column.key)] = Meaning(column)

    def column(self, name: str) -> Column | None:
        """The column of that name, as the GM would give it."""
        meaning = self._names.get(folded(name))
        return meaning.column if meaning and meaning.claim != Claim.GUESS else None

    def known(self, cells: Sequence[str]) -> int:
        """How many columns these cells name."""
        meanings = (self.meaning(cell) for cell in cells[:MAX_COLUMNS] if cell)
        return len(
            {meaning.column.key for meaning in meanings if meaning.column and meaning.claim != Claim.GUESS}
        )

    def like_a_header(self, cells: Sequence[str]) -> int:
        """Like `known`, but also counts headings that are common in any game's roster."""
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
                yield Meaning(roll, claim=Claim.ALIAS)
        yield from (
            Meaning(column, claim=Claim.ALIAS)
            for column in self._table.columns
            if names_score(heading, column)
        )
        if len(words) > 2 and words[-2] in _CURRENT_WORDS and words[-1] in _MAXIMUM_WORDS:
            yield from filter(None, [self._names.get(folded(" ".join(words[:-2])))])
        for place, word in enumerate(words if len(words) < 7 else ()):
            others = [other for other in (*words[:place], *words[place + 1 :]) if other != "in"]
            if not (column := self.column(" ".join(others))):
                continue
            maximum = self._table.maximum_of(column)
            if word in _MAXIMUM_WORDS and (maximum or column.key.startswith("max_")):
                yield Meaning(maximum or column, claim=Claim.ALIAS)
            elif (word in _CURRENT_WORDS and maximum) or (word.isdigit() and column.repeats):
                yield Meaning(column, claim=Claim.ALIAS)
            elif column.kind == "duration" and is_unit(word) and word != "s":
                yield Meaning(column, word, Claim.ALIAS)
            elif column.sorts and word not in (*_MAXIMUM_WORDS, *_CURRENT_WORDS):
                yield Meaning(column, word.capitalize(), Claim.ALIAS)
        for column in self._table.columns:
            yield from (
                Meaning(column, sort, Claim.GUESS) for sort in column.sorts if folded(sort) == folded(heading)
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
            return Meaning(recovery, unit, Claim.GUESS)
        effect = self.column("effect")
        if effect and any(self.column(word) == effect for word in words):
            return Meaning(effect, claim=Claim.GUESS)
        if words[-1] in _NAMES and (self._table.id == "injuries" or words[-1] in ("name", "member", "item")):
            return Meaning(self._table.columns[0], claim=Claim.GUESS)
        return None

    def settled(self, header: Sequence[str], told: Mapping[int, Meaning]) -> dict[int, Meaning]:
        """The meaning of each place. The GM's choice wins, then the best claim. Tied columns are both kept."""
        claims = {place: self.meaning(cell) for place, cell in enumerate(header) if place not in told}
        best = {meaning.column: -1 for meaning in told.values()}
        for meaning in claims.values():
            best[meaning.column] = min(meaning.claim, best.get(meaning.column, Claim.GUESS))
        kept = {
            place: meaning
            for place, meaning in claims.items()
            if meaning.column and (meaning.column.repeats or meaning.claim == best[meaning.column])
        }
        # Of several guesses at one column, keep the first. The preview points it out.
        first = {meaning.column: place for place, meaning in reversed(kept.items())}
        for place, meaning in list(kept.items()):
            if (
                meaning.column
                and not meaning.column.repeats
                and meaning.claim == Claim.GUESS
                and first[meaning.column] != place
            ):
                del kept[place]
        return dict(
            sorted({**kept, **{place: meaning for place, meaning in told.items() if meaning.column}}.items())
        )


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
