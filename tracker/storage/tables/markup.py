"""Tables in Markdown, and Foundry VTT's RollTables, as rows of plain text."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.table_rolls import table_dice
from tracker.engine.base.values import Json
from tracker.storage.reading import BadJson, parse_json
from tracker.storage.tables.sheet import MAX_COLUMNS, Sheet, SourceRow, within_limits

_MOST_TABLES = 200
_LONGEST_NAME = 60
_RULE = re.compile(r"\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)?")
_MARKS = frozenset("\\*_`[<&")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]{1,1000}?)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[\[(?:[^][|]{1,200}\|)?([^][|]{1,200})\]\]|\[([^][]{1,200})\]\([^()]{0,500}\)")
_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:p|b|i|u|a|em|strong|span|div|ul|ol|li|h[1-6]|hr|img|section|blockquote)\b[^<>]*+>", re.IGNORECASE
)
_BOLD_START = re.compile(
    r"^(?:<p>)?\s*(?:<(?:b|strong)>|\*\*\*?)([^<*]{1,60}?\w)(?:</(?:b|strong)>|\*\*\*?)\s+(?=[A-Z])"
)
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^][#]{1,100})(?:#[^][]{0,100})?\]\](?:\{[^{}]{0,200}\})?")
_REFERENCE = re.compile(r"@\w{1,20}\[[^][]{0,200}\]\{([^{}]{0,200})\}")
_END_OF_NAME = re.compile(r"(?<=\S)(?:[.:!] | [-–—] |[.:]?\n)\s*(?=\S)")


def name_and_effect(text: str) -> tuple[str, str]:
    """Books often print both in one cell: `Limp. Your speed is halved.`"""
    found = _END_OF_NAME.search(text, 3, _LONGEST_NAME + 4)
    if found and " " in text[found.end() :]:
        return text[: found.start()], text[found.end() :]
    return text.removesuffix("."), ""


def _plain(text: str) -> str:
    """A name in bold at the start keeps its end, as a line break."""
    text = _TAG.sub("", _BREAK.sub("\n", _BOLD_START.sub("\\1\n", text)))
    return "\n".join(filter(None, (line.strip() for line in html.unescape(text).split("\n"))))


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
            sheets.append(Sheet(title or f"Table {len(sheets) + 1}", within_limits(rows)))
            title, read_to = "", place + len(body)
        if len(sheets) > _MOST_TABLES:
            raise Refusal(f"The text is over the limit of {_MOST_TABLES} tables.")
    return sheets


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.removeprefix("|"), maxsplit=MAX_COLUMNS + 1)
    return [_unmarked(cell) for cell in (cells if cells[-1] else cells[:-1])]


def _unmarked(cell: str) -> str:
    if _MARKS.isdisjoint(cell):
        return cell.strip()
    text = _LINK.sub(lambda link: link[1] or link[2], _plain(cell.strip()).replace("\\|", "|"))
    return re.sub(r"\\([^\w\s]|_)", r"\1", _EMPHASIS.sub(r"\2", text))


def roll_table_sheets(text: str) -> list[Sheet]:
    """One exported RollTable, or a list of them. Raises a Refusal."""
    try:
        found = parse_json(text.encode(errors="replace"))
    except BadJson as fault:
        raise Refusal(f"It cannot be read as JSON: {fault}.") from None
    tables = found if isinstance(found, list) else [found]
    if not tables or not all(
        isinstance(one, dict) and isinstance(one.get("results"), list) for one in tables
    ):
        raise Refusal("It is JSON, but not a RollTable from Foundry VTT: it has no list of results.")
    if len(tables) > _MOST_TABLES:
        raise Refusal(f"The text is over the limit of {_MOST_TABLES} tables.")
    return [
        Sheet(_text(one.get("name")) or "RollTable", within_limits(_results(one)), titled=True)
        for one in tables
    ]


def _results(table: Json) -> Iterator[SourceRow]:
    formula = _text(table.get("formula"))
    yield SourceRow(1, [formula if table_dice(formula) else "Roll", "Name", "Effect"])
    for number, result in enumerate(table["results"], 2):
        fields = result if isinstance(result, dict) else {}
        span = fields.get("range")
        roll = " to ".join(dict.fromkeys(map(str, span))) if isinstance(span, list) else ""
        name, words = _text(fields.get("name")), _text(fields.get("description")) or _text(fields.get("text"))
        yield SourceRow(
            number, [roll, *((name, words if words != name else "") if name else name_and_effect(words))]
        )


def _text(given: Json) -> str:
    """Foundry's HTML, with its dice and links as they read."""
    if not isinstance(given, str):
        return ""
    return _plain(_REFERENCE.sub(r"\1", _INLINE_ROLL.sub(lambda roll: roll[1].strip(), given)))
