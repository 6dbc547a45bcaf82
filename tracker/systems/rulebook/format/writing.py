"""A rulebook as plain data, and as TOML laid out as a person would write it."""

import json
import re
from collections.abc import Iterator

from tracker.engine.base.values import Json
from tracker.systems.rulebook.format.book import Rulebook

_WIDTH = 110
_HEADED = (
    "source",
    "main",
    "beats",
    "numbers",
    "pools",
    "injuries",
    "conditions",
    "actions",
    "tables",
    "forecast",
)
_LISTED = ("inputs", "outcomes", "bands", "parts", "numbers")


def as_data(book: Rulebook) -> dict[str, Json]:
    """A fresh copy, with the keys of the file and nothing that is at its default."""
    data: dict[str, Json] = json.loads(book.fingerprint)
    return data


def as_toml(book: Rulebook) -> str:
    data = as_data(book)
    lines = [_pair(key, value) for key, value in data.items() if key not in (*_HEADED, "triggers")]
    for key, value in data.items():
        if key == "triggers":
            lines += [line for member in value for line in _section("[triggers]", member)]
        elif key in ("source", "main", "forecast", "numbers"):
            lines += ["", f"[{key}]", *(_pair(name, member) for name, member in value.items())]
        elif key in _HEADED:
            lines += [line for name, member in value.items() for line in _section(f"{key}.{name}", member)]
    return "\n".join(lines) + "\n"


def _section(heading: str, table: dict[str, Json]) -> Iterator[str]:
    yield from ("", f"[{heading}]")
    for key, value in table.items():
        if key in _LISTED:
            for name, member in value.items():
                only_effects = key == "outcomes" and member.keys() <= {"then"}
                yield _pair(f"{key}.{name}", member.get("then", []) if only_effects else member)
        elif key != "stages":
            yield _pair(key, value)
    for name, stage in table.get("stages", {}).items():
        yield from _section(f"{heading}.stages.{name}", stage)


def _pair(key: str, value: Json) -> str:
    line = f"{key} = {_value(value)}"
    return line if len(line) <= _WIDTH else f"{key} = {_value(value, indent='')}"


def _value(value: Json, indent: str | None = None) -> str:
    """With an `indent`, a list of tables has a line for each."""
    if isinstance(value, dict):
        # Every effect has an `if`, so its model lists that first. It reads better last.
        keys = sorted(
            value, key=lambda key: key == "if" and "otherwise" not in value and "label" not in value
        )
        pairs = ", ".join(f"{_key(key)} = {_value(value[key], indent)}" for key in keys)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list) and indent is not None and value and isinstance(value[0], dict):
        inner = indent + "  "
        items = (_value(member, inner if len(inner + _value(member)) > _WIDTH else None) for member in value)
        return "[\n" + "".join(f"{inner}{item},\n" for item in items) + f"{indent}]"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    # JSON's scalars are TOML's, but for the one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch("[a-z0-9_]+", key) else _value(key)
