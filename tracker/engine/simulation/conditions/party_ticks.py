"""Running the party's ticks as the clock moves, and logging consecutive ticks as one journal line."""

from typing import NamedTuple

from tracker.engine.api.system_parts import Aftermath
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import LONGEST
from tracker.engine.base.wording import amount_of, listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation import reminders
from tracker.engine.simulation.conditions import questions
from tracker.engine.simulation.conditions.character_ticks import CharacterTicks
from tracker.engine.simulation.conditions.course import raise_reminder
from tracker.engine.simulation.conditions.recurring import RecurringEffect
from tracker.engine.simulation.fight.order import count_rounds
from tracker.engine.simulation.modifiers import pools_moved

TICK = "tick"
"""The `action` of their journal entries."""


class _Run(NamedTuple):
    """The ticks that changed one character, with nothing else in the journal between them."""

    before: Character
    after: Character
    effects: tuple[RecurringEffect, ...]
    aftermaths: tuple[Aftermath, ...]

    @property
    def at(self) -> int:
        return max(effect.changed_at for effect in self.effects)


class PartyTicks:
    """The ticks of one skip."""

    def __init__(self, state: WorkingCampaign) -> None:
        self._state = state
        self._runs: dict[str, _Run] = {}
        self._logged_to = 0

    def move_to(self, until: int) -> None:
        """Move the clock to `until`, or to the first tick on the way that stops it."""
        state = self._state
        due = {
            sheet.id: effects
            for sheet in state.party.values()
            if (effects := _effects_due(state, sheet, until))
        }
        # The first finds its own stop as it goes, but in a fight the tick that stops the clock may wait for a turn.
        for person in list(due)[0 if state.fight else 1 :]:
            if any(effect.at < until for effect in due[person]):
                until = _first_stop(state, state.party[person], until)
        done = []
        for person, effects in due.items():
            before, ticking = state.party[person], CharacterTicks(state, state.party[person], until)
            ticking.run(effects)
            until = ticking.until
            done.append((before, ticking, effects))
        since, state.now = state.now, until
        count_rounds(state, until - since)
        for person, condition in self._finish(done):
            if condition.is_rolled:
                questions.ask_for_roll(state, person, condition)
            else:
                questions.after_tick(state, person, condition)

    def deal(self, person: str, condition: Condition, amount: int) -> None:
        """Deal one tick now, whose amount has been rolled, and go on to what follows it."""
        state, before = self._state, self._state.party[person]
        change = -amount if condition.damage else amount
        ticking = CharacterTicks(state, before, state.now)
        ticking.tick(effect := RecurringEffect(condition.name, 0, change, state.now, condition))
        self._finish([(before, ticking, [effect])])
        questions.after_tick(state, person, condition)

    def _finish(
        self, done: list[tuple[Character, CharacterTicks, list[RecurringEffect]]]
    ) -> list[tuple[str, Condition]]:
        """Store and log what the ticks did. Returns the conditions that ticked, each with its bearer's id."""
        ticked = [
            (ticking.person, condition)
            for _, ticking, effects in done
            for condition in _record(self._state, ticking, effects)
        ]
        runs = (
            _Run(
                before,
                ticking.sheet,
                tuple(effect for effect in effects if effect.changed),
                tuple(ticking.aftermaths),
            )
            for before, ticking, effects in done
        )
        self._log_runs([run for run in runs if run.effects])
        return ticked

    def _log_runs(self, runs: list[_Run]) -> None:
        state = self._state
        if not runs or not state.keeps_journal:
            return
        if len(state.entries) != self._logged_to:
            self._runs = {}
        del state.entries[len(state.entries) - len(self._runs) :]
        for run in runs:
            if earlier := self._runs.get(run.before.id):
                effects = _merged_by_name(earlier.effects + run.effects)
                run = _Run(earlier.before, run.after, effects, earlier.aftermaths + run.aftermaths)
            self._runs[run.before.id] = run
        for run in sorted(self._runs.values(), key=lambda run: run.at):
            _log(state, run)
        self._logged_to = len(state.entries)


def _merged_by_name(effects: tuple[RecurringEffect, ...]) -> tuple[RecurringEffect, ...]:
    latest: dict[str, RecurringEffect] = {}
    for effect in effects:
        effect.changed += latest[effect.name].changed if effect.name in latest else 0
        latest[effect.name] = effect
    return tuple(latest.values())


def _log(state: WorkingCampaign, run: _Run) -> None:
    pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
    change = sum(effect.changed for effect in run.effects)
    if pool and change > 0:  # as a step does, it tells all the harm that was dealt
        change = pool.current(run.after) - pool.current(run.before)
    name, causes = run.after.name, listed(effect.name for effect in run.effects)
    if all(effect.change < 0 for effect in run.effects) and change:
        text = f"{name} takes {-change} damage from {causes}."
    elif all(effect.change > 0 for effect in run.effects) and change:
        gain = f"gets {change} healing"
        if pool and not pool.gauge(run.after).fills:
            gain = f"regains {amount_of(change, pool.label)}"
        text = f"{name} {gain} from {causes}."
    else:
        text = f"{causes} {'takes' if len(run.effects) == 1 else 'take'} effect on {name}."
    conditions = (effect.condition for effect in run.effects if effect.condition)
    lines = dict.fromkeys(line for aftermath in run.aftermaths for line in aftermath.lines)
    subjects = (subject for aftermath in run.aftermaths for subject in aftermath.about)
    moves = pools_moved(state, run.before, run.after)
    state.log(text, *moves, *lines, about=[run.after, *conditions, *subjects])
    fight = state.fight and state.fight.after(run.at - state.now, state.options.round_seconds)
    state.entries[-1] = state.entries[-1].replace(at=run.at, action=TICK, round=fight.round if fight else 0)


def _effects_due(state: WorkingCampaign, sheet: Character, until: int) -> list[RecurringEffect]:
    """The sheet's recurring effects that tick by `until`."""
    if sheet.timeless:
        return []
    effects = [
        RecurringEffect(own.name, own.every, 0 if own.is_rolled else own.change, own.ticks_at, own)
        for own in sheet.active_conditions
        if own.every and own.ticks_at is not None
    ]
    for name, every, change in state.system.harm.recurring(state, sheet):
        effects.append(RecurringEffect(name, every, change, state.now + every - state.now % every))
    return [effect for effect in effects if effect.at <= effect.last(until, state.round_seconds)]


def ticking_now(state: WorkingCampaign) -> list[str]:
    """All the harm and healing that recurs, each as `Tam's Poisoned`."""
    return [
        f"{sheet.name}'s {effect.name}"
        for sheet in state.party.values()
        for effect in _effects_due(state, sheet, state.now + LONGEST)
        if effect.change
    ]


def _first_stop(state: WorkingCampaign, sheet: Character, until: int) -> int:
    """When this character's ticks stop the clock. Found on a copy, so that nobody else's run past it."""
    work = state.work.of(sheet.id)
    people = dict.fromkeys((sheet.id, *(person for booked in work for person in booked.people)))
    party = (state.party[person] for person in people if person in state.party)
    trial: WorkingCampaign = WorkingCampaign(state.system, state.with_only(party, work, ()))
    trial.keeps_journal, trial.tick_budget = False, state.tick_budget.for_trials
    trial.awaited = state.awaited
    ticking = CharacterTicks(trial, sheet, until)
    ticking.run(_effects_due(trial, sheet, until))
    return ticking.until


def _record(
    state: WorkingCampaign, ticking: CharacterTicks, effects: list[RecurringEffect]
) -> list[Condition]:
    """Store when each condition ticks next, and stop the clock for an empty pool. Returns those that ticked."""
    next_at = {effect.condition.id: effect.at for effect in effects if effect.condition and effect.every}
    before = ticking.sheet.active_conditions
    conditions = [
        condition.replace(ticks_at=next_at.get(condition.id, condition.ticks_at)) for condition in before
    ]
    state.put(ticking.sheet.replace(active_conditions=tuple(conditions), tally=ticking.tally))
    if effect := ticking.emptied_by:
        text = f"At 0 {state.system.sheets.pools[0].label} from {effect.name}"
        cause = effect.condition and effect.condition.replace(ticks_at=effect.at)
        raise_reminder(state, ticking.person, text, cause, at_zero=True)
    return [condition for condition in conditions if condition not in before]


def catch_up(state: WorkingCampaign) -> None:
    """Run the ticks that are due now because their turn has come."""
    conditions = (
        condition
        for sheet in state.party.values()
        if not sheet.timeless
        for condition in sheet.active_conditions
    )
    if any(condition.ticks_at is not None and condition.ticks_at <= state.now for condition in conditions):
        PartyTicks(state).move_to(state.now)


def notice_healing(state: WorkingCampaign) -> None:
    """After healing that was no tick, drop the empty pool's reminder. The next fall to 0 stops the clock again."""
    for sheet in [sheet for sheet in state.party.values() if sheet.tally.left is not None]:
        level = state.system.sheets.pools[0].current(sheet) if state.system.sheets.pools else None
        if level is None or level > (sheet.tally.left or 0):
            state.put(sheet.replace(tally=sheet.tally.replace(left=None)))
            for reminder in (reminder for reminder in sheet.reminders if reminder.at_zero):
                reminders.drop(state, sheet.id, reminder)
