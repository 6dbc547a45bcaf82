"""Rosters and injury tables are read as their authors meant them."""

import json
import zipfile

import pytest

from tests.storage.importing import CRITICAL, SAVED, healths, imported, plan, rows
from tests.table import SYSTEMS
from tracker.engine.simulation.injury_tables import tables_of
from tracker.storage.errors import StorageError
from tracker.storage.tables.sources import read_sheets

FIFTH = SYSTEMS["srd5"]


def fifth(text, *keys):
    return [tuple(sheet.values.get(key) for key in keys) for sheet in imported(text, system=FIFTH).party]


@pytest.mark.parametrize(
    ("heading", "cells", "modifiers"),
    [
        ("CON", ("14", "9"), [2, -1]),
        ("Constitution", ("16 (+3)", "3"), [3, -4]),
        ("Con score", ("5", "4"), [-3, -3]),
        ("Con", ("+6", "0"), [6, 0]),
        ("Con", ("5", "2"), [5, 2]),
        ("Con mod", ("7", "2"), [7, 2]),
    ],
)
def test_a_score_becomes_the_rulebooks_modifier(heading, cells, modifiers):
    text = f"Name,{heading}\nAda,{cells[0]}\nBo,{cells[1]}"
    assert fifth(text, "con") == [(modifier,) for modifier in modifiers]


def test_the_preview_says_what_scores_became():
    assert "14 is +2 and 9 is −1" in " ".join(plan("Name,CON\nAda,14\nBo,9", system=FIFTH).notes)


@pytest.mark.parametrize(
    ("cell", "expected"), [("3", (3, None, "d8")), ("4d10", (4, None, "d10")), ("2/5 d6", (2, 5, "d6"))]
)
def test_hit_dice_are_what_is_left_of_the_levels_maximum(cell, expected):
    text = f"Name,Level,Temp HP,Hit Dice\nAda,5,4,{cell}"
    assert fifth(text, "temporary", "hit_dice", "max_hit_dice", "hit_die") == [(4, *expected)]


def test_a_track_that_starts_empty_is_not_taken_for_its_maximum():
    assert fifth("Name,Exhaustion\nAda,2", "exhaustion", "max_exhaustion") == [(2, None)]


@pytest.mark.parametrize(("cell", "health"), [("- / -", 9), ("n/a / n/a", 9), ("– / 9", 9), ("4 / -", 4)])
def test_either_half_of_a_pool_may_be_blank(cell, health):
    assert healths(f"Name,Max HP,HP\nAda,9,{cell}") == [("Ada", health, 9)]


def test_a_known_word_among_the_data_makes_no_header():
    text = "beast,bonus,side\nrat,1,npc\nAda,2,pc\nBo,0,pc"
    assert [sheet.name for sheet in imported(text, system=FIFTH).party] == ["rat", "Ada", "Bo"]


def test_a_file_that_ends_within_a_letter_is_refused_by_name(tmp_path):
    (path := tmp_path / "party.csv").write_bytes("Name,Max HP\nZoë,12\nRenée,9\nSø".encode()[:-1])
    with pytest.raises(StorageError, match=r"party\.csv.*cut short.*line 4"):
        read_sheets(path, CRITICAL.tables)


@pytest.mark.parametrize("heading", ["Time limit unit", "Unit"])
def test_each_row_takes_its_unit_from_a_column_of_units(heading):
    text = f"Roll;Injury;Time limit;{heading}\n1;Cut;2;Days\n2;Stab;1d6;hour(s)\n3;Nick;;"
    assert [inputs.get("timer") for _, _, inputs in rows(text)] == ["2 days", "1d6 hours", None]


@pytest.mark.parametrize("heading", ["1d6 + 1d8", "Roll (d6+d8)"])
def test_a_table_may_be_rolled_with_two_kinds_of_dice(heading):
    [table] = tables_of(imported(f"{heading},Injury\n2-9,Cut\n10-14,Stab", "injuries").templates)
    assert (str(table.dice), table.dice.highest, table.flaws()) == ("1d6 + 1d8", 14, [])


@pytest.mark.parametrize(
    "cell", ["**Bad Ear** -1 to hear.", "**Bad Ear.** -1 to hear.", "__Bad Ear__: -1 to hear."]
)
def test_bold_words_at_the_start_are_the_name(cell):
    assert rows(f"| d4 | Injury |\n|-|-|\n| 1-4 | {cell} |") == [
        ("1-4", "Bad Ear", {"effect": "-1 to hear."})
    ]


def test_bold_words_in_an_effect_are_only_emphasis():
    [(_, _, inputs)] = rows("| d4 | Injury | Effect |\n|-|-|-|\n| 1-4 | Cut | **Half** speed |")
    assert inputs == {"effect": "Half speed"}


def test_a_name_that_is_partly_bold_stays_whole():
    assert rows("| d4 | Injury |\n|-|-|\n| 1-4 | **Broken** arm |") == [("1-4", "Broken arm", {})]
    assert healths("| Name | HP |\n|-|-|\n| **Ada** the Bold | 9 |") == [("Ada the Bold", 9, 9)]


@pytest.mark.parametrize(("numbers", "rolls"), [((11, 12), ["11", "12"]), ((3, 3), ["", ""])])
def test_rising_numbers_are_rolls_whatever_their_heading(numbers, rolls):
    assert [roll for roll, _, _ in rows("ref;injury\n{};Cut\n{};Stab".format(*numbers))] == rolls


def foundry(description, name="Bite"):
    result = {"range": [1, 1], "name": name, "description": description}
    [(_, name, inputs)] = rows(json.dumps({"name": "Bites", "results": [result]}))
    return name, inputs


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("A [[/save ability=con dc=15]] or be &amp;Reference[Stunned].", "A DC 15 Con save or be Stunned."),
        ("[[/check athletics 12 format=long]]", "DC 12 Athletics check"),
        ("[[/damage 2d6 type=fire average=true]]", "2d6 fire"),
        ("[[/save dex 10]]{Dodge} or &Reference[condition=prone apply=false]", "Dodge or prone"),
        ("@Check[fortitude|dc:20] or @Damage[2d6[acid]]", "DC 20 Fortitude check or 2d6 acid"),
    ],
)
def test_foundrys_markup_reads_as_words(markup, words):
    assert foundry(markup) == ("Bite", {"effect": words})


@pytest.mark.parametrize(
    "secret",
    [
        '<section class="secret" id="a"><p>Cursed.</p></section>',
        "<section id='a' class='wide secret'><section></section>Cursed.</section>",
        '<div class="secret">Cursed.',
    ],
)
def test_a_secret_section_goes_to_the_gm_notes(secret):
    assert foundry(f"<p>It itches.</p>{secret}") == ("Bite", {"effect": "It itches.", "gm_notes": "Cursed."})
    assert foundry(secret, name="") == ("Result 1", {"gm_notes": "Cursed."})


def test_a_long_result_with_no_name_is_named_by_its_first_words():
    words = "The leg will not bear weight " + "and it aches " * 9 + "all day"
    assert foundry(words, name="") == ("The leg will not bear weight…", {"effect": words})


ROWS = [("Group", "Name", "Max HP"), ("Scouts", "Ada", "9"), ("", "Bo", "8"), ("", "Cy", "7")]


def xlsx_sheet():
    """Row 3 is hidden, and A2 is merged with A3."""
    body = ""
    for number, row in enumerate(ROWS, 1):
        cells = "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row)
        body += f'<row r="{number}" hidden="{int(number == 3)}">{cells}</row>'
    return f'<worksheet><sheetData>{body}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>'


def ods_content():
    body = ""
    for number, row in enumerate(ROWS, 1):
        cells = "".join(
            f'<table:table-cell office:value-type="string" table:number-rows-spanned="{1 + (cell == "Scouts")}">'
            f"<text:p>{cell}</text:p></table:table-cell>"
            for cell in row
        )
        visibility = "collapse" if number == 3 else "visible"
        body += f'<table:table-row table:visibility="{visibility}">{cells}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="A">{body}</table:table>'
    return f"<office:document-content {spaces}>{table}</office:document-content>"


@pytest.mark.parametrize(
    ("name", "part", "content"),
    [("party.xlsx", "xl/worksheets/sheet1.xml", xlsx_sheet()), ("party.ods", "content.xml", ods_content())],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_fills_its_rows_and_hidden_rows_are_pointed_out(tmp_path, name, part, content):
    with zipfile.ZipFile(SAVED / name) as saved, zipfile.ZipFile(tmp_path / name, "w") as changed:
        for member in saved.namelist():
            changed.writestr(member, content if member == part else saved.read(member))
    planned = plan(tmp_path / name)
    assert [row.get("group") for row in planned.rows.values()] == ["Scouts", "Scouts", None]
    assert "Rows that are hidden in the workbook are read too: 3." in planned.notes
