"""A character's two dates: when their injuries will have healed, and when their pools will be full."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from tracker.engine.api.goals import Assume, Assumption, Goal
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY, MINUTE
from tracker.engine.base.values import MAX_NIGHTS
from tracker.engine.base.wording import counted
from tracker.engine.model.campaign import Character
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.downtime import Downtime, Nights, Supposed, lacks_points, rests_for
from tracker.engine.simulation.rest_offers import RestOffers
from tracker.engine.simulation.work import bookings
from tracker.engine.views.course import Course, course, is_treatment, shortfalls
from tracker.engine.views.forecast import Forecast

USUAL_HITS = 1
"""What a forecast supposes of each night, in a game that rolls for it."""
_PATIENCE = 14 * DAY
"""How long a forecast lets someone rest with no gain."""
_MOST_TIMERS = 12
_MOST_QUICK_TURNS = 60
"""How many events a minute apart or less may bring no gain. A save may be asked for every round, for ever."""
_STALLED = Assumption(None, "more than rest and time")


class Prognosis(NamedTuple):
    injuries: Course
    pools: Course
    by_rest: Course
    """What becomes of the injuries if nobody starts a treatment."""

    @property
    def fit(self) -> Forecast:
        return self.injuries.forecast

    @property
    def full(self) -> Forecast:
        return self.pools.forecast

    @property
    def ready(self) -> Forecast:
        """Whichever of the two forecasts has the later date. Injuries with no date come first."""
        fit, full = self.fit, self.full
        if fit.at is None or full.at is None or full.at <= fit.at:
            return fit
        return full._replace(certain=fit.certain and full.certain)

    @property
    def rested_at(self) -> int | None:
        """When rest alone will have done all that it can. None if it can do nothing."""
        return max(
            (part.last_gain for part in (self.by_rest, self.pools) if part.last_gain is not None),
            default=None,
        )

    @property
    def at(self) -> int | None:
        """The later of the two dates. Where one is unknown, the time of the last gain stands in for it."""
        return max((at for at in (self.fit.at, self.full.at, self.rested_at) if at is not None), default=None)


def prognosis(
    state: WorkingCampaign,
    sheet: Character,
    hits: int = USUAL_HITS,
    known: Mapping[str, Course] | None = None,
) -> Prognosis:
    """`known` has the courses of an earlier prognosis that still hold, by the names of their fields."""
    goals, known = state.system.forecast, known or {}
    injuries = by_rest = known.get("injuries") or course(state, sheet, goals.fit_goal)
    undated = injuries.forecast.at is None
    harms = [harm.name for harm in sheet.active_conditions if harm.damage and (harm.endless or undated)]
    if harms and not state.system.harm.adds_up:  # each tick would be played again, only to find no date
        return Prognosis(injuries, Course(Forecast(None, waits_for=f"{harms[0]} to end")), by_rest)
    stuck = injuries.forecast.waits_for and not injuries.rests
    if state.has_clock and sheet.injuries[1:] and (injuries.treated or stuck):  # the others may heal by rest
        by_rest = known.get("by_rest") or _resting(state, sheet, goals.fit_goal.unmet, hits, may_treat=False)
    if "pools" in known:
        pools = known["pools"]
    elif own := goals.full_pools_goal:
        pools = course(state, sheet, own._replace(unmet=partial(_now_or_once_healed, own.unmet)))
    else:
        lacking = partial(_now_or_once_healed, partial(lacks_points, state))
        pools = _resting(state, sheet, lacking, hits, may_treat=True)
    return Prognosis(injuries, pools, by_rest)


def _now_or_once_healed(lacking: Callable[[Character], bool], sheet: Character) -> bool:
    """A maximum that an injury holds down may leave points to regain once the injury has healed."""
    lasting = tuple(injury for injury in sheet.injuries if injury.permanent)
    return lacking(sheet) or (len(lasting) < len(sheet.injuries) and lacking(sheet.replace(injuries=lasting)))


def _resting(
    state: WorkingCampaign,
    sheet: Character,
    unmet: Callable[[Character], bool],
    hits: int,
    *,
    may_treat: bool,
) -> Course:
    treat = next(iter(state.system.forecast.fit_goal.plans())) if may_treat else None
    plan = _RestPlan(state.now, Nights({sheet.id: hits}), treat)
    found = course(state, sheet, Goal(unmet, lambda: (plan.assume,)))
    if not (plan.rolled and may_treat):
        return found
    assumes = (*found.forecast.assumes, f"each night gives {counted(hits, 'Hit')}")
    return found._replace(forecast=found.forecast._replace(assumes=assumes), rolled=True)


class _RestPlan:
    """Supposes the rests that a long skip would book. With `treat`, also the treatment that a life hangs on."""

    def __init__(self, now: int, nights: Nights, treat: Assume | None) -> None:
        self._nights, self._treat = nights, treat
        self._wait_until, self._timers_left = now, _MOST_TIMERS
        self._least: tuple[int, ...] = ()
        self._offers: RestOffers | None = None
        self._last_turn, self._quick_turns_left = now, _MOST_QUICK_TURNS
        self._to_book: list[Assumption] = []
        self.rolled = False

    def assume(self, state: WorkingCampaign, sheet: Character) -> Assumption | None:
        self._quick_turns_left -= 0 < state.now - self._last_turn <= MINUTE
        self._last_turn = state.now
        if self._quick_turns_left < 0:
            return _STALLED
        if state.prompts:
            return self._answer(state, sheet)
        if self._treat and any(event.kind == "deadline" for event in state.events(sheet)):
            treatment = self._treat(state, sheet)
            if treatment and is_treatment(state, treatment):
                return treatment
        if self._offers and bookings(state, sheet.id):
            self._offers.note_booked()
        elif (offers := self._offers or RestOffers()).is_due(state, sheet):
            self._offers = offers
            self._to_book = [
                Assumption(step, "they rest each night" if "nights" in step else "")
                for step in rests_for(state, [sheet.id], state.now + MAX_NIGHTS * DAY)
            ]
        if self._to_book:
            return self._to_book.pop(0)
        self.rolled |= self._nights.enter_hits(state)
        return _STALLED if self._has_stalled(state, sheet) else None

    def _answer(self, state: WorkingCampaign, sheet: Character) -> Assumption | None:
        prompt = state.prompts[0]
        if prompt.work and state.work[prompt.work].is_rest and state.system.forecast.nightly_roll:
            self.rolled = True
            return Assumption(
                {"do": "answer", "prompt": prompt.id, "result": {"hits": self._nights.hits[sheet.id]}}
            )
        return supposed_answer(state, sheet)

    def _has_stalled(self, state: WorkingCampaign, sheet: Character) -> bool:
        """Only a new best is a gain, and few timers are waited for, since a rulebook's may repeat for ever."""
        lacking = shortfalls(state, sheet)
        if not self._least or lacking[0] < self._least[0]:  # a healed injury may have raised a maximum
            self._wait_until, self._least = state.now + _PATIENCE, lacking
            self._quick_turns_left = _MOST_QUICK_TURNS
        elif any(map(int.__lt__, lacking, self._least)):
            self._wait_until = max(self._wait_until, state.now + _PATIENCE)
            self._least, self._quick_turns_left = tuple(map(min, lacking, self._least)), _MOST_QUICK_TURNS
        recovery = max((event.at for event in state.events(sheet) if event.kind == "recovery"), default=0)
        if recovery > self._wait_until and self._timers_left:
            self._wait_until, self._timers_left = recovery, self._timers_left - 1
        return (next_event(state) or state.now) > self._wait_until


def supposed_answer(state: WorkingCampaign, sheet: Character) -> Assumption | None:
    """The answer that the game's forecast supposes to the first prompt, which is about that character."""
    for assume in state.system.forecast.fit_goal.plans():
        assumption = assume(state, sheet)
        if assumption and assumption.step and assumption.step["do"] == "answer":
            return assumption
    return None


def plan_downtime(
    state: WorkingCampaign, prognoses: Mapping[str, Prognosis], until: int, nights: Nights, *, hopeful: bool
) -> Downtime:
    """The rests of those people's forecasts. If `hopeful`, also their treatments and their best rolls."""
    dates = {person: ahead.at if hopeful else ahead.rested_at for person, ahead in prognoses.items()}
    supposed = [
        step
        for person, ahead in prognoses.items()
        for step in _supposed(state, person, ahead, hopeful=hopeful)
    ]
    return Downtime(state, dates, until, supposed, nights)


def _supposed(state: WorkingCampaign, person: str, ahead: Prognosis, *, hopeful: bool) -> Iterator[Supposed]:
    parts = [ahead.injuries] if ahead.fit.at is not None else []
    if state.system.forecast.full_pools_goal and ahead.full.at is not None:
        parts.append(ahead.pools)
    treatments_made = False
    for part in parts:
        for at, assumption in part.assumed:
            step, treatment = assumption.step or {}, is_treatment(state, assumption)
            if treatment and not hopeful:
                break
            if step["do"] in ("answer", "advance") or (treatment and treatments_made):
                continue
            yield Supposed(
                at, person, step if hopeful else {key: step[key] for key in step if key != "result"}
            )
        treatments_made = part.treated
