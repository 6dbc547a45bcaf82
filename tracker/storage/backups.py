"""A campaign's backups. Each is a whole campaign file, named for when and why it was made."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from tracker.storage.places import SUFFIX, backups_folder, damaged_folder, free_path
from tracker.storage.reading import fingerprint
from tracker.storage.writing import replace, write_app_file

Reason: TypeAlias = Literal[
    "opened", "play", "closed", "reload", "migration", "restore", "conflict", "unsaved"
]

INTERVAL = timedelta(minutes=10)
"""The time between backups during play."""

_ROUTINE = ("opened", "play", "closed", "reload")
_NEWEST_KEPT = 10
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-([a-z]+)-(\w+)\{SUFFIX}")


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path
    fingerprint: str


def backups_of(campaign_id: str) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in backups_folder(campaign_id).iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(datetime.fromisoformat(name[1]), name[2], path, name[3]))
    return sorted(found, reverse=True)


def back_up(campaign_id: str, data: bytes, reason: Reason, now: datetime | None = None) -> None:
    """Save a backup unless it repeats one, then thin out the older backups. Raises OSError."""
    now, mark = now or datetime.now(UTC), fingerprint(data)
    earlier, folder = backups_of(campaign_id), backups_folder(campaign_id)
    if reason == "conflict" and any((old.fingerprint, old.reason) == (mark, reason) for old in earlier):
        return
    if earlier and earlier[0].fingerprint == mark and reason in (*_ROUTINE, earlier[0].reason):
        return
    made = Backup(now, reason, folder / f"{now.strftime(_STAMP)}-{reason}-{mark}{SUFFIX}", mark)
    # Every backup is first written under this name, so the next one clears away what a crash left.
    incoming = folder / "incoming"
    write_app_file(incoming, data)
    replace(incoming, made.path)
    for backup in surplus([made, *earlier], now):
        with suppress(OSError):
            backup.path.unlink()


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Those of the backups, given newest first, that thinning removes.

    Each period keeps its first and its last, so no number of later backups can push either out.
    Only routine backups are thinned: the others may be the only copy of some play.
    """
    periods: dict[str, list[Backup]] = {}
    for backup in backups[_NEWEST_KEPT:]:
        if backup.reason in _ROUTINE:
            periods.setdefault(_period(backup.made, now), []).append(backup)
    return [backup for period in periods.values() for backup in period[1:-1]]


def _period(made: datetime, now: datetime) -> str:
    if now - made < timedelta(days=1):
        return f"{made:%Y-%m-%d %H}:{made.minute // 20}"
    return f"{made:%Y-%m-%d}" if now - made < timedelta(days=31) else f"{made:%Y-%m}"


def keep_damaged(path: Path, data: bytes) -> Path:
    """Save a permanent copy of a damaged file, and return its path. Raises OSError."""
    kept = free_path(damaged_folder(), f"{time.strftime('%Y-%m-%d')} {path.stem}")
    write_app_file(kept, data)
    return kept
