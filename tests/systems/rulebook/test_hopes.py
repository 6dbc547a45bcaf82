"""What a forecast hopes of the saves that time calls for."""

import pytest

from tests.systems.rulebook.books import table_with
from tracker.engine.durations import DAY
from tracker.engine.forecast import forecast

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
    ahead = forecast(table.game, table.game.character("Ash"))
    assert (ahead.at - table.game.now, ahead.certain) == (3 * DAY, False)
