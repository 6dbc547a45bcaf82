"""A hit with DR, armor loss and a Wound, and healing that is no treatment."""

from tests.systems.squad.test_worksheets import Dialog
from tracker.engine.entry.quick.entry import understand


def test_current_dr_of_the_type_comes_off_and_with_no_type_nothing_does(squad):
    squad.do("damage_armor", who="Tank", damage_type="energy", amount=2)
    squad.do("damage", who="Tank", amount=9, damage_type="Energy")
    assert "9 Energy, −4 for DR" in squad.told()[-1]
    squad.do("damage", who="Tank", amount=3)
    assert (squad["Tank"]["hits"], squad["Tank"]["fresh"]) == (17, 8)
    assert squad.described("Tank").defence == "DR kinetic 12 · energy 4"


def test_the_dr_of_all_pieces_adds_up_and_an_unknown_type_gets_a_warning(squad):
    squad.do("armor", who="Ghost", name="Shield", ratings=[{"damage_type": "Kinetic", "maximum": 2}])
    squad.do("damage", who="Ghost", amount=7, damage_type="kinetic")
    assert squad["Ghost"]["hits"] == 8
    assert squad.do("damage", who="Ghost", amount=1, damage_type="acid").warnings
    assert squad["Ghost"]["hits"] == 7


def test_a_hit_that_the_armor_stops_breaks_no_leave(squad):
    squad.do("r_and_r")
    squad.do("damage", who="Tank", amount=12, damage_type="kinetic")
    assert (squad["Tank"]["hits"], squad["Tank"]["busy"]) == (25, True)


def test_one_dialog_takes_the_hit_the_armor_lost_and_a_wound(squad):
    squad.do("template", name="Gut shot", effect="No running")
    dialog = Dialog(squad, "damage", who=squad["Tank"]["id"], amount=15)
    dialog.choose("Damage type", "kinetic")
    dialog.set("Armor lost", 2)
    dialog.set("Wound", True)
    dialog.set("Name", "Gut shot")
    squad.campaign = dialog.proposal.start.outcome.campaign
    tank = squad.state.character("Tank")
    assert (tank.hits, tank.dr_against("kinetic")) == (22, 10)  # the hit met all 12 DR
    assert [(wound.name, wound.effect) for wound in tank.injuries] == [("Gut shot", "No running")]


def test_a_fault_in_any_part_refuses_the_whole_hit(squad):
    assert squad.refused("damage", who="Tank", amount=5, wound={"name": 3}).field == ("wound", "name")
    assert "no armor" in squad.refused("damage", who="Doc", amount=5, armor_lost=1).reason


def test_healing_is_no_treatment(squad):
    squad.do("damage", who="Tank", amount=11)
    squad.do("heal", who="Tank", amount=2)
    assert [squad["Tank"][fact] for fact in ("hits", "fresh", "locks")] == [16, 9, []]


def test_quick_entry_knows_armor_damage_types_and_healing(squad):
    for line in ("tank armor 1 energy", "tank 9 energy", "tank +1"):
        (step,) = understand(squad.state, line).steps
        squad.do(step.pop("do"), **step)
    assert squad["Tank"]["hits"] == 25 - (9 - 5) + 1


def test_weapon_work_is_done_for_a_soldier_and_not_on_them(squad):
    squad.do("lockdown", weapon_work=[{"engineer": "Wrench", "who": "Ghost", "job": "customise"}])
    squad.do("advance", by="6h")
    assert squad.refused("answer").reason == "Weapon work for Ghost by Wrench has ended. How did it go?"
