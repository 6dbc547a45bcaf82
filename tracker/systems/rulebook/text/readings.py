"""A sheet's numbers and pools as they are shown: gauges, chips, stats and penalties."""

from collections.abc import Iterator

from tracker.engine.base.formulas import figure
from tracker.engine.base.values import Path, Tone
from tracker.engine.base.wording import signed
from tracker.engine.model.display import MOST_PIPS, Badge, Gauge, Pips
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime.entries import Slot
from tracker.systems.rulebook.runtime.model import Value
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.steps.sheets import gauge


def _is_shown(numbers: SheetNumbers, path: Path, pool: str = "") -> bool:
    test = (*path, "show_if")
    return test not in numbers.rules.formulas or numbers.holds(test, pool)


def _is_gauge(rules: Rules, key: str) -> bool:
    pool = rules.pools[key].rule
    has_a_bar = bool(pool.max) and (pool.starts != "empty" or pool.harm_fills) and not pool.shared
    return key == rules.main_pool or (has_a_bar and not pool.quiet and not pool.extends)


def gauges(numbers: SheetNumbers, *, fighting: bool) -> list[Gauge]:
    """The main pool comes first, and is never left out. A fight has no use for the dice that a rest spends."""
    rules = numbers.rules
    for_rests = {pool for rest in rules.rests for pool in rules.pools_spent_in(rest)} if fighting else ()
    others = (
        key
        for key, pool in rules.pools.items()
        if key not in for_rests and _is_gauge(rules, key) and _is_shown(numbers, pool.path, key)
    )
    return [gauge(numbers, key) for key in dict.fromkeys((rules.main_pool, *others))]


def pool_badge(numbers: SheetNumbers, key: str) -> Badge | None:
    """The chip of a pool that has no gauge, if it is to be shown just now."""
    rules, value, most = numbers.rules, numbers[key], numbers.most(key)
    pool = rules.pools[key]
    wanted = _is_shown(numbers, pool.path, key) if pool.rule.show_if else value != numbers.start(key)
    is_a_level = any(condition.pool == key for condition in rules.book.conditions.values())
    if _is_gauge(rules, key) or is_a_level or pool.rule.shared or not wanted:
        return None
    if pool.rule.pips and 0 <= value <= most <= 2 * MOST_PIPS:
        tone: Tone = "danger" if pool.rule.harm_fills else "good"
        return Badge(pool.label, tone, icon=pool.rule.icon, pips=Pips(value, most))
    return Badge(
        f"{pool.label} {figure(value)}{f' / {most}' if pool.rule.max else ''}",
        "warning" if numbers.lack(key) else "info",
        icon=pool.rule.icon,
        sums_up=pool.rule.extends == rules.main_pool,
    )


def value_of(numbers: SheetNumbers, key: str) -> Value:
    number = numbers.rules.book.numbers[key]
    if number.kind == "choice":
        return numbers.sheet.values.get(key, usual(number))
    return bool(numbers[key]) if number.kind == "flag" else numbers[key]


def _shown(numbers: SheetNumbers, *ways: str) -> Iterator[tuple[Slot, Value]]:
    """The numbers that are shown in those ways. A defence of 0 has not been given, and is left out."""
    for key, number in numbers.rules.book.numbers.items():
        given = number.show != "defence" or numbers.base(key)
        if number.show in ways and given and _is_shown(numbers, ("numbers", key)):
            yield Slot(key, number), value_of(numbers, key)


def stats(numbers: SheetNumbers) -> str:
    return " · ".join(filter(None, (slot.told(value) for slot, value in _shown(numbers, "stat", "defence"))))


def penalties(numbers: SheetNumbers) -> str:
    return ", ".join(
        f"{slot.label} {signed(value)}" if type(value) is int else slot.told(value)
        for slot, value in _shown(numbers, "penalty")
        if value
    )


def defence_score(numbers: SheetNumbers) -> str:
    return " / ".join(slot.shown(value) for slot, value in _shown(numbers, "defence"))
