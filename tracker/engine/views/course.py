"""A forecast with what happens on the way to its date: when each injury heals, and what is rested."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tracker.engine.api.goals import Assume, Assumption, Goal
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.campaign import Character
from tracker.engine.simulation.work import bookings
from tracker.engine.views.forecast import Forecast, forecast

_MOST_INJURIES_FOLLOWED = 20


class Healing(NamedTuple):
    at: int
    certain: bool


class RestSpan(NamedTuple):
    """From the start of the first rest to the end of the last."""

    since: int
    until: int
    title: str


class Course(NamedTuple):
    forecast: Forecast
    healed: dict[str, Healing] = {}
    """By the id of the injury. Some may heal although the forecast has no date."""
    assumed: tuple[tuple[int, Assumption], ...] = ()
    rests: RestSpan | None = None
    treated: bool = False
    """It supposes a step that is more than resting, waiting and giving results."""
    last_gain: int | None = None
    """The last time, before any such step, at which an injury healed or a pool rose."""
    rolled: bool = False
    """It supposes the Hits of some night."""


def is_treatment(state: WorkingCampaign, assumption: Assumption) -> bool:
    return bool(assumption.step) and (assumption.step or {})["do"] not in (
        *state.system.rests,
        "answer",
        "advance",
    )


def shortfalls(state: WorkingCampaign, sheet: Character) -> tuple[int, ...]:
    """The number of injuries, and then what each pool lacks."""
    pools = state.system.sheets.pools
    return len(sheet.injuries), *(max(pool.missing(sheet), 0) if pool.tracked(sheet) else 0 for pool in pools)


def course(state: WorkingCampaign, sheet: Character, goal: Goal) -> Course:
    recorders: list[_Recorder] = []

    def plans() -> Iterator[Assume]:
        for assume in goal.plans():
            recorders.append(_Recorder(state, sheet))
            yield partial(recorders[-1].assume, assume)

    ahead = forecast(state, sheet, goal._replace(plans=plans))
    return recorders[-1].finish(ahead) if recorders else Course(ahead)


class _Recorder:
    """Watches one plan of a forecast, turn by turn."""

    def __init__(self, state: WorkingCampaign, sheet: Character) -> None:
        self._trial, self._sheet, self._least = state, sheet, shortfalls(state, sheet)
        self._course, self._certain = Course(Forecast(None), {}), True
        self._assumed: list[tuple[int, Assumption]] = []

    def assume(self, assume: Assume, trial: WorkingCampaign, sheet: Character) -> Assumption | None:
        self._trial = trial
        # With no journal a game may pass over the days on which single injuries heal.
        trial.keeps_journal = 1 < len(sheet.injuries) <= _MOST_INJURIES_FOLLOWED
        self._look()
        assumption = assume(trial, sheet)
        if assumption and assumption.step:
            self._assumed.append((trial.now, assumption))
            self._certain &= not assumption.hopeful
            if is_treatment(trial, assumption):
                self._course = self._course._replace(treated=True)
        return assumption

    def finish(self, ahead: Forecast) -> Course:
        self._look()
        found = self._course._replace(forecast=ahead, assumed=tuple(self._assumed))
        if ahead.at is not None and not found.treated:
            found = found._replace(last_gain=ahead.at)
        if found.rests and (end := ahead.at or found.last_gain) is not None:
            found = found._replace(rests=found.rests._replace(until=min(found.rests.until, end)))
        return found

    def _look(self) -> None:
        trial, before, found = self._trial, self._sheet, self._course
        sheet = self._sheet = trial.party[before.id]
        for work in bookings(trial, sheet.id):
            if work.is_rest and work.begun and sheet.id in work.workers:
                since = found.rests.since if found.rests else work.start
                found = found._replace(rests=RestSpan(since, work.end, work.title))
        if sheet is not before:
            left = {injury.id for injury in sheet.injuries}
            for injury in before.injuries:
                if injury.id not in left:
                    found.healed[injury.id] = Healing(trial.now, self._certain)
            lacking = shortfalls(trial, sheet)
            if not found.treated and any(map(int.__lt__, lacking, self._least)):
                found = found._replace(last_gain=trial.now)
            self._least = tuple(map(min, lacking, self._least))
        self._course = found
