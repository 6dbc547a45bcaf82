"""Harm and healing that recur, and their sums over a period."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition


@dataclass
class RecurringEffect:
    """Harm or healing that recurs, and what it has done so far in this stretch of time."""

    name: str
    every: int
    change: int
    """Harm is below zero."""
    at: int
    """When it is next due."""
    condition: Condition | None = None
    changed: int = 0
    """The sum of its ticks that changed something."""
    changed_at: int = 0
    spent_on: Character | None = None
    """A sheet that one of its ticks left as it was. Until the sheet changes, more ticks would too."""

    def last(self, until: int, round_seconds: int) -> int:
        """The last instant, up to `until`, at which it may tick."""
        if self.condition is None:
            return until
        due, ends_at = self.condition.due_through(until, round_seconds), self.condition.ends_at
        return due if ends_at is None else min(due, ends_at)


def period_sums(effects: Sequence[RecurringEffect], period: int) -> tuple[int, int]:
    """The harm and the healing of one period."""
    changes = [effect.change * (period // effect.every) for effect in effects]
    return -sum(change for change in changes if change < 0), sum(change for change in changes if change > 0)


def harm_name(state: WorkingCampaign, sheet: Character, effect: RecurringEffect) -> str:
    """The name for the injury that its harm makes, in a game where it makes one. A secret gives no name."""
    if state.system.harm.wound is None or effect.condition is None:
        return ""
    cause = effect.condition
    if any(
        own.heal for own in sheet.active_conditions
    ):  # ticks can then be summed only if all harm is one injury
        cause = next((own for own in sheet.active_conditions if own.damage), cause)
    return "" if cause.secret else cause.name


def changes_by_name(
    state: WorkingCampaign, sheet: Character, effects: Sequence[RecurringEffect], period: int
) -> dict[str, int]:
    """The net change of one period, by `harm_name`."""
    changes: dict[str, int] = {}
    for effect in filter(lambda effect: effect.change, effects):
        name = harm_name(state, sheet, effect)
        changes[name] = changes.get(name, 0) + effect.change * (period // effect.every)
    return changes
