"""Forecasts that are kept from one step to the next, for as long as they hold."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Campaign, Character, Work
from tracker.engine.simulation.work import usual_bedtime
from tracker.engine.views.course import Course
from tracker.engine.views.forecast import Forecast
from tracker.engine.views.prognosis import Prognosis, prognosis


class _Cached(NamedTuple):
    basis: tuple[object, ...]
    made_at: int
    prognosis: Prognosis

    def still_true(self, basis: tuple[object, ...], state: WorkingCampaign) -> dict[str, Course]:
        """The courses that hold, by the names of their fields."""
        if basis != self.basis or state.now < self.made_at:
            return {}
        return {
            name: self._brought_to(state.now, course)
            for name, course in self.prognosis._asdict().items()
            if state.now == self.made_at or self._waits(course, state)
        }

    def _brought_to(self, now: int, course: Course) -> Course:
        """A goal that is met already is met now, whenever that is."""
        is_met = course.forecast.at == self.made_at
        return course._replace(forecast=course.forecast._replace(at=now)) if is_met else course

    def _waits(self, course: Course, state: WorkingCampaign) -> bool:
        """Whether all that it supposes still lies ahead, as tonight's rest does until tonight."""
        if not course.assumed:
            return course.forecast.at is None or not self.made_at < course.forecast.at <= state.now
        if usual_bedtime(state.now) != usual_bedtime(self.made_at):
            return False
        steps = ((at, assumption.step or {}) for at, assumption in course.assumed if at < state.now)
        return all(
            "start" in step and state.calendar.parse(step["start"], at) > state.now for at, step in steps
        )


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
        known = self.prognosis(person)
        return known.fit if known else None

    def prognosis(self, person: str) -> Prognosis | None:
        known = self._known.get(person)
        return known.prognosis if known else None

    def renew(self, sheet: Character) -> None:
        system, part = self._state.system, self._parts.get(sheet.id) or self._part_around(sheet.id)
        basis = system, part.replace(now=0, next_id=1, next_serial=1, fight=None)
        cached = self._known.get(sheet.id)
        known = cached.still_true(basis, self._state) if cached else {}
        if len(known) == len(Prognosis._fields):
            ahead = Prognosis(**known)
        else:
            ahead = prognosis(WorkingCampaign(system, part), sheet, known=known)
        self._known[sheet.id] = _Cached(basis, part.now, ahead)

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
