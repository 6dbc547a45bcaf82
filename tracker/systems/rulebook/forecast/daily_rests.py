"""When a rulebook's rest can be taken day after day, within its needs and its limit."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.bedtimes import NightlyRest, NightRun
from tracker.engine.simulation.work import usual_bedtime
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime.limits import blockers
from tracker.systems.rulebook.runtime.model import Context, Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import with_inputs
from tracker.systems.rulebook.steps.action_step import repeats_daily


def fixed_lengths(state: WorkingCampaign) -> dict[str, int]:
    """The seconds that each rest takes, for those whose length depends on no roll and no sheet."""
    rules = rules_of(state)
    lengths = {key: rules.lengths.get(("actions", key, "takes")) for key in rules.rests}
    return {
        key: length.amount(state.options.round_seconds)
        for key, length in lengths.items()
        if length and not length.names and not length.rolls
    }


class DailyRest(NightlyRest):
    def first_start(self, state: WorkingCampaign, sheet: Sheet) -> int | None:
        """The usual start, or else when its limit lifts. None if the character cannot take it daily."""
        start, context = (
            state.now if self.length > DAY // 2 else usual_bedtime(state.now),
            self._context(state),
        )
        with suppress(Refusal):
            lifts = [blocker.until for blocker in blockers(state, sheet, self.action, context, start)]
            if None not in lifts and repeats_daily(state, sheet, self.action, context, self.length):
                return max(filter(None, lifts), default=start)
        return None

    def allowed_nights(self, state: WorkingCampaign, sheet: Sheet, until: int) -> Iterator[NightRun]:
        """The free nights that the rulebook allows. Call it only if there is a `first_start`."""
        for run in self.free_nights(state, sheet.id, until, self.first_start(state, sheet)):
            if not any(blockers(state, sheet, self.action, self._context(state), run.start)):
                yield run

    def _context(self, state: WorkingCampaign) -> Context:
        action = rules_of(state).book.actions[self.action]
        return with_inputs(EMPTY, action, {name: usual(entry) for name, entry in action.inputs.items()})
