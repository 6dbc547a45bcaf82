"""A number with the changes that went into it."""

from typing import NamedTuple

from tracker.engine.base.wording import in_figures, signed


class Breakdown(NamedTuple):
    """As text the total comes first, where a narrow column cannot hide it: `15 (35, −20 for Cracked rib)`."""

    base: int
    changes: tuple[tuple[str, int], ...] = ()
    """What causes each change, and by how much."""

    @property
    def total(self) -> int:
        return self.base + sum(by for _, by in self.changes)

    @property
    def working(self) -> str:
        """`35, −20 for Cracked rib`, or nothing if nothing changes it."""
        changes = [f"{signed(by)} for {cause}" for cause, by in self.changes if by]
        return ", ".join((in_figures(self.base), *changes)) if changes else ""

    def plus(self, by: int, cause: str) -> "Breakdown":
        return Breakdown(self.base, (*self.changes, (cause, by)))

    def __str__(self) -> str:
        return f"{in_figures(self.total)} ({self.working})" if self.working else in_figures(self.total)
