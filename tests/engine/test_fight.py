"""Rounds, turns and foes."""

import pytest

from tests.fights import BUILT_IN, sheet
from tests.table import Table
from tracker.engine.entry.proposal import Proposal
from tracker.engine.views.character_view import character_view, most_urgent
from tracker.reports.text import status_text
from tracker.reports.view import View

POISON = {"name": "Poisoned", "lasts": "2 rounds", "every": "1 round", "damage": 1}


@pytest.fixture
def table():
    table = Table("critical")
    for name in ("Ana", "Bo", "Cy"):
        table.do("add", name=name, max_health=20)
    return table


@pytest.fixture
def fight(table):
    table.do("fight", initiative={"Ana": 3, "Bo": 2, "Cy": 1})
    return table


def turn(table):
    return table.status["fight"]["round"], table.status["fight"]["turn"]


def turns(table, count):
    return [(table.do("next_turn"), turn(table))[1] for _ in range(count)]


def names(table):
    return [facts["name"] for facts in table.status["party"]]


def conditions(table, name):
    return [one["name"] for one in table[name]["active_conditions"]]


def test_ties_go_in_the_order_added_and_those_with_no_initiative_go_last(table):
    table.do(
        "add", name="Rat", foe=True, count=8, max_health=1, initiative=5
    )  # ids pass from one digit to two
    table.do("fight", initiative={"Cy": 5, "Bo": -1})
    assert table.status["fight"]["order"] == ["Cy", *(f"Rat {n}" for n in range(1, 9)), "Bo", "Ana"]


def test_with_no_order_the_next_turn_is_the_next_round(table):
    table.do("fight")
    assert turns(table, 2) == [(2, None), (3, None)]


def test_an_advance_counts_whole_rounds_and_gives_the_turn_to_the_first(fight):
    fight.do("next_turn")
    fight.do("advance", by="15s")
    assert turn(fight) == (3, "Ana")
    fight.do("advance", by="3s")
    assert turn(fight) == (4, "Ana")


def test_the_turn_of_one_who_is_removed_passes_on_without_moving_the_clock(fight):
    fight.do("next_turn")
    fight.do("remove", who="Bo")
    assert turn(fight) == (1, "Cy")
    fight.do("correct", who="Cy", presence="away")
    assert fight.status["fight"]["order"] == ["Ana"]
    assert turns(fight, 1) == [(2, "Ana")]


def test_a_player_at_no_health_keeps_their_turn_until_the_gm_says_that_they_are_down(fight):
    fight.do("damage", who="Bo", amount=20)
    assert turns(fight, 3) == [(1, "Bo"), (1, "Cy"), (2, "Ana")]
    fight.do("down", who="Bo")
    assert turns(fight, 1) == [(2, "Cy")]
    fight.do("end_fight")
    assert (fight["Bo"]["down"], fight["Bo"]["initiative"]) == (False, None)


def test_foes_carry_on_the_numbering_and_are_remembered_unhurt(table):
    table.do("add", name="Wolf", foe=True, max_health=9, health=2)
    table.do("add", name="Bandit", foe=True, count=2, max_health=8, vigor=30)
    table.do("add", name="Bandit", foe=True)
    table.do("add", name="Wolf", foe=True)
    assert names(table)[3:] == ["Wolf", "Bandit 1", "Bandit 2", "Bandit 3", "Wolf 2"]
    assert (table["Wolf 2"]["health"], table.state.anyone("Bandit 3").vigor) == (9, 30)
    assert table.refused("add", name="Ogre", foe=True).field == ("max_health",)


def test_a_foe_added_during_a_fight_joins_it_and_one_who_waits_outlasts_it(fight):
    fight.do("damage", who="Bo", amount=1)
    fight.do("foes", name="Wolf", max_health=9, initiative=9)
    fight.do("foes", name="Ogre", max_health=30, presence="away")
    fight.do("foes", name="Imp", max_health=3, presence="away")
    assert (fight.status["fight"]["order"], turn(fight)) == (["Wolf", "Ana", "Bo", "Cy"], (1, "Ana"))
    fight.do("fight", who=["Imp"], initiative={"Imp": 0})
    assert fight.status["fight"]["order"][-1] == "Imp"
    assert "Ogre was not in the fight" in fight.refused("end_fight", keep=["Ogre"]).reason
    fight.do("end_fight")
    assert names(fight) == ["Ana", "Bo", "Cy", "Ogre"]


@pytest.mark.parametrize("system", BUILT_IN)
def test_foes_stay_out_of_what_the_party_does_and_of_all_that_is_shown_of_it(system):
    table = Table(system)
    table.do("add", name="Ana", **sheet(system, 20))
    table.do("foes", name="Zorg", **sheet(system, 20))
    hurt = {"tiered": {"tier": "harmful"}, "bedrest": {"levels": 1}}.get(system, {})
    for who in ("Zorg", "Ana"):
        table.do(table.system.injuries.action, who=who, name="Cut", **hurt)
    state = table.state
    assert table["Zorg"]["fit_at"] is None
    assert most_urgent([character_view(state, state.anyone("Zorg"))]) is None
    for action in table.system.actions:
        if action.scope == "party":
            proposal = Proposal(table.system, table.campaign, {"do": action.id})
            assert "Zorg" not in str((proposal.form.blocks, proposal.preview())), action.id
        elif action.scope == "character":
            fields = Proposal(table.system, table.campaign, {"do": action.id}).form.fields
            assert "Zorg" not in str([one for one in fields if one.path[0] != "who"]), action.id
    assert [one.sheet.name for one in View(table.system, table.campaign, for_players=False).party] == ["Ana"]
    table.do("fight")
    table.do("end_fight")
    assert "Zorg" not in str(View(table.system, table.campaign, for_players=True).entries(table.journal))


def test_a_fight_ends_bed_rest_and_is_an_exertion_only_when_asked():
    table = Table("bedrest")
    table.do("add", name="Ana")
    table.do("wound", who="Ana", levels=2)
    table.do("rest")
    table.do("advance", by="3d")
    asleep = table.campaign
    assert Proposal(table.system, asleep, {"do": "fight"}).start.steps[0]["exertion"] is True
    table.do("fight", wakes=False)
    assert table["Ana"]["busy"]
    for inputs, rested in (({}, 3), ({"exertion": True}, 0)):
        table.campaign = asleep
        table.do("fight", **inputs)
        assert (table["Ana"]["busy"], table.state.anyone("Ana").days_rested) == (False, rested)


@pytest.mark.parametrize(("rest", "goes_on"), [("lockdown", True), ("r_and_r", False)])
def test_a_lockdown_goes_on_and_leave_ends(rest, goes_on):
    table = Table("squad")
    table.do("add", name="Ana", max_hits=10, hits=5)
    table.do(rest)
    table.do("fight")
    assert table["Ana"]["busy"] is goes_on


@pytest.mark.parametrize("victim", ["Ana", "Cy"])
def test_one_round_of_stunned_costs_one_turn_whether_it_comes_before_or_after(fight, victim):
    fight.do("next_turn")
    fight.do("condition", who=victim, name="Stunned", lasts="1 round")
    stunned = [turns(fight, 1) == [(turn(fight)[0], victim)] and conditions(fight, victim) for _ in range(6)]
    assert [one for one in stunned if one] == [["Stunned"]]


def test_ticks_land_on_the_turn_on_which_the_condition_was_added(fight):
    fight.do("next_turn")
    fight.do("condition", who="Ana", **POISON)
    health = [(turns(fight, 1)[0], fight["Ana"]["health"]) for _ in range(6)]
    assert [one for one in health if one[0][1] == "Bo"] == [((2, "Bo"), 19), ((3, "Bo"), 18)]
    assert [level for _, level in health] == [20, 20, 19, 19, 19, 18]
    assert conditions(fight, "Ana") == []
    assert [entry.round for entry in fight.journal if entry.action == "tick"] == [2, 3]


@pytest.mark.parametrize(
    "then",
    [
        [("advance", {"by": "1 round"})] * 3,
        [("advance", {"by": "1h"})],
        [("advance", {"by": "2 rounds"}), ("end_fight", {})],
        [("remove", {"who": "Cy"}), *[("next_turn", {})] * 5],
        [("down", {"who": "Cy"}), *[("next_turn", {})] * 5],
    ],
)
def test_no_tick_is_lost_when_its_turn_never_comes(fight, then):
    turns(fight, 2)
    fight.do("condition", who="Ana", **POISON)
    for action, inputs in then:
        fight.do(action, **inputs)
    assert (fight["Ana"]["health"], conditions(fight, "Ana")) == (18, [])


def test_a_foe_whom_a_tick_fells_at_the_start_of_their_turn_loses_it(fight):
    fight.do("foes", name="Rat", max_health=1, initiative=2)
    assert turns(fight, 2)[-1] == (1, "Rat")
    fight.do("condition", who="Rat", **POISON)
    assert turns(fight, 4) == [(1, "Cy"), (2, "Ana"), (2, "Bo"), (2, "Cy")]


def test_a_deadline_names_its_round_and_warns_if_nobody_can_act_before_it(fight):
    outcome = fight.do("injure", who="Bo", name="Cut throat", timer="2 rounds")
    assert ("Time runs out as round 3 begins" in fight.told()[-1], outcome.warnings) == (True, ())
    assert "dies in 2 rounds" in fight.described("Bo").need.alarm
    assert not fight.do("injure", who="Ana", name="Gash", timer="1 round").warnings
    turns(fight, 2)
    assert "Nobody in the party has another turn" in fight.do("injure", who="Cy", timer="1 round").warnings[0]


def test_a_deadline_within_a_round_gives_nobody_a_second_turn(fight):
    fight.do("injure", who="Bo", timer="4s")
    assert turns(fight, 3)[-1] == (1, "Cy")
    assert "waits for your answer" in fight.refused("next_turn").reason
    fight.do("answer", choice="dismiss")
    assert (turns(fight, 1), fight.status["now"]) == ([(2, "Ana")], "Day 1 08:00:06")


def test_the_end_clears_what_was_left_over(fight):
    fight.do("damage", who="Ana", amount=5)
    fight.do("injure", who="Bo", name="Gash", timer="10m")
    fight.do("condition", who="Cy", name="Prone")
    assert "Cy's Prone" in str(Proposal(fight.system, fight.campaign, {"do": "end_fight"}).form.blocks)
    fight.do("end_fight", clear=["Cy: Prone"])
    assert conditions(fight, "Cy") == []


def test_the_status_in_words_has_the_round_the_turn_and_the_foes(fight):
    fight.do("foes", name="Rat", max_health=2, health=0, initiative=5)
    text = status_text(fight.system, fight.campaign)
    assert "Round 1\n  Rat: Health 0 / 2 · foe · down\n  Ana: Health 20 / 20 · has the turn\n" in text
