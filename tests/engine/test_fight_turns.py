"""Everybody has one turn in a round."""

import pytest

from tests.fixtures.recordings import FIXTURES
from tests.table import SYSTEMS, Table
from tracker.engine.entry.quick.reader import Reader
from tracker.reports.public_fight import public_fight
from tracker.storage.loading import load


@pytest.fixture
def fight():
    table = Table("critical")
    for name in ("Ana", "Bo", "Cy"):
        table.do("add", name=name, max_health=20)
    table.do("fight", initiative={"Ana": 19, "Bo": 11, "Cy": 4})
    return table


def turn(table):
    return table.status["fight"]["round"], table.status["fight"]["turn"]


def rest_of_round(table):
    """The holder, and all who follow in this round."""
    this_round, holders = turn(table)[0], []
    while turn(table)[0] == this_round:
        holders.append(turn(table)[1])
        table.do("next_turn")
    return holders


def test_a_delay_skips_nobody(fight):
    fight.do("next_turn")
    fight.do("fight", initiative={"Bo": 2.5})
    assert rest_of_round(fight) == ["Cy", "Bo"]
    assert (rest_of_round(fight), fight["Bo"]["initiative"]) == (["Ana", "Cy", "Bo"], 2.5)


def test_a_new_initiative_for_another_neither_gives_nor_costs_a_turn(fight):
    fight.do("next_turn")
    fight.do("fight", initiative={"Ana": 1, "Cy": 30})
    assert rest_of_round(fight) == ["Bo", "Cy"]


def test_until_something_is_played_the_turn_goes_to_whoever_is_first(fight):
    fight.do("foes", name="Cat", max_health=5, initiative=22)
    assert turn(fight) == (1, "Cat")
    fight.do("correct", who="Cy", initiative=23)
    assert rest_of_round(fight) == ["Cy", "Cat", "Ana", "Bo"]
    fight.do("foes", name="Eel", max_health=5, initiative=30)
    assert turn(fight) == (2, "Eel")


def test_a_newcomer_waits_only_if_their_place_has_passed(fight):
    fight.do("damage", who="Bo", amount=1)
    fight.do("foes", name="Eel", max_health=5, initiative=25)
    fight.do("foes", name="Rat", max_health=5, initiative=5)
    assert rest_of_round(fight) == ["Ana", "Bo", "Rat", "Cy"]
    assert turn(fight) == (2, "Eel")


def test_when_the_last_to_act_leaves_nobody_holds_the_turn(fight):
    fight.do("turn", who="Cy")
    fight.do("next_turn")
    fight.do("remove", who="Bo")
    assert rest_of_round(fight) == [None]
    assert turn(fight) == (2, "Ana")


def test_leaving_and_coming_back_gives_no_second_turn(fight):
    fight.do("next_turn")
    fight.do("correct", who="Ana", presence="away")
    fight.do("fight", who=["Ana"], initiative={"Ana": 1})
    assert rest_of_round(fight) == ["Bo", "Cy"]


def test_a_skip_that_stays_within_the_round_leaves_the_turn_alone(fight):
    fight.do("next_turn")
    fight.do("advance", by="2s")
    assert rest_of_round(fight) == ["Bo", "Cy"]


def test_a_settled_tie_holds_until_an_initiative_changes(fight):
    fight.do("fight", initiative={"Bo": 19, "Cy": 19}, ties=["Cy", "Bo"])
    assert rest_of_round(fight) == ["Cy", "Bo", "Ana"]
    fight.do("fight", initiative={"Cy": 3})
    fight.do("fight", initiative={"Cy": 19})
    assert fight.status["fight"]["order"] == ["Bo", "Ana", "Cy"]


def test_the_turn_can_be_handed_round_with_no_initiatives(fight):
    fight.do("fight", initiative=dict.fromkeys(("Ana", "Bo", "Cy")))
    assert turn(fight) == (1, None)
    fight.do("turn", who="Bo")
    assert (rest_of_round(fight), turn(fight)) == (["Bo", "Ana", "Cy"], (2, None))


def test_a_tick_comes_once_in_a_round_through_a_delay_and_a_second_turn(fight):
    fight.do("condition", who="Cy", name="Burning", every="1 round", damage=1)
    rest_of_round(fight)
    fight.do("damage", who="Bo", amount=1)
    fight.do("fight", initiative={"Ana": 5})
    fight.do("next_turn")
    fight.do("next_turn")
    fight.do("turn", who="Ana")
    assert (turn(fight), fight["Cy"]["health"]) == ((2, "Ana"), 19)


@pytest.mark.parametrize("given", [float("nan"), float("inf"), True, "high", 10**9])
def test_an_initiative_is_a_number(fight, given):
    assert fight.refused("fight", initiative={"Bo": given}).field[0] == "initiative"


def test_a_lurker_is_secret_until_its_first_turn_and_keeps_its_other_name(fight):
    def known():
        return [sheet.name for sheet in public_fight(fight.state).combatants]

    fight.do("foes", name="Ghoul", count=2, max_health=5, initiative=12, lurking=True, alias="Pale figure")
    assert known() == ["Ana", "Bo", "Cy"]
    fight.do("next_turn")
    assert known() == ["Ana", "Pale figure", "Bo", "Cy"]
    fight.do("next_turn")
    assert known() == ["Ana", "Pale figure 1", "Pale figure 2", "Bo", "Cy"]
    assert "Ghoul" not in str(public_fight(fight.state))


@pytest.mark.parametrize("initiative", [12, 12.5])
def test_quick_entry_changes_the_initiative_of_whoever_is_named(fight, initiative):
    (step,) = Reader(min).read(fight.state, f"cy initiative {initiative}").steps
    fight.do(step.pop("do"), **step)
    assert (fight.status["fight"]["order"], fight["Cy"]["initiative"]) == (["Ana", "Cy", "Bo"], initiative)


@pytest.mark.parametrize("turn_at", ["start", "end"])
def test_next_event_goes_on_to_the_end_of_a_condition_that_waits_for_a_turn(fight, turn_at):
    fight.do("condition", who="Bo", name="Dazed", lasts="1 round", turn_at=turn_at)
    fight.do("advance", next_event=True)
    assert (fight["Bo"]["active_conditions"], turn(fight)) == ([], (2, "Ana"))


def test_a_fault_in_a_group_of_foes_names_its_row(fight):
    groups = [{"name": "Rat", "max_health": 1}, {"name": "Ogre"}]
    assert fight.refused("fight", foes=groups).field == ("foes", 1, "max_health")
    assert fight.refused("foes", **groups[0], count=2, rolled_points=[3]).field == ("rolled_points",)


def test_foes_who_rolled_their_points_are_remembered_without_the_rolls(fight):
    fight.do("foes", name="Rat", count=2, max_health=7, rolled_points=[3, 9])
    fight.do("foes", name="Rat")
    assert [fight[f"Rat {number}"]["health"] for number in (1, 2, 3)] == [3, 9, 7]


def test_a_fight_that_format_2_saved_opens_at_the_same_turn():
    """Ana had acted in round 2, Bo held the turn, and Ana's poison waited for Cy's turn."""
    table = Table("critical")
    table.campaign = load(FIXTURES / "v2" / "home" / "turns.sawbones", SYSTEMS).campaign
    assert (turn(table), table["Ana"]["health"]) == ((2, "Bo"), 20)
    assert (rest_of_round(table), table["Ana"]["health"]) == (["Bo", "Cy"], 19)
    assert turn(table) == (3, "Ana")


def test_a_lurker_who_was_first_only_while_the_order_was_set_stays_secret(fight):
    fight.do("foes", name="Ghoul", max_health=5, initiative=20, lurking=True)
    fight.do("foes", name="Cat", max_health=5, initiative=22)
    assert fight.state.anyone("Ghoul").secret
    fight.do("next_turn")
    assert not fight.state.anyone("Ghoul").secret


def test_a_skip_stops_at_each_turn_that_asks_and_a_leavers_place_still_comes(fight):
    for who in ("Cy", "Bo"):
        fight.do(
            "condition",
            who="Ana",
            name=f"Held by {who}",
            lasts="1 round",
            ask="Free?",
            turn_at="start",
            turn_of=who,
        )
    fight.do("remove", who="Cy")
    fight.do("advance", by="1m")
    assert (turn(fight), len(fight.status["prompts"])) == ((1, "Bo"), 1)
    fight.do("answer", choice="dismiss")
    fight.do("advance", by="1m")
    assert (turn(fight)[0], len(fight.status["prompts"])) == (1, 1)
