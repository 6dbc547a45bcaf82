"""A skip's Hits and caregivers, and resting until fit."""

import pytest

from tests.table import Table
from tracker.engine.base.refusal import Refusal
from tracker.engine.views.forecast_cache import ForecastCache

HURT = (
    {"do": "add", "name": "Dov", "max_health": 16, "health": 4},
    {"do": "add", "name": "Ilse", "max_health": 10, "health": 8},
)


def table_of(system, *steps):
    table = Table(system)
    for step in steps:
        table.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
    return table


def now(table):
    return table.state.calendar.show(table.campaign.now)


def test_hits_may_differ_by_name_and_whoever_has_none_is_asked():
    table = table_of("critical", *HURT)
    table.do("advance", by="2d", rest=True, hits={"Dov": 3})
    assert (now(table), table["Dov"]["health"]) == ("Day 2, 05:00", 7)
    assert [table.state.party[prompt.who].name for prompt in table.campaign.prompts] == ["Ilse"]


def test_hits_fill_the_nights_of_the_skip_that_were_booked_without_any():
    table = table_of(
        "critical", *HURT, {"do": "rest", "who": ["Dov"], "nights": 5, "start": "22:00", "hits": {"Dov": [4]}}
    )
    table.do("advance", by="3d", hits=1)
    assert (table["Dov"]["health"], table.campaign.prompts) == (4 + 4 + 1 + 1, ())
    table.do("advance", by="1d")
    assert table.campaign.prompts


def test_a_caregiver_gets_no_rest_and_is_not_waited_for():
    table = table_of("critical", *HURT)
    table.do("advance", until_fit=True, hits=1, caregivers={"Ilse": "Dov"})
    assert (now(table), table["Ilse"]["health"], table["Dov"]["health"]) == ("Day 3, 05:00", 10, 4)


def test_an_outsider_can_tend_everyone():
    table = table_of("critical", *HURT)
    doctor = {"name": "Doctor", "medicine": 60}
    table.do("advance", until_fit=True, hits=6, caregivers={"Dov": doctor, "Ilse": doctor})
    assert (now(table), [outsider.name for outsider in table.campaign.outsiders]) == (
        "Day 3, 05:00",
        ["Doctor"],
    )


def test_points_that_come_back_with_the_maximum_are_waited_for():
    table = table_of("critical", {"do": "add", "name": "Dov", "max_health": 16})
    table.do("injure", who="Dov", name="Fever", recovery="2d", modifies={"max_health": -4})
    table.do("advance", until_fit=True, hits=2)
    assert (table["Dov"]["health"], table["Dov"]["injuries"]) == (16, [])


def test_rest_does_what_it_can_and_then_says_what_is_needed():
    table = table_of("tiered", {"do": "add", "name": "Ana", "max_vitality": 9})
    table.do("injure", who="Ana", tier="harmful", name="Burn")
    table.do("injure", who="Ana", tier="grave", name="Curse")
    table.do("advance", until_fit=True)
    assert [injury.name for injury in table.campaign.party[0].injuries] == ["Curse"]
    with pytest.raises(Refusal, match=r"Rest can do no more\. Ana .*Curse"):
        table.do("advance", until_fit=True)


def test_it_stops_at_a_deadline():
    table = table_of("critical", *HURT, {"do": "injure", "who": "Ilse", "name": "Gash", "timer": "2h"})
    table.do("advance", until_fit=True, hits=1)
    assert (now(table), [prompt.kind for prompt in table.campaign.prompts]) == ("Day 1, 10:00", ["deadline"])


@pytest.mark.parametrize(
    ("system", "inputs", "reason"),
    [
        ("critical", {"until_fit": True, "by": "1d"}, "Say how long"),
        ("critical", {"until_fit": True, "march": True}, "A march"),
        ("critical", {"until_fit": True}, "fit already"),
        ("critical", {"by": "1d", "hits": "many"}, "(?i)hits"),
        ("critical", {"by": "1d", "hits": {"Nobody": 1}}, "no character called"),
        ("critical", {"by": "1d", "caregivers": {"Dov": "Ilse"}}, "books no rest"),
        ("bedrest", {"by": "1d", "hits": 1}, "no nightly roll"),
        ("fate", {"until_fit": True}, "no clock"),
    ],
)
def test_nonsense_is_refused_with_its_cause(system, inputs, reason):
    with pytest.raises(Refusal, match=reason):
        Table(system).do("advance", **inputs)


def test_a_forecast_from_tonight_is_kept_until_tonight():
    table, cache, made = table_of("critical", HURT[0]), ForecastCache(), []
    for skip in ("1m", "6h", "7h"):  # the last ends after 20:00, when a night starts at once
        table.do("advance", by=skip)
        cache.follow(table.state)
        cache.renew(table.campaign.party[0])
        made.append(cache.prognosis(table.campaign.party[0].id).pools)
    assert made[1] is made[0]
    assert made[2].forecast.at < made[0].forecast.at
