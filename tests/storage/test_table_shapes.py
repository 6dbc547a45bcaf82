"""Rosters and injury tables as GMs lay them out, and what they can put right."""

import pytest

from tests.contract.stories import SYSTEMS as EVERY_SYSTEM
from tests.contract.stories import sample
from tests.storage.importing import CRITICAL, empty, healths, imported, plan, rows
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply
from tracker.storage.tables.exporting import injury_table_csv, roster_csv

SQUAD = SYSTEMS["squad"]


def marked(planned):
    return [(fault.row, fault.place) for fault in planned.faults]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,HP (current),HP (max)\nIlse,10,20", ""),
        ("Name,Hit Points,Hit Point Maximum,Temp HP\nIlse,10,20,3", "“Temp HP”"),
        ("Party Member Name,HP\nIlse,10 / 20", "“Party Member Name” is read as Name."),
        ("Name,Max HP,HP\nIlse,20,10 of 20", ""),
        ("Name,HP,Max HP\nIlse,50%,20", "A percentage for Health is taken of Max Health"),
        ("Name,Max HP,HP,Secret\nIlse,20,10,FALSE\n,,,FALSE\n,0,#N/A,FALSE", "Rows left out: 4"),
        ("Name,Ilse\nHP,10\nMax HP,20", "rows and columns are swapped"),
        (",Ilse\nHP,10\nMax HP,20", "is read as Name"),
        ("```csv\nName,Max HP,HP\nIl\u200bse,20,10\n```\n", ""),
        ("No.,Name,Max HP,HP\n,,(points),(points)\n1,Ilse,20,10\n2,,,", "Rows left out: 2"),
        ("Side,Name,Max HP,HP\nOurs,,,\n,Ilse,20,10", "the name of a group"),
        ("Player name,Hero's name,HP (current/max)\nSam,Ilse,10/20", "“Hero's name” is read as Name."),
        (",Hit Points,\nName,Max,Current\nIlse,20,10", "“Current” is read as Health."),
        ("Name|Max HP|HP\nIlse|20 (3d8 + 7)|10", ""),
    ],
)
def test_health_is_read_however_it_is_laid_out_and_each_guess_is_pointed_out(text, note):
    assert healths(text) == [("Ilse", 10, 20)]
    notes = " ".join(plan(text).notes)
    assert note in notes if note else not notes


def test_one_column_of_health_is_the_maximum():
    text = "name,cr,ac,hp\nWolf,1,13,11"
    assert healths(text) == [("Wolf", 11, 11)]
    assert plan(text).notes[0] == "“hp” is read as Max Health."


@pytest.mark.parametrize(("cells", "reason"), [("20,10/18", "does not agree"), ("50%,", "is a percentage")])
def test_health_that_cannot_be_right_is_marked(cells, reason):
    assert reason in plan(f"Name,Max HP,HP\nIlse,{cells}").faults[0].sentence


def test_characters_in_columns_are_told_even_by_another_games_headings():
    party = imported("Name,Ilse,Tam\nMax HP,9,8\nAC,12,13", system=SYSTEMS["bedrest"]).party
    assert [sheet.name for sheet in party] == ["Ilse", "Tam"]
    assert plan("Name,Ilse,Tam\nMax HP,9,lots").faults[0].sentence.startswith("Column C, row 2 (Max HP):")


def test_a_row_that_names_a_section_is_a_group_unless_the_gm_ticks_it():
    bedrest, text = SYSTEMS["bedrest"], "Name,End\nVanguard,\nIlse,5\n\nCamp,\nTam,6\nBoy,\nOsk,4"
    groups = [(one.name, one.group) for one in imported(text, system=bedrest).party]
    assert groups == [("Ilse", "Vanguard"), ("Tam", "Camp"), ("Boy", "Camp"), ("Osk", "Camp")]
    assert imported(text, system=bedrest, taken={2: True}).party[0].name == "Vanguard"


def test_a_rank_is_pointed_out_as_a_medics_and_left_out_if_it_is_no_number():
    assert plan("Name,Rank,Max HITS\nOx,8,16", system=SQUAD).notes == ["“Rank” is read as Medic Rank."]
    assert imported("Name,Rank,Max HITS\nOx,8,16", system=SQUAD, columns=["Rank="]).party[0].medic is None
    assert plan("Name,Rank,Max HITS\nOx,Sgt,16", system=SQUAD).notes == ["Columns left out: “Rank”."]


def test_the_gm_can_name_columns_edit_cells_and_leave_rows_out():
    text = "Nom,PV,Vie\nIlse,20,dix\nTam,?,?"
    choices = {
        "columns": ["Nom=Name", "pv=max_health", "C=Health"],
        "edits": {(2, 2): "10"},
        "taken": {3: False},
    }
    assert healths(text, **choices) == [("Ilse", 10, 20)]
    assert healths("Ilse,20\nTam,8", columns=["A=Name", "B=Max HP"]) == [("Ilse", 20, 20), ("Tam", 8, 8)]


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ("HP", "HEADING=COLUMN"),
        ("HP=Luck", "not a column"),
        ("PV=Health", "No column is headed"),
        ("HP=Health:days", "cannot be in"),
    ],
)
def test_a_column_that_cannot_be_meant_is_refused(column, reason):
    with pytest.raises(Refusal, match=reason):
        plan("Name,HP\nIlse,9", columns=[column])


def test_every_bad_cell_is_marked_at_once():
    text = "Injury,Time limit,Bleeding,Recovery\nCut,soon,-1,2 moons\nBurn,1h,some,later"
    assert marked(plan(text, "injuries")) == [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
    assert marked(plan("Name,Max HP,HP\nIlse,9,10\nTam,x,1\nOsk,9,11")) == [(2, 2), (3, 1), (4, 2)]


D66 = """\
D66,Injury,Lethal,Time limit,Effects during healing,Healing time
11–36,Stiff neck,No,-,No helmet,D6
41-65,Split gut,Yes,D6 hours,Cannot ride,2D6
66,Lost ear,No,-,-,Permanent
"""


def test_a_missing_unit_is_asked_once_for_its_column():
    planned = plan(D66, "injuries")
    assert marked(planned) == [(2, 5), (3, 5)]
    assert [fault.question for fault in planned.problems] == ["unit"]
    assert rows(D66, columns=["Healing time=days"]) == [
        ("11-36", "Stiff neck", {"effect": "No helmet", "recovery": "D6 days"}),
        ("41-65", "Split gut", {"timer": "D6 hours", "effect": "Cannot ride", "recovery": "2D6 days"}),
        ("66", "Lost ear", {"recovery": "Permanent"}),
    ]


@pytest.mark.parametrize("heading", ["Recovery (days)", "Healing time in days", "Days to heal"])
def test_a_headings_unit_goes_to_the_cells_that_have_none(heading):
    cells = {"4": "4 days", "2d6+1": "2d6+1 days", "2-3": "2-3 days", "1 month": "1 month"}
    text = f"Injury,{heading}\n" + "".join(f"Cut {cell},{cell}\n" for cell in cells)
    assert [inputs["recovery"] for _, _, inputs in rows(text)] == list(cells.values())


def test_what_could_be_dice_or_a_fixed_time_is_asked():
    text = "Injury,Recovery\nCut,1d12h"
    assert [fault.question for fault in plan(text, "injuries").faults] == ["dice"]
    assert rows(text, columns=["Recovery=dice"])[0][2] == {"recovery": "1d12 h"}
    assert rows(text, columns=["Recovery=fixed"])[0][2] == {"recovery": "1d 12h"}


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Injury\n1,99,Cut\n100,100,Burn",
        "Result,Injury\n01-99,Cut\n00,Burn",
        "1-99,Cut\n100,Burn",
        "d100,Injury\n1-99,Cut\n0,Burn",
        "Roll,Injury\n1-99,Cut\n100,Burn\nTotal,2",
    ],
)
def test_rolls_are_found_however_they_are_headed_and_the_guess_is_pointed_out(text):
    assert rows(text) == [("1-99", "Cut", {}), ("100", "Burn", {})]
    assert plan(text, "injuries").notes


@pytest.mark.parametrize(
    ("cell", "read"), [("One week", "1 week"), ("(1d4+1) days", "1d4+1 days"), ("Permanent*", "Permanent")]
)
def test_durations_are_read_as_books_word_them(cell, read):
    assert rows(f"Injury,Recovery\nCut,{cell}") == [("", "Cut", {"recovery": read})]


def test_a_header_is_not_overruled_by_names_that_could_be_headings():
    assert healths("Name,Max HP\nHealth,3\nLevel,4") == [("Health", 3, 3), ("Level", 4, 4)]


def test_gaps_and_overlaps_are_pointed_out():
    assert plan("Roll (d8),Injury\n1-3,Cut\n3-4,Burn\n6-7,Bruise", "injuries").notes == [
        "On 1d8, the injury table has a gap at 5 and 8.",
        "Rows of the injury table overlap at 3 (Cut and Burn).",
    ]


def test_rows_of_one_name_all_keep_their_rolls():
    assert rows("Roll,Injury,Effect\n1,Cut,Stings\n2,Cut,Bleeds\n3-4,Cut,Stings") == [
        ("1, 3-4", "Cut", {"effect": "Stings"}),
        ("2", "Cut (2)", {"effect": "Bleeds"}),
    ]


def test_a_second_table_gets_a_name_and_the_same_one_again_replaces_itself():
    first = imported(text := "Roll,Injury\n1-6,Cut", "injuries")
    assert imported(text, "injuries", campaign=first).templates == first.templates
    second = imported("Roll,Injury\n1-6,Burn", "injuries", campaign=first)
    assert [(one.table, one.name) for one in second.templates] == [("", "Cut"), ("Pasted", "Burn")]


def test_sections_of_an_injury_table_are_tables():
    templates = imported("Roll,Injury\nFire,\n1-6,Burn\nFrost,\n1-6,Burn", "injuries").templates
    assert [one.table for one in templates] == ["Fire", "Frost"]


def test_a_published_table_needs_none_of_the_systems_own_columns():
    assert rows("roll,title,description\n1-6,Cut,It stings", system=SYSTEMS["tiered"])[0][1] == "Cut"


def test_the_exported_tables_keep_their_rolls_in_a_form_that_is_no_date():
    steps = [
        {
            "do": "template",
            "name": "Cut",
            "roll": "1-2, 5",
            "table": "Blades",
            "dice": "d6",
            "bleeding": "1d4",
        },
        {"do": "template", "name": "Cut", "roll": "-1 to 0", "recovery": "Permanent"},
    ]
    campaign = apply(CRITICAL, empty(), steps).campaign
    text = injury_table_csv(CRITICAL, campaign).decode("utf-8-sig")
    assert "1 to 2, 5" in text
    assert imported(text, "injuries").templates == campaign.templates


@pytest.mark.parametrize("system", EVERY_SYSTEM.values(), ids=EVERY_SYSTEM)
def test_the_exported_party_imports_again(system):
    campaign = sample(system).campaign
    again = imported(roster_csv(system, campaign).decode("utf-8-sig"), system=system)
    assert roster_csv(system, again) == roster_csv(system, campaign)
    keys = {column.key.partition(".")[0] for column in system.table("roster").columns} - {"armor", "weapons"}
    assert [one.model_dump(include=keys) for one in again.party] == [
        one.model_dump(include=keys) for one in campaign.party
    ]
