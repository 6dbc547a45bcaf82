"""Levels, saves, dice and ties, and the conditions that a game brings."""

import random

import pytest

from tests.engine.test_ticks import table_of
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.simulation.play import apply
from tracker.engine.simulation.secrecy import public_campaign
from tracker.engine.views.character_view import character_view
from tracker.engine.views.forecast import forecast

HELD_BY_KIT = {"who": "Kit", "name": "Focus"}


@pytest.fixture
def table():
    return table_of("critical", names=("Tam", "Kit"))


def levels(table, who="Tam"):
    return {condition["name"]: condition["level"] for condition in table[who]["active_conditions"]}


def enter(table, line):
    reply = Reader(random.Random(0).randint).read(table.state, line)
    assert reply.steps, reply
    table.campaign = apply(table.system, table.campaign, reply.steps).campaign
    return table.campaign.party[0].active_conditions


def test_given_again_it_keeps_the_higher_level_and_the_later_end(table):
    table.do("condition", who="Tam", name="Frightened", level=3, lasts="1h")
    table.do("condition", who="Tam", name="frightened", level=1, lasts="2h")
    [condition] = table["Tam"]["active_conditions"]
    assert (condition["level"], condition["ends_at"]) == (3, "Day 1 10:00:00")


def test_the_steps_of_its_chip_change_the_level_and_it_ends_at_0(table):
    table.do("condition", who="Tam", name="Frightened", level=1)
    [chip] = [badge for badge in character_view(table.state, table.campaign.party[0]).states if badge.up]
    for step, expected in ((chip.up, {"Frightened": 2}), (chip.down, {"Frightened": 1}), (chip.down, {})):
        table.campaign = apply(table.system, table.campaign, [step]).campaign
        assert levels(table) == expected


@pytest.mark.parametrize("skips", [["1h"], ["5s", "2s", "11s", "1h"]])
def test_a_level_fades_after_its_damage(table, skips):
    table.do("condition", who="Tam", name="Burning", level=3, every="1 round", damage="2 * level", fades=True)
    for by in skips:
        table.do("advance", by=by)
    assert (table["Tam"]["health"], levels(table)) == (20 - 6 - 4 - 2, {})


def test_a_save_lowers_or_raises_the_level(table):
    table.do("condition", who="Tam", name="Fever", every="1d", ask="Vigor?", passed="lower", failed="raise")
    for choice, expected in (("fail", {"Fever": 2}), ("pass", {"Fever": 1}), ("pass", {})):
        table.do("advance", by="1w")
        table.do("answer", choice=choice)
        assert levels(table) == expected


def test_dice_are_asked_for_before_it_fades_and_then_it_asks(table):
    terms = {"level": 2, "every": "1h", "damage": "(level)d6", "fades": True, "ask": "Save?", "passed": "end"}
    table.do("condition", who="Tam", name="Acid", **terms)
    table.do("advance", by="1d")
    assert (table["Tam"]["health"], levels(table)) == (20, {"Acid": 2})
    with pytest.raises(Refusal, match="2d6 gives 2 to 12, not 13"):
        table.do("answer", result={"rolls": [13]})
    table.do("answer", result={"rolls": [9]})
    assert (table["Tam"]["health"], levels(table)) == (11, {"Acid": 1})
    table.do("answer", choice="pass")
    assert levels(table) == {}


def test_the_last_tick_of_dice_is_dealt_though_the_condition_is_over(table):
    table.do("condition", who="Tam", name="Acid", every="1h", lasts="1h", damage="1d6")
    table.do("advance", by="1d")
    table.do("answer", result={"rolls": [4]})
    assert (table["Tam"]["health"], levels(table), table.status["prompts"]) == (16, {}, [])


def test_an_answer_can_take_the_average_from_then_on(table):
    table.do("condition", who="Tam", name="Acid", every="1h", lasts="4h", damage="1d6")
    table.do("advance", by="1d")
    table.do("answer", result={"average": True})
    table.do("advance", by="4h")
    assert table["Tam"]["health"] == 20 - 4 * 3


def test_a_long_skip_offers_the_average_for_that_skip_alone(table):
    table.do("condition", who="Tam", name="Acid", every="1 round", damage="1d6")
    assert Proposal(table.system, table.campaign, {"do": "advance", "by": "3 rounds"}).form.step["average"]
    table.do("advance", by="3 rounds", average=True)
    assert table["Tam"]["health"] == 20 - 3 * 3
    table.do("advance", by="3 rounds")
    assert table.status["prompts"][0]["text"] == "Roll 1d6 damage for Acid"


@pytest.mark.parametrize("damage", ["1d", "strength", -1, True, "1/0", "9" * 200])
def test_an_amount_that_means_nothing_is_refused(table, damage):
    with pytest.raises(Refusal) as refused:
        table.do("condition", who="Tam", name="Acid", every="1h", damage=damage)
    assert refused.value.field == ("damage",)


def test_harm_bears_its_conditions_name_unless_that_is_secret():
    table = table_of("bedrest")
    for name, secret in (("Poisoned", False), ("Burning", False), ("Larva", True)):
        table.do("condition", who="Tam", name=name, every="1 round", damage=1, lasts="1d", secret=secret)
    table.do("advance", by="2d")
    wounds = {wound.name: wound.minor for wound in table.campaign.party[0].injuries}
    assert wounds.keys() == {"Poisoned", "Burning", "Scratch"}
    assert len(set(wounds.values())) == 1


@pytest.mark.parametrize(
    "step",
    [
        {"do": "end_condition", "who": "Kit", "name": "Focus"},
        {"do": "advance", "by": "1h"},
        {"do": "correct", "who": "Kit", "dead": True},
        {"do": "remove", "who": "Kit"},
    ],
)
def test_a_chain_of_ties_ends_with_its_first_link(table, step):
    table.do("condition", who="Kit", name="Focus", lasts="1h")
    table.do("condition", who="Tam", name="Held", tied_to=HELD_BY_KIT)
    table.do("condition", who="Tam", name="Mute", tied_to={"who": "Tam", "name": "held"})
    assert table["Tam"]["active_conditions"][0]["tied_to"] == HELD_BY_KIT
    table.campaign = apply(table.system, table.campaign, [step]).campaign
    assert levels(table) == {}


def test_another_dose_outlasts_the_tie(table):
    table.do("condition", who="Kit", name="Focus")
    table.do("condition", who="Tam", name="Held", tied_to=HELD_BY_KIT)
    table.do("condition", who="Tam", name="Held", lasts="1h")
    table.do("end_condition", who="Kit", name="Focus")
    assert table["Tam"]["active_conditions"][0]["ends_at"] == "Day 1 09:00:00"


def test_a_tie_gives_no_secret_away(table):
    table.do("condition", who="Kit", name="Focus", secret=True)
    table.do("condition", who="Tam", name="Held", tied_to=HELD_BY_KIT)
    assert "Focus" not in public_campaign(table.campaign).model_dump_json()
    assert all(entry.private or entry.secrets for entry in table.journal if "Focus" in repr(entry))


def test_a_forecast_takes_the_average_of_dice_and_says_so():
    table = table_of("bedrest", names=("Tam", "Kit"))
    table.do("condition", who="Kit", name="Focus", lasts="2h")
    terms = {"every": "1h", "damage": "1d4", "ask": "Save?", "passed": "end", "tied_to": HELD_BY_KIT}
    table.do("condition", who="Tam", name="Acid", **terms)
    table.do("advance", by="1h")
    table.do("answer", result={"rolls": [2]})
    ahead = forecast(table.state, table.campaign.party[0])
    assert (ahead.at is not None, ahead.certain) == (True, False)
    assert ahead.assumes[-2:] == ("Acid rolls its average", "no save changes Acid")


def test_the_icon_follows_the_name_until_the_gm_changes_it(table):
    table.do("condition", who="Tam", name="Prone", lasts="2h")
    assert table["Tam"]["active_conditions"][0]["icon"] == "fallen"
    table.do("advance", by="1h")
    table.do("condition", who="Tam", name="Prone", icon="stone")
    [condition] = table["Tam"]["active_conditions"]
    assert (condition["icon"], condition["ends_at"]) == ("stone", "Day 1 10:00:00")


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("tam prone", {"name": "Prone", "effect": "On the ground"}),
        ("tam frightened 2", {"level": 2}),
        ("tam frightened 2 for 1h", {"level": 2, "length": 3600}),
        ("tam stunned next turn", {"turn_at": "end", "length": 6}),
        ("tam dazed until the start of their next turn", {"name": "Dazed", "turn_at": "start"}),
        ("tam stunned until the end of kit's next turn", {"turn_at": "end", "turn_of": "c-2"}),
        ("tam stunned kit's next turn", {"turn_at": "end", "turn_of": "c-2"}),
        ("tam poisoned save ends", {"passed": "end", "turn_at": "end", "every": 6}),
        ("tam poisoned 1d6 damage every 1h", {"damage": "1d6", "every": 3600}),
        ("tam condition Fire 3 deals level fades", {"name": "Fire", "damage": "level", "fades": True}),
    ],
)
def test_quick_entry(table, line, terms):
    [condition] = enter(table, line)
    assert {key: getattr(condition, key) for key in terms} == terms


def test_a_foe_is_named_by_its_letter_and_number_whatever_lies_between(table):
    table.do("foes", name="Goblin Warrior", count=2, max_health=5)
    enter(table, "g2 prone")
    assert (levels(table, "Goblin Warrior 1"), levels(table, "Goblin Warrior 2")) == ({}, {"Prone": None})


def test_a_length_replaces_the_next_turn_that_was_remembered(table):
    enter(table, "kit stunned next turn")
    [condition] = enter(table, "tam stunned 2 rounds")
    assert (condition.turn_at, condition.length) == (None, 12)
