import pytest

from tests.table import Table
from tracker.engine.entry.proposal import Proposal


def hurt(*names):
    return [{"do": "add", "name": name, "max_health": 20, "health": 10} for name in names]


def health(gm):
    return [one["health"] for one in gm.status["party"]]


@pytest.mark.parametrize("nights", [1, 3])
@pytest.mark.parametrize("typed", ["1 2 1 0", "1,2,1,0", "1, 2, 1, 0"])
def test_morning_results_are_one_number_for_each_sleeper(gm, nights, typed):
    gm.start("critical", *hurt("Ana", "Kit", "Tom", "Dov"), {"do": "rest", "nights": nights}).quick("+8h")
    gm.type(typed)
    gm.press("Return")
    assert health(gm) == [11, 12, 11, 10]


@pytest.mark.parametrize("typed", ["2 1 3", "2,1,3"])
def test_a_lone_sleepers_results_go_on_to_the_later_nights(gm, typed):
    gm.start("critical", *hurt("Kit"), {"do": "rest", "nights": 3}).quick("+8h")
    gm.type(typed)
    gm.press("Return")
    gm.quick("+3d")
    assert health(gm) == [10 + 2 + 1 + 3]


def test_one_doctor_for_two_patients_is_typed_once(gm):
    gm.start("critical", *hurt("Kit", "Tom")).press("R")
    gm.choose("Caregiver", "Someone else…")
    gm.fill("Name", "Dr Voss")
    gm.choose("Caregiver", "Dr Voss", nth=1)
    gm.fill("Medicine", "30")
    assert "Who tends Kit and Tom?" in gm.words
    gm.click("Start only")
    (doctor,) = gm.session.campaign.outsiders
    assert (doctor.name, doctor.medicine) == ("Dr Voss", 30)
    assert [work.helpers for work in gm.session.campaign.work] == [(doctor.id,)] * 2


def test_a_long_party_shares_one_list_of_caregivers():
    table = Table("critical")
    table.do("add", name="Hand", max_health=20, health=10, count=40)
    fields = Proposal(table.system, table.campaign, {"do": "rest"}).form.fields
    assert len({id(field.options) for field in fields if field.label == "Caregiver"}) == 1
    assert len({id(field.members) for field in fields if field.path == ("who",)}) == 1


@pytest.mark.parametrize(("typed", "minutes"), [("3", 30), ("3m", 3), ("25", 25), ("1h", 60)])
def test_treatment_takes_the_face_of_the_die_or_a_time(gm, typed, minutes):
    injury = {"do": "injure", "who": "Kit", "name": "Cut", "recovery": "4d", "treatment_required": True}
    gm.start("critical", *hurt("Kit", "Tom"), injury).press("M")
    gm.type(typed)
    gm.click("Start only")
    assert gm.session.campaign.work[0].length == minutes * 60
