"""The one list of a character's conditions, wherever each is stored."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition


class Borne(NamedTuple):
    id: str
    name: str
    level: int | None
    condition: Condition | None
    """Its entry in `active_conditions`. One that the game stores has one only for a length, a tie or the like."""

    @property
    def is_kept_up(self) -> bool:
        """Whether the rules call for checks to keep it, as for Concentrating. Others are often tied to such a one."""
        return bool(self.condition and self.condition.failed == "end" and not self.condition.ask)


def conditions_of(state: WorkingCampaign, sheet: Character) -> list[Borne]:
    """Those that the game stores come first."""
    active = {condition.name.casefold(): condition for condition in sheet.active_conditions}
    stored = [
        Borne(held.id, ready.terms.name, held.level, active.get(ready.terms.name.casefold()))
        for ready in state.system.conditions.own
        if ready.storage and (held := ready.storage.held(state, sheet))
    ]
    listed = {borne.condition.id for borne in stored if borne.condition}
    # An entry that only times the game's record is nothing without it, as where that is secret from the players.
    others = (own for own in sheet.active_conditions if own.id not in listed and not own.stored_by_game)
    return [
        *stored,
        *(Borne(condition.id, condition.name, condition.level, condition) for condition in others),
    ]


def borne_called(state: WorkingCampaign, sheet: Character, ref: str) -> Borne | None:
    """The character's condition with that id, or that name in any case."""
    for borne in conditions_of(state, sheet):
        ids = (borne.id, borne.condition and borne.condition.id)
        if ref in ids or ref.casefold() == borne.name.casefold():
            return borne
    return None
