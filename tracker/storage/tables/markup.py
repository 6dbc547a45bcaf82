"""Tables in Markdown, and Foundry VTT's RollTables, as rows of plain text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.table_rolls import table_dice
from tracker.engine.base.values import Json
from tracker.storage.tables.rich_text import from_foundry, from_markdown, name_and_effect, split_secrets
from tracker.storage.tables.sheet import MAX_COLUMNS, Sheet, SourceRow, within_limits

_MOST_TABLES = 200
_RULE = re.compile(r"\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)?")
_BAR = re.compile(r"(?<!\\)\|")


def markdown_sheets(text: str) -> list[Sheet]:
    """Each table of the text, named by the heading above it. Raises a Refusal."""
    if "-|" not in text and "- |" not in text and ":|" not in text and ": |" not in text:
        return []
    lines = [line.strip().lstrip("> ") for line in text.splitlines()]
    sheets: list[Sheet] = []
    title, read_to = "", 0
    for place, line in enumerate(lines):
        if line.startswith("#") and "|" not in line:
            title = line.strip("# *")
        elif place > read_to and _RULE.fullmatch(line) and "|" in lines[place - 1]:
            body = list(takewhile(lambda at: "|" in lines[at], range(place + 1, len(lines))))
            rows = (
                SourceRow(at + 1, _cells(lines[at]))
                for at in (place - 1, *body)
                if not _RULE.fullmatch(lines[at])
            )
            sheets.append(Sheet(title or f"Table {len(sheets) + 1}", within_limits(rows), markdown=True))
            title, read_to = "", place + len(body)
        if len(sheets) > _MOST_TABLES:
            raise Refusal(f"The text is over the limit of {_MOST_TABLES} tables.")
    return sheets


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.removeprefix("|"), maxsplit=MAX_COLUMNS + 1)
    cells = cells if cells[-1] else cells[:-1]
    with_words = [place for place, cell in enumerate(cells) if any(map(str.isalpha, cell))]
    # Bold words in a later cell, such as an effect's, are only emphasis.
    return [
        from_markdown(cell, may_start_with_name=place in with_words[:1]) for place, cell in enumerate(cells)
    ]


def roll_table_sheets(found: Json) -> list[Sheet]:
    """One exported RollTable, or a list of them. Raises a Refusal."""
    tables = found if isinstance(found, list) else [found]
    if not tables or not all(
        isinstance(table, dict) and isinstance(table.get("results"), list) for table in tables
    ):
        raise Refusal(
            "It is JSON, but not a RollTable from Foundry VTT, nor monsters from Open5e or 5e-database."
        )
    if len(tables) > _MOST_TABLES:
        raise Refusal(f"The text is over the limit of {_MOST_TABLES} tables.")
    return [
        Sheet(
            from_foundry(_string(table, "name")) or "RollTable", within_limits(_results(table)), titled=True
        )
        for table in tables
    ]


def _results(table: Json) -> Iterator[SourceRow]:
    formula = _string(table, "formula")
    rows = [_result(result if isinstance(result, dict) else {}) for result in table["results"]]
    header = [formula if table_dice(formula) else "Roll", "Name", "Effect", "GM notes"]
    width = len(header) if any(row[-1] for row in rows) else len(header) - 1
    for number, cells in enumerate((header, *rows), 1):
        yield SourceRow(number, cells[:width])


def _result(result: dict[str, Json]) -> list[str]:
    """The roll, name, effect and GM notes of one result."""
    span = result.get("range")
    roll = " to ".join(dict.fromkeys(map(str, span))) if isinstance(span, list) else ""
    public, secret = split_secrets(_string(result, "description") or _string(result, "text"))
    name = from_foundry(_string(result, "name"))
    effect = from_foundry(public, may_start_with_name=not name)
    if not name:
        name, effect = name_and_effect(effect)
    if secret and not name:
        name = f"Result {roll}"
    return [roll, name, "" if effect == name else effect, from_foundry(secret)]


def _string(fields: dict[str, Json], key: str) -> str:
    value = fields.get(key)
    return value if isinstance(value, str) else ""
