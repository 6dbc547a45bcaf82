from tests.table import Table
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.views.timeline import lane


def stretches(table, name):
    state = table.state
    return [(one.at - state.now, one.kind, one.text) for one in lane(state, state.anyone(name), None)]


def test_a_lane_holds_work_windows_deadlines_and_recoveries_in_order():
    table = Table("critical")
    table.do("add", name="Tam", max_health=9)
    table.do("injure", who="Tam", name="Rib", recovery="3d")
    table.do("injure", who="Tam", name="Gash", timer="2h")
    table.do("damage", who="Tam", amount=2)
    table.do("rest", who=["Tam"], nights=2)
    assert [stretch[:2] for stretch in stretches(table, "Tam")] == [
        (HOUR, "window"),
        (2 * HOUR, "deadline"),
        (7 * HOUR, "rest"),
        (DAY + 7 * HOUR, "rest"),
        (3 * DAY, "recovery"),
    ]


def test_like_events_at_one_instant_are_one_mark():
    table = Table("critical")
    table.do("add", name="Tam", max_health=9)
    for name in ("Rib", "Toe", "Ear"):
        table.do("injure", who="Tam", name=name, recovery="1d")
    assert stretches(table, "Tam") == [(DAY, "recovery", "Rib heals, and 2 more")]


def test_a_deadline_stands_for_all_that_falls_at_its_instant():
    table = Table("tiered")
    table.do("add", name="Ana", max_vitality=9)
    table.do("injure", who="Ana", tier="trivial", name="Cut")
    table.do("injure", who="Ana", tier="grave", name="Curse")
    assert stretches(table, "Ana") == [(7 * DAY, "deadline", "Curse may cripple or kill, and 1 more")]
