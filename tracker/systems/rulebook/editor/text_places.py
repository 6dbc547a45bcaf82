"""Where a fault is in a rulebook's text. tomllib keeps no places, so the keys are looked for in turn."""

import re

from tracker.engine.base.values import Json
from tracker.systems.rulebook.format.fields import Fault


def line_of(text: str, fault: Fault, value: Json) -> int:
    """The likeliest line, from 1, or 0. `value` is what the data holds at the fault."""
    if not fault.path:
        named = re.search(r"\(at line ([0-9]+), column", fault.reason)
        return int(named[1]) if named else 0
    at, keys = _heading(text, list(fault.path))
    for key in keys:
        if isinstance(key, str) and (found := _key(key).search(text, at)):
            at = found.start()
    # Places in a list cannot be looked for, but the value itself can.
    if isinstance(value, str) and value and (exact := text.find(f'"{value}"', at)) >= 0:
        at = exact
    return text.count("\n", 0, at) + 1


def _key(key: str) -> re.Pattern[str]:
    return re.compile(rf"""(?<![\w-]){re.escape(key)}["']?[ \t]*[=.\]]""")


def _heading(text: str, keys: list[str | int]) -> tuple[int, list[str | int]]:
    """Where the longest heading on the way stands, and the keys that follow it."""
    if keys[1:] and isinstance(place := keys[1], int):
        headings = list(re.finditer(rf"^\[\[{re.escape(str(keys[0]))}\]\]", text, re.MULTILINE))
        return (headings[place].start(), keys[2:]) if place < len(headings) else (0, keys)
    for depth in range(len(keys), 0, -1):
        if (at := text.find(f"[{'.'.join(map(str, keys[:depth]))}]")) >= 0:
            return at, keys[depth:]
    return 0, keys
