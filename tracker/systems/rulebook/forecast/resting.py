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
from tracker.systems.rulebook.runtime.limits import bars
from tracker.systems.rulebook.runtime.model import Game, Sheet
from tracker.systems.rulebook.runtime.rules import rules_of
from tracker.systems.rulebook.runtime.run import EMPTY
from tracker.systems.rulebook.runtime.tasks import with_inputs
from tracker.systems.rulebook.steps import action_step


def rests_during(game: Game, until: int) -> list[Step]:
    """The longest rest that can be taken daily and asks nothing, each day, for all who would gain from it."""
    rules, choices = rules_of(game), []
    for key in (one for one in rules.rests if not rules.may_ask(one)):
        length = rules.lengths.get(("actions", key, "takes"))
        if length and not length.names and not length.rolls:
            choices.append((length.amount(game.options.round_seconds), key))
    for seconds, key in sorted(choices, reverse=True):
        who = free_to_rest(game, partial(_may_rest, game, key, seconds))
        if who and seconds > DAY // 2:
            days = min((until - game.now - seconds) // DAY + 1, MAX_NIGHTS)
            return [{"do": key, "who": who, "nights": days}] if days > 0 else []
        if who:
            return nights_during(game, key, who, seconds, until)
    return []


def _may_rest(game: Game, key: str, seconds: int, sheet: Sheet) -> bool:
    rules = rules_of(game)
    context = with_inputs(
        EMPTY, action := rules.book.actions[key], {name: usual(one) for name, one in action.inputs.items()}
    )
    gains = bool(sheet.injuries) or lacking(rules, sheet) or awaits_rest(game, sheet, key)
    try:
        return (
            gains
            and action_step.repeats_daily(game, sheet, key, context, seconds)
            and not any(
                bars(game, sheet, key, context, game.now if seconds > DAY // 2 else tonight(game.now))
            )
        )
    except Refusal:
        return False
