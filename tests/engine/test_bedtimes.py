"""The Rest dialog, a skip with rest and the forecast agree on when people sleep."""

import pytest

from tests.table import Table
from tracker.engine.base.calendar import plain_time
from tracker.engine.entry.proposal import Proposal
from tracker.engine.views.forecast import forecast
from tracker.reports.rests import Rests

HURT = {
    "tiered": ({"max_vitality": 20}, {"do": "injure", "tier": "harmful"}),
    "tiered trivial": ({"max_vitality": 20}, {"do": "injure", "tier": "trivial"}),
    "srd5": ({"max_hp": 20, "hp": 5}, {"do": "correct", "exhaustion": 3}),
    "bedrest": ({}, {"do": "wound", "levels": 1}),
    "squad": ({"max_hits": 20}, {"do": "wound"}),
}
FIRST_REST = {
    "tiered": {"do": "full_rest"},
    "srd5": {"do": "long_rest"},
    "bedrest": {"do": "rest", "days": 2},
    "squad": {"do": "lockdown"},
}


def hurt(game, at="Day 1 08:00"):
    table = Table(game.split()[0])
    sheet, harm = HURT[game]
    table.do("advance", to=at)
    table.do("add", name="Ana", **sheet)
    take(table, harm | {"who": "Ana"})
    return table


def take(table, step):
    table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})


def is_unfit(table):
    return table.state.system.forecast.fit_goal.unmet(table.campaign.party[0])


def check_that_a_skip_keeps_the_promise(table):
    promised, start = forecast(table.state, table.campaign.party[0]).at, table.campaign
    table.do("advance", to=plain_time(promised - 1), rest=True)
    assert is_unfit(table)
    table.campaign = start
    take(table, Proposal(table.system, start, {"do": "advance", "to": plain_time(promised)}).start.steps[0])
    assert (table.campaign.now, is_unfit(table)) == (promised, False)


@pytest.mark.parametrize("at", ["Day 1 08:00", "Day 1 19:30", "Day 1 20:00", "Day 1 23:00", "Day 2 04:00"])
@pytest.mark.parametrize("game", HURT)
def test_a_skip_to_the_forecasts_date_makes_them_fit(game, at):
    check_that_a_skip_keeps_the_promise(hurt(game, at))


@pytest.mark.parametrize("start", ["Day 1 08:00", "Day 1 20:00", "Day 1 22:00", "Day 3 22:00"])
@pytest.mark.parametrize("game", FIRST_REST)
def test_a_skip_books_the_rests_around_one_that_is_booked(game, start):
    table = hurt(game)
    take(table, FIRST_REST[game] | {"start": start})
    check_that_a_skip_keeps_the_promise(table)


@pytest.mark.parametrize("game", ["tiered", "srd5"])
@pytest.mark.parametrize(
    ("at", "fit"), [("Day 1 08:00", "Day 4 06:00:00"), ("Day 1 23:00", "Day 4 07:00:00")]
)
def test_three_nights_start_at_22_00_by_day_and_at_once_by_night(game, at, fit):
    assert hurt(game, at)["Ana"]["fit_at"] == fit


def test_a_skip_takes_a_rulebooks_other_rests_that_the_forecast_counts_on():
    table = Table("cairn")
    table.do("add", name="Ana", max_hp=4, max_str=10, max_dex=10, max_wil=10)
    table.do("add_injury", who="Ana", kind="winded")
    table.do("advance", by="3h", rest=True)
    table.do("answer", prompt=table.campaign.prompts[0].id, result={"rolls": [2]})  # for the scar
    assert not is_unfit(table)


def test_the_dialog_starts_a_full_rest_in_time_to_keep_the_run():
    table = hurt("tiered")
    table.do("full_rest")  # 08:00 to 16:00, so the next must start by 16:00 tomorrow
    table.do("advance", to="Day 2 06:00")
    assert Proposal(table.system, table.campaign, {"do": "full_rest"}).form.step["start"] == "Day 2 08:00:00"


def test_one_booked_night_is_followed_by_the_others_of_a_skip(party):
    party.do("rest", who=["Ana"], start="22:00", hits={"Ana": [1]})
    party.do("advance", by="3d", rest=True)
    nights = [(plain_time(work.start), work.nights) for work in party.campaign.work if "c-1" in work.workers]
    assert nights == [("Day 2 22:00:00", 2)]


@pytest.mark.parametrize("game", ["critical", "tiered", "srd5"])
def test_the_summary_counts_the_nights_that_changed_nothing(game):
    if game == "critical":
        table = Table(game)
        table.do("add", name="Ana", max_health=20, health=17)
        table.do("rest", nights=22, hits={"Ana": [1, 1, 1]})
    else:
        take(table := hurt(game), FIRST_REST[game] | {"nights": 22})
    table.do("advance", by="22d")
    (taken,) = Rests(table.state.system, table.campaign).taken(table.journal)
    assert taken.endswith("Rest ×22")


def test_a_skip_books_no_night_within_a_day_before_a_booked_one():
    table = hurt("tiered")
    table.do("full_rest", start="Day 2 08:00")
    table.do("advance", to="Day 2 07:00", rest=True)
    assert table["Ana"]["injuries"][0]["rests"] == 0


def test_a_preview_leaves_out_the_nights_that_change_nothing():
    table = hurt("tiered")
    preview = Proposal(table.system, table.campaign, {"do": "full_rest", "nights": 9}).preview()
    assert "heals" in str(preview)
    assert "another night" not in str(preview)
