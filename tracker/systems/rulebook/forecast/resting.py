"""The rest that the party takes on the way, during a long skip."""

from functools import partial

from tracker.engine.base.durations import DAY
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_NIGHTS, Step
from tracker.engine.simulation.conditions.course import awaits_rest
from tracker.engine.simulation.rests import free_to_rest, nights_during
from tracker.engine.simulation.work import tonight
from tracker.systems.rulebook.forecast.goals import lacking
from tracker.systems.rulebook.format.outline import usual
from tracker.systems.rulebook.runtime.limits import blockers
from tracker.systems.rulebook.runtime.model import Sheet, WorkingCampaign
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import with_inputs
from tracker.systems.rulebook.steps import action_step


def rests_during(state: WorkingCampaign, until: int) -> list[Step]:
    """The longest rest that can be taken daily and asks nothing, each day, for all who would gain from it."""
    rules, choices = rules_of(state), []
    for key in (one for one in rules.rests if not rules.may_ask(one)):
        length = rules.lengths.get(("actions", key, "takes"))
        if length and not length.names and not length.rolls:
            choices.append((length.amount(state.options.round_seconds), key))
    for seconds, key in sorted(choices, reverse=True):
        who = free_to_rest(state, partial(_may_rest, state, key, seconds))
        if who and seconds > DAY // 2:
            days = min((until - state.now - seconds) // DAY + 1, MAX_NIGHTS)
            return [{"do": key, "who": who, "nights": days}] if days > 0 else []
        if who:
            return nights_during(state, key, who, seconds, until)
    return []


def _may_rest(state: WorkingCampaign, key: str, seconds: int, sheet: Sheet) -> bool:
    rules = rules_of(state)
    context = with_inputs(
        EMPTY, action := rules.book.actions[key], {name: usual(one) for name, one in action.inputs.items()}
    )
    gains = bool(sheet.injuries) or lacking(rules, sheet) or awaits_rest(state, sheet, key)
    try:
        return (
            gains
            and action_step.repeats_daily(state, sheet, key, context, seconds)
            and not any(
                blockers(state, sheet, key, context, state.now if seconds > DAY // 2 else tonight(state.now))
            )
        )
    except Refusal:
        return False
