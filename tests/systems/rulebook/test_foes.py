"""When a rulebook's foe is out of the fight."""

from tests.systems.rulebook.books import system_of, table_with
from tests.table import Table
from tracker.engine.fight.order import is_down


def down(table):
    return is_down(table.game, table.game.character("Wolf"))


def test_a_cairn_foe_fights_on_until_a_save_fails():
    table = Table(system_of("cairn"))
    table.do("add", name="Wolf", foe=True, max_hp=3, max_str=12)
    table.do("damage", who="Wolf", amount=3)
    assert not down(table)
    table.do("damage", who="Wolf", amount=2, result={"die": 10})
    assert not down(table)
    table.do("damage", who="Wolf", amount=1, result={"die": 10})
    assert down(table)


def test_a_foe_whose_main_pool_is_a_track_is_down_when_it_is_full():
    track = '[pools.wounds]\nmax = "3"\nstarts = "empty"\nharm_fills = true\n'
    table = table_with(track, {"name": "Wolf", "foe": True})
    for wounds, is_out in ((0, False), (2, False), (3, True)):
        table.do("correct", who="Wolf", wounds=wounds) if wounds else None
        assert down(table) == is_out
