"""Opens the care plan as a fight ends and after a failure, and carries a plan on from one result to the next."""

from collections.abc import Callable, Sequence

from tracker.engine.api.system import System
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign


class CareFollower:
    def __init__(self, open_dialog: Callable[[Step], None], commit: Callable[[Step], None]) -> None:
        self._open, self._commit = open_dialog, commit

    def follow(self, system: System, before: Campaign, after: Campaign, steps: Sequence[Step]) -> None:
        """Call once those steps are committed."""
