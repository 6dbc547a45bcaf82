"""What a forecast hopes of the saves that time calls for, and when it gives up."""

import pytest

from tests.systems.rulebook.books import table_with
from tracker.engine.api.goals import Goal
from tracker.engine.base.durations import DAY
from tracker.engine.views.forecast import forecast
from tracker.systems.rulebook.forecast.progress import PATIENCE

FEVER = """
[pools.hp]
max = "10"
[injuries.fever.stages]
mild.after = { time = "1 day", then = [{ run = "save" }] }
grave.after = { time = "2 days", then = [{ run = "save" }] }
[actions.save]
show = "hidden"
on = "fever"
outcomes.failure = { to = 0, then = [{ stage = "next" }] }
outcomes.success = { from = 1, then = [{ stage = "previous" }] }
"""


@pytest.mark.parametrize("how", ["", 'inputs.die = { dice = "d%" }\nroll = "die <= 50"'])
def test_a_disease_has_an_earliest_end_if_each_save_is_made(how):
    table = table_with(FEVER + how)
    table.do("add_injury", who="Ash", kind="fever", stage="grave")
    ahead = forecast(table.state, table.state.character("Ash"))
    assert (ahead.at - table.state.now, ahead.certain) == (3 * DAY, False)


ROT = """
[pools.rot]
starts = "empty"
harm_fills = true
[injuries.blight.stages.spreading]
every = { time = "1 hour", then = [{ harm = "rot", by = "1" }] }
"""


@pytest.mark.parametrize(("days", "is_dated"), [(0, False), (10, True), (3000, False)])
def test_a_forecast_that_gets_nowhere_stops_early_unless_an_end_is_in_reach(days, is_dated):
    table, turns = table_with(ROT), []
    table.do("add_injury", who="Ash", kind="blight", **({"lasts": f"{days}d"} if days else {}))
    goal = table.state.system.forecast.fit_goal
    planned = next(iter(goal.plans()))

    def assume(state, sheet):
        turns.append(state.now)
        return planned(state, sheet)

    ahead = forecast(table.state, table.state.character("Ash"), Goal(goal.unmet, lambda: [assume]))
    assert ahead.at == (table.state.now + days * DAY if is_dated else None)
    assert is_dated or len(turns) <= PATIENCE + 2
