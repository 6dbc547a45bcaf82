"""What the timeline shows of one version of the campaign: along the clock, or along the story's beats."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Step
from tracker.engine.base.wording import counted, listed
from tracker.engine.views.outlook import supposing
from tracker.engine.views.prognosis import USUAL_HITS, Prognosis
from tracker.engine.views.projection import TREATMENT, Projection, StoryProjection
from tracker.engine.views.timeline import Bar, Lane, lane, reminders_lane, story_lane
from tracker.ui.timeline.scale import Scale, clock_scale, story_scale


class Future(ABC):
    lanes: list[Lane]
    scale: Scale

    def __init__(self, state: WorkingCampaign, prognoses: Mapping[str, Prognosis]) -> None:
        """`prognoses` is in the order of the lanes."""
        self._state, self._prognoses = state, prognoses

    @abstractmethod
    def look_at(self, stop: int) -> WorkingCampaign: ...

    @abstractmethod
    def name_of(self, stop: int) -> str:
        """`Day 9`, or `after 2 sessions`."""

    @abstractmethod
    def step_towards(self, stop: int) -> Step | None:
        """What Enter offers."""

    @property
    def last_beat(self) -> str:
        """When everyone is fit, in a game that has no dates."""
        return ""

    def caption(self, stop: int, later: WorkingCampaign) -> str:
        """Which day is shown, and what that supposes."""
        conditions = self._conditions(stop)
        return f"{self.name_of(stop)}{conditions and f', if {conditions}'}"

    def _conditions(self, stop: int) -> str:
        return supposing(self._prognoses.values())

    def in_words(self, bar: Bar) -> str:
        if bar.until is None:
            return f"{bar.text}, with no date yet"
        if bar.kind in ("injury", "rest", "work"):
            hope = " if the rolls allow" if bar.dashed else ""
            return f"{bar.text}, until {self.name_of(bar.until)}{hope}"
        return f"{self.name_of(bar.until)}: {bar.text}"


class ClockFuture(Future):
    def __init__(self, state: WorkingCampaign, prognoses: Mapping[str, Prognosis]) -> None:
        super().__init__(state, prognoses)
        lanes = [lane(state, state.party[person], ahead) for person, ahead in prognoses.items()]
        self.lanes = [lane for lane in (*lanes, reminders_lane(state)) if lane.bars]
        ends = [bar.until for lane in self.lanes for bar in lane.bars] + [lane.fit_at for lane in self.lanes]
        self.scale = clock_scale(state.calendar, state.now, (end for end in ends if end is not None))

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self._state, self._prognoses)

    def look_at(self, stop: int) -> WorkingCampaign:
        return self._projection.at(stop)

    def name_of(self, stop: int) -> str:
        state = self._state
        whole_days = stop > state.now and (stop - state.now) % DAY == 0
        return state.calendar.day(stop) if whole_days else state.calendar.about(stop, state.now)

    def caption(self, stop: int, later: WorkingCampaign) -> str:
        if later.now < stop:
            return f"{super().caption(later.now, later)}. What follows waits for your ruling"
        return super().caption(stop, later)

    def _conditions(self, stop: int) -> str:
        survivors = self._projection.survivors(stop)
        survive = survivors and f"{listed(survivors, most=3)} {'survive' if survivors[1:] else 'survives'}"
        return ", and ".join(text for text in (super()._conditions(stop), survive) if text)

    def step_towards(self, stop: int) -> Step:
        hits = {"hits": USUAL_HITS} if self._state.system.forecast.nightly_roll else {}
        return {"do": "advance", "to": self._state.calendar.show(stop), "as_forecast": True, **hits}


class StoryFuture(Future):
    def __init__(self, state: WorkingCampaign, prognoses: Mapping[str, Prognosis]) -> None:
        super().__init__(state, prognoses)
        self._story = story = StoryProjection(state, prognoses)
        self._beats = [beat.beat for beat in story.beats]
        lanes = (story_lane(story, state.party[person], ahead) for person, ahead in prognoses.items())
        self.lanes = [lane for lane in lanes if lane.bars]
        self.scale = story_scale(self._beats)

    def look_at(self, stop: int) -> WorkingCampaign:
        return self._story.at(stop)

    def name_of(self, stop: int) -> str:
        counts = Counter(beat for beat in self._beats[:stop] if beat != TREATMENT)
        beats = (f"the next {beat}" if count == 1 else counted(count, beat) for beat, count in counts.items())
        return f"after {listed(beats) or TREATMENT}"

    @property
    def last_beat(self) -> str:
        return self.name_of(self._story.length) if self._beats else ""

    def step_towards(self, stop: int) -> Step | None:
        """The first beat. Each is a step of its own, since the players act between them."""
        return self._story.beats[0].step if self._story.beats else None
