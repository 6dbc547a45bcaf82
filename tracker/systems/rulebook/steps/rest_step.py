"""A rulebook's rest as a step, which several characters take together."""

from tracker.engine.base.durations import DAY
from tracker.engine.base.values import Refs
from tracker.engine.simulation.conditions.course import finishing_rest
from tracker.engine.simulation.nights import make_way
from tracker.engine.simulation.work import claim
from tracker.systems.rulebook.runtime import action_work, broken_rests
from tracker.systems.rulebook.runtime.answer_source import AnswerSource, read_result
from tracker.systems.rulebook.runtime.limits import blockers
from tracker.systems.rulebook.runtime.model import Origin, Result, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.steps.action_step import (
    ActionInputs,
    Deed,
    book_action,
    length_of,
    prepare,
    refuse_unused_keys,
    require_allowed,
    resumed_length,
)


class Rest(ActionInputs):
    who: Refs | None = None


def rest(key: str, state: WorkingCampaign, step: Rest) -> None:
    """Book or take a rest. If the step names nobody, those who may not take it are left out."""
    rules, result = rules_of(state), read_result(state, step.result)
    refuse_unused_keys(rules, key, step)
    deeds = [prepare(state, key, sheet, step, result) for sheet in state.characters(step.who)]
    start = state.now if step.start is None else step.start
    if step.who is None and not step.anyway and not step.if_busy:
        barred = {
            deed.patient: next(blockers(state, state.party[deed.patient], key, deed.context, start), None)
            for deed in deeds
        }
        if not all(barred.values()):
            deeds = [deed for deed in deeds if not barred[deed.patient]]
            for blocker in filter(None, barred.values()):
                state.warn(f"Left out. {blocker.reason}")
    earned = [deed for deed in deeds if _is_earned(state, deed, step)]
    timed = [deed for deed in deeds if rules.book.actions[key].takes and deed not in earned]
    if timed:
        sleepers = [state.party[deed.patient] for deed in timed]
        longest = max(
            resumed_length(state, deed, step, start) or length_of(state, deed, step) for deed in timed
        )
        if 0 < longest <= DAY:
            make_way(state, sleepers, start, longest, step.nights)
        start = claim(state, sleepers, "who", step.start)
    for deed in deeds:
        require_allowed(state, deed, start, ("who", deed.patient) if deeds[1:] else "who")
        if deed in timed:
            book_action(state, deed, step, start, result)
        elif deed in earned:  # its conditions and counters were dealt with when it was earned
            broken_rests.spend_earned(state, deed.patient)
            _rest_at_once(state, deed, result)
        else:
            with finishing_rest(state, [deed.patient], key):
                _rest_at_once(state, deed, result)


def _rest_at_once(state: WorkingCampaign, deed: Deed, result: Result | None) -> None:
    supply, origin = AnswerSource(result, strict=True), Origin(interrupts=False)
    action_work.carry_out(
        state, deed.key, deed.patient, deed.context, deed.inputs, supply, state.now, 0, origin
    )
    supply.refuse_what_is_left()


def _is_earned(state: WorkingCampaign, deed: Deed, step: Rest) -> bool:
    """Whether a broken rest has already paid for this one. One that the GM times is a rest of its own."""
    as_usual = step.start in (None, state.now) and step.takes is None and step.nights == 1
    return as_usual and broken_rests.earned_rest(state, state.party[deed.patient]) == deed.key
