"""Telling that a forecast is getting nowhere, long before it has spent all its effort."""

from tracker.engine.simulation.clock import next_event
from tracker.systems.rulebook.runtime.model import Game, Sheet, Wait
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import rules_of

PATIENCE = 60
"""So many turns may pass with no gain, since a rulebook may count towards one in ways of its own."""
_MOST_TURNS_TO_WAIT = 600


def _waits(sheet: Sheet) -> list[Wait | None]:
    timers = (wait for one in sheet.injuries for wait in (one.every, one.after))
    return [*timers, *(use.wait for use in sheet.uses)]


def _state(game: Game, sheet: Sheet) -> object:
    """All that the future depends on, with each time as its distance from now."""
    due = next_event(game)
    return (
        *sheet.values.values(),
        *((one.kind, one.stage, *one.numbers.values()) for one in sheet.injuries),
        *(wait and wait.remaining(game.now) for wait in _waits(sheet)),
        *((work.kind, work.last_end - game.now) for work in game.work.of(sheet.id)),
        *(prompt.kind for prompt in game.prompts),
        due is not None and due - game.now,
        len(sheet.modifying),
    )


class Progress:
    """A gain is fewer injuries, a new set of stages, or a pool that lacks less than it has since those last changed."""

    def __init__(self) -> None:
        self._states: set[object] = set()
        self._stages: set[object] = set()
        self._least: dict[str, int] = {}
        self._awaited: list[int] = []
        """When the timers and the work that ran at the latest gain will end."""
        self._gained_at = self._turns = 0

    def has_stalled(self, game: Game, sheet: Sheet) -> bool:
        """Call once in each turn."""
        if (state := _state(game, sheet)) in self._states:
            return True
        self._states.add(state)
        self._turns += 1
        if self._gains(game, sheet):
            self._gained_at, self._turns = game.now, 0
            self._awaited = [wait.ends_at for wait in _waits(sheet) if wait and wait.ends_at is not None]
            self._awaited += (work.last_end for work in game.work.of(sheet.id))
        if self._turns <= PATIENCE:
            return False
        within_reach = game.now + (game.now - self._gained_at) * _MOST_TURNS_TO_WAIT // self._turns
        return not any(game.now <= end <= within_reach for end in self._awaited)

    def _gains(self, game: Game, sheet: Sheet) -> bool:
        rules = rules_of(game)
        numbers = SheetNumbers(rules, sheet)
        lacks = {key: numbers.lack(key) for key in rules.pools} | {"": len(sheet.injuries)}
        stages = frozenset((one.kind, one.stage, one.pool) for one in sheet.injuries)
        if stages not in self._stages:
            self._stages.add(stages)
            self._least = lacks
            return True
        less = {key: lack for key, lack in lacks.items() if lack < self._least[key]}
        self._least |= less
        return bool(less)
