"""Reads CSV, TSV and cells from the clipboard."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from tracker.engine.base.refusal import Refusal
from tracker.storage.tables.sheet import (
    HEADER_WITHIN,
    MAX_COLUMNS,
    TOO_LONG,
    SourceRow,
    is_empty,
    within_limits,
)

_DELIMITERS = "\t,;|"
_MOST_LINES = 2**20
"""Empty ones included: a spreadsheet may export every row that it has."""
_OPENS_WITH_A_QUOTATION = re.compile(r'(?<![^\t\r\n])"[^"\t\r\n]+"[^"\t\r\n][^\t\r\n]*')
"""`"Doc" Holliday`, which a spreadsheet puts on the clipboard as it stands."""


def delimited_rows(text: str, known: Callable[[list[str]], int]) -> list[SourceRow]:
    """Split the text with the delimiter that gives a row the most `known` headings. Raises a Refusal."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal(TOO_LONG)
    tops = {delimiter: list(islice(_rows(text, delimiter), HEADER_WITHIN)) for delimiter in _DELIMITERS}
    delimiter = max(
        _DELIMITERS,
        key=lambda candidate: (
            max((known(row.cells) for row in tops[candidate]), default=0),
            sum(len(row.cells) > 1 for row in tops[candidate]),
        ),
    )
    header = max(tops[delimiter], key=lambda row: known(row.cells), default=SourceRow(0, []))
    if delimiter == "\t":
        text = _OPENS_WITH_A_QUOTATION.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    rows = within_limits(_rows(text, delimiter, header.number))
    for row in rows:
        if row.number > header.number and any(_between_ditto_marks(cell, delimiter) for cell in row.cells):
            raise Refusal(f"Row {row.number} has a lone quotation mark, which takes in the row below it.")
    return rows


def _between_ditto_marks(cell: str, delimiter: str) -> bool:
    """Whether two lone quotation marks in different rows were read as one quoted cell."""
    edges = (delimiter, "\r", "\n")
    spans_rows = delimiter in cell and ("\n" in cell or "\r" in cell)
    return spans_rows and cell.startswith(edges) and cell.endswith(edges)


def _rows(text: str, delimiter: str, strict_after: int | None = None) -> Iterator[SourceRow]:
    """The rows that are not empty. Bad quoting is refused past row `strict_after`: a title may hold anything."""
    lines, number = io.StringIO(text, newline=""), 0
    lax, strict = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strictly)
        for strictly in (False, True)
    )
    while True:
        number += 1
        try:
            cells = next(lax if strict_after is None or number <= strict_after else strict, None)
        except csv.Error as error:
            if strict_after is None:
                return
            too_long = "field limit" in str(error)
            fault = "a cell that is too long, or " if too_long else ""
            raise Refusal(
                f"Row {number} has {fault}a quotation mark that is not closed at the end of its cell."
            ) from None
        if cells is None:
            return
        if not is_empty(cells[:MAX_COLUMNS]):
            yield SourceRow(number, cells)
