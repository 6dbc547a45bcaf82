"""Harm that is entered after it happened, and care that is counted from the last harm."""

from tests.systems.rulebook.books import table_with

GASH = """
[pools.hp]
max = "100"
[injuries.gash.stages.open]
every = { time = "10 minutes", then = [{ harm = "hp", by = "1" }] }
after = { time = "LASTS", then = [{ stage = "next" }] }
[injuries.gash.stages.closed]
after = { time = "1 day", then = [{ end = true }] }
[actions.hit]
inputs.amount = {}
then = [{ harm = "hp", by = "amount" }, { add = "gash", if = "amount >= 10" }]
[actions.aid]
limit = { times = 1, per = "harm", within = "1 hour" }
outcomes.success = [{ heal = "hp", by = "1" }]
outcomes.fumble = [{ harm = "hp", by = "1" }]
[actions.nap]
takes = "1 hour"
then = [{ heal = "hp", by = "1" }]
"""


def gashes(lasts="30 minutes"):
    return table_with(GASH.replace("LASTS", lasts))


def ash(table):
    facts = table.state.system.sheets.facts(table.state, table.state.character("Ash"))
    return facts["pools"]["hp"], [(one["stage"], one["ends_at"]) for one in facts["injuries"]]


def test_timers_catch_up_in_their_own_order():
    table = gashes()
    table.do("hit", who="Ash", amount=10, ago="2h")
    assert ash(table) == (87, [("closed", "Day 2 06:30:00")])
    assert table.told()[1].startswith("Ash takes 10 damage, 2 h earlier.")


def test_a_roll_that_is_asked_for_still_counts_from_then():
    table = gashes("1d6 hours")
    table.do("hit", who="Ash", amount=10, ago="25m")
    table.do("answer", prompt=table.state.prompts[0].id, result={"rolls": [1]})
    assert ash(table) == (88, [("open", "Day 1 08:35:00")])


def test_an_injury_from_long_ago_has_healed():
    table = gashes()
    table.do("add_injury", who="Ash", kind="gash", ago="3d")
    assert ash(table) == (97, [])


def test_more_ticks_catch_up_than_may_fall_due_at_one_instant():
    table = gashes("7 days")
    table.do("hit", who="Ash", amount=10, ago="10d")
    assert ash(table) == (0, [])


def test_work_has_a_start_and_no_ago():
    assert "takes no “ago”" in gashes().refused("nap", who="Ash", ago="1h").reason


def test_care_is_allowed_once_after_each_harm():
    table = gashes()
    for outcome in ("success", "fumble"):
        table.do("hit", who="Ash", amount=3)
        table.do("aid", who="Ash", result={"outcome": outcome})
        assert "once after each harm" in table.refused("aid", who="Ash", result={"outcome": "success"}).reason
    assert ash(table) == (94, [])


def test_care_comes_too_late_for_harm_that_was_entered_late():
    table = gashes()
    table.do("hit", who="Ash", amount=3, ago="61m")
    assert "within 1 h of" in table.refused("aid", who="Ash", result={"outcome": "success"}).reason
