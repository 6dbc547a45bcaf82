"""A campaign file that is open for writing. It never writes over bytes that it has not seen."""

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tracker.storage.backups import INTERVAL, Reason, back_up
from tracker.storage.errors import Missing, NotSaved, StorageError, cause_of, saving
from tracker.storage.local_records import LocalRecords
from tracker.storage.places import campaigns_folder
from tracker.storage.reading import fingerprint, read_bytes
from tracker.storage.writing import remove_temporary_files, write_atomically, write_new

_PAUSES = (0.03, 0.07, 0.15)
"""Seconds between tries. A sync client or a virus scanner holds a file only for a moment."""


class ChangedOutside(NotSaved):
    def __init__(self, path: Path, data: bytes) -> None:
        super().__init__(path, "something else has changed it")
        self.data = data


class CampaignFile:
    def __init__(self, path: Path, campaign_id: str, data: bytes) -> None:
        """Take the lock on a file that holds `data`, or raise InUse."""
        self.path = path.absolute()
        self.records = LocalRecords(path)
        self.records.lock()
        self.accept(campaign_id, data)
        self._backed_up = time.monotonic()
        remove_temporary_files(path)

    @classmethod
    def create(cls, path: Path, campaign_id: str, data: bytes) -> "CampaignFile":
        """Raises StorageError, and never overwrites."""
        try:
            if path.parent == campaigns_folder():
                path.parent.mkdir(parents=True, exist_ok=True)
            write_new(path, data)
        except FileExistsError:
            raise StorageError(path, "already exists, and was left as it is.") from None
        except OSError as error:
            raise NotSaved(path, cause_of(error)) from None
        try:
            return cls(path, campaign_id, data)
        except StorageError:  # a window still has the campaign that used to be there, and will save it again
            path.unlink()
            raise

    def accept(self, campaign_id: str, data: bytes) -> None:
        """Take these bytes as what the file holds, so that the next save may replace them."""
        self.campaign_id, self.data, self.fingerprint = campaign_id, data, fingerprint(data)
        self.records.note_save(campaign_id, data)

    def outside_change(self) -> bytes | None:
        """What the file holds, if something else has written it. Raises Missing or another StorageError."""
        # Times and sizes are cheaper to compare, but sync clients set the one and an edit can keep the other.
        data = read_bytes(self.path)
        return None if data == self.data else data

    def save(self, data: bytes, mark: str, *, patient: bool) -> None:
        """Write `data`, whose fingerprint is `mark`, trying a few times if `patient`. Raises StorageError."""
        for pause in _PAUSES if patient else ():
            try:
                return self._save_once(data, mark)
            except ChangedOutside:
                raise
            except StorageError:
                time.sleep(pause)
        return self._save_once(data, mark)

    def _save_once(self, data: bytes, mark: str) -> None:
        with suppress(Missing):
            if (theirs := self.outside_change()) is not None:
                raise ChangedOutside(self.path, theirs)
        with saving(self.path):
            write_atomically(self.path, data)
        self.data, self.fingerprint = data, mark
        self.records.note_save(self.campaign_id, data)

    @property
    def backup_due(self) -> bool:
        return time.monotonic() - self._backed_up >= INTERVAL.total_seconds()

    def back_up(
        self, reason: Reason, data: bytes | None = None, *, under: str = "", made: datetime | None = None
    ) -> None:
        """Back up the last save, or `data`, under this campaign's id or another's. Raises StorageError."""
        self._backed_up = time.monotonic()
        try:
            back_up(under or self.campaign_id, self.data if data is None else data, reason, made)
        except OSError as error:
            raise StorageError(self.path, f"could not be backed up: {cause_of(error)}.") from None

    def close(self) -> None:
        self.records.unlock()
