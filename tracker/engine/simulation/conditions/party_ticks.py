"""Running the party's ticks as the clock moves, and telling of those in a row in one journal line."""

from typing import NamedTuple

from tracker.engine.api.system_parts import Aftermath
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import LONGEST
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation import reminders
from tracker.engine.simulation.conditions.character_ticks import RecurringEffect, Ticking
from tracker.engine.simulation.conditions.course import raise_reminder
from tracker.engine.simulation.fight.order import count_rounds
from tracker.engine.simulation.modifiers import pools_moved

TICK = "tick"
"""The `action` of their journal entries."""


class _Run(NamedTuple):
    """The ticks that changed one character, with nothing else in the journal between them."""

    before: Character
    after: Character
    beats: tuple[RecurringEffect, ...]
    aftermaths: tuple[Aftermath, ...]

    @property
    def at(self) -> int:
        return max(beat.changed_at for beat in self.beats)


class Ticks:
    """The ticks of one skip."""

    def __init__(self, state: WorkingCampaign) -> None:
        self._state = state
        self._runs: dict[str, _Run] = {}
        self._told_to = 0

    def move_to(self, until: int) -> None:
        """Move the clock there, or to the first tick on the way at which it has to stop."""
        state = self._state
        beating = {
            sheet.id: beats for sheet in state.party.values() if (beats := _beats(state, sheet, until))
        }
        for person in list(beating)[1:]:  # the first finds its own stop as it goes
            if any(beat.at < until for beat in beating[person]):
                until = _first_stop(state, state.party[person], until)
        done = []
        for person, beats in beating.items():
            before, ticking = state.party[person], Ticking(state, state.party[person], until)
            ticking.run(beats)
            until = ticking.until
            done.append((before, ticking, beats))
        since, state.now = state.now, until
        count_rounds(state, until - since)
        for _, ticking, beats in done:
            _record(state, ticking, beats)
        runs = (
            _Run(
                before,
                ticking.sheet,
                tuple(beat for beat in beats if beat.changed),
                tuple(ticking.aftermaths),
            )
            for before, ticking, beats in done
        )
        self._tell([run for run in runs if run.beats])

    def _tell(self, runs: list[_Run]) -> None:
        state = self._state
        if not runs or not state.keeps_journal:
            return
        if len(state.entries) != self._told_to:
            self._runs = {}
        del state.entries[len(state.entries) - len(self._runs) :]
        for run in runs:
            if earlier := self._runs.get(run.before.id):
                beats = _together(earlier.beats + run.beats)
                run = _Run(earlier.before, run.after, beats, earlier.aftermaths + run.aftermaths)
            self._runs[run.before.id] = run
        for run in sorted(self._runs.values(), key=lambda run: run.at):
            _log(state, run)
        self._told_to = len(state.entries)


def _together(beats: tuple[RecurringEffect, ...]) -> tuple[RecurringEffect, ...]:
    latest: dict[str, RecurringEffect] = {}
    for beat in beats:
        beat.changed += latest[beat.name].changed if beat.name in latest else 0
        latest[beat.name] = beat
    return tuple(latest.values())


def _log(state: WorkingCampaign, run: _Run) -> None:
    pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
    change = sum(beat.changed for beat in run.beats)
    if pool and change > 0:  # as a step does, it tells all the harm that was dealt
        change = pool.current(run.after) - pool.current(run.before)
    name, causes = run.after.name, listed(beat.name for beat in run.beats)
    if all(beat.change < 0 for beat in run.beats) and change:
        text = f"{name} takes {-change} damage from {causes}."
    elif all(beat.change > 0 for beat in run.beats) and change:
        text = f"{name} is healed for {change} by {causes}."
    else:
        text = f"{name} feels {causes}."
    conditions = (beat.condition for beat in run.beats if beat.condition)
    lines = dict.fromkeys(line for aftermath in run.aftermaths for line in aftermath.lines)
    subjects = (subject for aftermath in run.aftermaths for subject in aftermath.about)
    moves = pools_moved(state, run.before, run.after)
    state.log(text, *moves, *lines, about=[run.after, *conditions, *subjects])
    fight = state.fight and state.fight.after(run.at - state.now, state.options.round_seconds)
    state.entries[-1] = state.entries[-1].replace(at=run.at, action=TICK, round=fight.round if fight else 0)


def _beats(state: WorkingCampaign, sheet: Character, until: int) -> list[RecurringEffect]:
    """All that recurs for the sheet, if any of it is due by then."""
    if sheet.timeless:
        return []
    beats = [
        RecurringEffect(one.name, one.every, one.heal - one.damage, one.ticks_at, one)
        for one in sheet.active_conditions
        if one.every and one.ticks_at is not None
    ]
    for one in state.system.harm.recurring(state, sheet):
        at = state.now + one.every - state.now % one.every
        beats.append(RecurringEffect(one.name, one.every, one.change, at))
    return [beat for beat in beats if beat.at <= beat.last(until)]


def ticking_now(state: WorkingCampaign) -> list[str]:
    """All the harm and healing that recurs, each as `Tam's Poisoned`."""
    return [
        f"{sheet.name}'s {beat.name}"
        for sheet in state.party.values()
        for beat in _beats(state, sheet, state.now + LONGEST)
        if beat.change
    ]


def _first_stop(state: WorkingCampaign, sheet: Character, until: int) -> int:
    """Found on a copy, since nobody's ticks may run past the instant at which another's stop the clock."""
    work = state.work.of(sheet.id)
    people = dict.fromkeys((sheet.id, *(person for one in work for person in one.people)))
    party = (state.party[person] for person in people if person in state.party)
    trial: WorkingCampaign = WorkingCampaign(state.system, state.with_only(party, work, ()))
    trial.keeps_journal, trial.tick_budget = False, state.tick_budget.for_trials
    trial.awaited = state.awaited
    ticking = Ticking(trial, sheet, until)
    ticking.run(_beats(trial, sheet, until))
    return ticking.until


def _record(state: WorkingCampaign, ticking: Ticking, beats: list[RecurringEffect]) -> None:
    """Write down when each condition ticks next, and raise what is to be asked."""
    next_at = {beat.condition.id: beat.at for beat in beats if beat.condition}
    conditions, asking = [], list[Condition]()
    for one in ticking.sheet.active_conditions:
        conditions.append(one.replace(ticks_at=next_at[one.id]) if one.id in next_at else one)
        asking += conditions[-1:] if one.ask and conditions[-1].ticks_at != one.ticks_at else ()
    state.put(ticking.sheet.replace(active_conditions=tuple(conditions), tally=ticking.tally))
    if beat := ticking.emptied_by:
        text = f"At 0 {state.system.sheets.pools[0].label} from {beat.name}"
        cause = beat.condition and beat.condition.replace(ticks_at=beat.at)
        raise_reminder(state, ticking.person, text, cause, at_zero=True)
    for one in asking:
        raise_reminder(state, ticking.person, one.ask, one, at_zero=False)


def catch_up(state: WorkingCampaign) -> None:
    """Run the ticks that were waiting for a turn, and wait no longer."""
    conditions = (
        one for sheet in state.party.values() if not sheet.timeless for one in sheet.active_conditions
    )
    if any(one.ticks_at is not None and one.ticks_at <= state.now for one in conditions):
        Ticks(state).move_to(state.now)


def notice_healing(state: WorkingCampaign) -> None:
    """Healing that is no tick answers the reminder of an empty pool, and the next fall to 0 stops the clock again."""
    for sheet in [sheet for sheet in state.party.values() if sheet.tally.left is not None]:
        level = state.system.sheets.pools[0].current(sheet) if state.system.sheets.pools else None
        if level is None or level > (sheet.tally.left or 0):
            state.put(sheet.replace(tally=sheet.tally.replace(left=None)))
            for reminder in (one for one in sheet.reminders if one.at_zero):
                reminders.drop(state, sheet.id, reminder)
