"""Opens the care plan as a fight ends and after a failure, and carries a plan on from one result to the next."""

from collections.abc import Callable, Sequence

from tracker.engine.actions.care.step import CARE_PLAN, care_rules
from tracker.engine.api.care import CareRules, Stake
from tracker.engine.api.system import System
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.engine.views.care.failures import Attempts, attempts_of, first_failure, has_failed
from tracker.engine.views.care.needs import anyone_needs_care, unattended_deadlines


class CareFollower:
    def __init__(self, open_dialog: Callable[[Step], None], commit: Callable[[Step], None]) -> None:
        self._open, self._commit = open_dialog, commit
        self._seen: Campaign | None = None
        self._attempts: Attempts = {}
        self._work: set[str] = set()
        """The ids of the work that the plan booked."""
        self._runs_the_clock = False

    def follow(self, system: System, before: Campaign, after: Campaign, steps: Sequence[Step]) -> None:
        """Call once those steps are committed."""
        if before is not self._seen:  # an undo, the eraser or a reload has come between
            self._forget()
        self._seen, action, rules = after, steps[0]["do"], care_rules(system)
        if rules is None or not (self._attempts or action in (CARE_PLAN, "end_fight")):
            return
        state: WorkingCampaign = WorkingCampaign(system, after)
        if action == CARE_PLAN:
            self._attempts = {
                **self._attempts,
                **attempts_of(WorkingCampaign(system, before), rules, steps[0]),
            }
            self._work |= state.work.keys() - {work.id for work in before.work}
            self._runs_the_clock |= steps[-1]["do"] == "advance"
        if not state.prompts:
            self._take_the_next_step(state, rules, action)

    def _take_the_next_step(self, state: WorkingCampaign, rules: CareRules, action: str) -> None:
        ends = [state.work[work].end for work in self._work if work in state.work]
        if has_failed(state, rules, self._attempts) or (
            action == "end_fight" and anyone_needs_care(state, rules)
        ):
            needed = {need.key for need in rules.needs(state, state.present(), ())}
            self._attempts = {key: loss for key, loss in self._attempts.items() if key not in needed}
            self._runs_the_clock &= bool(ends)
            self._open({"do": CARE_PLAN})
        elif not ends:
            self._forget()
        elif self._runs_the_clock and action in (CARE_PLAN, "answer") and _is_safe(state, rules, max(ends)):
            end = first_failure(state, rules, self._attempts, max(ends))
            self._commit({"do": "advance", "to": plain_time(end)})

    def _forget(self) -> None:
        self._attempts, self._work, self._runs_the_clock = {}, set(), False


def _is_safe(state: WorkingCampaign, rules: CareRules, end: int) -> bool:
    """The clock must never run by itself into a fight, or past a deadline that nobody is working against."""
    needs = list(rules.needs(state, state.present(), ()))
    grave = (need.deadline for need in needs if need.stake <= Stake.LASTING_HARM)
    deadlines = [state.now + deadline.lowest for deadline in grave if deadline]
    deadlines += (event.at for _, event in unattended_deadlines(state, needs))
    return not state.fight and all(deadline > end for deadline in deadlines)
