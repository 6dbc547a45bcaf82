"""No dialog or typed line of the coded games assumes how a roll went, or overlooks whose turn it is."""

import pytest

from tests.fights import party
from tests.table import Table
from tests.ui.test_eraser import click
from tracker.engine.entry.proposal import Proposal

LUNG = {"name": "Lung", "timer": "4h", "procedure": "advanced", "to_survive": True, "recovery": "20d"}


def dying_dov(gm):
    harm = {"do": "damage", "who": "Dov", "amount": 6}, {"do": "injure", "who": "Dov", **LUNG}
    gm.start("critical", *party("critical", "Dov", "Mara"), *harm).select("Dov")


def wounded_oda(gm):
    wound = {"do": "wound", "who": "Oda", "levels": 2}
    gm.start("bedrest", *party("bedrest", "Oda", "Sefa"), wound).select("Oda")


def test_surgery_saves_nobody_until_its_roll_is_given(gm):
    dying_dov(gm)
    gm.press("O")
    gm.type("3")
    gm.click("Operate")
    gm.press("Return")  # on the question that ends the surgery
    assert gm["Dov"]["injuries"][0]["deadline"] == "Day 1 12:00:00"
    gm.type("s")
    gm.press("Return")
    assert gm["Dov"]["injuries"][0]["deadline"] is None


def test_stabilization_waits_for_a_result(gm):
    dying_dov(gm)
    gm.press("S", "Return")
    assert gm.dialog and gm["Dov"]["injuries"][0]["unstable"]
    gm.type("0 3")  # no Hits, and 3 hours until surgery
    gm.press("Return")
    assert gm["Dov"]["injuries"][0]["deadline"] == "Day 1 11:00:00"


def test_field_treatment_without_hits_asks_for_them_when_it_ends(gm):
    dying_dov(gm)
    gm.press("F")
    gm.type("4")
    gm.press("Return")
    assert (gm.status["now"], gm["Dov"]["health"]) == ("Day 1 08:04:00", 14)
    gm.type("2")
    gm.press("Return")
    assert gm["Dov"]["health"] == 16


def test_a_typed_healing_check_asks_for_its_result(gm):
    wounded_oda(gm)
    gm.quick("sefa treats oda")
    gm.press("Return")
    assert gm["Oda"]["wounds"][0]["treatment"] is None
    gm.type("f")
    gm.press("Return")
    assert gm["Oda"]["wounds"][0]["treatment"] == "failure"


def test_a_letter_picks_the_result_when_a_healing_check_is_changed(gm):
    wounded_oda(gm)
    gm.quick("sefa treats oda failure")
    click(gm, "Sefa fails to treat Oda", "Change")
    gm.type("s")
    gm.press("Return")
    assert gm["Oda"]["wounds"][0]["treatment"] == "success"


MEDIC = {"medic": {"tier": 2, "rank": 8}}
HARMFUL = {"do": "injure", "tier": "harmful"}


@pytest.mark.parametrize(
    ("system", "skills", "harm", "action", "role"),
    [
        ("critical", {"first_aid": 60}, {"do": "injure", **LUNG}, "stabilize", "healer"),
        ("critical", {"first_aid": 60}, {"do": "damage", "amount": 3}, "field_treatment", "healer"),
        ("tiered", {"level": 9}, HARMFUL, "heal", "healer"),
        ("tiered", {"level": 9}, HARMFUL, "tend", "healer"),
        ("bedrest", {"healing": 9}, {"do": "wound", "levels": 1}, "treat", "healer"),
        ("squad", MEDIC, {"do": "damage", "amount": 3}, "use_item", "medic"),
    ],
)
def test_care_in_a_fight_offers_whoever_has_the_turn(system, skills, harm, action, role):
    table = Table(system)
    for step in party(system, "Dov", "Mara", "Tam"):
        table.do(step.pop("do"), **step)
    table.do("correct", who="Mara", **skills)
    if system == "squad":
        table.do("correct", who="Tam", medic={"tier": 1, "rank": 1})
        table.do("stock", item="Foam", heals=2, count=1)
    table.do(harm["do"], who="Dov", **{key: value for key, value in harm.items() if key != "do"})
    table.do("fight", initiative={"Tam": 20, "Mara": 10, "Dov": 5})
    form = Proposal(table.system, table.campaign, {"do": action, "who": table["Dov"]["id"]}).form
    assert form.step[role] == table["Tam"]["id"]
