import pytest


@pytest.fixture
def gashed(table):
    table.do("injure", who="Brom", tier="harmful", name="Gash")
    return table


def sleep(table, after=None):
    if after:
        table.do("advance", by=after)
    table.do("full_rest", who=["Brom"])
    table.do("advance", by="8h")


def rests(table):
    return [injury["rests"] for injury in table["Brom"]["injuries"]]


def worn_out(table):
    table.do("damage", who="Ansa", amount=10)
    table.do("spend", who="Ansa", sp=5, chance=3, guard=4)
    table.do("injure", who="Ansa", tier="trivial")


@pytest.mark.parametrize(
    ("rest", "takes", "options", "expected"),
    [
        ("light_rest", "1h", {}, (11, 1, 1, 0)),
        ("full_rest", "8h", {}, (11, 6, 3, 4)),
        ("full_rest", "8h", {"full_rest_restores_guard_and_sp": False}, (11, 1, 3, 0)),
        ("full_rest", "6h", {"healing_returns_vitality": False, "full_rest_takes": "6h"}, (10, 6, 3, 4)),
        ("light_rest", "10m", {"light_rest_takes": "10m"}, (11, 1, 1, 0)),
    ],
)
def test_a_rest_heals_trivial_injuries_and_then_fills_pools(table, rest, takes, options, expected):
    if options:
        table.do("option", **options)
    worn_out(table)
    table.do(rest)
    table.do("advance", by=takes)
    ansa = table["Ansa"]
    assert (ansa["vitality"], ansa["sp"], ansa["chance"], ansa["guard"]) == expected
    assert (ansa["trivial"], ansa["busy"]) == (0, False)


def test_an_interrupted_rest_gives_nothing(table):
    worn_out(table)
    table.do("light_rest")
    table.do("advance", by="59m")
    table.do("damage", who="Ansa", amount=1)
    table.do("advance", by="1h")
    assert (table["Ansa"]["trivial"], table["Ansa"]["chance"]) == (1, 0)


def test_three_full_rests_in_a_row_heal_a_harmful_injury(gashed):
    gashed.do("full_rest", nights=3)
    gashed.do("advance", to="Day 3 15:59")
    assert rests(gashed) == [2]
    gashed.do("advance", by="1m")
    assert (rests(gashed), gashed["Brom"]["vitality"]) == ([], 12)


def test_an_injury_does_not_count_a_rest_begun_before_it(gashed):
    gashed.do("full_rest")
    gashed.do("advance", by="1h")
    gashed.do("injure", who="Brom", tier="harmful", interrupts=False)
    gashed.do("advance", by="7h")
    assert rests(gashed) == [1, 0]


@pytest.mark.parametrize(("gap", "count"), [("7h 59m 59s", 1), ("8h", 2), ("24h", 2)])
def test_a_rest_counts_from_8_to_24_hours_after_the_last(gashed, gap, count):
    sleep(gashed)
    sleep(gashed, after=gap)
    assert rests(gashed) == [count]


def test_over_24_hours_between_rests_restarts_the_count(gashed):
    sleep(gashed)
    sleep(gashed, after="16h")
    gashed.do("advance", by="24h 1s")
    assert rests(gashed) == [0]
    sleep(gashed)
    assert rests(gashed) == [1]
    assert any("More than 24 hours" in line for line in gashed.told())


def test_a_rest_that_does_not_count_still_keeps_the_run_going(gashed):
    sleep(gashed)
    sleep(gashed)
    sleep(gashed, after="24h")
    assert rests(gashed) == [2]


@pytest.mark.parametrize(
    ("rest", "start", "count"),
    [("full_rest", {}, 0), ("light_rest", {}, 1), ("full_rest", {"start": "22:00"}, 1)],
)
def test_only_breaking_a_full_rest_under_way_restarts_the_count(gashed, rest, start, count):
    sleep(gashed)
    gashed.do(rest, **start)
    gashed.do("interrupt", who="Brom")
    assert rests(gashed) == [count]


def test_rest_is_not_treatment_and_a_worsened_injury_loses_its_count(gashed):
    sleep(gashed, after="6d")
    gashed.do("advance", to="Day 8 08:00")
    assert (gashed["Brom"]["grave"], rests(gashed)) == (1, [0])


def test_a_rest_that_ends_on_the_week_is_in_time(table):
    table.do("injure", who="Brom", tier="trivial", ago="6d 23h")
    table.do("light_rest")
    table.do("advance", by="1h")
    assert table["Brom"]["injuries"] == []


@pytest.mark.parametrize(("visits", "needed"), [([1], 2), ([1, 1], 2), ([2, 1], 1), ([9], 1)])
def test_professional_care_saves_rests_does_not_stack_and_leaves_one(gashed, visits, needed):
    for saved in visits:
        gashed.do("tend", who="Brom", injury="Gash", professional=True, rests_saved=saved)
    assert gashed["Brom"]["fit_at"] == f"Day {needed + 1} 06:00:00"


def test_professional_care_after_two_full_rests_heals_at_once(gashed):
    sleep(gashed)
    sleep(gashed, after="16h")
    gashed.do("tend", who="Brom", injury="Gash", professional=True)
    assert rests(gashed) == []


def test_catching_up_credits_rests_and_moves_no_clock(gashed):
    worn_out(gashed)
    gashed.do("catch_up", full_rests={"Brom": 2}, light_rests={"Ansa": 2})
    assert (rests(gashed), gashed["Ansa"]["chance"], gashed["Ansa"]["trivial"]) == ([2], 2, 0)
    assert gashed.status["now"] == "Day 1 08:00:00"
    sleep(gashed)
    assert rests(gashed) == []


def test_rests_can_be_entered_with_the_injury_or_corrected(gashed):
    gashed.do("injure", who="Brom", tier="harmful", rests=1, ago="2d")
    gashed.do("correct", who="Brom", injury="Gash", rests=2)
    sleep(gashed, after="14h")
    assert rests(gashed) == [2]


def test_elapsed_time_is_not_rest_unless_the_skip_books_it(gashed):
    gashed.do("advance", by="1d")
    assert rests(gashed) == [0]
    gashed.do("advance", by="52w", rest=True)
    assert rests(gashed) == []


@pytest.mark.parametrize(
    ("injury", "fit_at"),
    [
        ({"tier": "trivial"}, "Day 1 09:00:00"),
        ({"tier": "harmful"}, "Day 4 06:00:00"),
        ({"tier": "trivial", "ago": "6d 23h 30m"}, "Day 4 06:00:00"),  # Harmful before the Light Rest ends
        ({"tier": "harmful", "ago": "6d"}, None),  # Grave before the third night, unless it is tended
        ({"tier": "grave", "treated": True}, None),
    ],
)
def test_fit_at_supposes_the_rest_that_the_injuries_need(table, injury, fit_at):
    table.do("injure", who="Brom", **injury)
    assert table["Brom"]["fit_at"] == fit_at


def test_fit_at_lets_booked_rests_run_first(gashed):
    gashed.do("full_rest", nights=3, start="22:00")
    assert gashed["Brom"]["fit_at"] == "Day 4 06:00:00"


@pytest.mark.parametrize(("changed_at", "first_ends"), [("Day 1 21:00", "04"), ("Day 1 23:00", "06")])
def test_a_new_length_of_rest_applies_to_nights_that_have_not_begun(table, changed_at, first_ends):
    table.do("full_rest", who=["Brom"], nights=3, start="Day 1 22:00")
    table.do("advance", to=changed_at)
    table.do("option", full_rest_takes="6h")
    assert table.status["work"][0]["end"] == f"Day 2 {first_ends}:00:00"
    table.do("advance", to="Day 2 23:00")
    assert table.status["work"][0]["end"] == "Day 3 04:00:00"


def test_a_rest_counts_for_an_injury_that_was_just_brought_back(table):
    table.do("injure", who="Brom", tier="harmful", name="Cut")
    table.do("full_rest", who=["Brom"], nights=3)
    table.do("advance", by="3d")
    table.do("correct", who="Brom", injury="Cut", healed=False, rests=2)
    table.do("full_rest", who=["Brom"])
    table.do("advance", by="8h")
    assert table["Brom"]["injuries"] == []
