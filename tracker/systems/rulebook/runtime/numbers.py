"""Looks up the values of a sheet's names in a formula."""

from collections.abc import Callable
from functools import cached_property

from tracker.engine.base.formulas import Exact, FormulaError
from tracker.engine.base.formulas import Values as Lookup
from tracker.engine.base.values import MAX_NUMBER, Path
from tracker.systems.rulebook.format.outline import numeric, usual
from tracker.systems.rulebook.runtime.model import Healer, Injury, Sheet
from tracker.systems.rulebook.runtime.rules import Derived, Rules

ANYONE = Healer(id="anyone", name="Anyone")
_MOST_RESULTS_KEPT = 200


def bounded(number: int) -> int:
    return max(min(number, MAX_NUMBER), -MAX_NUMBER)


class SheetNumbers:
    """A sheet's numbers, worked out on demand and cached. A formula that fails gives 0, and goes in `faults`."""

    def __init__(
        self, rules: Rules, sheet: Sheet | Healer, spend: Callable[[int], None] | None = None
    ) -> None:
        self.rules, self.sheet, self._spend = rules, sheet, spend
        self.faults: dict[str, str] = {}
        self._known: dict[str, int] = {}

    def __getitem__(self, key: str) -> int:
        if key not in self._known:
            self._known[key] = self._find(key)
        return self._known[key]

    def _find(self, key: str) -> int:
        rules, sheet = self.rules, self.sheet
        if key in rules.pools:
            return int(sheet.values[key]) if key in sheet.values else self.start(key)
        if key.startswith("count("):
            return self._count(sheet, key[6:-1]) if isinstance(sheet, Sheet) else 0
        if key == "foe":
            return int(getattr(sheet, "foe", False))
        return bounded(self.base(key) + self._modifier(key))

    def _count(self, sheet: Sheet, ref: str) -> int:
        """How many such injuries there are, or that condition's level. One with no level counts as 1."""
        if ref in self.rules.injuries:
            return len(sheet.injuries_of((ref,)))
        return max(self._level(sheet, key) for key in self.rules.counted_as[ref])

    def _level(self, sheet: Sheet, key: str) -> int:
        if kind := self.rules.kind_called_like(key):
            return len(sheet.injuries_of((kind,)))
        if pool := self.rules.book.conditions[key].pool:
            return max(int(sheet.values.get(pool, 0)), 0)
        condition = sheet.condition_called(self.rules.conditions[key])
        return (condition.level or 1) if condition else 0

    def _modifier(self, key: str) -> int:
        return self._modifiers.get(key, 0)

    @cached_property
    def _modifiers(self) -> dict[str, int]:
        """The total by which each number is changed."""
        if not isinstance(sheet := self.sheet, Sheet):
            return {}
        changes = (
            *(part.modifies for part in sheet.modifying),
            *(hurt.stage_modifies for hurt in sheet.injuries),
        )
        return {key: sum(by for _, by in sheet.modifiers(key)) for change in changes for key in change}

    def base(self, key: str) -> int:
        """A number or a pool's limit, before anything modifies it."""
        name, stored = key.partition(".")[0], self.sheet.values
        if (entry := self.rules.book.numbers.get(name)) and not entry.formula:
            return numeric(name, entry, stored.get(name, usual(entry))).get(key, 0)
        if key in stored:
            return int(stored[key])
        if not (derived := self.rules.derived.get(key)):
            return MAX_NUMBER if key.removeprefix("max_") in self.rules.pools else 0
        given = tuple(
            map(self.__getitem__, derived.needs)
        )  # first, so that a chain of deep formulas does not nest
        return self._whole(key, derived.formula.text, lambda: self._derive(derived, given))

    def _derive(self, derived: Derived, given: tuple[int, ...]) -> int:
        if given not in derived.results:
            if len(derived.results) >= _MOST_RESULTS_KEPT:
                derived.results.clear()
            derived.results[given] = derived.formula.whole(self.at(derived.pool))
        return derived.results[given]

    def _whole(self, key: str, text: str, work_out: Callable[[], int]) -> int:
        if self._spend:
            self._spend(len(text))
        try:
            return bounded(work_out())
        except FormulaError as error:
            self.faults[self.rules.scopes.sheet.get(key, key)] = str(error)
            return 0

    def whole(self, path: Path, pool: str = "") -> int:
        """Work out the formula at that path from the sheet alone, or from the sheet and one pool."""
        formula = self.rules.formulas[path]
        return self._whole(formula.text, formula.text, lambda: formula.whole(self.at(pool)))

    def holds(self, path: Path, pool: str = "", injury: Injury | None = None) -> bool:
        formula = self.rules.formulas[path]
        values = WithInjury(self.rules, self.at(pool), injury) if injury else self.at(pool)
        return bool(self._whole(formula.text, formula.text, lambda: formula.holds(values)))

    def of(self, other: Sheet | Healer) -> "SheetNumbers":
        return SheetNumbers(self.rules, other, self._spend)

    def at(self, pool: str) -> Lookup:
        return _AtPool(self, pool) if pool else self

    def least(self, pool: str) -> int:
        return self[f"min_{pool}"]

    def most(self, pool: str) -> int:
        return max(self[f"max_{pool}"], self.least(pool))

    def start(self, pool: str) -> int:
        if (path := (*self.rules.pools[pool].path, "starts")) in self.rules.formulas:
            return self.within(pool, self.whole(path, pool))
        full = self.rules.pools[pool].rule.starts == "full"
        return self.most(pool) if full else self.within(pool, 0)

    def within(self, pool: str, value: int) -> int:
        return max(min(value, self.most(pool)), self.least(pool))

    def room(self, pool: str, *, harms: bool) -> int:
        """How much more harm, or healing, it can take."""
        falls = harms != self.rules.pools[pool].rule.harm_fills
        return max(self[pool] - self.least(pool) if falls else self.most(pool) - self[pool], 0)

    def lack(self, pool: str) -> int:
        """How much healing would restore the pool. It is 0 for a resource, and for one that only counts up."""
        rule = self.rules.pools[pool].rule
        if rule.is_resource:
            return 0
        if rule.harm_fills:
            return max(self[pool] - (self.start(pool) if rule.starting_formula else self.within(pool, 0)), 0)
        if rule.starting_formula:
            return max(self.start(pool) - self[pool], 0)
        return self.most(pool) - self[pool] if rule.starts == "full" else 0

    def band(self, pool: str) -> str:
        """The band that labels the pool: the first whose test holds."""
        rule, path = self.rules.pools[pool].rule, self.rules.pools[pool].path
        return next((key for key in rule.bands if self.holds((*path, "bands", key, "if"), pool)), "")

    def injuring_bands(self) -> dict[str, tuple[str, ...]]:
        """For each pool, the bands that bring an injury just now."""
        return {pool: bands for pool in self.rules.banded if (bands := self._injuring(pool))}

    def _injuring(self, pool: str) -> tuple[str, ...]:
        """Every band that holds brings its injury. Among stages of one kind, the first band wins."""
        by_kind: dict[str, str] = {}
        for key, band in self.rules.pools[pool].rule.bands.items():
            path = (*self.rules.pools[pool].path, "bands", key, "if")
            # A band written for foes stands in for those below it, which is how a foe is spared death saves.
            for_foes = self["foe"] and "foe" in self.rules.formulas[path].names
            if (band.injury or for_foes) and self.holds(path, pool):
                if band.injury:
                    by_kind.setdefault(band.injury.partition(".")[0], key)
                if for_foes:
                    break
        return tuple(by_kind.values())


class LastingNumbers(SheetNumbers):
    """The sheet as an effect that sets `target` reads it, so that no modifier is stored for good.

    The target has no modifiers, since they are added to what is stored. What it is worked out from keeps only
    those of lasting marks.
    """

    def __init__(self, rules: Rules, sheet: Sheet, target: str) -> None:
        super().__init__(rules, sheet)
        self._target, self._sources, self._marks = target, rules.sources_of(target), sheet.marks

    def _modifier(self, key: str) -> int:
        if key == self._target:
            return 0
        if key in self._sources:
            return sum(mark.modifies.get(key, 0) for mark in self._marks)
        return super()._modifier(key)


class _AtPool:
    def __init__(self, numbers: SheetNumbers, pool: str) -> None:
        self._numbers, self._pool = numbers, pool

    def __getitem__(self, key: str) -> int:
        if key in ("pool", "max_pool", "min_pool"):
            return self._numbers[key.removesuffix("pool") + self._pool]
        if key.startswith("pool."):
            number = self._numbers.rules.pools[self._pool].numbers.get(key[5:], 0)
            return number if isinstance(number, int) else self._numbers[self._pool + key[4:]]
        return self._numbers[key]


class WithInjury:
    def __init__(self, rules: Rules, others: Lookup, injury: Injury | None) -> None:
        self._rules, self._others, self._injury = rules, others, injury

    def __getitem__(self, key: str) -> Exact:
        return self._of_injury(key[7:]) if key.startswith("injury.") else self._others[key]

    def _of_injury(self, key: str) -> int:
        if not (injury := self._injury):
            return 0
        kind, name = self._rules.kind_of(injury), key.partition(".")[0]
        if key == "stage":
            return list(kind.stages).index(injury.stage) + 1 if injury.stage in kind.stages else 0
        if not (entry := kind.numbers.get(name)):
            return 0
        return numeric(name, entry, injury.numbers.get(name, usual(entry))).get(key, 0)
