"""Lines that a GM types in a fight, played through to their outcome."""

import pytest

from tests.table import Table
from tracker.engine.entry.quick.reader import Reader
from tracker.engine.simulation.play import apply

NAMES = ("Kit", "Tom", "Sgt Kowalski", "Jäger", "Søren O'Brien")


def party(system="critical", names=NAMES, **sheet):
    table = Table(system)
    for name in names:
        table.do("add", name=name, **(sheet or ({"max_health": 20} if system == "critical" else {})))
    return table


def reply_to(table, text, selected=()):
    return Reader(max).read(table.state, text, [table.state.anyone(name).id for name in selected])


def enter(table, text, selected=()):
    reply = reply_to(table, text, selected)
    assert reply.steps, reply.hints
    table.campaign = apply(table.system, table.campaign, reply.steps).campaign
    return reply


def refusal(table, text, selected=()):
    reply = reply_to(table, text, selected)
    assert not reply.understood
    return reply.hints[0][1]


def lost(table):
    return {one["name"]: 20 - one["health"] for one in table.status["party"] if one["health"] < 20}


@pytest.mark.parametrize(
    ("text", "harm"),
    [
        ("kit 3, tom 5", {"Kit": 3, "Tom": 5}),
        ("kit 3,tom 5; jag 1", {"Kit": 3, "Tom": 5, "Jäger": 1}),
        ("kit, tom 3, kow 2", {"Kit": 3, "Tom": 3, "Sgt Kowalski": 2}),
        ("kit 4+3", {"Kit": 7}),
        ("kit 4 + 3", {"Kit": 7}),
        ("kit -2d6", {"Kit": 12}),
        ("kit d4+1", {"Kit": 5}),
        ("kit 9/2", {"Kit": 4}),
        ("kit takes 2d4 damage", {"Kit": 8}),
        ("kit 3 health", {"Kit": 3}),
        ("kit 9, kit +4", {"Kit": 5}),
        ("kit 9 heal 1d4", {"Kit": 5}),
        ("jager 1", {"Jäger": 1}),
        ("soren 1, obr 1, brien 1", {"Søren O'Brien": 3}),
        ("s k 2", {"Sgt Kowalski": 2}),
        ("-5", {"Kit": 5, "Tom": 5}),
        ("2d6", {"Kit": 12, "Tom": 12}),
        ("5, +3", {"Kit": 2, "Tom": 2}),
    ],
)
def test_numbers_harm_and_heal(text, harm):
    enter(table := party(), text, selected=("Kit", "Tom"))
    assert lost(table) == harm


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("k 3", "could be Kit or Sgt Kowalski"),
        ("kit 3, zed 5", "“zed” does not fit"),
        ("kit 3, tom", "Expected a number or an action"),
        ("kit 4 +3", "“+3” does not fit"),
        ("kit 4+", "Expected a number after 4+"),
        ("kit 2-5", "less than nothing"),
        ("kit 4/0", "zero"),
        ("kit health 3", "could be harm or a correction"),
        ("kit 6 injure", "Injure for Kit. Name"),
        ("kit dead, kit 3", "Kit is dead"),
        ("kit skip 3d", "not for particular characters"),
        ("+3d soon", "“soon” does not fit"),
    ],
)
def test_a_line_that_is_not_understood_says_why(text, reason):
    assert reason in refusal(party(), text)


def test_a_second_verb_is_for_the_same_character():
    enter(table := party(), "tom 6 bleed 2", selected=["Kit"])
    assert (lost(table), table["Tom"]["bleeding"]) == ({"Tom": 6}, 2)


def test_several_who_are_selected_each_take_an_action_that_is_for_one():
    enter(table := party(), "bleed 2", selected=["Kit", "Tom"])
    assert [one["bleeding"] for one in table.status["party"]] == [2, 2, 0, 0, 0]


def test_harm_to_the_dead_does_not_land_on_somebody_else():
    enter(table := party(), "tom dead")
    assert table["Tom"]["dead"]
    assert "Tom is dead" in refusal(table, "tom 5")
    assert "Tom is dead" in refusal(table, "tom bleed 1")
    enter(table, "tom alive")
    assert not table["Tom"]["dead"]


def test_interrupting_passes_over_the_idle_and_never_picks_another():
    table = party()
    table.do("rest", who=["Tom", "Jäger", "Sgt Kowalski"])
    assert "Kit is not working" in refusal(table, "interrupt kit")
    enter(table, "tom wakes")
    assert len(table.campaign.work) == 2
    enter(table, "interrupt all")
    assert not table.campaign.work


def test_work_that_is_shared_is_interrupted_once():
    table = party("squad", ("Tank", "Doc"), max_hits=8)
    table.do("lockdown")
    enter(table, "interrupt all")
    assert not table.campaign.work


def test_a_group_is_named_as_a_character_is():
    table = party(names=["Kit"])
    for name in ("Wolf", "Bear", "Boar"):
        table.do("add", name=name, max_health=20, group="Enemies", dead=name == "Boar")
    enter(table, "enemies 4")
    assert lost(table) == {"Wolf": 4, "Bear": 4}


@pytest.mark.parametrize("text", ["bandit 2 5", "b2 5", "ban 2 -5", "bandit2 5"])
def test_a_number_in_a_name_is_not_harm(text):
    enter(table := party(names=("Bandit 1", "Bandit 2", "Bandit 25")), text)
    assert lost(table) == {"Bandit 2": 5}


def test_a_number_that_could_be_a_name_or_harm_is_not_guessed():
    table = party(names=("Bandit", "Bandit 2"))
    assert "could be Bandit 2 or 2 for Bandit" in refusal(table, "bandit 2")
    enter(table, "bandit -2")
    assert lost(table) == {"Bandit": 2}


@pytest.mark.parametrize(
    ("text", "vitality", "guard"),
    [
        ("doran guard 3", 10, 2),
        ("doran 3 guard", 10, 2),
        ("doran spends 3 guard", 10, 2),
        ("doran 5 guard, doran 6, doran regains 1 guard 2 vitality", 6, 1),
        ("doran 4 gu, +1 guard", 10, 2),
        ("doran 5, +3", 8, 5),
    ],
)
def test_a_word_beside_the_number_names_a_pool(text, vitality, guard):
    enter(table := party("tiered", ["Doran"], max_vitality=10, max_guard=5), text)
    assert (table["Doran"]["vitality"], table["Doran"]["guard"]) == (vitality, guard)


def test_a_verb_that_could_be_the_name_of_a_wound_is_not_guessed():
    table = party("bedrest", ["Kit"])
    assert "could be Magic or the Name" in refusal(table, "kit 2 magic missile")
    assert enter(table, "kit 2 name magic missile").steps[0]["name"] == "magic missile"
    assert [step["do"] for step in enter(table, "kit 2, magic 3").steps] == ["wound", "magic"]


def test_one_letter_picks_from_a_row_of_buttons():
    table = party("bedrest", ("Sefa", "Glenfir", "Sam"))
    table.do("wound", who="Glenfir", levels=1)
    assert reply_to(table, "sefa treats glenfir s").dialog["result"] == "success"


def test_any_word_picks_an_injury():
    table = party()
    for name in ("Cracked rib", "Punctured lung"):
        table.do("injure", who="Kit", name=name, timer="1h")
    lung = table.state.anyone("Kit").injuries[1].id
    assert reply_to(table, "tom stabilizes kit lung").dialog["injury"] == lung


def test_dice_for_a_length_of_time_are_rolled_and_shown():
    reply = reply_to(party(), "injure kit cut recovery 2d6 days")
    assert (reply.dialog["recovery"], reply.outcome[0]) == ("12 days", (("info", "2d6 days = 12 days"),))


def test_a_note_keeps_its_commas():
    assert reply_to(party(), "note kit 3,tom 5").dialog == {"do": "note", "text": "kit 3,tom 5"}


def test_foes_are_named_together_and_are_not_of_the_party():
    table = party(names=["Kit"])
    table.do("add", name="Bandit", max_health=20, foe=True, count=2)
    table.do("add", name="Ogre", max_health=20, foe=True)
    enter(table, "enemies 4, bandits 1, all 2")
    assert lost(table) == {"Kit": 2, "Bandit 1": 5, "Bandit 2": 5, "Ogre": 4}


def test_a_word_that_two_actions_share_means_the_one_that_would_do_something():
    table = party("tiered", ["Cass"], max_vitality=10)
    assert "not working or resting" in refusal(table, "cass wakes")
    enter(table, "cass faints")
    assert enter(table, "cass wakes").steps[0]["do"] == "knock_out"
    table.do("full_rest")
    assert reply_to(table, "cass wakes").steps[0]["do"] == "interrupt"
    table.do("correct", who="Cass", unconscious=True)
    assert "could be Unconscious or Interrupt" in refusal(table, "cass wakes")


def test_a_condition_may_follow_the_harm():
    enter(table := party(), "kit 4 stunned 2 rounds")
    assert (lost(table), table["Kit"]["active_conditions"][0]["name"]) == ({"Kit": 4}, "Stunned")


def test_squad_heals_by_a_number_and_takes_a_damage_type_after_one():
    table = party("squad", ["Tank"], max_hits=10, armor=[{"name": "Plate", "dr": {"energy": 2}}])
    enter(table, "tank 7 en")
    enter(table, "heal tank 3, tank +1")
    assert table["Tank"]["hits"] == 10 - (7 - 2) + 3 + 1
