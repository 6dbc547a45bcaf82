"""The whole party as it will be later, if all goes as the forecasts suppose."""

from bisect import bisect_right
from collections import deque
from collections.abc import Mapping

from tracker.engine.api.goals import Assumption
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import MINUTE
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign, Prompt
from tracker.engine.simulation.clock import run_to, settle
from tracker.engine.simulation.conditions.questions import rolling, set_average
from tracker.engine.simulation.downtime import Nights, played_on_a_copy, try_step
from tracker.engine.simulation.work import stop
from tracker.engine.views.prognosis import USUAL_HITS, Prognosis, plan_downtime, supposed_answer

TREATMENT = "treatment"
"""Stands for a beat where treatments can be tried before any beat has ended."""
_MOST_TURNS = 5_000
_MOST_QUICK_TURNS = 120
"""Those of a minute or less. A question that is asked every round for weeks would otherwise hold up the window."""


class Projection:
    """Runs the clock only as far as it is asked to, and keeps the campaign at each event on the way."""

    def __init__(self, state: WorkingCampaign, prognoses: Mapping[str, Prognosis]) -> None:
        # The party's reminders are on no card, and one may repeat every round.
        self._trial: WorkingCampaign = WorkingCampaign(state.system, state.campaign.replace(reminders=()))
        settle(self._trial)
        self._rolling = rolling(state)
        set_average(self._trial, self._rolling, average=True)
        living = {person: ahead for person, ahead in prognoses.items() if not state.party[person].foe}
        until = max((ahead.at or state.now for ahead in living.values()), default=state.now)
        self._nights = Nights(dict.fromkeys(state.party, USUAL_HITS))
        self._downtime = plan_downtime(self._trial, living, until, self._nights, hopeful=True)
        self._history: list[Campaign] = []
        self._halted, self._quick_turns = False, 0
        self._survivors: dict[str, int] = {}

    def at(self, instant: int) -> WorkingCampaign:
        """The party at that time. Its clock is earlier if something on the way cannot be supposed."""
        while not self._halted and (not self._history or self._history[-1].now < instant):
            self._turn(instant)
        place = max(bisect_right(self._history, instant, key=lambda campaign: campaign.now) - 1, 0)
        state: WorkingCampaign = WorkingCampaign(self._trial.system, self._history[place])
        if not (self._halted and place == len(self._history) - 1):
            run_to(state, instant)
        state.system.timers.after_step(state)
        settle(state)
        set_average(state, self._rolling, average=False)
        self._downtime.without_later_rests(state)
        return state

    def survivors(self, instant: int) -> list[str]:
        """The names of those who are supposed to have outlived a deadline by then, with no treatment."""
        return [name for name, at in self._survivors.items() if at <= instant]

    def _turn(self, limit: int) -> None:
        trial, started = self._trial, self._trial.now
        trial.entries, trial.effort = [], 0
        try:
            if self._history:
                self._downtime.wait(limit)
            elif self._nights.enter_hits(trial):
                settle(trial)
            self._downtime.act()
            if trial.prompts:
                _answer_prompts(trial, self._survivors)
                self._downtime.act()
        except Refusal:
            self._halted = True
        self._history.append(trial.campaign)
        self._quick_turns += trial.now - started <= MINUTE
        is_too_long = len(self._history) > _MOST_TURNS or self._quick_turns > _MOST_QUICK_TURNS
        self._halted |= bool(trial.prompts) or is_too_long


def _answer_prompts(state: WorkingCampaign, survivors: dict[str, int]) -> None:
    """Answer as the forecast would, until none is left or one has no such answer."""
    for _ in range(_MOST_TURNS):
        if not state.prompts:
            return
        prompt = state.prompts[0]
        if not (try_step(state, _answer(state, prompt)) or _call_off(state, prompt)):
            return
        if prompt.kind == "deadline" and prompt.who:
            survivors.setdefault(state.party[prompt.who].name, state.now)


def _call_off(state: WorkingCampaign, prompt: Prompt) -> bool:
    """Work whose result cannot be supposed is taken to give nothing, so that it holds up nobody else."""
    if prompt.work:
        stop(state, state.work[prompt.work])
        settle(state)
    return bool(prompt.work)


def _answer(state: WorkingCampaign, prompt: Prompt) -> Step:
    step: Step = {"do": "answer", "prompt": prompt.id}
    if prompt.kind == "deadline" or prompt.is_reminder or prompt.who is None:
        return step | {"choice": "dismiss"}
    alone: WorkingCampaign = WorkingCampaign(state.system, state.campaign.replace(prompts=(prompt,)))
    supposed = supposed_answer(alone, alone.party[prompt.who])
    return (supposed and supposed.step) or step | {"result": {"success": True}}


class StoryProjection:
    """For a game with no clock: the party after each story beat that somebody's forecast waits for."""

    def __init__(self, state: WorkingCampaign, prognoses: Mapping[str, Prognosis]) -> None:
        self.beats: list[Assumption] = []
        self._system, self._history = state.system, [state.campaign]
        trial: WorkingCampaign = WorkingCampaign(state.system, state.campaign)
        _answer_prompts(trial, {})
        self._campaign = trial.campaign
        plans = [
            deque(assumption for _, assumption in ahead.injuries.assumed)
            for ahead in prognoses.values()
            if ahead.fit.at is not None or ahead.fit.after
        ]
        treatments = [plan[0].step for plan in plans if plan and plan[0].step and not plan[0].beat]
        if self._take_steps(plans):
            offered = {key: value for key, value in treatments[0].items() if key in ("do", "who", "injury")}
            self.beats.append(Assumption(offered, beat=TREATMENT))
            self._history.append(self._campaign)
        while waiting := [plan[0] for plan in plans if plan]:
            self._end_beat(plans, waiting)
            self._take_steps(plans)
            self._history.append(self._campaign)

    @property
    def length(self) -> int:
        """The number of stops after today."""
        return len(self._history) - 1

    def at(self, beats: int) -> WorkingCampaign:
        return WorkingCampaign(self._system, self._history[min(beats, self.length)])

    def _try(self, step: Step) -> bool:
        """Play the step and answer what it asks, unless it is refused."""
        if trial := played_on_a_copy(self._system, self._campaign, step):
            _answer_prompts(trial, {})
            self._campaign = trial.campaign
        return trial is not None

    def _take_steps(self, plans: list[deque[Assumption]]) -> bool:
        taken = False
        for plan in plans:
            while plan and not plan[0].beat:
                step = plan.popleft().step or {}
                taken |= step["do"] != "answer" and self._try(step)
        return taken

    def _end_beat(self, plans: list[deque[Assumption]], waiting: list[Assumption]) -> None:
        """End the shortest of the beats that are awaited, which a rulebook lists first."""
        order = [action.id for action in self._system.actions]
        beat = min(waiting, key=lambda awaited: order.index((awaited.step or {})["do"]))
        for plan in plans:
            if plan and plan[0].step == beat.step:
                plan.popleft()
        self._try(beat.step or {})
        self.beats.append(beat)
