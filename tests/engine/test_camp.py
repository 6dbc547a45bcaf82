"""The party moves as one, and some stay behind."""

import pytest

from tests.engine.test_typed_lines import enter, refusal, reply_to
from tests.table import Table
from tracker.engine.entry.proposal import Proposal
from tracker.engine.views.character_view import character_view, most_urgent


@pytest.fixture
def camp():
    table = Table("critical")
    for name in ("Kit", "Tom", "Ysolde"):
        table.do("add", name=name, max_health=20, health=10)
    return table


@pytest.fixture
def inn():
    table = Table("bedrest")
    for name in ("Kit", "Ysolde"):
        table.do("add", name=name)
        table.do("wound", who=name, levels=1)
    return table


def proposal(table, action, **inputs):
    return Proposal(table.system, table.campaign, {"do": action, **inputs})


def wounded(table):
    return [sheet.name for sheet in table.campaign.party if sheet.injuries]


@pytest.mark.parametrize("text", ["wake the camp", "wake all"])
def test_waking_the_camp_costs_this_night_and_keeps_the_later_ones(camp, text):
    camp.do("rest", nights=3)
    enter(camp, text)
    assert [(work.night, work.begun) for work in camp.campaign.work] == [(1, False)] * 3
    assert camp.refused("wake_camp").reason == "Nobody is resting."


def test_breaking_camp_calls_off_everything_but_the_rest_of_one_who_stays(camp):
    camp.do("rest", nights=3, caregivers={"Ysolde": "Tom"})
    enter(camp, "ysolde stays")
    enter(camp, "break camp")
    assert [(work.workers, work.helpers, work.nights) for work in camp.campaign.work] == [(("c-3",), (), 3)]


def test_a_march_breaks_camp_and_the_party_sleeps_each_night():
    table = Table("tiered")
    table.do("add", name="Ansa", max_vitality=10)
    table.do("injure", who="Ansa", tier="harmful")
    table.do("light_rest")
    enter(table, "march 3d")
    assert (table.status["now"], wounded(table)) == ("Day 4 08:00:00", [])


def test_a_march_is_no_bed_rest_but_one_who_stays_behind_heals(inn):
    inn.do("rest")
    enter(inn, "ysolde stays")
    enter(inn, "march 15d")
    assert (inn.status["now"], wounded(inn)) == ("Day 16 08:00:00", ["Kit"])


def test_one_who_stays_behind_rests_through_any_skip_and_is_in_its_preview(inn):
    inn.do("correct", who="Ysolde", presence="resting")
    assert inn.told()[-1] == "Ysolde stays behind to rest."
    assert "Ysolde" in str(reply_to(inn, "+15d").outcome)
    inn.do("advance", by="15d")
    assert wounded(inn) == ["Kit"]


def test_the_dialog_lets_the_absent_rest_when_the_party_does_and_the_step_does_not(inn):
    inn.do("correct", who="Ysolde", presence="away")
    assert proposal(inn, "advance", by="15d", rest=False).form.step["away_rest"] is False
    restful = proposal(inn, "advance", by="15d").start.outcome.campaign
    assert not any(sheet.injuries for sheet in restful.party)
    inn.do("advance", by="15d", rest=True)
    assert wounded(inn) == ["Ysolde"]


@pytest.mark.parametrize("system", ["critical", "tiered", "squad", "bedrest"])
def test_every_system_rests_one_who_stays_behind(system):
    table = Table(system)
    sheet = {"critical": "max_health", "tiered": "max_vitality", "squad": "max_hits"}.get(system, "end")
    table.do("add", name="Ysolde", presence="resting", **{sheet: 10})
    enter(table, {"tiered": "injure ysolde harmful", "bedrest": "ysolde 1"}.get(system, "ysolde 4"))
    assert table["Ysolde"]["presence"] == "resting"
    table.do("advance", by="30d")
    mended = table.campaign.party[0]
    assert (
        table.campaign.prompts
        if system == "critical"
        else not mended.injuries and getattr(mended, "hits", 10) == 10
    )


def test_the_absent_are_not_urged_unless_they_are_dying(camp):
    def urged():
        first = most_urgent(character_view(camp.state, sheet) for sheet in camp.campaign.party)
        return first and first.sheet.name

    camp.do("remove", who="Kit")
    camp.do("remove", who="Tom")
    camp.do("damage", who="Ysolde", amount=3)
    assert urged() == "Ysolde"
    camp.do("correct", who="Ysolde", presence="away")
    assert urged() is None
    camp.do("injure", who="Ysolde", name="Artery", timer="1h")
    assert urged() == "Ysolde"


@pytest.mark.parametrize("action", ["rest", "catch_up", "treatment"])
def test_the_retired_stand_in_no_worksheet(camp, action):
    camp.do("injure", who="Kit", name="Cut", recovery="2d")
    enter(camp, "ysolde retires")
    for field in proposal(camp, action).form.fields:
        assert "Ysolde" not in f"{field.label} {getattr(field, 'options', '')}"


def test_the_retired_can_still_be_named(camp):
    enter(camp, "ysolde retires")
    enter(camp, "ysolde +3")
    assert camp["Ysolde"]["health"] == 13
    assert refusal(camp, "interrupt all") == "Interrupt is of no use to any of them."


@pytest.mark.parametrize(
    ("skip", "start"), [("1m", "Day 1 22:00:00"), ("11h", "Day 1 22:00:00"), ("12h", None), ("17h", None)]
)
def test_by_day_a_nights_rest_is_offered_for_tonight(camp, skip, start):
    camp.do("advance", by=skip)
    assert proposal(camp, "rest").form.step.get("start") == start
    camp.do("rest")
    assert all(work.begun for work in camp.campaign.work)


def test_the_preview_has_one_stop_line_for_all_sleepers(camp):
    stops = [line[0][1] for line in proposal(camp, "rest").preview() if "stops" in line[0][1]]
    assert stops == ["The clock stops at Day 2, 05:00 for the results of Rest for Kit, Tom and Ysolde."]
