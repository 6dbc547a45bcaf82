"""Running the party's ticks as the clock moves, and telling of those in a row in one journal line."""

from typing import NamedTuple

from tracker.engine.api.working_campaign import AnyGame, Game
from tracker.engine.base.durations import LONGEST
from tracker.engine.base.wording import listed
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition
from tracker.engine.simulation import reminders
from tracker.engine.simulation.conditions.character_ticks import Beat, Ticking
from tracker.engine.simulation.conditions.course import raise_reminder
from tracker.engine.simulation.fight.order import count_rounds

TICK = "tick"
"""The `action` of their journal entries."""


class _Run(NamedTuple):
    """The ticks that changed one character, with nothing else in the journal between them."""

    before: Character
    after: Character
    beats: tuple[Beat, ...]

    @property
    def at(self) -> int:
        return max(beat.changed_at for beat in self.beats)


class Ticks:
    """The ticks of one skip."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._runs: dict[str, _Run] = {}
        self._told_to = 0

    def move_to(self, until: int) -> None:
        """Move the clock there, or to the first tick on the way at which it has to stop."""
        game = self._game
        beating = {sheet.id: beats for sheet in game.party.values() if (beats := _beats(game, sheet, until))}
        for person in list(beating)[1:]:  # the first finds its own stop as it goes
            if any(beat.at < until for beat in beating[person]):
                until = _first_stop(game, game.party[person], until)
        done = []
        for person, beats in beating.items():
            before, ticking = game.party[person], Ticking(game, game.party[person], until)
            ticking.run(beats)
            until = ticking.until
            done.append((before, ticking, beats))
        since, game.now = game.now, until
        count_rounds(game, until - since)
        for _, ticking, beats in done:
            _record(game, ticking, beats)
        runs = (
            _Run(before, ticking.sheet, tuple(beat for beat in beats if beat.changed))
            for before, ticking, beats in done
        )
        self._tell([run for run in runs if run.beats])

    def _tell(self, runs: list[_Run]) -> None:
        game = self._game
        if not runs or not game.keeps_journal:
            return
        if len(game.entries) != self._told_to:
            self._runs = {}
        del game.entries[len(game.entries) - len(self._runs) :]
        for run in runs:
            earlier = self._runs.get(run.before.id)
            beats = _together(earlier.beats + run.beats) if earlier else run.beats
            self._runs[run.before.id] = _Run(earlier.before if earlier else run.before, run.after, beats)
        for run in sorted(self._runs.values(), key=lambda run: run.at):
            _log(game, run)
        self._told_to = len(game.entries)


def _together(beats: tuple[Beat, ...]) -> tuple[Beat, ...]:
    latest: dict[str, Beat] = {}
    for beat in beats:
        beat.changed += latest[beat.name].changed if beat.name in latest else 0
        latest[beat.name] = beat
    return tuple(latest.values())


def _log(game: AnyGame, run: _Run) -> None:
    pool = game.system.pools[0] if game.system.pools else None
    change = sum(beat.changed for beat in run.beats)
    if pool:
        change = pool.current(run.after) - pool.current(run.before)
    name, causes = run.after.name, listed(beat.name for beat in run.beats)
    if all(beat.change < 0 for beat in run.beats) and change:
        text = f"{name} takes {-change} damage from {causes}."
    elif all(beat.change > 0 for beat in run.beats) and change:
        text = f"{name} is healed for {change} by {causes}."
    else:
        text = f"{name} feels {causes}."
    conditions = (beat.condition for beat in run.beats if beat.condition)
    game.log(text, pool.moved(run.before, run.after) if pool else None, about=[run.after, *conditions])
    fight = game.fight and game.fight.after(run.at - game.now, game.options.round_seconds)
    game.entries[-1] = game.entries[-1].but(at=run.at, action=TICK, round=fight.round if fight else 0)


def _beats(game: AnyGame, sheet: Character, until: int) -> list[Beat]:
    """All that recurs for the sheet, if any of it is due by then."""
    if sheet.timeless:
        return []
    beats = [
        Beat(one.name, one.every, one.heal - one.damage if game.system.takes_harm else 0, one.ticks_at, one)
        for one in sheet.active_conditions
        if one.every and one.ticks_at is not None
    ]
    for one in game.system.recurring(game, sheet):
        at = game.now + one.every - game.now % one.every
        beats.append(Beat(one.name, one.every, one.change, at))
    return [beat for beat in beats if beat.at <= beat.last(until)]


def ticking_now(game: AnyGame) -> list[str]:
    """All the harm and healing that recurs, each as `Tam's Poisoned`."""
    return [
        f"{sheet.name}'s {beat.name}"
        for sheet in game.party.values()
        for beat in _beats(game, sheet, game.now + LONGEST)
        if beat.change
    ]


def _first_stop(game: AnyGame, sheet: Character, until: int) -> int:
    """Found on a copy, since nobody's ticks may run past the instant at which another's stop the clock."""
    work = game.work.of(sheet.id)
    people = dict.fromkeys((sheet.id, *(person for one in work for person in one.people)))
    party = (game.party[person] for person in people if person in game.party)
    trial: AnyGame = Game(game.system, game.with_only(party, work, ()))
    trial.keeps_journal, trial.tick_budget = False, game.tick_budget.for_trials
    trial.awaited = game.awaited
    ticking = Ticking(trial, sheet, until)
    ticking.run(_beats(trial, sheet, until))
    return ticking.until


def _record(game: AnyGame, ticking: Ticking, beats: list[Beat]) -> None:
    """Write down when each condition ticks next, and raise what is to be asked."""
    next_at = {beat.condition.id: beat.at for beat in beats if beat.condition}
    conditions, asking = [], list[Condition]()
    for one in ticking.sheet.active_conditions:
        conditions.append(one.but(ticks_at=next_at[one.id]) if one.id in next_at else one)
        asking += conditions[-1:] if one.ask and conditions[-1].ticks_at != one.ticks_at else ()
    game.put(ticking.sheet.but(active_conditions=tuple(conditions), tally=ticking.tally))
    if beat := ticking.emptied_by:
        text = f"At 0 {game.system.pools[0].label} from {beat.name}"
        cause = beat.condition and beat.condition.but(ticks_at=beat.at)
        raise_reminder(game, ticking.person, text, cause, at_zero=True)
    for one in asking:
        raise_reminder(game, ticking.person, one.ask, one, at_zero=False)


def catch_up(game: AnyGame) -> None:
    """Run the ticks that were waiting for a turn, and wait no longer."""
    conditions = (
        one for sheet in game.party.values() if not sheet.timeless for one in sheet.active_conditions
    )
    if any(one.ticks_at is not None and one.ticks_at <= game.now for one in conditions):
        Ticks(game).move_to(game.now)


def notice_healing(game: AnyGame) -> None:
    """Healing that is no tick answers the reminder of an empty pool, and the next fall to 0 stops the clock again."""
    for sheet in [sheet for sheet in game.party.values() if sheet.tally.left is not None]:
        level = game.system.pools[0].current(sheet) if game.system.pools else None
        if level is None or level > (sheet.tally.left or 0):
            game.put(sheet.but(tally=sheet.tally.but(left=None)))
            for reminder in (one for one in sheet.reminders if one.at_zero):
                reminders.drop(game, sheet.id, reminder)
