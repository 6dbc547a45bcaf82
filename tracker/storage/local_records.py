"""What this computer keeps for the campaign file at one path: its lock, its last save and any recovery copy."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.storage.backups import Backup
from tracker.storage.document import ID_PATTERN
from tracker.storage.errors import InUse
from tracker.storage.places import SUFFIX, free_path, last_saves_folder, records_folder
from tracker.storage.writing import write_app_file

if TYPE_CHECKING:
    from filelock import BaseFileLock


class LocalRecords:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._folder = records_folder(path)
        self._lock: BaseFileLock | None = None
        self.undo_file = self._folder / "undo.log"

    def lock(self) -> None:
        """Become the file's one writer, or raise InUse. The operating system frees the lock after a crash.

        Where no lock can be made, play goes on without: each save still looks for another's changes first.
        """
        from filelock import FileLock, Timeout  # slow to import, and the welcome page does without it

        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock = FileLock(self._folder / "lock", blocking=False)
            lock.acquire()
        except Timeout:
            raise InUse(self._path) from None
        except (OSError, NotImplementedError):  # the second is a file system without locks
            return
        self._lock = lock

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def campaign_id(self) -> str | None:
        """The id of the campaign that was last open at this path. It finds the backups of an unreadable file."""
        with suppress(OSError, ValueError):
            if re.fullmatch(ID_PATTERN, noted := (self._folder / "id").read_text("ascii")):
                return noted
        return None

    def note_save(self, campaign_id: str, data: bytes) -> None:
        """Keep a copy of what the file now holds: a sync may replace the file before any backup is made.

        This follows every save, so it is written in place and does not wait for the disk. If a power cut tears
        it, the file itself is whole, and the newest backup stands in for it.
        """
        copy = self.last_save(campaign_id)
        with suppress(OSError):
            copy.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            copy.touch()
            with copy.open("r+b") as file:
                file.truncate(file.write(data))
        if self.campaign_id() != campaign_id:
            with suppress(OSError):
                write_app_file(self._folder / "id", campaign_id.encode())

    def last_save(self, campaign_id: str) -> Path:
        """Where `note_save` keeps its copy."""
        return last_saves_folder(campaign_id) / f"{self._folder.name}{SUFFIX}"

    def last_saves(self, campaign_id: str) -> list[Path]:
        """The last save at every path where the campaign has been open, newest first."""
        try:
            return sorted(
                last_saves_folder(campaign_id).glob(f"*{SUFFIX}"), key=os.path.getmtime, reverse=True
            )
        except OSError:
            return []

    def is_settled(self, fingerprint: str) -> bool:
        """Whether the GM has already decided about the conflict copy or the rulebook update with that fingerprint."""
        return os.path.lexists(self._folder / f"settled-{fingerprint}")

    def settle(self, fingerprint: str) -> None:
        with suppress(OSError):
            (self._folder / f"settled-{fingerprint}").touch()

    def recovery_copies(self) -> list[Backup]:
        """Copies of play that could not be saved, newest first. Each has the fingerprint of the save before it."""
        copies = []
        with suppress(OSError):
            for path in self._folder.glob(f"recovery-*{SUFFIX}"):
                made = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                copies.append(Backup(made, "unsaved", path, path.stem.removeprefix("recovery-")))
        return sorted(copies, reverse=True)

    def adopt_recovery(self, base: str) -> None:
        """Move here a recovery copy that continues from the save `base`, but was made under another path."""
        ours = self._recovery_file(base)
        with suppress(OSError):
            if not ours.exists() and (stray := next(self._folder.parent.glob(f"*/{ours.name}"), None)):
                stray.replace(ours)

    def keep_recovery(self, data: bytes, base: str) -> None:
        """Raises OSError."""
        write_app_file(self._recovery_file(base), data)

    def set_recovery_aside(self, copy: Backup) -> Path:
        """Rename an unusable recovery copy so that no save deletes it, and return its path."""
        try:
            return copy.path.rename(free_path(self._folder, "unrecovered"))
        except OSError:
            return copy.path

    def drop_recovery(self, base: str) -> None:
        with suppress(OSError):
            self._recovery_file(base).unlink()

    def _recovery_file(self, base: str) -> Path:
        return self._folder / f"recovery-{base}{SUFFIX}"
