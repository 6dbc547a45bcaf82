"""The whole party run forward while it rests. Rest until fit and the timeline's look ahead both use it."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json, Step
from tracker.engine.model.campaign import Campaign, Character
from tracker.engine.simulation.clock import MOST_STOPS, run_to
from tracker.engine.simulation.play import perform
from tracker.engine.simulation.rest_offers import RestOffers
from tracker.engine.simulation.secret_rests import book_rests
from tracker.engine.simulation.work import bookings


def lacks_points(state: WorkingCampaign, sheet: Character) -> bool:
    if goal := state.system.forecast.full_pools_goal:  # it knows which pools are meant to be full
        return goal.unmet(sheet)
    return any(pool.tracked(sheet) and pool.missing(sheet) > 0 for pool in state.system.sheets.pools)


def is_unwell(state: WorkingCampaign, sheet: Character) -> bool:
    return state.system.forecast.fit_goal.unmet(sheet) or lacks_points(state, sheet)


def rests_for(state: WorkingCampaign, people: Collection[str], until: int) -> list[Step]:
    """The steps that book a skip's rest for those people alone, wherever they are."""
    if not people:
        return []
    party = (
        sheet.replace(presence="present" if sheet.id in people else "away") for sheet in state.party.values()
    )
    apart: WorkingCampaign = WorkingCampaign(
        state.system, state.with_only(party, state.work.values(), state.prompts)
    )
    return state.system.clock.rests_during(apart, until)


def try_step(state: WorkingCampaign, step: Step) -> bool:
    """Perform the step unless it is refused. It is tried on a copy, since a refusal may leave one half changed."""
    if allowed := _is_allowed(state, step):
        perform(state, step)
    return allowed


def _is_allowed(state: WorkingCampaign, step: Step) -> bool:
    return played_on_a_copy(state.system, state.campaign, step) is not None


def played_on_a_copy(system: System, campaign: Campaign, step: Step) -> WorkingCampaign | None:
    """With no journal. None if the step is refused."""
    trial: WorkingCampaign = WorkingCampaign(system, campaign)
    trial.keeps_journal = False
    try:
        perform(trial, step)
    except Refusal:
        return None
    return trial


class Nights(NamedTuple):
    """What the GM has said of a skip's nights, by the ids of the sleepers."""

    hits: Mapping[str, int] = {}
    caregivers: Mapping[str, Json] = {}
    awake: Collection[str] = ()
    """The caregivers who get no rest."""

    def tended(self, steps: list[Step]) -> list[Step]:
        """Those rest steps with their caregivers, and without whoever is kept awake."""
        if not self.caregivers:
            return steps
        tended = []
        for step in steps:
            if sleepers := [person for person in step["who"] if person not in self.awake]:
                carers = {person: self.caregivers[person] for person in sleepers if person in self.caregivers}
                tended.append(step | {"who": sleepers, "caregivers": carers})
        return tended

    def enter_hits(self, state: WorkingCampaign, until: int | None = None) -> bool:
        """Give the Hits to the booked nights that end by then. Returns whether any night lacked them."""
        roll, entered = state.system.forecast.nightly_roll, False
        for work in list(state.work.values()) if roll and self.hits else ():
            last = work.last_end if until is None else until
            if roll and work.is_rest and work.workers[0] in self.hits and work.end <= last:
                nights = min(work.night + (last - work.end) // DAY + 1, work.nights)
                within = work.replace(nights=nights)
                if (rolled := roll.with_hits(within, self.hits[work.workers[0]])) is not within:
                    state.work[work.id], entered = rolled.replace(nights=work.nights), True
        return entered


class Supposed(NamedTuple):
    """A step of one character's forecast."""

    at: int
    person: str
    step: Step


class Downtime:
    """Books the rests of a long skip, and books again for whoever becomes able to rest on the way."""

    def __init__(
        self,
        state: WorkingCampaign,
        dates: Mapping[str, int | None],
        until: int,
        supposed: Sequence[Supposed],
        nights: Nights,
    ) -> None:
        """`dates` holds all who rest, and when each will be well. No rest is planned to end after `until`."""
        self._state, self._dates, self._until, self._nights = state, dates, until, nights
        self._supposed = deque(sorted(supposed, key=lambda supposed: supposed.at))
        self._booked_before = set(state.work)
        self._offers: dict[str, RestOffers] = {}
        self._last_bedtime = until

    def run_to(self, limit: int) -> None:
        """Run the clock to `limit`, or to the first prompt. No night that would start later is booked."""
        self._last_bedtime = limit
        for _ in range(MOST_STOPS):
            self.act()
            if self._state.prompts or self._state.now >= limit:
                return
            self.wait(limit)
        raise Refusal(f"Over {MOST_STOPS:,} things would fall due in one skip, so skip less.")

    def wait(self, limit: int) -> None:
        """Run the clock to the next event or supposed step, and no further than `limit`."""
        run_to(self._state, min(limit, self._supposed[0].at) if self._supposed else limit, once=True)

    def act(self) -> None:
        """Take the supposed steps that are due, and book rest for those who are free."""
        state, due = self._state, []
        while self._supposed and self._supposed[0].at <= state.now:
            due.append(self._supposed.popleft())
        for supposed in due:
            if supposed.step["do"] not in state.system.rests:
                try_step(state, supposed.step)
        rests = [supposed for supposed in due if supposed.step["do"] in state.system.rests]
        if free := self._newly_free():
            planned = self._rests(state, free) if rests else []
            covered = {(step["do"], person) for step in planned for person in step["who"]}
            for supposed in list(rests):  # first, so that the nights are booked around them
                if "start" not in supposed.step and (supposed.step["do"], supposed.person) not in covered:
                    self._take_if_unbooked(supposed)
                    rests.remove(supposed)
            book_rests(state, lambda known: self._nights.tended(self._rests(known, free)))
        for supposed in rests:
            self._take_if_unbooked(supposed)
        if free or due:
            self._nights.enter_hits(state)

    def without_later_rests(self, state: WorkingCampaign) -> None:
        """Call off, in that version of the campaign, the rests booked here that have not begun."""
        for work in list(state.work.values()):
            if work.is_rest and work.id not in self._booked_before:
                if work.begun:
                    state.work[work.id] = work.replace(nights=work.night + 1)
                else:
                    del state.work[work.id]

    def _newly_free(self) -> set[str]:
        """At first everyone. Later, the unwell who have no booking, if something has changed for them."""
        state, free = self._state, set()
        for person in self._dates:
            sheet = state.party[person]
            if sheet.timeless:
                continue
            is_first = person not in self._offers
            offers = self._offers.setdefault(person, RestOffers())
            if bookings(state, person) and (not is_first or self._awaits_long_rest(person)):
                offers.note_booked()
            elif offers.is_due(state, sheet) and (is_first or is_unwell(state, sheet)):
                free.add(person)
        return free

    def _awaits_long_rest(self, person: str) -> bool:
        """Whether their forecast takes a rest at no set hour later on, which nights booked now would block."""
        steps = (supposed.step for supposed in self._supposed if supposed.person == person)
        return any(step["do"] in self._state.system.rests and "start" not in step for step in steps)

    def _rests(self, state: WorkingCampaign, people: set[str]) -> list[Step]:
        steps = rests_for(state, people, self._until)
        if any("nights" in step for step in steps):
            return [within for step in steps if (within := self._without_later_nights(step))]
        # A single long rest pays out at its end, so it must not wait for the slowest of the party.
        by_date: dict[int, set[str]] = {}
        for person in (person for person in self._dates if person in people):
            date = self._dates[person]
            by_date.setdefault(
                min(date, self._until) if date and date > state.now else self._until, set()
            ).add(person)
        if set(by_date) == {self._until}:
            return steps
        return [step for date, alike in by_date.items() for step in rests_for(state, alike, date)]

    def _without_later_nights(self, step: Step) -> Step | None:
        if "nights" not in step:
            return step
        start = self._state.calendar.parse(step["start"], self._state.now)
        nights = min(step["nights"], (self._last_bedtime - start) // DAY + 1)
        return step | {"nights": nights} if nights > 0 else None

    def _take_if_unbooked(self, supposed: Supposed) -> None:
        """A skip books no rest that takes no time or that asks for a roll, so those come from the forecast."""
        state, person = self._state, supposed.person
        step = supposed.step | {"who": [person]}
        booked = any(work.kind == step["do"] for work in bookings(state, person))
        if booked or person in self._nights.awake or not is_unwell(state, state.party[person]):
            return
        if _is_allowed(state, step):
            book_rests(
                state,
                lambda known: (
                    [step] if person in known.party and is_unwell(known, known.party[person]) else []
                ),
            )
