"""Reads Excel and LibreOffice workbooks, in a separate process."""

import json
import signal
import subprocess
import sys

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed
from tracker.storage.reading import MEGABYTE
from tracker.storage.tables import workbook_reader
from tracker.storage.tables.sheet import (
    MAX_COLUMNS,
    MAX_TABLE_BYTES,
    MOST_ROWS_READ,
    Sheet,
    SourceRow,
    within_limits,
)

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_MOST_MEMORY = 128 * MEGABYTE
_MOST_SECONDS = 10
_ADVICE = "Copy the cells that you need, and paste them or save them as a new file."
_ERRORS = "Some of the workbook's formulas have an error, or no saved result. Those cells are read as blank."
_ABORTED = (-signal.SIGABRT, 0xC0000409)
"""How Rust ends, on POSIX and on Windows, when it is refused memory."""


def workbook_sheets(data: bytes) -> list[Sheet]:
    """Hidden sheets come last. Raises a Refusal."""
    reader = [workbook_reader.FLAG] if getattr(sys, "frozen", False) else ["-P", workbook_reader.__file__]
    limits = map(str, (_MOST_MEMORY, MAX_TABLE_BYTES, MOST_ROWS_READ, MAX_COLUMNS))
    try:
        done = subprocess.run(
            [sys.executable, *reader, *limits],
            input=data,
            capture_output=True,
            timeout=_MOST_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"Reading the workbook is over the limit of {_MOST_SECONDS} seconds. {_ADVICE}"
        ) from None
    if done.returncode in (workbook_reader.TOO_LARGE, *_ABORTED):
        raise Refusal(
            f"The workbook is over the limit of {_MOST_MEMORY // MEGABYTE} MB when it is read: it holds too much, "
            f"or a stray cell far from the rest. {_ADVICE}"
        )
    if done.returncode == workbook_reader.LOCKED:
        raise Refusal("The workbook has a password. Save a copy without one.")
    if done.returncode:
        raise Refusal("It is damaged, or is not an .xlsx, .xls or .ods workbook.")
    sheets, has_errors = json.loads(done.stdout)
    notes = (_ERRORS,) if has_errors else ()
    return [
        _sheet(name, rows)._replace(notes=(*notes, *_hidden_note(hidden))) for name, rows, hidden in sheets
    ]


def _hidden_note(numbers: list[int]) -> list[str]:
    rows = listed(map(str, numbers), most=10)
    return [f"Rows that are hidden in the workbook are read too: {rows}."] if numbers else []


def _sheet(name: str, rows: Json) -> Sheet:
    """One sheet that is too large does not keep the others from being imported."""
    try:
        return Sheet(name, within_limits(SourceRow(*row) for row in rows), typed=True)
    except Refusal as refusal:
        return Sheet(name, [], fault=refusal.reason)
