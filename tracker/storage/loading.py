"""From bytes to a campaign that the engine can trust: check the version, migrate, validate, cross-check."""

import re
from pathlib import Path

from tracker.engine.api.system import Systems
from tracker.engine.base import values
from tracker.engine.base.refusal import Refusal, validated
from tracker.engine.base.values import Json
from tracker.engine.base.wording import quoted
from tracker.gc_pause import gc_paused
from tracker.storage.document import FORMAT, ID_PATTERN, Document, Envelope
from tracker.storage.errors import Damaged, TooNew
from tracker.storage.integrity import check_integrity
from tracker.storage.migrations import MISSHAPEN, current_version, migrate
from tracker.storage.reading import BadJson, parse_json, read_bytes

_NOT_A_CAMPAIGN = "is not a Sawbones campaign."


def load(path: Path, systems: Systems) -> Document:
    """Read a campaign without taking its lock or writing anything. Raises StorageError."""
    return decode(read_bytes(path), path, systems)


def decode(data: bytes, path: Path, systems: Systems, *, last_entry_only: bool = False) -> Document:
    """Raises Damaged or TooNew, naming `path`. `last_entry_only` is quicker, for a preview."""
    with gc_paused():
        return _document(_parsed(data, path), path, systems, last_entry_only)


def _document(raw: dict[str, Json], path: Path, systems: Systems, last_entry_only: bool) -> Document:
    version = raw["version"]
    try:
        raw = migrate(raw)
    except MISSHAPEN:
        raise Damaged(path, f"is damaged: it is not laid out as format {version} is.") from None
    if last_entry_only and isinstance(raw.get("journal"), list):
        raw["journal"] = raw["journal"][-1:]
    try:
        envelope = validated(Envelope, raw)
        if envelope.rules not in systems:
            raise TooNew(path, f"uses the rules {quoted(envelope.rules)}, which this Sawbones lacks.")
        system = systems[envelope.rules]
        campaign = validated(system.models.campaign, envelope.campaign, at=("campaign",))
        system = system.bind(campaign)
        check_integrity(system, campaign)
    except Refusal as fault:
        reason = "An id is 32 of the digits 0-9 and a-f." if fault.field == ("id",) else fault.reason
        raise Damaged(path, f"is damaged at {_place(raw, fault.field)}: {reason}") from None
    migrated = version < current_version()
    return Document(
        system, envelope.id, envelope.revision, campaign, envelope.journal, migrated, envelope.sittings
    )


def campaign_id_in(data: bytes) -> str | None:
    """The campaign's id, if it can still be made out in a damaged file."""
    found = re.search(f'"id"\\s*:\\s*"({ID_PATTERN})"'.encode(), data)
    return found[1].decode() if found else None


def _parsed(data: bytes, path: Path) -> dict[str, Json]:
    if not data.strip():
        raise Damaged(path, "is empty.")
    try:
        raw = parse_json(data)
    except BadJson as fault:
        # Without its NUL bytes, a campaign that an editor saved as UTF-16 is still recognised.
        meant_as_json = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        ours = meant_as_json or f'"{FORMAT}"'.encode() in data
        raise Damaged(path, f"is damaged: {fault}." if ours else _NOT_A_CAMPAIGN) from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Damaged(path, _NOT_A_CAMPAIGN)
    version = raw.get("version")
    if type(version) is not int or version < 1:
        raise Damaged(path, "is damaged at version: It must be a whole number, from 1 up.")
    if version > current_version():
        formats = f"format {version}; this one reads up to {current_version()}"
        raise TooNew(path, f"comes from a newer version of Sawbones ({formats}).")
    return raw


def _place(raw: Json, field: values.Path) -> str:
    """`campaign.party[1].health (Dov)`. Pydantic also lists the branches of unions, which are not places."""
    place, owner = "", ""
    for depth, key in enumerate(field, 1):
        if isinstance(raw, list) and isinstance(key, int) and key < len(raw):
            place, raw = f"{place}[{key}]", raw[key]
            if isinstance(raw, dict) and isinstance(raw.get("name"), str):
                owner = f" ({quoted(raw['name'])[1:-1]})"
        elif isinstance(raw, dict) and (key in raw or depth == len(field)):
            place, raw = f"{place}.{quoted(key)[1:-1]}", raw.get(key)
    return place.removeprefix(".") + owner
