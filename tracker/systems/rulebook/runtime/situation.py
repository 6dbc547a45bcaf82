"""Looks up the names in a formula that depend on the moment: the healer, the inputs and the time."""

from tracker.engine.base.formulas import Exact
from tracker.engine.base.formulas.names import ROUND
from tracker.engine.simulation.work import is_resting
from tracker.systems.rulebook.runtime.model import Context, Injury, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.numbers import ANYONE, SheetNumbers, WithInjury

NEVER = 10**10
"""The seconds since something that has not happened: some centuries, which leaves room for arithmetic."""


class Situation:
    """A sheet's numbers, plus those of the healer, injury, pool and inputs in a `Context`."""

    def __init__(
        self,
        state: WorkingCampaign,
        numbers: SheetNumbers,
        context: Context,
        injury: Injury | None,
        healer: SheetNumbers | None = None,
        *,
        at: int | None = None,
    ) -> None:
        """`at` is the moment up to which `since` counts, if that is not now."""
        self._now = state.now if at is None else at
        self._state, self._numbers, self._context, self._injury = state, numbers, context, injury
        self._sheet = WithInjury(numbers.rules, numbers.at(context.pool), injury)
        self._healer = healer

    def __getitem__(self, key: str) -> Exact:
        if key in self._context.values:
            return self._context.values[key]
        owner, _, name = key.partition(".")
        if owner == "healer":
            return self._of_healer(name)
        if key.startswith("since("):
            then = self._moment(key[6:-1])
            return NEVER if then is None else min(max(self._now - then, 0), NEVER)
        if key == ROUND:
            return self._state.round_seconds
        if key == "resting":
            return int(is_resting(self._state, self._numbers.sheet.id))
        return self._sheet[key]

    def _moment(self, name: str) -> int | None:
        sheet = self._numbers.sheet
        if not isinstance(sheet, Sheet):
            return None
        if name in self._numbers.rules.book.injuries:
            return max((injury.began for injury in sheet.injuries_of((name,))), default=None)
        if name == "harm":
            return sheet.harmed_at
        if name == "injury":
            return self._injury.began if self._injury else None
        return next((done.at for done in sheet.done if done.action == name), None)

    def _of_healer(self, key: str) -> int:
        who = self._context.healer
        if key in self._numbers.rules.shared:
            return self._numbers[key]
        if key == "self":
            return int(who == self._numbers.sheet.id)
        if self._healer is None:
            outsiders = (outsider for outsider in self._state.campaign.outsiders if outsider.id == who)
            self._healer = self._numbers.of(self._state.party.get(who or "") or next(outsiders, ANYONE))
        return self._healer[key]
