"""Giving a condition again, the rests that end conditions, and the counter that an option is linked to."""

import pytest

from tests.engine.test_conditions import names
from tests.engine.test_ticks import poison, table_of
from tests.systems.rulebook.books import table_with
from tests.table import Table
from tracker.engine.entry.proposal import Proposal
from tracker.engine.views.rule_differences import remarks
from tracker.reports.view import View
from tracker.session.session import Session

HOUR = 3600


def secrecy(campaign):
    return [(own.secret, own.gm_notes) for sheet in campaign.party for own in sheet.active_conditions]


@pytest.fixture
def dosed():
    """Tam is poisoned in secret, and then Kit openly."""
    table = table_of("squad", names=("Tam", "Kit"))
    table.do("condition", who="Tam", name="Poisoned", secret=True, gm_notes="The cook did it")
    table.do("condition", who="Kit", name="Poisoned")
    return table


@pytest.mark.parametrize("who", ["c-1", "c-2", ["c-1", "c-2"]])
def test_each_character_keeps_their_own_secrecy_and_notes(dosed, who):
    expected, step = [(True, "The cook did it"), (False, "")], {"who": who, "name": "Poisoned"}
    dialog = Proposal(dosed.system, dosed.campaign, {"do": "condition", **step})
    assert secrecy(dialog.start.outcome.campaign) == expected
    assert secrecy(dosed.do("condition", **step).campaign) == expected
    assert secrecy(dosed.do("afflict", who="Tam", condition="Poisoned").campaign) == expected


def test_the_gm_can_reveal_a_condition_and_clear_its_notes(dosed):
    dialog = Proposal(dosed.system, dosed.campaign, {"do": "condition", "who": "c-1", "name": "Poisoned"})
    dialog.edit({("secret",): False, ("gm_notes",): None})
    assert secrecy(dialog.start.outcome.campaign)[0] == (False, "")
    assert secrecy(dosed.do("condition", who="Tam", name="Poisoned", gm_notes=None).campaign)[0] == (True, "")


def test_null_clears_the_texts_of_a_character_and_of_an_injury():
    table = table_of("critical")
    table.do("correct", who="Tam", gm_notes="Spy", group="Crew")
    table.do("injure", who="Tam", name="Cut", effect="Bleeds", gm_notes="Cursed")
    table.do("correct", who="Tam", gm_notes=None, group=None)
    table.do("correct", who="Tam", injury="Cut", gm_notes=None, effect=None)
    tam = table.campaign.party[0]
    assert (tam.gm_notes, tam.group, tam.injuries[0].gm_notes, tam.injuries[0].effect) == ("", "", "", "")


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "hours"),
    [
        ({"lasts": "8h"}, {"lasts": "1 round"}, 8),
        ({"lasts": "20h"}, {"ends_with": "long_rest"}, 20),
        ({"lasts": "1 round"}, {"ends_with": "long_rest"}, 9),
        ({"ends_with": "short_rest"}, {"ends_with": "long_rest"}, 9),
        ({}, {"lasts": "1h", "ends_with": "short_rest"}, None),
    ],
)
def test_two_doses_end_at_the_later_of_their_ends(first, second, hours, swapped):
    table = Table("srd5")
    table.do("add", name="Tam")
    start = table.campaign.now
    for dose in (second, first) if swapped else (first, second):
        table.do("condition", who="Tam", name="Ill", **{"lasts": None, "ends_with": None, **dose})
    table.do("short_rest", spend=0)
    table.do("advance", by="1h")
    table.do("long_rest")  # it ends after 1 + 8 hours
    table.do("advance", by="2d")
    ends = [(entry.at - start) / HOUR for entry in table.journal if "no longer Ill" in entry.text]
    assert ends == ([hours] if hours else [])


def test_short_doses_do_not_put_off_the_ticks_of_a_long_one():
    table = table_of()
    poison(table, every="1h", lasts="8h")
    table.do("advance", by="50m")
    table.do("condition", who="Tam", name="Poisoned", lasts="1 round")
    table.do("advance", by="10m")
    assert table["Tam"]["mettle"] == 19


@pytest.mark.parametrize("ends", [{"ends_with": "long_rest"}, {"ends_with": "short_rest"}, {"lasts": "8h"}])
def test_a_lowered_maximum_ends_before_the_rest_heals(ends):
    table = Table("srd5")
    table.do("add", name="Tam", max_hp=30)
    table.do("condition", who="Tam", name="Withered", modifies={"max_hp": -9}, **ends)
    table.do("long_rest")
    table.do("advance", by="8h")
    assert table["Tam"]["pools"]["hp"] == 30


@pytest.mark.parametrize(
    ("game", "short", "long"),
    [("tiered", "light_rest", "full_rest"), ("squad", "lockdown", "r_and_r"), ("cairn", "breather", "night")],
)
def test_a_rest_counts_as_each_shorter_rest_and_as_no_longer_one(game, short, long):
    for waits_for, taken, counts in ((short, long, True), (long, short, False)):
        table = Table(game)
        table.do("add", name="Tam", **{"tiered": {"max_vitality": 9}, "squad": {"max_hits": 9}}.get(game, {}))
        table.do("condition", who="Tam", name="Weary", ends_with=waits_for)
        table.do("counter", name="Focus", maximum=3, value=0, refills_with=waits_for)
        table.do(taken)
        table.do("advance", by="8d")
        assert (names(table), table.campaign.counters[0].value) == (([], 3) if counts else (["Weary"], 0))


def test_r_and_r_clears_every_condition_that_was_not_said_to_outlast_it():
    table = table_of("squad")
    table.do("condition", who="Tam", name="Poisoned")
    table.do("condition", who="Tam", name="Cursed", outlasts_rest=True)
    table.do("condition", who="Tam", name="Marked", ends_with=None)
    table.do("condition", who="Tam", name="Grieving", lasts="30d")
    table.do("lockdown")
    table.do("advance", by="1d")
    assert "Poisoned" in names(table)
    table.do("r_and_r")
    table.do("advance", by="8d")
    assert names(table) == ["Cursed", "Marked", "Grieving"]


@pytest.mark.parametrize("option_first", [False, True])
def test_an_option_follows_its_counter_through_a_new_name(option_first):
    table = table_of("critical")
    steps = [("counter", {"name": "Kits"}), ("option", {"supplies_counter": "kits"})]
    for action, inputs in reversed(steps) if option_first else steps:
        table.do(action, **inputs)
    table.do("counter", name="Bandages", replaces="Kits")
    assert table.campaign.options.supplies_counter == table.campaign.counters[0].id
    assert "Bandages" in remarks(table.campaign)["Supplies"][0][1]
    assert "will count nothing" in table.do("remove_counter", name="Bandages").warnings[0]
    table.do("counter", name="Bandages")
    assert table.campaign.options.supplies_counter == table.campaign.counters[0].id


def test_linking_an_option_does_not_name_a_secret_counter_to_players():
    table = table_of("critical")
    table.do("counter", name="Venom", secret=True)
    table.do("option", supplies_counter="Venom", supplies_per_test=2)
    seen = repr(View(table.system, table.campaign, for_players=True).entries(table.journal))
    assert ("Venom" in seen, "spends 2" in seen) == (False, True)


def test_a_new_campaign_with_these_house_rules_goes_on_counting(tmp_path):
    table = table_of("critical")
    table.do("counter", name="Kits", value=2)
    table.do("option", supplies_counter="Kits")
    steps = [{"do": "counter", "name": "Coin"}]
    session = Session.create(tmp_path / "next.sawbones", table.system, "Next", steps, like=table.campaign)
    session.close()
    kits, coin = session.campaign.counters
    assert (kits.name, kits.id, coin.name) == ("Kits", session.campaign.options.supplies_counter, "Coin")


def test_a_rest_does_not_count_as_another_of_the_same_length():
    rest = '{ rest = true, takes = "1 hour", then = [{ heal = "hp", by = "1" }] }'
    table = table_with(f'pools.hp.max = "5"\nactions.nap = {rest}\nactions.pray = {rest}', {"name": "Tam"})
    table.do("condition", who="Tam", name="Cursed", ends_with="pray")
    table.do("nap")
    table.do("advance", by="1h")
    assert names(table) == ["Cursed"]


def test_ticking_secret_for_several_hides_it_for_all_of_them(dosed):
    step = {"do": "condition", "who": ["c-1", "c-2"], "name": "Poisoned", "secret": True}
    dialog = Proposal(dosed.system, dosed.campaign, step)
    assert secrecy(dialog.start.outcome.campaign) == [(True, "The cook did it"), (True, "")]


def test_a_rest_that_ends_with_the_timed_dose_ends_the_condition():
    table = table_of("critical")
    table.do("condition", who="Tam", name="Ill", lasts="7h")
    table.do("condition", who="Tam", name="Ill", lasts=None, ends_with="rest")
    table.do("rest", who=["Tam"])
    table.do("advance", by="7h")
    assert "Tam is no longer Ill after their Rest." in table.told()
