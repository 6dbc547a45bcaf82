"""The GM's settings and recent campaigns. They are a convenience, so nothing here ever raises."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tracker.storage.errors import StorageError
from tracker.storage.places import settings_file
from tracker.storage.reading import MEGABYTE, read_bytes
from tracker.storage.writing import write_app_file

if TYPE_CHECKING:
    from tracker.engine.base.values import Json

T = TypeVar("T")

_MOST_RECENT = 10
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Recent(NamedTuple):
    path: Path
    name: str
    system: str
    """The rule system's title."""
    campaign_id: str


class Preferences:
    def __init__(self) -> None:
        self._file = settings_file()
        self._values = self._stored()

    def get(self, key: str, default: T) -> T:
        """The stored value if it is of the default's type, else the default."""
        value: T = self._values.get(key, default)
        unusable = isinstance(value, str) and _NOT_TEXT.search(value)
        return value if type(value) is type(default) and not unusable else default

    def set(self, key: str, value: Json) -> None:
        self._values[key] = value
        # Starting from the file keeps whatever another window has set meanwhile.
        stored = self._stored()
        merged = {**self._values, **stored, key: value}
        if merged != stored:
            with suppress(OSError):
                write_app_file(self._file, json.dumps(merged, indent=2).encode() + b"\n")

    @property
    def recent(self) -> list[Recent]:
        """Newest first."""
        return _recents(self._values)

    def remember(self, path: Path, name: str, system: str, campaign_id: str) -> None:
        self._set_recent([Recent(path, name, system, campaign_id), *self._recent_without(path)])

    def _recent_without(self, path: Path) -> list[Recent]:
        return [entry for entry in _recents(self._stored()) or self.recent if entry.path != path]

    def _set_recent(self, recent: list[Recent]) -> None:
        self.set("recent", [{**entry._asdict(), "path": str(entry.path)} for entry in recent[:_MOST_RECENT]])

    def _stored(self) -> dict[str, Json]:
        try:
            # Not `parse_json`: a path that is not UTF-8 is stored in half characters, which that refuses.
            values = json.loads(read_bytes(self._file, MEGABYTE))
        except (StorageError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}


def _recents(values: dict[str, Json]) -> list[Recent]:
    rows = values.get("recent")
    return [
        Recent(Path(row["path"]), row["name"], row["system"], row["campaign_id"])
        for row in (rows if isinstance(rows, list) else ())
        if isinstance(row, dict)
        and all(isinstance(row.get(key), str) for key in Recent._fields)
        and _is_path(row["path"])
    ]


def _is_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False
