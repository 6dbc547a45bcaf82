"""Forecasts that are kept from one step to the next, for as long as they hold."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Campaign, Character, Work
from tracker.engine.views.forecast import Forecast, forecast


class _Cached(NamedTuple):
    basis: tuple[object, ...]
    made_at: int
    forecast: Forecast

    def holds(self, basis: tuple[object, ...], now: int) -> bool:
        """Whether it is still valid. A date that assumes no steps stays valid as time passes; others do not."""
        by_itself = not self.forecast.steps and (self.forecast.at or 0) > max(now, self.made_at)
        return basis == self.basis and (now == self.made_at or by_itself)


class ForecastCache:
    """Each forecast is made from a copy of the campaign with only those who share work with that character.

    The same copy is its cache key, so a forecast cannot depend on anything that the key leaves out.
    """

    def __init__(self) -> None:
        self._known: dict[str, _Cached] = {}
        self._state: WorkingCampaign
        self._parts: dict[str, Campaign] = {}

    def follow(self, state: WorkingCampaign) -> None:
        """Switch to this version of the campaign. `get` returns the old forecasts until `renew` is called."""
        self._state, self._parts = state, {}
        self._known = {person: known for person, known in self._known.items() if person in state.party}

    def get(self, person: str) -> Forecast | None:
        known = self._known.get(person)
        return known.forecast if known else None

    def renew(self, sheet: Character) -> None:
        system, part = self._state.system, self._parts.get(sheet.id) or self._part_around(sheet.id)
        basis = system, part.replace(now=0, next_id=1, next_serial=1, fight=None)
        known = self._known.get(sheet.id)
        if not (known and known.holds(basis, part.now)):
            self._known[sheet.id] = _Cached(basis, part.now, forecast(WorkingCampaign(system, part), sheet))

    def _part_around(self, person: str) -> Campaign:
        state, people, waiting = self._state, {person}, [person]
        work: dict[str, Work] = {}
        while waiting:
            for booking in state.work.of(waiting.pop()):
                if booking.id not in work:
                    work[booking.id] = booking
                    waiting += set(booking.people) - people
                    people.update(booking.people)
        # Work that falls due at one instant is settled in the order in which it was booked.
        in_order = (
            work.values()
            if len(work) < 2
            else (booking for booking in state.work.values() if booking.id in work)
        )
        part: Campaign = state.with_only(
            party=(state.party[member] for member in sorted(people) if member in state.party),
            work=in_order,
            prompts=(prompt for prompt in state.prompts if prompt.who in people),
        )
        self._parts.update(dict.fromkeys(people, part))
        return part
