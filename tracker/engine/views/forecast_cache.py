"""Forecasts that are kept from one step to the next, for as long as they hold."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Campaign, Character, Work
from tracker.engine.views.forecast import Forecast, forecast


class _Known(NamedTuple):
    basis: tuple[object, ...]
    made_at: int
    forecast: Forecast

    def holds(self, basis: tuple[object, ...], now: int) -> bool:
        """A date that assumes nothing stays true as time passes. One that assumes rest "from now" does not."""
        by_itself = not self.forecast.steps and (self.forecast.at or 0) > max(now, self.made_at)
        return basis == self.basis and (now == self.made_at or by_itself)


class ForecastCache:
    """A forecast is made from the campaign less the people who share no work with that character, and is filed
    under all of that. So it can depend on nothing that is not compared, whatever fields a campaign gains.
    """

    def __init__(self) -> None:
        self._known: dict[str, _Known] = {}
        self._state: WorkingCampaign
        self._parts: dict[str, Campaign] = {}

    def follow(self, state: WorkingCampaign) -> None:
        """Go on to this version of the campaign. Each forecast is the old one until it is renewed."""
        self._state, self._parts = state, {}
        self._known = {person: known for person, known in self._known.items() if person in state.party}

    def get(self, person: str) -> Forecast | None:
        known = self._known.get(person)
        return known.forecast if known else None

    def renew(self, sheet: Character) -> None:
        system, part = self._state.system, self._parts.get(sheet.id) or self._part_around(sheet.id)
        basis, known = (
            (system, part.replace(now=0, next_id=1, next_serial=1, fight=None)),
            self._known.get(sheet.id),
        )
        if not (known and known.holds(basis, part.now)):
            self._known[sheet.id] = _Known(basis, part.now, forecast(WorkingCampaign(system, part), sheet))

    def _part_around(self, person: str) -> Campaign:
        state, people, waiting = self._state, {person}, [person]
        work: dict[str, Work] = {}
        while waiting:
            for one in state.work.of(waiting.pop()):
                if one.id not in work:
                    work[one.id] = one
                    waiting += set(one.people) - people
                    people.update(one.people)
        # Work that falls due at one instant is settled in the order in which it was booked.
        in_order = work.values() if len(work) < 2 else (one for one in state.work.values() if one.id in work)
        part: Campaign = state.with_only(
            party=(state.party[one] for one in sorted(people) if one in state.party),
            work=in_order,
            prompts=(prompt for prompt in state.prompts if prompt.who in people),
        )
        self._parts.update(dict.fromkeys(people, part))
        return part
