"""When a character will be fit: the engine itself, run forward on a copy."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.api.goals import Assume, Goal
from tracker.engine.api.tick_budget import MOST_TICKS_AHEAD, TickBudget, TickRefused
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import LONGEST
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.base.wording import counted, listed
from tracker.engine.model.campaign import Character, Work
from tracker.engine.simulation.clock import next_event, run_to, settle
from tracker.engine.simulation.conditions import questions
from tracker.engine.simulation.conditions.party_ticks import PartyTicks
from tracker.engine.simulation.play import perform

_MOST_TURNS = 20_000


class Forecast(NamedTuple):
    at: int | None
    """When the last injury that can heal is gone, if the assumptions hold."""
    certain: bool = False
    """No assumption hangs on a roll or on treatment."""
    assumes: tuple[str, ...] = ()
    waits_for: str = ""
    steps: tuple[tuple[int, Step], ...] = ()
    """The assumptions, each with the time at which it was applied."""
    permanent: tuple[str, ...] = ()
    """The names of the injuries that will be left."""
    after: str = ""
    """In place of a date, the story beats that it takes: `the next session`."""

    @property
    def fit_at(self) -> int | None:
        """When no injury at all will be left, if that is certain."""
        return self.at if self.certain and not self.permanent else None


_NEVER = Forecast(None, waits_for="more than rest and time")


def _held_up_by(condition: str) -> Forecast:
    return Forecast(None, waits_for=f"{condition} to end")


def _has_answer(ahead: Forecast) -> bool:
    return ahead.at is not None or bool(ahead.after)


def _permanent_injuries(sheet: Character) -> tuple[str, ...]:
    return tuple(injury.name for injury in sheet.injuries if injury.permanent)


def forecast(state: WorkingCampaign, sheet: Character, goal: Goal | None = None) -> Forecast:
    """Run one character forward, with only the work that they are part of."""
    if sheet.dead or sheet.foe:
        return Forecast(None)
    goal = goal or state.system.forecast.fit_goal
    if not goal.unmet(sheet):
        return Forecast(state.now, certain=True, permanent=_permanent_injuries(sheet))
    if sheet.timeless:
        return Forecast(None, waits_for=f"time to run again for {sheet.name}")
    harms = [condition for condition in sheet.active_conditions if condition.damage and condition.endless]
    if harms and not state.system.sheets.pools:  # with no pool to empty, it wounds for ever
        return _held_up_by(harms[0].name)
    ahead = _NEVER
    for assume in goal.plans():
        try:
            ahead = _run_ahead(_copy_for_forecast(state, sheet), sheet.id, goal, assume)
        except TickRefused as refusal:
            ahead = _held_up_by(refusal.name)
        except Refusal:
            ahead = _NEVER
        if _has_answer(ahead):
            break
    if _has_answer(ahead) and (chances := _left_to_chance(sheet)):
        return ahead._replace(certain=False, assumes=tuple(dict.fromkeys((*ahead.assumes, *chances))))
    return ahead


def _run_ahead(trial: WorkingCampaign, person: str, goal: Goal, assume: Assume) -> Forecast:
    steps: list[tuple[int, Step]] = []
    assumes: dict[str, None] = {}
    beats, certain, horizon = Counter[str](), True, trial.now + LONGEST
    trial.awaited = lambda sheet: sheet.id == person and not goal.unmet(sheet)
    for _ in range(_MOST_TURNS):
        sheet = trial.party[person]
        if not goal.unmet(sheet):
            ahead = Forecast(
                trial.now, certain, tuple(filter(None, assumes)), "", tuple(steps), _permanent_injuries(sheet)
            )
            after = (
                f"the next {beat}" if count == 1 else counted(count, beat) for beat, count in beats.items()
            )
            return ahead._replace(at=None, after=listed(after)) if beats else ahead
        _pass_over_others(trial, person)
        if assumption := assume(trial, trial.party[person]):
            if assumption.step is None:
                return Forecast(None, waits_for=assumption.wording)
            at = trial.now
            perform(trial, assumption.step)
            steps.append((at, assumption.step))
            assumes[assumption.wording] = None
            beats.update(filter(None, [assumption.beat]))
            certain = certain and not assumption.hopeful
        elif trial.prompts:
            deadline = trial.prompts[0].kind == "deadline"
            return Forecast(None, waits_for="your ruling on a deadline" if deadline else "a result")
        elif (due := next_event(trial)) is None or (due > horizon and _damaging_conditions(sheet)):
            break
        else:
            run_to(trial, due, once=True)
    harms = _damaging_conditions(trial.party[person])
    return _held_up_by(harms[0]) if harms and trial.work.of(person) else _NEVER


def _damaging_conditions(sheet: Character) -> list[str]:
    """Their names. One that harms faster than rest heals can keep a rest from ever ending."""
    return [condition.name for condition in sheet.active_conditions if condition.damage]


def _pass_over_others(trial: WorkingCampaign, person: str) -> None:
    """Drop reminders and prompts about other people, which do not affect this character's date."""
    for sheet in [sheet for sheet in trial.party.values() if sheet.reminders]:
        for reminder in sheet.reminders:
            if reminder.asks == "roll" and reminder.condition:
                PartyTicks(trial).deal(sheet.id, reminder.condition, abs(reminder.condition.change))
        trial.put(trial.party[sheet.id].replace(reminders=()))
    while asked := [prompt.work for prompt in trial.prompts if prompt.who != person and prompt.work]:
        for work in asked:
            del trial.work[work]
        settle(trial)
    trial.prompts = [prompt for prompt in trial.prompts if prompt.who == person and not prompt.is_reminder]


def _held_up_by_others(state: WorkingCampaign, work: Work, person: str) -> bool:
    """Whether it will start late, because another of its workers was allowed to be busy then."""
    if work.begun:
        return False
    return any(
        other is not work and other.start <= work.start < other.end and worker in other.workers
        for worker in work.workers
        if worker != person
        for other in state.work.of(worker)
    )


def _unattended(state: WorkingCampaign, sheet: Character) -> Character:
    if not sheet.active_conditions:
        return sheet
    return sheet.replace(
        active_conditions=tuple(questions.unattended(state, own) for own in sheet.active_conditions)
    )


def _left_to_chance(sheet: Character) -> list[str]:
    """What a forecast assumes of the conditions whose dice or saves could move its date."""
    waiting = [
        reminder.condition for reminder in sheet.reminders if reminder.asks == "roll" and reminder.condition
    ]
    rolled = (*waiting, *(own for own in sheet.active_conditions if own.is_rolled))
    judged = (
        own for own in sheet.active_conditions if own.is_judged and own.ask and (own.amount or own.modifies)
    )
    return [
        *(f"{own.name} rolls its average" for own in rolled),
        *(f"no save changes {own.name}" for own in judged),
    ]


def _copy_for_forecast(state: WorkingCampaign, sheet: Character) -> WorkingCampaign:
    theirs = state.work.of(sheet.id)
    if any(_held_up_by_others(state, work, sheet.id) for work in theirs):
        work = tuple(state.work.values())
    else:
        work = tuple(booking.seen_by(sheet.id) for booking in theirs)
    kept = {booking.id for booking in work}
    people = dict.fromkeys((sheet.id, *(person for booking in work for person in booking.people)))
    campaign = state.with_only(
        party=(_unattended(state, state.party[person]) for person in people if person in state.party),
        work=work,
        prompts=(prompt for prompt in state.prompts if prompt.who == sheet.id or prompt.work in kept),
    )
    trial: WorkingCampaign = WorkingCampaign(state.system, campaign.replace(fight=None, reminders=()))
    trial.keeps_journal, trial.tick_budget = False, TickBudget(MOST_TICKS_AHEAD)
    return trial


def fit_again(state: WorkingCampaign, ahead: Forecast) -> str:
    """One character's forecast as a sentence. Empty for the dead and the unhurt."""
    if ahead.after:
        return f"Fit again {_when(state, ahead)}."
    if ahead.at is None:
        return f"No date yet: recovery waits for {ahead.waits_for}." if ahead.waits_for else ""
    left = listed(ahead.permanent, most=4)
    stays = f"{left} {'has' if len(ahead.permanent) == 1 else 'have'} no recovery time." if left else ""
    if ahead.at <= state.now and ahead.certain:
        return stays
    date = f"Fit again {_when(state, ahead)}."
    return " ".join(
        filter(None, (date, state.system.forecast.recovery_hint(state) if ahead.assumes else "", stays))
    )


def party_fit_again(state: WorkingCampaign, forecasts: Sequence[tuple[Character, Forecast]]) -> str:
    """How long those who are present must stay in town, as a sentence or two."""
    hurt = [
        (sheet, ahead)
        for sheet, ahead in forecasts
        if sheet.present and state.system.forecast.fit_goal.unmet(sheet)
    ]
    if not hurt:
        return "No injuries to wait for."
    if not state.system.clock.runs or any(ahead.after for _, ahead in hurt):
        dates = (
            f"{sheet.name} {_when(state, ahead._replace(assumes=()))}"
            for sheet, ahead in hurt
            if _has_answer(ahead)
        )
        unknown = listed((sheet.name for sheet, ahead in hurt if not _has_answer(ahead)), most=4)
        fit = listed(dates, most=4)
        return " ".join(
            filter(None, (fit and f"Fit again: {fit}.", unknown and f"No date yet for {unknown}."))
        )
    dated = [ahead for _, ahead in hurt if ahead.at is not None]
    undated = listed((sheet.name for sheet, ahead in hurt if ahead.at is None), most=4)
    if not dated:
        return f"No date yet for {undated}."
    last = max(ahead.at or 0 for ahead in dated)
    assumes = [text for ahead in dated for text in ahead.assumes]
    when = _when(state, Forecast(last, all(ahead.certain for ahead in dated), tuple(assumes)))
    date = (
        f"No date yet for {undated}. The others are fit {when}." if undated else f"The party is fit {when}."
    )
    return f"{date} {state.system.forecast.recovery_hint(state)}".rstrip() if assumes else date


def _when(state: WorkingCampaign, ahead: Forecast) -> str:
    conditions = f", if {listed(dict.fromkeys(ahead.assumes), most=4)}" if ahead.assumes else ""
    if ahead.at is None:
        when = f"after {ahead.after}"
    elif state.system.clock.runs:
        when = f"on {state.calendar.day_about(ahead.at, state.now, dated=True)}"
    else:
        return f"at once{conditions}" if conditions or ahead.certain else "at once with luck"
    return f"{when}{'' if ahead.certain else ' at the earliest'}{conditions}"
