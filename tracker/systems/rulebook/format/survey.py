"""What checking a rulebook gathers: its faults, and its formulas and effects by their places."""

from collections.abc import Collection, Iterable

from tracker.engine.base.formulas import Formula, FormulaError, Length, did_you_mean, parse, parse_length
from tracker.engine.base.values import Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.book import Rulebook
from tracker.systems.rulebook.format.effects import Effects, Harm, Set
from tracker.systems.rulebook.format.fields import Fault
from tracker.systems.rulebook.format.outline import RULING_EVENTS, Outline
from tracker.systems.rulebook.format.scopes import Scope, Scopes

MAX_FAULTS = 20


class Enough(Exception):
    """So many faults were found that looking for more would only be slow."""


class Survey(Outline):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.scopes = Scopes(self)
        self.faults: list[Fault] = []
        self.formulas: dict[Path, Formula] = {}
        self.lengths: dict[Path, Length] = {}
        self.scripts: dict[Path, Effects] = {}
        self.scope_at: dict[Path, Scope] = {}
        """Of every formula and list of effects, even one that is empty or wrong."""
        self.first_roll: dict[Path, int] = {}
        """How many dice terms are written before a formula, in its list of effects."""
        self.roll_count: dict[Path, int] = {}
        """How many are written in a list of effects."""

    @property
    def needs_format_2(self) -> bool:
        """Whether the rulebook uses anything that format 1 lacks."""
        book, all_effects = self.book, [effect for script in self.scripts.values() for effect in script]
        return (
            any(number.from_score for number in book.numbers.values())
            or any(
                action.broken or (action.limit and action.limit.shared_with)
                for action in book.actions.values()
            )
            or any(trigger.on.startswith(RULING_EVENTS) for trigger in book.triggers)
            or any(isinstance(effect, Harm) and effect.armor for effect in all_effects)
            or any(isinstance(effect, Set) and effect.raises_pool for effect in all_effects)
        )

    def require(self, holds: object, path: Path, reason: str) -> bool:
        if not holds:
            self.faults.append(Fault(path, reason))
            if len(self.faults) >= MAX_FAULTS:
                raise Enough
        return bool(holds)

    def refer(self, path: Path, ref: str, known: Collection[str], what: str) -> bool:
        return ref in known or self.require(
            False, path, f"There is no {what} called {quoted(ref)}.{did_you_mean(ref, known)}"
        )

    def refer_each(self, path: Path, refs: Iterable[str], known: Collection[str], what: str) -> None:
        for ref in refs:
            self.refer(path, ref, known, what)

    def formula(
        self, path: Path, text: str, scope: Scope, *, needed: bool = False, dice: bool = False
    ) -> Formula | None:
        self.scope_at[path] = scope
        if not text and not needed:
            return None
        try:
            read = self.formulas[path] = parse(text, self.scopes.names(scope))
        except FormulaError as error:
            self.require(False, path, str(error))
            return None
        self.require(dice or not read.rolls, path, "Nobody can be asked to roll here. Use a plain number.")
        return read

    def length(
        self, path: Path, text: str, scope: Scope, *, needed: bool = False, dice: bool = False
    ) -> Length | None:
        self.scope_at[path] = scope
        if not text and not needed:
            return None
        try:
            read = self.lengths[path] = parse_length(text, self.scopes.names(scope), self.beat_units)
            fixed = not read.names and not read.rolls
            self.require(not fixed or read.amount(1), path, "This takes no time at all. Give it a length.")
        except FormulaError as error:
            self.require(False, path, str(error))
            return None
        self.require(dice or not read.rolls, path, "Nobody can be asked to roll here. Use a plain number.")
        mend = "Count a story beat, or set clock = true."
        self.require(self.book.clock or read.beat, path, f"This rulebook has no clock. {mend}")
        return read
