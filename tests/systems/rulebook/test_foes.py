"""When a rulebook's foe is out of the fight, and how hurt somebody is said to be."""

from tests.systems.rulebook.books import system_of, table_with
from tests.table import Table
from tracker.engine.simulation.fight.order import is_down
from tracker.engine.views.character_view import character_view
from tracker.engine.views.gauge_words import in_words


def down(table):
    return is_down(table.state, table.state.character("Wolf"))


def test_a_cairn_foe_fights_on_until_a_save_fails():
    table = Table(system_of("cairn"))
    table.do("add", name="Wolf", foe=True, max_hp=3, max_str=12)
    table.do("damage", who="Wolf", amount=3)
    assert not down(table)
    table.do("damage", who="Wolf", amount=2, result={"die": 10})
    assert not down(table)
    table.do("damage", who="Wolf", amount=1, result={"die": 10})
    assert down(table)
    assert "STR save 10 against STR 9" in table.told()[-1]


def test_a_fate_foe_stands_until_taken_out():
    table = Table(system_of("fate"))
    table.do("add", name="Wolf", foe=True)
    table.do("hit", who="Wolf", shifts=3, result={"split": {"physical": 3}})
    assert not down(table)
    table.do("hit", who="Wolf", shifts=1, result={"split": {}})
    assert down(table)


def test_the_words_for_a_state_look_beyond_the_main_pool():
    table = Table(system_of("cairn"))
    table.do("add", name="Hob", max_hp=3, max_str=12)
    for sheet, words in (({"str": 9}, "Hurt"), ({"hp": 0}, "Barely standing"), ({"dex": 0}, "Down")):
        table.do("correct", who="Hob", **sheet)
        assert in_words(character_view(table.state, table.state.character("Hob"))) == words


def test_a_foe_whose_main_pool_is_a_track_is_down_when_it_is_full():
    track = '[pools.wounds]\nmax = "3"\nstarts = "empty"\nharm_fills = true\n'
    table = table_with(track, {"name": "Wolf", "foe": True})
    assert not down(table)
    for wounds, is_out in ((2, False), (3, True)):
        table.do("correct", who="Wolf", wounds=wounds)
        assert down(table) == is_out
