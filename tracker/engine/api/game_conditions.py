"""The conditions that a game brings ready made. Rules add, test and end any condition through `conditions/rules.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.tracked import KnownCondition


class Held(NamedTuple):
    """A condition that a character has, and that the game stores in its own way."""

    id: str
    """The id of the injury that it is. For anything else, such as a pool, any key that is unique on the sheet."""
    level: int | None = None


class Storage(NamedTuple):
    """For a condition that the game keeps outside `active_conditions`, as an injury or a pool.

    The engine still runs whatever else the GM gives it, such as a length, a save or a tie, and then calls `end`.
    """

    held: Callable[[WorkingCampaign, Any], Held | None]
    give: Callable[[WorkingCampaign, Any, KnownCondition], object]
    """Adds it with those terms' notes and secrecy, or sets it to exactly their level. It logs what it did."""
    end: Callable[[WorkingCampaign, Any], object]
    """Removes it, and logs that."""


class GameCondition(NamedTuple):
    terms: KnownCondition
    """What it is unless the GM says otherwise. Its `effect` is one line on what it does."""
    storage: Storage | None = None
    stacks: bool = False
    """Given again with no level, it goes up by one."""


_EVERY_GAME = {
    "Blinded": "Cannot see",
    "Deafened": "Cannot hear",
    "Frightened": "Will not go toward what they fear",
    "Grappled": "Held, and cannot move away",
    "Poisoned": "Sick with poison",
    "Prone": "On the ground",
    "Restrained": "Tied or trapped, and can barely move",
    "Stunned": "Cannot act",
    "Unconscious": "Unaware and helpless",
}


@dataclass(frozen=True, eq=False)
class Conditions:
    own: tuple[GameCondition, ...] = ()
    """Every game also has a few plain ones, such as Prone. One of its own replaces a plain one of that name."""
    changed: Callable[[WorkingCampaign, Any], object] = lambda _state, _before: None
    """Called with the sheet as it was, once one of its `active_conditions` has started, ended or changed level."""

    @cached_property
    def ready(self) -> dict[str, GameCondition]:
        """All that are ready made, in alphabetical order, by their case-folded names."""
        plain = (GameCondition(KnownCondition(name=name, effect=line)) for name, line in _EVERY_GAME.items())
        by_name = {ready.terms.name.casefold(): ready for ready in (*plain, *self.own)}
        return dict(sorted(by_name.items()))

    def called(self, name: str) -> GameCondition | None:
        return self.ready.get(name.strip().casefold())

    def storage_of(self, name: str) -> Storage | None:
        ready = self.called(name) if self.own else None
        return ready.storage if ready else None
