"""One character's ticks over a stretch of time, at a cost that does not grow with its length.

Ticks repeat after the least common multiple of their intervals, and each such period moves the pool by the same
amount until it meets its floor or its ceiling. So only the first and last few periods are played tick by tick, and
those between are one harm or healing. Where ticks cannot be summed, `TickBudget` limits how many are played.
"""

from collections.abc import Sequence
from math import lcm

from tracker.engine.api.system_parts import Aftermath
from tracker.engine.api.tick_budget import TickRefused
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NUMBER
from tracker.engine.model.campaign import Character
from tracker.engine.model.tracked import Tally
from tracker.engine.simulation.conditions.recurring import (
    RecurringEffect,
    changes_by_name,
    harm_name,
    period_sums,
)

_NEVER_RENEWED = ("injuries", "healed")


class CharacterTicks:
    """Plays one character's ticks from now to `until`."""

    def __init__(self, state: WorkingCampaign, sheet: Character, until: int) -> None:
        self.state, self.person = state, sheet.id
        self._since, self.until = state.now, until
        """Brought forward when a tick empties the pool, or makes something else fall due sooner."""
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

    def run(self, effects: Sequence[RecurringEffect]) -> None:
        """Play the ticks. Of those due at one instant, the effect with the shortest interval goes first."""
        now = self.state.now
        try:
            self._run(sorted(effects, key=lambda effect: effect.every), self.until)
        except Refusal as refusal:
            name = min(effects, key=lambda effect: (not effect.change, effect.every, effect.change)).name
            raise TickRefused(
                f"{self.sheet.name}'s {name} cannot be played out. {refusal.reason}", name
            ) from None
        self.state.now = now

    def _run(self, effects: Sequence[RecurringEffect], to: int) -> None:
        if not effects:
            return
        if all(map(self._idle, effects)):
            for effect in effects:
                self._count_off(effect, max((self._last(effect, to) - effect.at) // effect.every + 1, 0))
            return
        period = lcm(*(effect.every for effect in effects))
        drifts = False
        while not all(map(self._idle, effects)):
            before, margin = self.sheet, self._margin(effects, period, drifts=drifts)
            if self._periods(effects, period, to) <= 2 * margin:
                break
            self._play(effects, min(effect.at for effect in effects) - 1 + margin * period)
            drifted, drifts = drifts, self._pool_value(self.sheet) != self._pool_value(before)
            if drifts == drifted and not all(map(self._idle, effects)):
                self._leap(effects, period, self._periods(effects, period, to) - margin, before, margin)
        self._play(effects, to)

    def _play(self, effects: Sequence[RecurringEffect], to: int) -> None:
        """Play each tick of the slowest effect singly. The quicker ones between them may still be summed."""
        *quicker, slowest = effects
        while slowest.at <= self._last(slowest, to):
            if all(map(self._idle, effects)):
                break
            self._run(quicker, slowest.at)
            if slowest.at <= self.until:
                self.tick(slowest)
        self._run(effects if slowest.at <= self._last(slowest, to) else quicker, to)

    def _last(self, effect: RecurringEffect, to: int) -> int:
        return min(effect.last(self.until, self.state.round_seconds), to)

    def _periods(self, effects: Sequence[RecurringEffect], period: int, to: int) -> int:
        return min((self._last(effect, to) - effect.at) // period for effect in effects)

    def _idle(self, effect: RecurringEffect) -> bool:
        """Whether a tick of it would do nothing to the sheet as it now stands."""
        sheet, harm = self.sheet, self.state.system.harm
        if not effect.change or sheet.dead or effect.spent_on is sheet:
            return True
        if self._pool is None or not harm.adds_up:
            return False
        if effect.change > 0:
            return not self._pool.missing(sheet)
        return not (self._pool.current(sheet) or harm.hurts_at_zero(sheet))

    def _pool_value(self, sheet: Character) -> int | None:
        return self._pool.current(sheet) if self._pool else None

    def _margin(self, effects: Sequence[RecurringEffect], period: int, *, drifts: bool) -> int:
        """How many periods must run tick by tick, before and after those that are summed."""
        harm, healing = period_sums(effects, period)
        margin = self.state.system.harm.remembered_for(self.state) // period + 1
        if drifts and harm > healing:  # healing mends the oldest harm, so what is left ages slowly
            margin = margin * harm // (harm - healing)
        elif self._pool and not drifts:
            margin = min(margin, max(self._pool.maximum(self.sheet), 0) // max(healing, 1))
        return margin + 2

    def _leap(
        self, effects: Sequence[RecurringEffect], period: int, periods: int, before: Character, played: int
    ) -> None:
        """Pass over `periods` more like the `played` ones, which began with the sheet as `before`."""
        (harm, healing), sheet = period_sums(effects, period), self.sheet
        net, changes = healing - harm, changes_by_name(self.state, sheet, effects, period)
        if self._pool is None:
            periods, net = (
                (periods if self._injuries_are_steady(before, net, len(changes)) else 0),
                min(net, 0),
            )
        elif self._pool_value(sheet) == self._pool_value(before):
            net = 0
        elif net:  # ticks near the floor or the ceiling have to be played
            room = self._pool.current(sheet) if net < 0 else self._pool.missing(sheet)
            periods = min(
                periods, (room - harm - healing) // abs(net) - self._margin(effects, period, drifts=True)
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
        at = min(effect.at for effect in effects)
        # What the ticks keep renewing, such as recent losses, moves along with them.
        moved = shift(sheet, periods * period)
        self.state.put(
            sheet.replace(**{key: getattr(moved, key) for key in renewed if key not in _NEVER_RENEWED})
        )
        for effect in effects:
            self._count_off(effect, periods * (period // effect.every))
        self.state.now = min(effect.at for effect in effects) - 1
        changed = [
            self._apply(max(min(change * periods, MAX_NUMBER), -MAX_NUMBER), at, name)
            for name, change in (changes if net else {}).items()
        ]
        if net == 0 or any(changed):
            for effect in filter(lambda effect: effect.changed, effects):
                effect.changed += effect.change * periods * (period // effect.every)
                effect.changed_at = effect.at - effect.every

    def _injuries_are_steady(self, before: Character, net: int, names: int) -> bool:
        """In a game with no pool: whether harm gathers in one injury a name, or healing only undoes other ticks."""
        old, new = before.injuries, self.sheet.injuries
        gone, added = (
            [injury for injury in old if injury not in new],
            [injury for injury in new if injury not in old],
        )
        if net < 0:
            return len(gone) <= names and len(added) <= names
        ids = [injury.id for injury in (*gone, *added)]
        return all(map(self._made_by_a_tick, ids)) and len(set(ids)) == len(ids)

    def _made_by_a_tick(self, made: str) -> bool:
        return f".{self.person}." in made

    def _count_off(self, effect: RecurringEffect, ticks: int) -> None:
        effect.at += ticks * effect.every
        self._ticks += ticks if effect.change else 0

    def tick(self, effect: RecurringEffect) -> None:
        self.state.now = at = effect.at
        self._count_off(effect, 1)
        if self._idle(effect):
            return
        before = self.sheet
        if not self._apply(effect.change, at, harm_name(self.state, self.sheet, effect)):
            if not self.state.system.harm.adds_up:
                effect.spent_on = self.state.put(before)
            return
        effect.changed, effect.changed_at = effect.changed + effect.change, at
        if (
            self._pool
            and self._left is None
            and self._pool_value(before)
            and not self._pool_value(self.sheet)
        ):
            self._left, self.emptied_by, self.until = 0, effect, min(at, self.until)

    def _apply(self, change: int, at: int, name: str) -> bool:
        """Deal harm or healing. Returns whether anything came of it."""
        state, before, work = self.state, self.sheet, self.state.work.of(self.person)
        state.tick_budget.spend(before)
        logged, aftermath = len(state.entries), Aftermath()
        with state.numbering(f"{self.person}.{self._ticks}"):
            if state.system.harm.tick:
                aftermath = state.system.harm.tick(state, before, change)
            elif change < 0 and name and state.system.harm.wound:
                state.system.harm.wound(state, before, -change, at, name)
            elif change < 0:
                state.system.harm.deal(state, before, -change, at)
            else:
                state.system.harm.heal(state, before, change)
        if aftermath.lines or aftermath.about:
            self.aftermaths.append(aftermath)
        # The fight's rounds are counted only when the stretch is over.
        if state.fight and state.entries[logged:]:
            fight = state.fight.after(state.now - self._since, state.options.round_seconds)
            state.entries[logged:] = [entry.replace(round=fight.round) for entry in state.entries[logged:]]
        # The rules may have ended a condition, or called for its check.
        ruled = (self.sheet.active_conditions, self.sheet.reminders) != (
            before.active_conditions,
            before.reminders,
        )
        if ruled or (state.awaited and state.awaited(self.sheet)):
            self.until = min(self.until, state.now)
        if (healed := self.sheet.healed[len(before.healed) :]) and change > 0:
            # Injuries that one tick makes and another heals are dropped, or they would flood the history.
            kept = (injury for injury in healed if not self._made_by_a_tick(injury.id))
            state.put(self.sheet.replace(healed=(*before.healed, *kept)))
        only_the_pool = state.system.harm.adds_up and self.sheet.injuries is before.injuries
        if not only_the_pool or state.work.of(self.person) != work:
            due = [event.at for event in state.system.timers.events(self.sheet) if event.kind != "window"]
            due += (booked.next_instant for booked in state.work.of(self.person))
            self.until = min(self.until, max(min(due, default=self.until), state.now))
        return self.sheet != before or bool(aftermath.lines)
