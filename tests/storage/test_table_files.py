"""Workbooks, encodings, Markdown and RollTables."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.storage.importing import CRITICAL, SAVED, healths, imported, plan, rows
from tracker.engine.base.refusal import Refusal
from tracker.storage.errors import StorageError
from tracker.storage.tables.sources import read_sheets, sheets_of


@pytest.mark.parametrize(
    "name", ["party.xlsx", "party.ods", "party.xls", "party-cp1252.csv", "party-utf16.csv"]
)
def test_a_roster_reads_alike_in_each_form_that_libreoffice_saves(name):
    party = [
        (one.name, one.health, one.max_health, one.medicine, one.secret)
        for one in imported(SAVED / name).party
    ]
    assert party == [("Renée", 9, 14, 55, False), ("Björn “Ox”", 16, 16, 0, True)]


def test_the_sheet_that_fits_is_taken_and_a_roll_that_became_a_date_is_named():
    [fault] = plan(SAVED / "party.xlsx", "injuries").faults
    assert fault.sentence.startswith("Row 2, column A (d6): “2026-01-02” is a date")
    assert rows(SAVED / "party.xlsx", edits={(2, 0): "1-2"}) == [
        ("1-2", "Stiff neck", {"recovery": "4 days"}),
        ("3-5", "Split lip", {"recovery": "1d4+1 days"}),
        ("6", "Lost ear", {"recovery": "Permanent"}),
    ]


def test_a_workbooks_cell_is_named_as_the_spreadsheet_names_it():
    [fault] = plan(SAVED / "party.ods", edits={(4, 3): "99"}).faults
    assert fault.sentence.startswith("Row 4, column D (HP):")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Zoë", "李雷"]),
        ("utf-8-sig", ["Zoë", "李雷"]),
        ("utf-16", ["Zoë", "李雷"]),
        ("cp1252", ["Søren", "François"]),
        ("cp1250", ["Łucja Żółć", "Przemysław"]),
        ("cp1251", ["Василиса", "Добрыня"]),
    ],
)
def test_text_is_read_in_the_encodings_that_spreadsheets_write(tmp_path, encoding, names):
    (path := tmp_path / "party.csv").write_text(
        "Name;Max HP\n" + "".join(f"{name};9\n" for name in names), encoding
    )
    assert healths(path) == [(name, 9, 9) for name in names]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"PK\x03\x04" + bytes(40), "damaged"),
        ((SAVED / "party.xls").read_bytes()[:1500], "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (b'{"months": []}', "not a RollTable"),
        (b'{"results": [', "cut short"),
    ],
    ids=["zip", "xls", "picture", "other JSON", "half of JSON"],
)
def test_a_file_that_holds_no_table_is_refused_by_its_cause(tmp_path, data, reason):
    (path := tmp_path / "party").write_bytes(data)
    with pytest.raises(StorageError, match=reason):
        read_sheets(path, CRITICAL.tables)


def altered(folder, name, member, before, added):
    """A saved workbook with more XML put in."""
    with (
        zipfile.ZipFile(SAVED / name) as old,
        zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for one in old.namelist():
            text = old.read(one)
            new.writestr(
                one, text.replace(before.encode(), (added + before).encode(), 1) if one == member else text
            )
    return folder / name


def with_cells(folder, *cells, sheet=1):
    xml = "".join(f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>' for column, row in cells)
    return altered(folder, "party.xlsx", f"xl/worksheets/sheet{sheet}.xml", "</sheetData>", xml)


@pytest.mark.parametrize("corner", [("XFD", 1_048_576), ("BZ", 1_048_576)], ids=["500 GB", "2.6 GB"])
def test_a_small_workbook_with_a_cell_far_from_the_rest_is_refused(tmp_path, corner):
    with pytest.raises(StorageError, match="over the limit"):
        plan(with_cells(tmp_path, corner))


def test_a_small_workbook_of_repeated_cells_is_refused(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    with pytest.raises(StorageError, match="over the limit"):
        plan(altered(tmp_path, "party.ods", "content.xml", "</table:table>", row))


@pytest.mark.parametrize(
    "cell", ['<c r="A9" t="e"><f>1/0</f><v>#DIV/0!</v></c>', '<c r="A9"><f>1+1</f><v/></c>']
)
def test_a_formula_with_no_result_is_pointed_out(tmp_path, cell):
    path = altered(
        tmp_path, "party.xlsx", "xl/worksheets/sheet1.xml", "</sheetData>", f'<row r="9">{cell}</row>'
    )
    assert "read as blank" in plan(path).notes[0]
    assert "read as blank" not in plan(SAVED / "party.xlsx").notes[0]


def test_a_sheet_that_is_too_long_does_not_keep_another_out(tmp_path):
    path = with_cells(tmp_path, *(("A", row) for row in range(10, 6_000)), sheet=2)
    assert read_sheets(path, CRITICAL.tables)[1].fault == "The table is over the limit of 5,000 rows."
    assert len(imported(path).party) == 2


NOTES = """\
# Our rules
Some words | with a bar.

## Falls
| d20 | Lingering injury |
|:---:|---|
| 1 | **Lost ear** You hear \\| less. |
| 2–20 | *Stiff neck.* No [helmet](gear.md)<br>for a while. |

## Prices
Item | Cost
--- | ---
Rope | 2
"""


def test_each_table_of_a_markdown_page_is_a_sheet_and_its_markup_goes():
    assert [sheet.name for sheet in sheets_of(NOTES, CRITICAL.tables)] == ["Falls", "Prices"]
    assert rows(NOTES) == [
        ("1", "Lost ear", {"effect": "You hear | less."}),
        ("2-20", "Stiff neck", {"effect": "No helmet\nfor a while."}),
    ]


def test_a_roll_table_brings_its_name_its_dice_and_plain_words():
    results = [
        {
            "text": "<p><strong>Stiff neck:</strong> lasts [[/r 1d4]]{some} days &amp; nights</p>",
            "range": [2, 7],
        },
        {"name": "Lost ear", "description": "<p>See @UUID[Item.x1]{Deafened}.</p>", "range": [8, 8]},
    ]
    text = json.dumps({"name": "Falls", "formula": "2d6", "results": results})
    assert rows(text) == [
        ("2-7", "Stiff neck", {"effect": "lasts 1d4 days & nights"}),
        ("8", "Lost ear", {"effect": "See Deafened."}),
    ]
    assert "On 2d6, “Falls” has a gap at 9-12." in plan(text, "injuries").notes


def test_a_page_of_too_many_tables_is_refused():
    with pytest.raises(Refusal, match="200 tables"):
        plan("| Name |\n|---|\n| Dov |\n\n" * 300)


def test_the_libraries_are_imported_only_to_read_a_file():
    probe = (
        "import sys, tracker.cli.commands, tracker.cli.tables, tracker.ui.window_controller, tracker.ui.files.commands;"
        "print({'chardet', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"
