"""Patches from one state of a campaign to another, which hold only the parts that differ."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from tracker.engine.base.refusal import validated
from tracker.engine.base.values import Json, Model
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.storage.document import entry_lines


class Change(NamedTuple):
    """One step of undo or redo. It stays as JSON until it is used, so a long history opens at once."""

    label: str
    kept: int
    """How many journal entries the two states share."""
    restores: bool
    """It replaces the campaign with another version, such as a backup, so its entries may be of many steps."""
    patch: bytes
    steps: bytes = b""
    """What was played, as `step_log` keeps it. A restore has none, nor has a change from older rules."""


def patch_to(target: Campaign, source: Campaign, lines: Sequence[bytes]) -> bytes:
    """What `patched` needs to get from `source` to `target`, whose journal ends in those lines.

    In a list of parts, such as the party, a number stands for the source's part at that place.
    """
    differing = {key: value for key, value in target if value is not getattr(source, key)}
    places: dict[str, list[int | None]] = {}
    for key, value in differing.items():
        if isinstance(value, tuple) and all(isinstance(part, Model) for part in value):
            known = {id(part): place for place, part in enumerate(getattr(source, key))}
            places[key] = [known.get(id(part)) for part in value]
            differing[key] = tuple(part for part in value if id(part) not in known)
    fields = target.replace(**differing).model_dump(mode="json", include=set(differing))
    lists = {}
    for key, shared in places.items():
        fresh = iter(fields.pop(key))
        lists[key] = [next(fresh) if place is None else place for place in shared]
    return b"[%b,%b,[%b]]" % (to_json(fields), to_json(lists), b",".join(lines))


def rebased(change: Change, old: Campaign, new: Campaign) -> Change:
    """A change that led from `old`, made to lead to the same state from `new`. The eraser stops at it."""
    target, entries = patched(old, change.patch)
    return change._replace(patch=patch_to(target, new, entry_lines(entries)), steps=b"")


def patched(source: Campaign, patch: bytes) -> tuple[Campaign, list[Entry]]:
    """The campaign that the patch leads to, and the entries that follow the shared ones."""
    fields, entries = patched_fields(dict(source), patch)
    return validated(type(source), fields), [validated(Entry, entry) for entry in entries]


def patched_fields(source: dict[str, Json], patch: bytes) -> tuple[dict[str, Json], list[Json]]:
    """As `patched`, with nothing validated."""
    fields, lists, entries = json.loads(patch)
    for key, parts in lists.items():
        fields[key] = [source[key][part] if isinstance(part, int) else part for part in parts]
    return source | fields, entries
