"""What checking a rulebook gathers: its faults, and its formulas and effects by their places."""

from collections.abc import Collection, Iterable

from tracker.engine.base.formulas import Formula, FormulaError, Length, did_you_mean, parse, parse_length
from tracker.engine.base.formulas.names import UnknownName, nearest
from tracker.engine.base.values import Path
from tracker.engine.base.wording import quoted
from tracker.systems.rulebook.format.book import Rulebook, Timer
from tracker.systems.rulebook.format.effects import Check, Effects
from tracker.systems.rulebook.format.fields import Advice, Fault
from tracker.systems.rulebook.format.outline import Outline, is_timed
from tracker.systems.rulebook.format.scopes import Scope, Scopes
from tracker.systems.rulebook.format.versions import uses_format_2

MAX_FAULTS = 20


class Enough(Exception):
    """So many faults were found that looking for more would only be slow."""


class Survey(Outline):
    def __init__(self, book: Rulebook, most_faults: int = MAX_FAULTS) -> None:
        super().__init__(book)
        self._most_faults = most_faults
        self.scopes = Scopes(self)
        self.faults: list[Fault] = []
        self.formulas: dict[Path, Formula] = {}
        self.lengths: dict[Path, Length] = {}
        self.scripts: dict[Path, Effects] = {}
        self.timers: dict[Path, Timer] = {}
        self.checks: dict[Path, Check] = {}
        self.scope_at: dict[Path, Scope] = {}
        """The scope of every formula and list of effects, even one that is empty or wrong."""
        self.first_roll: dict[Path, int] = {}
        """How many dice terms are written before a formula, in its list of effects."""
        self.roll_count: dict[Path, int] = {}
        """How many dice terms each list of effects has."""

    @property
    def needs_format_2(self) -> bool:
        """Whether the rulebook uses anything that format 1 lacks."""
        read = (*self.formulas.values(), *self.lengths.values())
        names_a_roll = any(
            path[0] == "actions" and "roll" in formula.names and "roll" in dict(self.scope_at[path].further)
            for path, formula in self.formulas.items()
        )
        return uses_format_2(self.book) or names_a_roll or any(is_timed(formula.names) for formula in read)

    def pools_named_in(self, path: Path) -> tuple[str, ...]:
        """The pools that the formula at that place reads, if there is one."""
        formula = self.formulas.get(path)
        return tuple(key for key in self.pools if formula and key in formula.names)

    def pools_spent_in(self, action: str) -> tuple[str, ...]:
        """The pools that limit the dice which that action spends."""
        spending = (key for key, entry in self.book.actions[action].inputs.items() if entry.spends)
        return tuple(
            pool
            for key in spending
            for pool in self.pools_named_in(("actions", action, "inputs", key, "max"))
        )

    def add_fault(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) >= self._most_faults:
            raise Enough

    def require(self, holds: object, path: Path, problem: str, advice: Advice | None = None) -> bool:
        if not holds:
            self.add_fault(Fault(path, problem, advice))
        return bool(holds)

    def refer(self, path: Path, ref: str, known: Collection[str], what: str) -> bool:
        """Require that the id is among those known. `what` is the noun for them."""
        if ref not in known:
            problem, meant = f"There is no {what} called {quoted(ref)}.", nearest(ref, known)
            self.add_fault(Fault(path, problem if meant else problem + did_you_mean(ref, known), meant=meant))
        return ref in known

    def _add_unreadable(self, path: Path, error: FormulaError) -> None:
        if isinstance(error, UnknownName) and error.meant:
            self.add_fault(Fault(path, error.problem, meant=error.meant))
        else:
            self.add_fault(Fault(path, str(error)))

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
            self._add_unreadable(path, error)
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
            self._add_unreadable(path, error)
            return None
        self.require(dice or not read.rolls, path, "Nobody can be asked to roll here. Use a plain number.")
        self.require(self.book.clock or read.beat, path, "This rulebook has no clock.", Advice.ADD_A_CLOCK)
        return read
