"""What a forecast supposes, from the rulebook's own words: what fit means, what is done, and how it turns out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from tracker.engine.api.goals import Assumption, Goal
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.values import Step
from tracker.engine.simulation.bedtimes import NextNight, is_a_night
from tracker.engine.simulation.clock import next_event
from tracker.engine.simulation.work import bookings
from tracker.systems.rulebook.forecast.best_case import BestCase, suppositions
from tracker.systems.rulebook.forecast.daily_rests import DailyRest, fixed_lengths
from tracker.systems.rulebook.forecast.progress import Progress
from tracker.systems.rulebook.format.book import Supposition
from tracker.systems.rulebook.format.check_ids import beat_step
from tracker.systems.rulebook.format.outline import labels, usual
from tracker.systems.rulebook.runtime import broken_rests, timers
from tracker.systems.rulebook.runtime.answer_source import AnswerSource
from tracker.systems.rulebook.runtime.limits import Blocker, amount_at, blockers, situation
from tracker.systems.rulebook.runtime.model import Context, Sheet, Value, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import SheetNumbers
from tracker.systems.rulebook.runtime.rules import Rules
from tracker.systems.rulebook.runtime.run import EMPTY, spend
from tracker.systems.rulebook.runtime.tasks import begin_action, trial_run, with_inputs
from tracker.systems.rulebook.steps import action_step

_ANY_HEALER = "A healer"
_TURN_EFFORT = 300


def unfit(rules: Rules, sheet: Sheet) -> bool:
    if ("forecast", "fit") in rules.formulas:
        return not SheetNumbers(rules, sheet).holds(("forecast", "fit"))
    return any(not rules.kind_of(injury).condition for injury in sheet.injuries)


def lacking(rules: Rules, sheet: Sheet) -> bool:
    numbers = SheetNumbers(rules, sheet)
    return any(numbers.lack(key) for key in rules.pools)


def goal(rules: Rules, *, for_pools: bool) -> Goal:
    """Tries time and rest alone first, since a certain date is more useful than an earlier one that needs luck."""
    return Goal(
        partial(lacking if for_pools else unfit, rules),
        lambda: (Planner(rules, for_pools=for_pools, allows_luck=luck).assume for luck in (False, True)),
    )


class Planner:
    """Chooses the steps that one forecast assumes, and gives up when they make no progress."""

    def __init__(self, rules: Rules, *, for_pools: bool, allows_luck: bool) -> None:
        self._allows_luck = allows_luck
        self._rules, self._supposed = rules, suppositions(rules)
        counts_beats = bool(rules.book.forecast and rules.book.forecast.suppose and not rules.book.clock)
        self._any_change_helps = for_pools or counts_beats or ("forecast", "fit") in rules.formulas
        self._progress = Progress()
        self._next_nights: defaultdict[str, NextNight] = defaultdict(NextNight)

    def assume(self, state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
        spend(state, _TURN_EFFORT)
        if self._progress.has_stalled(state, sheet):
            return self._stuck(sheet)
        if any(prompt.kind == "deadline" for prompt in state.prompts):
            return None
        lifting: list[Blocker] = []
        waiting = bool(state.prompts)
        for found in self._helpful_actions(state, sheet, at_once=waiting):
            if isinstance(found, Assumption):
                return found
            lifting.append(found)
        if waiting:
            return self._answer(state, sheet)
        if beat := self._beat_awaited(state, sheet, lifting):
            return Assumption({"do": beat_step(beat)}, beat=self._rules.beat_label(beat).lower())
        until = min((blocker.until for blocker in lifting if blocker.until is not None), default=None)
        due = next_event(state)
        if until is not None and (due is None or until < due):
            return Assumption({"do": "advance", "to": plain_time(until)})
        return self._stuck(sheet) if due is None else None

    def _stuck(self, sheet: Sheet) -> Assumption:
        for injury in (hurt for hurt in sheet.injuries if not self._rules.kind_of(hurt).condition):
            if treatments := self._rules.treatments(injury):
                return Assumption(None, f"{self._rules.action_label(treatments[0])} for {injury.name}")
            if not (injury.every or injury.after or injury.timers or sheet.waiting):
                return Assumption(None, f"you to end {injury.name}")
        return Assumption(None, "more than rest and time")

    def _answer(self, state: WorkingCampaign, sheet: Sheet) -> Assumption | None:
        prompt = state.prompts[0]
        if prompt.work:
            work = next(booking for booking in state.campaign.work if booking.id == prompt.work)
            actions = [supposition.do for supposition in self._supposed]
            supposed = work.kind in actions
            given = self._given(state, sheet, actions.index(work.kind), work.context) if supposed else {}
            hopes = BestCase(self._supposed, given)
            run = begin_action(
                trial_run(state, sheet.id, work.context.healer, hopes), work.kind, work.context
            )
        elif prompt.kind == "check":
            run = timers.tried(state, prompt, hopes := BestCase(self._supposed))
        else:
            return None
        state.effort = run.state.effort
        if run.asked_its_own or (hopes.hopeful and not self._allows_luck):
            return None
        step = {"do": "answer", "prompt": prompt.id, "result": hopes.answers}
        return Assumption(step, "the rolls go well" if hopes.hopeful else "", hopes.hopeful)

    def _given(self, state: WorkingCampaign, sheet: Sheet, place: int, context: Context) -> dict[str, Value]:
        """The inputs that a supposition gives, and the defaults of the rest."""
        supposition, values, given = self._supposed[place], situation(state, sheet, EMPTY), dict[str, Value]()
        for slot in action_step.input_slots(state, sheet, supposition.do, context):
            if slot.key in supposition.given:
                given[slot.key] = slot.nearest(
                    amount_at(state, ("forecast", "suppose", place, "with", slot.key), values)
                )
            elif not slot.required:
                given[slot.key] = usual(slot.entry)
        return given

    def _helpful_actions(
        self, state: WorkingCampaign, sheet: Sheet, *, at_once: bool
    ) -> Iterator[Assumption | Blocker]:
        """For each action that would help, in the rulebook's order: its step, or what blocks it for now."""
        busy, bedtimes = bool(bookings(state, sheet.id)), self._bedtimes(state, sheet)
        treated = {work.injury or work.kind for work in state.work.of(sheet.id)}
        for place, supposition in enumerate(self._supposed):
            action, bedtime = self._rules.book.actions[supposition.do], bedtimes.get(supposition.do)
            no_time = (
                supposition.do in bedtimes
                or supposition.do in treated
                or (action.takes and busy and not action.healer)
            )
            if action.show == "hidden" or (action.takes and at_once) or (no_time and bedtime is None):
                continue
            if supposition.when and not SheetNumbers(self._rules, sheet).holds(
                ("forecast", "suppose", place, "if")
            ):
                continue
            for context in self._targets(state, sheet, supposition.do):
                if context.injury not in treated and (
                    found := self._try_action(state, sheet, place, context, bedtime)
                ):
                    yield found

    def _bedtimes(self, state: WorkingCampaign, sheet: Sheet) -> dict[str, int | None]:
        """For each rest that is taken at night, when the next would start. None if other bookings come first."""
        bedtimes = {}
        for key, length in fixed_lengths(state).items():
            if broken_rests.time_left(sheet, key, state.now):
                continue  # it is resumed at once, as the Rest dialog offers
            rest = DailyRest(key, length)
            if is_a_night(length) and (first := rest.first_start(state, sheet)) is not None:
                run = self._next_nights[key].look_ahead(state, sheet.id, rest, first)
                bedtimes[key] = run.start if run else None
        return bedtimes

    def _targets(self, state: WorkingCampaign, sheet: Sheet, key: str) -> Iterator[Context]:
        action = self._rules.book.actions[key]
        healer = next(
            (outsider.id for outsider in state.campaign.outsiders if outsider.name == _ANY_HEALER), "anyone"
        )
        base = EMPTY.replace(healer=healer if action.healer else None)
        fitting = [
            base.replace(injury=injury.id, pool=injury.pool)
            for injury in sheet.injuries
            if injury.is_one_of(action.on)
        ]
        for context in fitting if action.on else [base]:
            yield from [context.replace(pool=pool) for pool in self._rules.pools_in(action.pool)] or [context]

    def _try_action(
        self, state: WorkingCampaign, sheet: Sheet, place: int, context: Context, bedtime: int | None
    ) -> Assumption | Blocker | None:
        supposition, rules = self._supposed[place], self._rules
        action, inputs = rules.book.actions[supposition.do], self._given(state, sheet, place, context)
        context = with_inputs(context, action, inputs)
        barred = list(
            blockers(state, sheet, supposition.do, context, state.now if bedtime is None else bedtime)
        )
        if any(blocker.until is None and not blocker.beat for blocker in barred):
            return None
        hopes = BestCase([supposition, *self._supposed])
        run = begin_action(trial_run(state, sheet.id, None, hopes), supposition.do, context)
        state.effort = run.state.effort
        length = rules.lengths.get(("actions", supposition.do, "takes"))
        hopeful = hopes.hopeful or action.healer or bool(action.on) or bool(length and length.rolls)
        if (
            run.asked_its_own
            or (hopeful and not self._allows_luck)
            or not (supposition.when or self._helps(sheet, run.sheet))
        ):
            return None
        if barred:
            return barred[0]
        step: Step = {"do": supposition.do, "who": sheet.id, **inputs}
        step |= {} if bedtime is None else {"start": plain_time(bedtime)}
        step |= {"result": hopes.answers} if hopes.answers else {}
        step |= {"healer": {"name": _ANY_HEALER}} if action.healer else {}
        step |= {"injury": context.injury} if action.on else {}
        step |= {"pool": context.pool} if action.pool else {}
        if length and length.rolls:
            least = length.amount(
                state.options.round_seconds, situation(state, sheet, context), lambda _, dice: dice.lowest
            )
            step["takes"] = f"{max(least, 1)}s"
        return Assumption(step, self._wording(sheet, supposition), hopeful)

    def _wording(self, sheet: Sheet, supposition: Supposition) -> str:
        action, name = self._rules.book.actions[supposition.do], self._rules.action_label(supposition.do)
        if supposition.outcome:
            outcome = labels(action.outcomes)[supposition.outcome]
            if supposition.outcome != "success":
                return f"{sheet.name} gets {outcome} on “{name}”"
            return (
                f"{sheet.name}'s treatment succeeds"
                if action.healer
                else f"{sheet.name} succeeds at “{name}”"
            )
        return f"they take each {name}" if action.rest else f"{sheet.name} gets {name}"

    def _helps(self, before: Sheet, after: Sheet) -> bool:
        if before.injuries != after.injuries:
            return True
        changed = {key for key, value in after.values.items() if before.values.get(key) != value}
        # A rest that only refills pools brings no injury's end nearer, unless a pool is what holds the injury.
        return bool(changed) and (self._any_change_helps or not changed.isdisjoint(before.bands))

    def _beat_awaited(self, state: WorkingCampaign, sheet: Sheet, lifting: list[Blocker]) -> str:
        """The story beat to end next. The longest, which is listed last, comes first: it ends the shorter ones too."""
        awaited = {*(wait.beat for wait in sheet.waits), *(blocker.beat for blocker in lifting)}
        for beat in reversed(self._rules.book.beats):
            if beat in awaited:
                return beat
        for beat in (key for key, rule in self._rules.book.beats.items() if rule.then):
            trial = trial_run(state, sheet.id, None, AnswerSource()).state
            timers.count_beats(trial, sheet.id, self._rules.beats_ended_by(beat))
            if self._helps(sheet, trial.party[sheet.id]):
                return beat
        return ""
