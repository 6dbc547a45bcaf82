"""Which of the timers that follow the sheet should be running, and where each is stored.

A pool's are on the sheet, and an injury's on the injury. They are brought into line after each run of effects,
and by the clock after any other change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.base.values import Path
from tracker.systems.rulebook.format.book import PoolTimer
from tracker.systems.rulebook.format.outline import is_timed
from tracker.systems.rulebook.runtime.model import Context, Injury, OngoingTimer, Sheet, Wait
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules, stage_path


class TimerPlace(NamedTuple):
    """Where the timer is written, and the pool or the injury that it runs for."""

    path: Path
    pool: str = ""
    injury: str | None = None

    @classmethod
    def of(cls, path: Path, context: Context) -> "TimerPlace":
        return cls(path, context.pool) if path[0] == "pools" else cls(path, "", context.injury)


def stored(sheet: Sheet) -> dict[TimerPlace, Wait | None]:
    found = {TimerPlace(timer.path, timer.pool): timer.wait for timer in sheet.timers}
    for injury in sheet.injuries:
        found |= {TimerPlace(timer.path, "", injury.id): timer.wait for timer in injury.timers}
    return found


def storing(sheet: Sheet, timers: dict[TimerPlace, Wait | None]) -> Sheet:
    """The sheet with just those timers."""
    owned: dict[str | None, tuple[OngoingTimer, ...]] = {}
    for (path, pool, owner), wait in timers.items():
        owned[owner] = (*owned.get(owner, ()), OngoingTimer.model_construct(path=path, pool=pool, wait=wait))
    injuries = (injury.replace(timers=owned.get(injury.id, ())) for injury in sheet.injuries)
    return sheet.replace(timers=owned.get(None, ()), injuries=tuple(injuries))


def is_tested_as_it_falls(rules: Rules, path: Path) -> bool:
    """A test that reads the clock or `resting` changes with no change to the sheet, so the timer cannot wait on it."""
    test = rules.formulas.get((*path, "if"))
    return test is not None and ("resting" in test.names or is_timed(test.names))


def wanted(numbers: SheetNumbers, sheet: Sheet) -> Iterator[TimerPlace]:
    rules = numbers.rules
    for key, pool in rules.pools.items():
        for path in rules.ongoing.get(pool.path, ()):
            timer = rules.timers[path]
            is_needed = (isinstance(timer, PoolTimer) and timer.always) or numbers[key] != numbers.start(key)
            if is_needed and _may_run(numbers, path, key, None):
                yield TimerPlace(path, key)
    for injury in sheet.injuries:
        for owner in dict.fromkeys((("injuries", injury.kind), stage_path(injury))):
            paths = rules.ongoing.get(owner, ())
            yield from (
                TimerPlace(path, "", injury.id)
                for path in paths
                if _may_run(numbers, path, injury.pool, injury)
            )


def _may_run(numbers: SheetNumbers, path: Path, pool: str, injury: Injury | None) -> bool:
    if not numbers.rules.timers[path].when or is_tested_as_it_falls(numbers.rules, path):
        return True
    return numbers.holds((*path, "if"), pool, injury)


def are_in_line(numbers: SheetNumbers, sheet: Sheet) -> bool:
    return stored(sheet).keys() == (set(wanted(numbers, sheet)) if numbers.rules.ongoing else set())
