"""Mended rules for a campaign that stores its own copy of an older release's rules."""

from typing import NamedTuple, Protocol, runtime_checkable

from tracker.engine.api.system import Systems
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign


class RuleUpdate(NamedTuple):
    title: str
    release: str
    """The shipped rules as text, which tells this update from a later one."""
    step: Step
    """Puts the mended rules in force, with the GM's own edits kept."""
    text: str
    """The same rules, for `Draft.retype`."""
    edited: bool
    """The GM has edited the campaign's copy, so it is updated only if they agree."""
    drops_questions: bool
    """Someone has a question waiting that only the old rules can take an answer to."""
    differences: tuple[str, ...]
    """Sentences that name the parts which the update would add, change, remove or leave as the GM has them."""


@runtime_checkable
class _ShipsUpdates(Protocol):
    def rule_update(self, name: str, campaign: Campaign) -> RuleUpdate | None: ...


def rule_update(systems: Systems, name: str, campaign: Campaign) -> RuleUpdate | None:
    """The update for a campaign of the system with that id, or None if its rules are up to date."""
    return systems.rule_update(name, campaign) if isinstance(systems, _ShipsUpdates) else None
