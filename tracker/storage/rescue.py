"""Choosing among backups, and bringing back a campaign whose file is damaged or gone."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.engine.api.system import Systems
from tracker.storage.backups import Backup, back_up, backups_of, keep_damaged
from tracker.storage.document import ID_PATTERN, Document
from tracker.storage.errors import StorageError, saving
from tracker.storage.loading import campaign_id_in, decode, load
from tracker.storage.local_records import LocalRecords
from tracker.storage.places import new_campaign_path
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.writing import write_atomically, write_new


def backups_for(path: Path, campaign_id: str = "") -> list[Backup]:
    """The backups and recovery copies of the campaign that is or was at that path, newest first."""
    records = LocalRecords(path)
    if not re.fullmatch(ID_PATTERN, campaign_id):
        campaign_id = _id_written_in(path) or records.campaign_id() or ""
    backups = backups_of(campaign_id) if campaign_id else []
    last = _last_save(records, campaign_id)
    if last and all(backup.fingerprint != last.fingerprint for backup in backups):  # Sawbones did not close
        backups.append(last)
    return sorted([*records.recovery_copies(), *backups], reverse=True)


def _last_save(records: LocalRecords, campaign_id: str) -> Backup | None:
    copy = records.last_save(campaign_id)
    try:
        return Backup(
            datetime.fromtimestamp(copy.stat().st_mtime, UTC), "play", copy, fingerprint(read_bytes(copy))
        )
    except (OSError, StorageError):
        return None


def _record_as_last_save(path: Path, data: bytes) -> None:
    """Back up the last save and record `data` in its place, so that opening the file asks no question."""
    records = LocalRecords(path)
    with suppress(OSError):
        if (earlier := records.campaign_id()) and (last := _last_save(records, earlier)):
            back_up(earlier, last.path.read_bytes(), "restore", last.made)
        if campaign_id := campaign_id_in(data):
            records.note_save(campaign_id, data)


def _id_written_in(path: Path) -> str | None:
    try:
        written = campaign_id_in(read_bytes(path))
    except StorageError:
        return None
    return written if written and backups_of(written) else None  # the damage may be in the id itself


def preview_backup(backup: Backup, systems: Systems) -> Document | None:
    """The backup with only the last line of its journal, or None if it cannot be read."""
    try:
        return decode(read_bytes(backup.path), backup.path, systems, last_entry_only=True)
    except StorageError:
        return None


def newest_good(backups: list[Backup], systems: Systems) -> tuple[Backup, Document] | None:
    for backup in backups:
        try:
            return backup, load(backup.path, systems)
        except StorageError:
            continue
    return None


def replace_damaged(path: Path, backup: Backup) -> Path:
    """Put the backup in the file's place, and return where the damaged bytes are kept. Raises StorageError."""
    records = LocalRecords(path)
    records.lock()
    try:
        with saving(path):
            data, kept = read_bytes(backup.path), keep_damaged(path, read_bytes(path))
            write_atomically(path, data)
        _record_as_last_save(path, data)
    finally:
        records.unlock()
    return kept


def restore_missing_file(path: Path, backup: Backup, name: str) -> Path:
    """Write the backup where the file was or, failing that, among new campaigns. Raises StorageError."""
    data = read_bytes(backup.path)
    try:
        write_new(path, data)
    except OSError:
        path = new_campaign_path(name)
        with saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_new(path, data)
    _record_as_last_save(path, data)
    return path
