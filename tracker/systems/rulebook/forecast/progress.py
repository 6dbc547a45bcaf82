"""Detecting a forecast that makes no progress, long before it has used up its effort."""

from tracker.engine.simulation.clock import next_event
from tracker.systems.rulebook.runtime.model import Sheet, Wait, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import rules_of

PATIENCE = 60
"""How many turns may pass with no visible gain. A rulebook may be counting progress in a number of its own."""
_MOST_TURNS_TO_WAIT = 600


def _waits(sheet: Sheet) -> list[Wait | None]:
    return [*sheet.waits, *(use.wait for use in sheet.uses)]


def _fingerprint(state: WorkingCampaign, sheet: Sheet) -> object:
    """All that the future depends on, with each time as its distance from now."""
    due = next_event(state)
    return (
        *sheet.values.values(),
        *((injury.kind, injury.stage, *injury.numbers.values()) for injury in sheet.injuries),
        *(wait and wait.remaining(state.now) for wait in _waits(sheet)),
        *((work.kind, work.last_end - state.now) for work in state.work.of(sheet.id)),
        *(prompt.kind for prompt in state.prompts),
        due is not None and due - state.now,
        len(sheet.modifying),
    )


class Progress:
    """A gain is fewer injuries, a new set of stages, or a pool that lacks less than it has since those last changed."""

    def __init__(self) -> None:
        self._fingerprints: set[object] = set()
        self._stages: set[object] = set()
        self._least: dict[str, int] = {}
        self._awaited: list[int] = []
        """When the timers and the work that ran at the latest gain will end."""
        self._gained_at = self._turns = 0

    def has_stalled(self, state: WorkingCampaign, sheet: Sheet) -> bool:
        """Call once in each turn."""
        if (fingerprint := _fingerprint(state, sheet)) in self._fingerprints:
            return True
        self._fingerprints.add(fingerprint)
        self._turns += 1
        if self._gains(state, sheet):
            self._gained_at, self._turns = state.now, 0
            self._awaited = [wait.ends_at for wait in _waits(sheet) if wait and wait.ends_at is not None]
            self._awaited += (work.last_end for work in state.work.of(sheet.id))
        if self._turns <= PATIENCE:
            return False
        within_reach = state.now + (state.now - self._gained_at) * _MOST_TURNS_TO_WAIT // self._turns
        return not any(state.now <= end <= within_reach for end in self._awaited)

    def _gains(self, state: WorkingCampaign, sheet: Sheet) -> bool:
        rules = rules_of(state)
        numbers = SheetNumbers(rules, sheet)
        lacks = {key: numbers.lack(key) for key in rules.pools} | {"": len(sheet.injuries)}
        stages = frozenset((injury.kind, injury.stage, injury.pool) for injury in sheet.injuries)
        if stages not in self._stages:
            self._stages.add(stages)
            self._least = lacks
            return True
        less = {key: lack for key, lack in lacks.items() if lack < self._least[key]}
        self._least |= less
        return bool(less)
