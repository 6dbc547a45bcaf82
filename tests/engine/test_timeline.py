from tests.table import Table
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.views.prognosis import prognosis
from tracker.engine.views.timeline import lane


def bars(table, name):
    state = table.state
    sheet = state.anyone(name)
    return [
        (bar.kind, bar.since - state.now, bar.until and bar.until - state.now, bar.dashed)
        for bar in lane(state, sheet, prognosis(state, sheet)).bars
    ]


def test_each_injury_has_a_bar_which_is_dashed_if_it_hangs_on_a_roll():
    table = Table("critical")
    table.do("add", name="Tam", max_health=9)
    table.do("injure", who="Tam", name="Rib", recovery="3d")
    table.do("injure", who="Tam", name="Gash", timer="2h", recovery="9d")
    rib, gash, deadline = bars(table, "Tam")
    assert (rib, deadline) == (("injury", 0, 3 * DAY, False), ("deadline", 0, 2 * HOUR, False))
    assert gash[3] and gash[2] == 9 * DAY


def test_wounds_that_heal_in_one_long_rest_each_end_on_their_own_day():
    table = Table("bedrest")
    table.do("add", name="Oda")
    table.do("wound", who="Oda", levels=2)
    table.do("wound", who="Oda", levels=1)
    start, ends = table.campaign.now, sorted(bar[2] for bar in bars(table, "Oda") if bar[0] == "injury")
    table.do("advance", until_fit=True)
    assert ends == sorted(wound.healed_at - start for wound in table.campaign.party[0].healed)
    assert ends[0] < ends[1]


def test_a_run_of_nights_is_one_bar():
    table = Table("critical")
    table.do("add", name="Tam", max_health=60, health=4)
    # 56 nights at 1 Hit, from 22:00 on the first day; the clock stands at 08:00, and a night is 7 hours.
    assert bars(table, "Tam") == [("rest", 14 * HOUR, 55 * DAY + 21 * HOUR, True)]


def test_an_injury_with_no_date_has_an_open_bar_and_what_rest_will_heal_does_not_worsen():
    table = Table("tiered")
    table.do("add", name="Ana", max_vitality=9)
    table.do("injure", who="Ana", tier="trivial", name="Cut")
    table.do("injure", who="Ana", tier="grave", name="Curse")
    found = bars(table, "Ana")
    assert ("injury", 0, None, True) in found
    assert [bar[0] for bar in found if bar[2] == 7 * DAY] == ["deadline"]
