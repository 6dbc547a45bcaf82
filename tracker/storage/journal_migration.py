"""Gives the journal entries of formats 1 and 2 what format 3 stores beside their text."""

import re
from collections.abc import Iterator

from tracker.engine.base.values import Json

_MOVED = re.compile(r"(.+?) ([−+]?\d{1,15})(?: / \d+)? → ([−+]?\d{1,15})(?: / \d+)?")
"""How those formats worded a number that moved, with or without its maximum."""


def add_moves_and_secrets(entries: Json, campaign: Json) -> None:
    """Change the raw entries in place. Malformed data is left for validation to refuse."""
    hidden = list(_secret_ids(campaign))
    for entry in _objects(entries):
        if moves := list(_moves(entry.get("lines"))):
            entry["moves"] = moves
        if entry.get("action") == "game_night" and isinstance(text := entry.get("text"), str):
            entry["title"] = text.partition("A game night begins: ")[2]
        if isinstance(about := entry.get("about"), list) and (
            secrets := [key for key in about if key in hidden]
        ):
            entry["secrets"] = secrets


def _objects(items: Json) -> Iterator[dict[str, Json]]:
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))


def _secret_ids(campaign: Json) -> Iterator[Json]:
    if not isinstance(campaign, dict):
        return
    parts = list(_objects(campaign.get("counters")))
    for sheet in _objects(campaign.get("party")):
        parts.append(sheet)
        for key in ("injuries", "healed", "marks", "active_conditions"):
            parts += _objects(sheet.get(key))
    yield from (part.get("id") for part in parts if part.get("secret") or part.get("secret_deadline"))
    if isinstance(removed := campaign.get("removed_secrets"), list):
        yield from removed


def _moves(lines: Json) -> Iterator[list[Json]]:
    for index, line in enumerate(lines if isinstance(lines, list) else ()):
        match line:
            case [_, str(text)] if "→" in text and (found := _MOVED.fullmatch(text)):
                yield [index, found[1], *(int(number.replace("−", "-")) for number in found.group(2, 3))]
