"""Removing and correcting injuries, and what is kept of how they began."""

import pytest

from tracker.engine.actions.templates import template_from


def pools(table):
    return table["Ansa"]["vitality"], table["Ansa"]["sp"]


def test_removing_an_injury_says_what_stays_cut(table):
    table.do("injure", who="Ansa", tier="harmful", name="Gash")
    table.do("remove", who="Ansa", injury="Gash")
    assert pools(table) == (18, 4)
    assert "Not given back: the 2 Vitality and 2 SP that it cut" in table.told()[-1]


def test_only_what_the_injury_cut_is_given_back(table):
    table.do("damage", who="Ansa", amount=1)
    table.do("injure", who="Ansa", tier="grave", name="Leg")  # cuts 2 Vitality and 3 SP
    table.do("damage", who="Ansa", amount=5)
    table.do("remove", who="Ansa", injury="Leg", give_back=True)
    assert pools(table) == (20 - 1 - 5, 6)


def test_what_was_cut_follows_a_worsening_a_correction_and_a_merge(table):
    table.do("injure", who="Ansa", tier="trivial", name="Cut")
    table.do("advance", by="7d")
    table.do("correct", who="Ansa", injury="Cut", tier="grave")
    assert "Vitality 18 → 17" in table.told()[-1]
    table.do("injure", who="Ansa", tier="trivial", count=4)
    table.do("injure", who="Ansa", tier="trivial")
    for injury in ("Compounded injury", "Cut"):
        table.do("remove", who="Ansa", injury=injury, give_back=True)
    assert pools(table) == (20, 6)


def test_an_injury_with_no_record_is_taken_to_have_cut_the_pools_that_are_full(table):
    table.do("injure", who="Ansa", tier="harmful")
    table.do("spend", who="Ansa", sp=1)
    ansa = table.campaign.party[0]
    assert ansa.cut_by(ansa.injuries[0].replace(cut=None)) == {"vitality": 2}


@pytest.mark.parametrize("correction", [{"rests": 3}, {"rests_saved": 1}])
def test_a_count_that_is_corrected_to_enough_heals_at_once(table, correction):
    table.do("injure", who="Brom", tier="harmful", name="Gash", rests=2)
    table.do("correct", who="Brom", injury="Gash", **correction)
    assert table["Brom"]["harmful"] == 0
    table.do("correct", who="Brom", injury="Gash", healed=False)
    assert table["Brom"]["harmful"] == 1


def test_a_template_keeps_the_tier_that_was_suffered_or_corrected(table):
    def kept():
        return template_from(table.state, table.campaign.party[1].injuries[0])["tier"]

    table.do("injure", who="Brom", tier="trivial", name="Cut", ago="15d")
    assert (table["Brom"]["grave"], kept()) == (1, "trivial")
    table.do("correct", who="Brom", injury="Cut", tier="harmful")
    assert kept() == "harmful"


@pytest.mark.parametrize(
    ("name", "tier"), [("Amputation", "grave"), ("dislocation", "harmful"), ("Concussion", "trivial")]
)
def test_one_of_the_games_examples_sets_its_tier_in_the_dialog(gm, name, tier):
    gm.start("tiered", {"do": "add", "name": "Brom", "max_vitality": 20}).select("Brom")
    gm.press("I")
    gm.type(name)
    gm.press("Return")
    assert gm["Brom"][tier] == 1
