"""One character's ticks over a stretch of time, at a cost that does not grow with its length.

Ticks repeat after the least common multiple of their intervals, and each such period moves the pool by the same
amount until it meets its floor or its ceiling. So only the first and last few periods are played tick by tick, and
those between are one harm or healing. Where that cannot be done, `budget` sets a limit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm

from tracker.engine.api.system_parts import Aftermath
from tracker.engine.api.tick_budget import TickRefused
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NUMBER
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Condition, Tally

_NEVER_RENEWED = ("injuries", "healed")


@dataclass
class RecurringEffect:
    """Harm or healing that recurs, as the stretch goes on."""

    name: str
    every: int
    change: int
    """Harm is below zero."""
    at: int
    """When it is next due."""
    condition: Condition | None = None
    changed: int = 0
    """The sum of its ticks that changed something."""
    changed_at: int = 0
    spent_on: Character | None = None
    """A sheet that one of its ticks left as it was. Until the sheet changes, more ticks would too."""

    def last(self, until: int) -> int:
        """The last instant, up to `until`, at which it may tick."""
        if self.condition is None:
            return until
        due, ends_at = self.condition.due_through(until), self.condition.ends_at
        return due if ends_at is None else min(due, ends_at)


def _sums(beats: Sequence[RecurringEffect], period: int) -> tuple[int, int]:
    """The harm and the healing of one period."""
    changes = [beat.change * (period // beat.every) for beat in beats]
    return -sum(one for one in changes if one < 0), sum(one for one in changes if one > 0)


class Ticking:
    def __init__(self, state: WorkingCampaign, sheet: Character, until: int) -> None:
        self.state, self.person = state, sheet.id
        self._since, self.until = state.now, until
        """It comes nearer when a tick empties the pool, or makes something else fall due sooner."""
        self.emptied_by: RecurringEffect | None = None
        self.aftermaths: list[Aftermath] = []
        self._pool = state.system.sheets.pools[0] if state.system.sheets.pools else None
        self._ticks, self._left = sheet.tally.ticks, sheet.tally.left
        if self._pool and self._left is not None and self._pool.current(sheet) > self._left:
            self._left = None

    @property
    def sheet(self) -> Character:
        sheet: Character = self.state.party[self.person]
        return sheet

    @property
    def tally(self) -> Tally:
        left = None if self._left is None or self._pool is None else self._pool.current(self.sheet)
        return Tally(ticks=self._ticks, left=left)

    def run(self, beats: Sequence[RecurringEffect]) -> None:
        """Ticks of one instant go by their intervals, the shortest first."""
        now = self.state.now
        try:
            self._run(sorted(beats, key=lambda beat: beat.every), self.until)
        except Refusal as refusal:
            name = min(beats, key=lambda beat: (not beat.change, beat.every, beat.change)).name
            raise TickRefused(
                f"{self.sheet.name}'s {name} cannot be played out. {refusal.reason}", name
            ) from None
        self.state.now = now

    def _run(self, beats: Sequence[RecurringEffect], to: int) -> None:
        if not beats:
            return
        if all(map(self._idle, beats)):
            for beat in beats:
                self._pass(beat, max((self._last(beat, to) - beat.at) // beat.every + 1, 0))
            return
        period = lcm(*(beat.every for beat in beats))
        drifts = False
        while not all(map(self._idle, beats)):
            before, margin = self.sheet, self._margin(beats, period, drifts=drifts)
            if self._periods(beats, period, to) <= 2 * margin:
                break
            self._play(beats, min(beat.at for beat in beats) - 1 + margin * period)
            drifted, drifts = drifts, self._level(self.sheet) != self._level(before)
            if drifts == drifted and not all(map(self._idle, beats)):
                self._leap(beats, period, self._periods(beats, period, to) - margin, before, margin)
        self._play(beats, to)

    def _play(self, beats: Sequence[RecurringEffect], to: int) -> None:
        *quicker, slowest = beats
        while slowest.at <= self._last(slowest, to):
            if all(map(self._idle, beats)):
                break
            self._run(quicker, slowest.at)
            if slowest.at <= self.until:
                self._tick(slowest)
        self._run(beats if slowest.at <= self._last(slowest, to) else quicker, to)

    def _last(self, beat: RecurringEffect, to: int) -> int:
        return min(beat.last(self.until), to)

    def _periods(self, beats: Sequence[RecurringEffect], period: int, to: int) -> int:
        return min((self._last(beat, to) - beat.at) // period for beat in beats)

    def _idle(self, beat: RecurringEffect) -> bool:
        sheet, harm = self.sheet, self.state.system.harm
        if not beat.change or sheet.dead or beat.spent_on is sheet:
            return True
        if self._pool is None or not harm.adds_up:
            return False
        if beat.change > 0:
            return not self._pool.missing(sheet)
        return not (self._pool.current(sheet) or harm.hurts_at_zero(sheet))

    def _level(self, sheet: Character) -> int | None:
        return self._pool.current(sheet) if self._pool else None

    def _margin(self, beats: Sequence[RecurringEffect], period: int, *, drifts: bool) -> int:
        """In how many periods the system forgets the ticks before them, or healing undoes those."""
        harm, healing = _sums(beats, period)
        margin = self.state.system.harm.remembered_for(self.state) // period + 1
        if drifts and harm > healing:  # healing mends the oldest harm, so what is left ages slowly
            margin = margin * harm // (harm - healing)
        elif self._pool and not drifts:
            margin = min(margin, self._pool.maximum(self.sheet) // max(healing, 1))
        return margin + 2

    def _leap(
        self, beats: Sequence[RecurringEffect], period: int, periods: int, before: Character, played: int
    ) -> None:
        """Pass over `periods` more like the `played` ones, which began with the sheet as `before`."""
        (harm, healing), sheet = _sums(beats, period), self.sheet
        net = healing - harm
        if self._pool is None:
            periods, net = (periods if self._injuries_are_steady(before, net) else 0), min(net, 0)
        elif self._level(sheet) == self._level(before):
            net = 0
        elif net:  # ticks near the floor or the ceiling have to be played
            room = self._pool.current(sheet) if net < 0 else self._pool.missing(sheet)
            periods = min(
                periods, (room - harm - healing) // abs(net) - self._margin(beats, period, drifts=True)
            )
        shift = self.state.system.timers.shift
        renewed = [key for key, value in sheet if value != getattr(before, key)]
        # Ticks that only moved the sheet's times along will do so again, and there is no sum to deal.
        expected = shift(before, played * period)
        steady = not net and all(
            key not in _NEVER_RENEWED and getattr(sheet, key) == getattr(expected, key) for key in renewed
        )
        if periods <= 0 or not (self.state.system.harm.adds_up or steady):
            return
        at = min(beat.at for beat in beats)
        # What the ticks keep renewing, such as recent losses, moves along with them.
        moved = shift(sheet, periods * period)
        self.state.put(
            sheet.replace(**{key: getattr(moved, key) for key in renewed if key not in _NEVER_RENEWED})
        )
        for beat in beats:
            self._pass(beat, periods * (period // beat.every))
        self.state.now = min(beat.at for beat in beats) - 1
        if net == 0 or self._apply(max(min(net * periods, MAX_NUMBER), -MAX_NUMBER), at):
            for beat in filter(lambda beat: beat.changed, beats):
                beat.changed += beat.change * periods * (period // beat.every)
                beat.changed_at = beat.at - beat.every

    def _injuries_are_steady(self, before: Character, net: int) -> bool:
        """With no pool: whether harm gathers in one injury, or healing reaches only what the ticks have made."""
        old, new = before.injuries, self.sheet.injuries
        gone, come = [one for one in old if one not in new], [one for one in new if one not in old]
        if net < 0:
            return len(gone) <= 1 and len(come) <= 1
        ids = [one.id for one in (*gone, *come)]
        return all(map(self._made_by_a_tick, ids)) and len(set(ids)) == len(ids)

    def _made_by_a_tick(self, made: str) -> bool:
        return f".{self.person}." in made

    def _pass(self, beat: RecurringEffect, ticks: int) -> None:
        beat.at += ticks * beat.every
        self._ticks += ticks if beat.change else 0

    def _tick(self, beat: RecurringEffect) -> None:
        self.state.now = at = beat.at
        self._pass(beat, 1)
        if self._idle(beat):
            return
        before = self.sheet
        if not self._apply(beat.change, at):
            if not self.state.system.harm.adds_up:
                beat.spent_on = self.state.put(before)
            return
        beat.changed, beat.changed_at = beat.changed + beat.change, at
        if self._pool and self._left is None and self._level(before) and not self._level(self.sheet):
            self._left, self.emptied_by, self.until = 0, beat, min(at, self.until)

    def _apply(self, change: int, at: int) -> bool:
        """Deal harm or healing. Returns whether anything came of it."""
        state, before, work = self.state, self.sheet, self.state.work.of(self.person)
        state.tick_budget.spend(before)
        told, aftermath = len(state.entries), Aftermath()
        with state.numbering(f"{self.person}.{self._ticks}"):
            if state.system.harm.tick:
                aftermath = state.system.harm.tick(state, before, change)
            elif change < 0:
                state.system.harm.deal(state, before, -change, at)
            else:
                state.system.harm.heal(state, before, change)
        if aftermath.lines or aftermath.about:
            self.aftermaths.append(aftermath)
        # The fight's rounds are counted only when the stretch is over.
        if state.fight and state.entries[told:]:
            fight = state.fight.after(state.now - self._since, state.options.round_seconds)
            state.entries[told:] = [entry.replace(round=fight.round) for entry in state.entries[told:]]
        if state.awaited and state.awaited(self.sheet):
            self.until = min(self.until, state.now)
        if (healed := self.sheet.healed[len(before.healed) :]) and change > 0:
            # What one tick makes and another heals would fill the character's history.
            kept = (one for one in healed if not self._made_by_a_tick(one.id))
            state.put(self.sheet.replace(healed=(*before.healed, *kept)))
        only_the_pool = state.system.harm.adds_up and self.sheet.injuries is before.injuries
        if not only_the_pool or state.work.of(self.person) != work:
            due = [one.at for one in state.system.timers.events(self.sheet) if one.kind != "window"]
            due += (one.next_instant for one in state.work.of(self.person))
            self.until = min(self.until, max(min(due, default=self.until), state.now))
        return self.sheet != before or bool(aftermath.lines)
