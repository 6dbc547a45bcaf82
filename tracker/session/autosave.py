"""Saving each change, and what is done when that fails."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tracker.engine.model.campaign import Campaign
from tracker.session.history import History
from tracker.session.old_history import migrated_changes
from tracker.storage.backups import Reason
from tracker.storage.campaign_file import CampaignFile, ChangedOutside
from tracker.storage.errors import StorageError
from tracker.storage.reading import fingerprint

KEPT = "kept under Campaign › Restore a backup"


class Autosave:
    def __init__(self, file: CampaignFile, *, attended: bool) -> None:
        self.file = file
        self.history = History(file.records.undo_file)
        self.attended = attended
        """Whether a GM is there to be asked, and to come back for a recovery copy."""
        self._data = file.data
        self._failure: StorageError | None = None
        self._recoverable = False
        self._notices: list[str] = []

    # How things stand

    @property
    def data(self) -> bytes:
        """The campaign as it stands, which the file may not hold yet."""
        return self._data

    @property
    def unsaved(self) -> bool:
        return self._data is not self.file.data

    @property
    def failure(self) -> StorageError | None:
        """Why the file does not hold the campaign as it stands."""
        return self._failure

    @property
    def recoverable(self) -> bool:
        """Whether a recovery copy holds what the last save could not write."""
        return self._recoverable

    @property
    def other_version(self) -> bytes | None:
        """What something else has put in the file, while that stands in the way of saving."""
        return self._failure.data if isinstance(self._failure, ChangedOutside) else None

    def tell(self, notice: str) -> None:
        """Queue a notice for the GM."""
        if notice not in self._notices:
            self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """Return the queued notices and empty the queue. The caller must show them."""
        notices, self._notices = self._notices, []
        return notices

    # Saving

    def resume(self, data: bytes, campaign: Campaign) -> None:
        """Go on from these contents, which hold that campaign, with whatever history was logged for them."""
        self._data, mark = data, fingerprint(data)
        self.history = History(self.file.records.undo_file, mark)
        if self.history.outdated:
            self.history.migrate(lambda stack: migrated_changes(stack, data, campaign))
        self.history.compact(mark)

    def save(self, data: bytes, *, patient: bool = False) -> None:
        """Never raises. Once saves are failing it tries only once, so that play does not drag."""
        self._data, mark, base = data, fingerprint(data), self.file.fingerprint
        self.history.log(mark)
        try:
            self.file.save(data, mark, patient=patient or self._failure is None)
        except StorageError as failure:
            self._failure, self._recoverable = failure, False
            if self.attended and self.unsaved:
                with suppress(OSError):
                    self.file.records.keep_recovery(data, base)
                    self._recoverable = True
            return
        self._failure = None
        self.file.records.drop_recovery(base)
        self.history.compact(mark)
        if self.file.backup_due:
            self.back_up("play")

    def move_to(self, path: Path) -> None:
        """Save to a new file from now on. Raises StorageError, and then nothing has changed."""
        old, self.file = self.file, CampaignFile.create(path, self.file.campaign_id, self._data)
        old.records.drop_recovery(old.fingerprint)
        old.close()
        self._failure = None
        self.history.move_to(self.file.records.undo_file)
        self.history.compact(self.file.fingerprint)

    def close(self) -> None:
        self.back_up("closed")
        self.file.close()

    # Another version in the file

    def pause_saving(self, theirs: bytes) -> None:
        """The file holds `theirs`, which lacks our last save. Back ours up, and save nothing until the GM chooses."""
        self._failure = ChangedOutside(self.file.path, theirs)
        self.back_up("conflict")

    def accept_other_version(self, campaign_id: str, theirs: bytes) -> None:
        """Treat what the file now holds as the last save. The caller must first back up whatever is to be kept."""
        if self.unsaved:
            self.file.records.drop_recovery(self.file.fingerprint)
        self.file.accept(campaign_id, theirs)
        self._failure = None

    # Backups

    def back_up(self, reason: Reason, data: bytes | None = None) -> bool:
        """Back up the last save, or `data`, and say whether it worked. A failure only queues a notice."""
        try:
            self.file.back_up(reason, data)
        except StorageError as failure:
            self.tell(failure.briefly)
            return False
        return True

    def back_up_permanently(
        self, data: bytes, *campaign_ids: str, reason: Reason = "conflict", made: datetime | None = None
    ) -> None:
        """Back up a version that is being replaced, under each of those campaigns. Raises StorageError.

        When one campaign takes another's place, the GM can reach only the backups of the one that stays.
        """
        for campaign_id in dict.fromkeys(campaign_ids):
            self.file.back_up(reason, data, under=campaign_id, made=made)
