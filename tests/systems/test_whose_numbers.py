"""A journal entry is filed first under the character whose numbers it changes, and not under their helper."""

import re

from tests.table import Table
from tracker.reports.rests import Rests


def test_a_lockdown_sums_up_a_repair_under_the_armors_owner_and_each_piece_apart():
    table = Table("squad")
    table.do("add", name="Sparks", max_hits=10, engineer={})
    armor = [{"name": "Plate", "dr": {"kinetic": 8}}, {"name": "Helm", "dr": {"kinetic": 3}}]
    table.do("add", name="Tank", max_hits=20, armor=armor, weapons=[{"name": "Cannon"}])
    table.do("stock", cores=3)
    for piece in ("Plate", "Helm"):
        table.do("damage_armor", who="Tank", armor=piece, amount=2)
    job = {"engineer": "Sparks", "who": "Tank"}
    repairs = [{**job, "armor": piece, "amount": 2} for piece in ("Plate", "Helm")]
    table.do("lockdown", repairs=repairs, weapon_work=[{**job, "job": "customise", "success": True}])
    table.do("advance", by="6h")
    summary = Rests(table.system, table.campaign).folded(table.journal)[-1].as_text(table.campaign.calendar)
    assert re.search("Tank: [^;]*Plate kinetic DR 6 → 8, Helm kinetic DR 1 → 3", summary)
    assert "Sparks:" not in summary


def test_the_squads_purchases_are_nobodys_own():
    table = Table("squad")
    table.do("add", name="Tank", max_hits=20)
    table.do("stock", item="Foam", heals=4)
    table.do("r_and_r", purchases={"Foam": 2})
    entries = table.do("advance", by="1w").entries
    assert [entry.about for entry in entries if entry.text == "The squad restocks with 2 Foam."] == [()]


def test_field_treatment_is_filed_under_the_patient():
    table = Table("critical")
    table.do("add", name="Mara", max_health=10)
    table.do("add", name="Dov", max_health=10)
    table.do("damage", who="Dov", amount=5)
    table.do("field_treatment", healer="Mara", who="Dov", takes="1m", result={"success": True, "hits": 2})
    treated = table.do("advance", by="1m").entries[0]
    assert treated.about == (table["Dov"]["id"], table["Mara"]["id"])


def test_a_heal_is_filed_under_the_patient():
    table = Table("tiered")
    table.do("add", name="Ansa", max_vitality=10)
    table.do("add", name="Brom", max_vitality=10, vitality=2)
    (healed,) = table.do("heal", healer="Ansa", who="Brom", check=20, dice=5).entries
    assert healed.about == (table["Brom"]["id"], table["Ansa"]["id"])
