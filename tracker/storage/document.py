"""All that a campaign file holds, and its bytes. docs/reference/file-format.md describes the format."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StringConstraints

from tracker.engine.api.system import System
from tracker.engine.base.last_result import keeps_last_result
from tracker.engine.base.values import Json, Model
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.model.campaign import Campaign
from tracker.engine.model.journal import Entry
from tracker.storage.migrations import current_version

FORMAT = "sawbones"
ID_PATTERN = "[0-9a-f]{32}"

_JOURNAL_START = b',\n  "journal": [\n    '
_BETWEEN_ENTRIES = b",\n    "
_JOURNAL_END = b"\n  ]\n}\n"


class Envelope(Model):
    """A Sawbones campaign file."""

    format: Literal["sawbones"]
    version: Annotated[int, Field(strict=True, ge=1)]
    rules: str
    id: Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]
    revision: Annotated[int, Field(strict=True, ge=0)]
    sittings: dict[str, Annotated[int, Field(strict=True, ge=1)]] = {}
    campaign: dict[str, Json]
    journal: list[Entry]


class Document(NamedTuple):
    system: System
    id: str
    revision: int
    campaign: Campaign
    journal: list[Entry]
    migrated: bool = False
    """It was read from a file in an older format."""
    sittings: Mapping[str, int] = {}
    """A sitting lasts from opening to closing. This maps the ids of the latest to the first revision of each."""


def new_id() -> str:
    return os.urandom(16).hex()


def entry_lines(entries: Sequence[Entry]) -> list[bytes]:
    """Each entry as one line of JSON. A session keeps these, so that a save encodes only what is new."""
    return [entry.model_dump_json(exclude_defaults=True).encode() for entry in entries]


def lines_of(document: Document, data: bytes) -> list[bytes]:
    """The `entry_lines` of a document that was read from `data`. For speed they are cut from it where possible."""
    block = data.partition(_JOURNAL_START)[2]
    lines = block.removesuffix(_JOURNAL_END).split(_BETWEEN_ENTRIES)
    # An entry holds no other object, so as many `{…}` lines as there are entries must be the entries.
    as_encoded = (
        block.endswith(_JOURNAL_END)
        and len(lines) == len(document.journal)
        and all(line[:1] == b"{" and line[-1:] == b"}" and b"\n" not in line for line in lines)
    )
    return lines if as_encoded and not document.migrated else entry_lines(document.journal)


@keeps_last_result
def _bestiary_lines(kinds: tuple[FoeKind, ...]) -> bytes:
    return b",\n      ".join(kind.model_dump_json(exclude_defaults=True).encode() for kind in kinds)


def _campaign_parts(campaign: Campaign) -> tuple[bytes, ...]:
    """The campaign, indented. A bestiary comes last, a kind to a line, and is encoded only when it changes."""
    kinds = campaign.bestiary
    text = campaign.model_dump_json(indent=2, exclude={"bestiary"} if kinds else None)
    rest = text.encode().replace(b"\n", b"\n  ")
    if not kinds:
        return (rest,)
    return (
        rest.removesuffix(b"\n  }"),
        b',\n    "bestiary": [\n      ',
        _bestiary_lines(kinds),
        b"\n    ]\n  }",
    )


def encode(document: Document, lines: Sequence[bytes] | None = None) -> bytes:
    """The file's bytes: the campaign indented, then an entry to a line. `lines` are its `entry_lines`."""
    header = {
        "format": FORMAT,
        "version": current_version(),
        "rules": document.system.info.id,
        "id": document.id,
        "revision": document.revision,
        "sittings": document.sittings,
    }
    opening = json.dumps(header, indent=2).removesuffix("\n}") + ',\n  "campaign": '
    journal = _BETWEEN_ENTRIES.join(entry_lines(document.journal) if lines is None else lines)
    return b"".join(
        (opening.encode(), *_campaign_parts(document.campaign), _JOURNAL_START, journal, _JOURNAL_END)
    )
