"""A program of its own that reads a workbook from standard input, and writes its sheets as JSON.

Calamine makes room for every cell between a sheet's corners, and aborts if it cannot. Two cells in a file of 2 KB can
ask for 3 GB, so it runs apart from the campaign, and is stopped when it has taken too much.
"""

import io
import json
import os
import re
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple
from xml.etree import ElementTree

FLAG = "--read-workbook"
"""The packaged app has no Python to start, so it starts itself with this."""

TOO_LARGE = 3
UNREADABLE = 4
LOCKED = 5

_NO_RESULT = re.compile(rb' t="e"|value-type="error"|</f>(?:<v ?/>|</c>)|(?<!"str")><f>[^<]*+</f><v></v>')


_ODF_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row\b(?=[^>]*\shidden="(?:1|true)")[^>]*\sr="(\d+)"')


class Layout(NamedTuple):
    """What a sheet shows beyond its values."""

    hidden_rows: list[int]
    """Numbered from 1."""
    merges: list[tuple[int, int, int]]
    """The first row, last row and first column of each merged range, all counted from 0."""


def _peak_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS on 64 bits: two DWORDs, then eight sizes, of which the first is the peak.
        counters = (ctypes.c_uint64 * 9)()
        ctypes.windll.psapi.GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return int(counters[1])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _stop_at(most: int) -> None:
    while _peak_memory() < most:
        time.sleep(0.002)
    os._exit(TOO_LARGE)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, timedelta):
        return f"{value.total_seconds():.0f} s"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _sheet(sheet: Any, layout: Layout, most_rows: int, most_columns: int) -> tuple[str, list[Any], list[int]]:
    """Its name, rows and hidden rows. It stops at the first row past a limit, which is enough for a refusal."""
    rows: dict[int, list[str]] = {}
    # Rows are given from the first of the sheet, but cells only from the first column that is in use.
    margin = [""] * sheet.start[1] if sheet.start else []
    for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if values.count("") < len(values) and any(value != "" and value is not False for value in values):
            cells = margin + [_text(value) for value in values]
            while not cells[-1]:
                cells.pop()
            rows[number] = cells
            if len(rows) > most_rows or len(cells) > most_columns:
                break
    for first, last, column in layout.merges:
        _fill_down(rows, first + 1, last + 1, column)
    return sheet.name, list(rows.items()), [number for number in layout.hidden_rows if number in rows]


def _fill_down(rows: dict[int, list[str]], first: int, last: int, column: int) -> None:
    """Copy a merged cell into each row that it spans. A row that holds nothing else stays empty."""
    if value := rows.get(first, [])[column : column + 1]:
        for number in range(first + 1, min(last, next(reversed(rows))) + 1):
            if cells := rows.get(number):
                cells += [""] * (column - len(cells))
                cells[column : column + 1] = value


def _ods_layouts(content: bytes, most_rows: int) -> Iterator[tuple[str, Layout]]:
    """Calamine reads neither the hidden rows nor the merged cells of an .ods file."""
    for table in ElementTree.fromstring(content).iter(f"{_ODF_TABLE}table"):
        layout, top = Layout([], []), 0
        for row in table.iter(f"{_ODF_TABLE}table-row"):
            repeats, column = int(row.get(f"{_ODF_TABLE}number-rows-repeated", 1)), 0
            if row.get(f"{_ODF_TABLE}visibility") in ("collapse", "filter"):
                layout.hidden_rows.extend(range(top + 1, top + 1 + min(repeats, most_rows)))
            for cell in row:
                if (spanned := int(cell.get(f"{_ODF_TABLE}number-rows-spanned", 1))) > 1:
                    layout.merges.append((top, top + spanned - 1, column))
                column += int(cell.get(f"{_ODF_TABLE}number-columns-repeated", 1))
            top += repeats
        yield table.get(f"{_ODF_TABLE}name", ""), layout


def _xlsx_layouts(parts: zipfile.ZipFile) -> Iterator[tuple[str, Layout]]:
    """Only the hidden rows, which calamine does not read."""
    relations = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    files = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    for tab in ElementTree.fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        path = "xl/" + files.get(tab.get(_RELATION), "").removeprefix("/").removeprefix("xl/")
        if path in parts.namelist():
            yield tab.get("name", ""), Layout(list(map(int, _HIDDEN_ROW.findall(parts.read(path)))), [])


def _layouts(data: bytes, most_rows: int) -> dict[str, Layout]:
    if not data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if "content.xml" in parts.namelist():
            return dict(_ods_layouts(parts.read("content.xml"), most_rows))
        return dict(_xlsx_layouts(parts)) if "xl/workbook.xml" in parts.namelist() else {}


def _has_errors(data: bytes) -> bool:
    """Calamine gives an error such as #DIV/0!, or a formula that was never worked out, as an empty cell."""
    if not data.startswith(b"PK"):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        sheets = (
            name for name in parts.namelist() if name == "content.xml" or name.startswith("xl/worksheets/")
        )
        return any(_NO_RESULT.search(parts.read(name)) for name in sheets)


def main(most_memory: int, most_text: int, most_rows: int, most_columns: int) -> int:
    import python_calamine as calamine

    threading.Thread(target=_stop_at, args=(_peak_memory() + most_memory,), daemon=True).start()
    data = sys.stdin.buffer.read()
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = sorted(book.sheets_metadata, key=lambda tab: tab.visible != calamine.SheetVisibleEnum.Visible)
        names = [tab.name for tab in tabs if tab.typ == calamine.SheetTypeEnum.WorkSheet]
        is_ods = data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
        layouts, sheets = _layouts(data, most_rows), []
        for name in names:
            layout = layouts.get(name, Layout([], []))
            sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            ranges = () if is_ods else sheet.merged_cell_ranges
            layout.merges.extend((top, bottom, left) for (top, left), (bottom, _) in ranges)
            sheets.append(_sheet(sheet, layout, most_rows, most_columns))
    except calamine.CalamineError as error:
        if isinstance(error, calamine.PasswordError):
            return LOCKED
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    if sum(len(cell) + 1 for _, rows, _ in sheets for _, cells in rows for cell in cells) > most_text:
        return TOO_LARGE
    sys.stdout.buffer.write(json.dumps([sheets, _has_errors(data)], ensure_ascii=False).encode())
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
