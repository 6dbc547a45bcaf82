"""When to ask the game again whether somebody who has no booking could rest."""

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character

_MOST_FRUITLESS = 3


class RestOffers:
    """For one character. Asking can cost a whole forecast, so a rule that stirs every round must not ask each time."""

    def __init__(self) -> None:
        self._last: Character | None = None
        self._fruitless = 0
        self._situations: set[object] = set()

    def is_due(self, state: WorkingCampaign, sheet: Character) -> bool:
        """Whether the sheet has changed. After a few fruitless offers, it must have changed in a new way."""
        if sheet is self._last:
            return False
        situation = (
            tuple(event.text for event in state.events(sheet)),
            tuple(pool.current(sheet) > 0 for pool in state.system.sheets.pools[:1] if pool.tracked(sheet)),
            len(sheet.injuries),
        )
        is_new = situation not in self._situations
        self._situations.add(situation)
        self._last, self._fruitless = sheet, self._fruitless + 1
        return is_new or self._fruitless <= _MOST_FRUITLESS

    def note_booked(self) -> None:
        self._last, self._fruitless = None, 0
