"""Migrating an undo history along with its campaign file.

Each state that the history leads to is rebuilt in the old format and put through the file's own migrations, and
the patches are then made afresh between the migrated states. So a migration needs to know nothing of patches.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic_core import to_json

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.model.campaign import Campaign
from tracker.session.changes import Change, patched, patched_fields
from tracker.storage.migrations import MISSHAPEN, migrate


def migrated_changes(stack: Sequence[Change], data: bytes, campaign: Campaign) -> list[Change]:
    """The undo or redo stack of the old file `data`, in today's format. `campaign` was read from that file.

    The stack is cut off at a state that cannot be migrated. Its steps are dropped, which stops the eraser.
    """
    changes = []
    with suppress(Refusal, *MISSHAPEN):
        for change in _migrated(stack, json.loads(data) | {"journal": []}, campaign):
            changes.append(change)
    return changes[::-1]


def _migrated(stack: Sequence[Change], old_file: dict[str, Json], campaign: Campaign) -> Iterator[Change]:
    source = _migrated_copy(old_file)
    for change in reversed(stack):
        fields, entries = patched_fields(old_file["campaign"], change.patch)
        old_file = old_file | {"campaign": fields, "journal": entries}
        target = _migrated_copy(old_file)
        patch = _patch_between(source["campaign"], target["campaign"], target["journal"], type(campaign))
        campaign, _ = patched(campaign, patch)  # to be sure that it is valid
        yield change._replace(patch=patch, steps=b"")
        source = target


def _migrated_copy(old_file: dict[str, Json]) -> dict[str, Json]:
    return migrate(json.loads(to_json(old_file)))


def _patch_between(
    source: dict[str, Json], target: dict[str, Json], entries: list[Json], model: type[Campaign]
) -> bytes:
    """As `changes.patch_to`, for plain data."""
    fields = {
        key: model.model_fields[key].get_default(call_default_factory=True) for key in source.keys() - target
    }
    lists = {}
    for key, value in target.items():
        if key in source and to_json(value) == to_json(
            source[key]
        ):  # as text, since a rulebook's order counts
            continue
        if isinstance(value, list) and all(isinstance(part, dict) for part in value):
            places = {to_json(part): place for place, part in enumerate(source.get(key, ()))}
            lists[key] = [places.get(to_json(part), part) for part in value]
        else:
            fields[key] = value
    return to_json([fields, lists, entries])
