"""Reads a file or pasted text as sheets. The format is told from the content, not the file name."""

import re
from collections.abc import Sequence
from pathlib import Path

from tracker.engine.base.refusal import Refusal
from tracker.engine.model.import_spec import ImportSpec
from tracker.storage.bestiaries.fight_club import compendium_sheet
from tracker.storage.bestiaries.json_monsters import monster_sheet
from tracker.storage.errors import StorageError
from tracker.storage.reading import BadJson, parse_json, read_bytes
from tracker.storage.tables.delimited import delimited_rows
from tracker.storage.tables.headings import Headings
from tracker.storage.tables.markup import markdown_sheets, roll_table_sheets
from tracker.storage.tables.sheet import MAX_TABLE_BYTES, TOO_LARGE, Sheet
from tracker.storage.tables.workbook import SIGNATURES, workbook_sheets

_JSON = re.compile(r'\s*+(?://.*\n\s*+)*+(?:\[\s*+)?(?://.*\n\s*+)*+\{\s*"')
"""It allows for lines of comment, so that they are refused as bad JSON and not as a bad table."""
_XML = re.compile(r"\s*+(?:<!--.*?-->\s*+)?+<(?:\?xml|compendium|!DOCTYPE)", re.DOTALL)
_FENCED = re.compile(r"\s*+```\w*\r?\n(.*\n)```\s*+", re.DOTALL)
"""A Markdown code block around the whole text, as when it is copied from a chat."""
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5", "mac-roman", "cp850"),
)
"""The encodings that spreadsheets write. A roster is too short to choose reliably among more."""


def read_sheets(path: Path, tables: Sequence[ImportSpec]) -> list[Sheet]:
    """Raises StorageError."""
    data = read_bytes(path, MAX_TABLE_BYTES)
    try:
        return workbook_sheets(data) if data.startswith(SIGNATURES) else _text_file(data, tables, path.stem)
    except Refusal as refusal:
        raise StorageError(path, f"was not imported. {refusal.reason}") from None


def _text_file(data: bytes, tables: Sequence[ImportSpec], name: str) -> list[Sheet]:
    import chardet

    found = chardet.detect(
        data, max_bytes=MAX_TABLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if not (encoding := found["encoding"]):
        raise Refusal("It is neither text nor a workbook.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"It is cut short or damaged: line {line} holds only part of a letter.") from None
    sheets = sheets_of(text, tables, name)
    if encoding.lower().startswith(("utf", "ascii")):
        return sheets
    note = f"The text is read as {encoding}. If a letter is wrong, save the file as “CSV UTF-8”."
    return [sheet._replace(notes=(note,)) for sheet in sheets]


def sheets_of(text: str, tables: Sequence[ImportSpec], name: str = "Pasted") -> list[Sheet]:
    """Read text as sheets. The headings of `tables` help to find the delimiter. Raises a Refusal."""
    if len(text) > MAX_TABLE_BYTES:
        raise Refusal(TOO_LARGE)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if _JSON.match(text):
        return _json_sheets(text, name)
    if _XML.match(text):
        return [compendium_sheet(text, name)]
    headings = [Headings(table) for table in tables]
    return markdown_sheets(text) or [
        Sheet(
            name,
            delimited_rows(text, lambda cells: max(spec_headings.known(cells) for spec_headings in headings)),
        )
    ]


def _json_sheets(text: str, name: str) -> list[Sheet]:
    try:
        file = parse_json(text.encode(errors="replace"))
    except BadJson as fault:
        raise Refusal(f"It cannot be read as JSON: {fault}.") from None
    monsters = monster_sheet(file, name)
    return [monsters] if monsters else roll_table_sheets(file)
