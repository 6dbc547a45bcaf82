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
from datetime import timedelta
from typing import Any

FLAG = "--read-workbook"
"""The packaged app has no Python to start, so it starts itself with this."""

TOO_LARGE = 3
UNREADABLE = 4
LOCKED = 5

_NO_RESULT = re.compile(rb' t="e"|value-type="error"|</f>(?:<v ?/>|</c>)|(?<!"str")><f>[^<]*+</f><v></v>')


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


def _sheet(sheet: Any, most_rows: int, most_columns: int) -> tuple[str, list[tuple[int, list[str]]]]:
    """It stops at the first row past a limit, which is enough for the sheet to be refused."""
    rows: list[tuple[int, list[str]]] = []
    # Rows are given from the first of the sheet, but cells only from the first column that is in use.
    margin = [""] * sheet.start[1] if sheet.start else []
    for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if values.count("") < len(values) and any(value != "" and value is not False for value in values):
            cells = margin + [_text(value) for value in values]
            while not cells[-1]:
                cells.pop()
            rows.append((number, cells))
            if len(rows) > most_rows or len(cells) > most_columns:
                break
    return sheet.name, rows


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
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    threading.Thread(target=_stop_at, args=(_peak_memory() + most_memory,), daemon=True).start()
    data = sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = sorted(book.sheets_metadata, key=lambda tab: tab.visible != SheetVisibleEnum.Visible)
        names = [tab.name for tab in tabs if tab.typ == SheetTypeEnum.WorkSheet]
        sheets = [_sheet(book.get_sheet_by_name(name), most_rows, most_columns) for name in names]
    except CalamineError as error:
        if isinstance(error, PasswordError):
            return LOCKED
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    if sum(len(cell) + 1 for _, rows in sheets for _, cells in rows for cell in cells) > most_text:
        return TOO_LARGE
    sys.stdout.buffer.write(json.dumps([sheets, _has_errors(data)], ensure_ascii=False).encode())
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
