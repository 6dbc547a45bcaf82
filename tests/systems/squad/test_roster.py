"""Armor and weapons in a roster."""

import pytest

from tests.storage.importing import imported, plan
from tests.table import SYSTEMS, Table
from tracker.storage.tables.exporting import roster_csv

SQUAD = SYSTEMS["squad"]


def gear(headings, cells):
    [sheet] = imported(f"Name\tMax HITS\t{headings}\nOx\t16\t{cells}", system=SQUAD).party
    return gear_of(sheet)


def gear_of(sheet):
    armor = [(one.name, one.dr, one.lost) for one in sheet.armor]
    return armor + [(one.name, one.quality, one.accuracy, one.accessories) for one in sheet.weapons]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Armor\tDR", "Plate\tBallistic 3/4, Energy: 2"),
        ("Armor\tDR", "Plate\t3/4 Ballistic; 2 Energy"),
        ("Armour\tBallistic DR\tDR (energy)\tBlast DR", "Plate\t3/4\t2\t-"),
        ("Armor\tBallistic\tEnergy", "Plate\t3/4\t2"),
    ],
)
def test_armor_comes_with_its_dr_by_damage_type(headings, cells):
    assert gear(headings, cells) == [("Plate", {"Ballistic": 4, "Energy": 2}, {"Ballistic": 1})]


def test_a_dr_of_no_damage_type_is_pointed_out():
    assert gear("Armor\tDR", "Plate\t4") == [("Plate", {"General": 4}, {})]
    assert "listed as General" in plan("Name,Max HITS,Armor,DR\nOx,16,Plate,4", system=SQUAD).notes[0]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Weapons\tQuality\tAccuracy", "Rifle, Knife\t2; 0\t+10%; −5"),
        ("Weapon 1\tQuality 1\tAccuracy 1\tWeapon 2\tQuality 2\tAccuracy 2", "Rifle\t2\t10\tKnife\t\t-5"),
    ],
)
def test_each_weapon_gets_its_own_numbers(headings, cells):
    assert gear(headings, cells) == [("Rifle", 2, 10, ()), ("Knife", 0, -5, ())]


@pytest.mark.parametrize(
    ("cells", "place", "reason"),
    [("Rifle,good,", 3, "not a whole number"), (",2,", 3, "no weapon"), (",,5/4", 4, "above its maximum")],
)
def test_bad_gear_is_marked_in_its_cell(cells, place, reason):
    [fault] = plan(f"Name,Max HITS,Weapon,Quality,DR\nOx,16,{cells}", system=SQUAD).faults
    assert (fault.place, reason in fault.sentence) == (place, True)


def test_exported_gear_imports_again():
    table = Table(SQUAD)
    armor = [
        {"name": "Cloak"},
        {"name": "Plate", "dr": {"Small arms": 4, "Energy": 2}, "lost": {"Energy": 1}},
    ]
    weapons = [{"name": "Rifle, long", "quality": -1}, {"name": "Knife", "accessories": ["Grip", "Sheath"]}]
    table.do("add", name="Mule", max_hits=16, armor=armor, weapons=weapons)
    table.do("add", name="Wren", max_hits=9, armor=armor[1:], weapons=weapons[:1])
    again = imported(roster_csv(SQUAD, table.campaign).decode("utf-8-sig"), system=SQUAD)
    assert [gear_of(one) for one in again.party] == [gear_of(one) for one in table.campaign.party]
