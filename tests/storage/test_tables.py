import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.importing import CRITICAL, empty, imported, plan
from tests.table import SYSTEMS
from tracker.engine.base.refusal import Refusal
from tracker.engine.simulation.play import apply
from tracker.storage.tables.exporting import injury_table_csv


@pytest.mark.parametrize(
    "text",
    [
        'Name,Max Health,Vigor\n"Dov, the Red",12,-1\nMära,9,2\n',
        'max_health, VIGOR, name\r\n12, -1, "Dov, the Red"\r\n9, +2, Mära',
        "Character;Max HP;Vigour\rDov, the Red;12,0;−1\rMära;9;2\r",
        "Name\tHealth (maximum)\tVigor\t\nDov, the Red\t12.00\t-1\t\n Mära \t9\t2\t\n",
        '"Our" party, spring;;\n\nName;Max Health;Vigor\n;;\nDov, the Red;12;-1\n\nMära;9;2\n;;\n',
        "Name;Max Health;Vigor\nDov, the Red;1,2E+01;-1\nMära;９;2\nTotal:;21;1",
        "Name;Max Health;Vigor\nDov, the Red;12;-1\nMära;9;2\nTotal;21;1\nAverage;10,5;0,5",
        "Build;Name;Max Health;Vigor\nStocky;Dov, the Red;12;-1\nAverage;Mära;9;2\nTotal;2;21;1",
        "Character;Health;Skills\nName;Max HP;Vigor\nDov, the Red;12;-1\nMära;9;2",
        "sep=;\nName;Max Health;Vigor\nDov, the Red;12;-1\nName;Max Health;Vigor\nMära;9;2\n",
        "Name\n\tName\tMax Health\tVigor\tHP\n\tDov, the Red\t12\t-1\tn/a\n\tMära\t9\t2\n",
    ],
)
def test_a_roster_reads_alike_however_a_spreadsheet_saved_it(text):
    party = [(sheet.name, sheet.health, sheet.max_health, sheet.vigor) for sheet in imported(text).party]
    assert party == [("Dov, the Red", 12, 12, -1), ("Mära", 9, 9, 2)]


def test_lists_ticks_percentages_and_notes_come_in():
    text = 'Name,Max HP,Medicine,Expertise,Secret,Notes\nDov,9,55%,"Surgery; Herbs",X,"Two\nlines"'
    [dov] = imported(text).party
    assert (dov.medicine, dov.expertises, dov.secret, dov.gm_notes) == (
        55,
        ("Surgery", "Herbs"),
        True,
        "Two\nlines",
    )


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_heading_of_every_table_means_its_own_column(system):
    for table in system.tables:
        for column in table.columns:
            others = [other.label for other in table.columns if other is not column]
            for heading in (column.label, *column.aliases, *({column.key} - {"dice"})):
                grid = plan(
                    "\t".join([heading, *others]) + f"\n{(*column.choices, 1)[0]}", table.id, system
                ).grid
                assert grid.columns.get(0) == column, heading


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_takes_a_roster_of_its_required_columns(system):
    needed = [column.label for column in system.table("roster").columns[1:] if column.required]
    text = ",".join(["Name", *needed]) + "\n" + ",".join(["Dov", *["9"] * len(needed)])
    assert [sheet.name for sheet in imported(text, system=system).party] == ["Dov"]


def test_a_squads_medics_weapons_and_items_come_in():
    squad = SYSTEMS["squad"]
    [doc] = imported(
        'Name,Max HP,Medic Tier,Medic Rank,Weapons\nDoc,12,2,3,"Rifle, Knife"', system=squad
    ).party
    assert (doc.medic.tier, doc.medic.rank, [one.name for one in doc.weapons]) == (2, 3, ["Rifle", "Knife"])
    stock = imported("Name,Heals,Qty\nFoam,6,3", "items", squad).stock
    assert [(item.name, item.heals, item.count) for item in stock] == [("Foam", 6, 3)]


def test_pasted_cells_keep_their_quotation_marks():
    text = 'Name\tMax HP\tNotes\n"Doc" Holliday\t9\t"Says\n""hi"" a lot"\n'
    [doc] = imported(text).party
    assert (doc.name, doc.gm_notes) == ('"Doc" Holliday', 'Says\n"hi" a lot')


def test_a_squad_roster_says_no_with_zeros_and_empty_boxes():
    text = "Name,Max HP,Tier,Rank,Engineer\nOx,9,0,0,FALSE\nDoc,9,0,3,x"
    ox, doc = imported(text, system=SYSTEMS["squad"]).party
    assert (ox.medic, ox.engineer) == (None, None)
    assert (doc.medic.tier, doc.medic.rank, doc.engineer.quick_repair) == (0, 3, False)


def test_no_timer_and_no_procedure_may_be_written_no():
    [cut] = imported("Injury,Unstable,Procedure,Recovery\nCut,No,No,3d", "injuries").templates
    assert cut.inputs == {"recovery": "3d"}


def test_rows_of_one_item_add_up_unless_they_disagree():
    squad, text = SYSTEMS["squad"], "Item,Heals,Repairs,Count\nPatch,1,0,5\npatch,{},0,2"
    [patch] = imported(text.format(1), "items", squad).stock
    assert (patch.heals, patch.repairs, patch.count) == (1, None, 7)
    [fault] = plan(text.format(4), "items", squad).faults
    assert fault.sentence.startswith("Row 3, column A (Item): “patch” is another item in row 2.")


def test_an_item_that_the_table_describes_anew_is_pointed_out():
    squad = SYSTEMS["squad"]
    stocked = imported("Item,Heals\nFoam,4", "items", squad)
    assert plan("Item,Count\nFoam,1", "items", squad, stocked).notes == []
    assert plan("Item,Heals\nFoam,6", "items", squad, stocked).notes == [
        "Every Foam in the stock restores 4 HITS. From now on it restores 6 HITS."
    ]


def test_what_is_left_out_is_listed():
    notes = plan("Party\nCharacter,Name,Max HP,Class,\nThe Red,Dov,9,Bard,7\nTotal,,9\n").notes
    assert notes == [
        "Columns left out: “Character”, “Class” and column E.",
        "Rows left out: 1 (“Party”) and 4 (“Total 9”).",
    ]


def test_a_name_that_is_already_in_the_party_is_pointed_out():
    text = "Name,Max HP\nDov,9"
    assert plan(text, campaign=imported(text)).notes == ["More than one character has the name “Dov”."]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Mara,twelve,1", "Row 4, column B (Max HP): “twelve” is not a whole number."),
        ("Mara,9.5,1", "Row 4, column B (Max HP): “9.5” is not a whole number."),
        ("Mara,1.000,1", "Row 4, column B (Max HP): “1.000” could be thousands or a fraction."),
        (",9,1", "Row 4, column A (Name): Name is needed."),
        ("Mara", "Row 4, column B (Max HP): Max Health is needed."),
        ("Mara,9,10", "Row 4, column C (HP): Health cannot be above its maximum of 9."),
        ("Mara,1,200,5", "Row 4: It has more cells than the header."),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(row, fault):
    assert plan(f"Name,Max HP,HP\nDov,9,9\n\n{row}\nTam,9,9").faults[0].sentence.startswith(fault)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\n \n", "empty"),
        ("Dov,9\n", "No row is a header"),
        ("Name,Vigor\nDov,1", "no column for Max Health"),
        ("Name,Max HP\n", "no rows"),
        ("Name,Max HP,HP,Current HP\nDov,9,8,7", "C .* and column D .* both mean Health"),
        ('Name,Max HP\n"Dov,9\nMara,9\n', "Row 2 has a quotation mark"),
        ('Name\tMax HP\tNotes\nDov\t9\tCursed\nMara\t9\t"\nTam\t9\t"\n', "Row 3 has a lone quotation mark"),
        ('Name,Notes,Max HP\nDov,Cursed,9\nMara,",9\nTam,",9\n', "Row 3 has a lone quotation mark"),
        pytest.param("Name,Max HP\n" + "Dov,9\n" * 1_001, "at most 1,000 characters", id="party"),
        pytest.param("Name,Max HP\n" + "Dov,9\n" * 100_000, "limit of 5,000 rows", id="rows"),
        pytest.param("Name,Max HP" + "\n" * 5_000_000, "limit of 5,000 rows", id="empty rows"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(text, reason):
    try:
        said = plan(text).faults[0].sentence
    except Refusal as refusal:
        said = refusal.reason
    assert re.search(reason, said)


def test_an_injury_table_becomes_templates():
    text = "Injury,Unstable,Surgery,Recovery time\nGut wound,1d6 hours,Advanced Treatment,3 weeks\nSprain,-,none,2d"
    assert [(one.name, one.inputs) for one in imported(text, "injuries").templates] == [
        ("Gut wound", {"timer": "1d6 hours", "procedure": "advanced", "recovery": "3 weeks"}),
        ("Sprain", {"recovery": "2d"}),
    ]


def test_two_injuries_of_one_name_are_refused_since_one_would_be_lost():
    [fault] = plan("Name,Effect\nGash,a\ngash,b", "injuries").faults
    assert fault.sentence.startswith("Row 3, column A (Name): “gash” is also in row 2.")


AWKWARD = st.text("=+-@' \t\r\n,;\"aé", min_size=1, max_size=6)


@settings(max_examples=200)
@given(name=AWKWARD.filter(str.strip) | st.just("=SUM(A1)"), notes=AWKWARD)
def test_the_exported_table_holds_no_formula_and_imports_again_unchanged(name, notes):
    step = {"do": "template", "name": name, "gm_notes": notes, "timer": "1d6 hours", "bleeding": 2}
    campaign = apply(CRITICAL, empty(), [{**step, "treatment_required": True}]).campaign
    text = injury_table_csv(CRITICAL, campaign).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    assert imported(text, "injuries").templates == campaign.templates


TABLES = [(system, table) for system in SYSTEMS.values() for table in system.tables]
CELLS = st.sampled_from(["", "Dov", "9", "-1", "yes", "1d6 days", '"', "9" * 30, "grave"]) | st.text(
    max_size=6
)


@settings(max_examples=200)
@given(st.data())
def test_any_text_is_imported_or_refused_with_a_reason(data):
    system, table = data.draw(st.sampled_from(TABLES))
    optional = st.lists(
        st.sampled_from([one for one in table.columns if not one.required]), unique=True, max_size=3
    )
    header = [one.label for one in (*(one for one in table.columns if one.required), *data.draw(optional))]
    rows = data.draw(st.lists(st.lists(CELLS, max_size=len(header) + 1), max_size=3))
    text = "\n".join(map(data.draw(st.sampled_from(",;\t")).join, [header, *rows]))
    try:
        planned = plan(data.draw(st.just(text) | st.text()), table.id, system)
    except Refusal as refusal:
        assert refusal.reason
    else:
        assert planned.faults or apply(system, empty(system), planned.steps).entries
