"""Getting each change onto the disk, and what is done when that fails."""

from contextlib import suppress
from pathlib import Path

from tracker.session.history import History
from tracker.storage.backups import Reason
from tracker.storage.campaign_file import CampaignFile, ChangedOutside
from tracker.storage.errors import StorageError
from tracker.storage.reading import fingerprint


class Autosave:
    def __init__(self, file: CampaignFile, *, attended: bool) -> None:
        self.file = file
        self.history = History(file.records.undo_file)
        self.data = file.data
        """The campaign as it stands, which the file may not hold yet."""
        self.failure: StorageError | None = None
        self.recoverable = False
        """Whether a recovery copy holds what the last save could not write."""
        self.notices: list[str] = []
        self._attended = attended

    @property
    def unsaved(self) -> bool:
        return self.data is not self.file.data

    @property
    def other_version(self) -> bytes | None:
        """What something else has put in the file, while that stands in the way of saving."""
        return self.failure.data if isinstance(self.failure, ChangedOutside) else None

    def resume(self, data: bytes) -> None:
        """Go on from these contents, with whatever history was logged for them."""
        self.data, mark = data, fingerprint(data)
        self.history = History(self.file.records.undo_file, mark)
        self.history.tidy(mark)

    def save(self, data: bytes, *, patient: bool = False) -> None:
        """Never raises. Once saves are failing it tries only once, so that play does not drag."""
        self.data, mark, base = data, fingerprint(data), self.file.fingerprint
        self.history.log(mark)
        try:
            self.file.save(data, mark, patient=patient or self.failure is None)
        except StorageError as failure:
            self.failure, self.recoverable = failure, False
            if self._attended:
                with suppress(OSError):
                    self.file.records.keep_recovery(data, base)
                    self.recoverable = True
            return
        self.failure = None
        self.file.records.drop_recovery(base)
        self.history.tidy(mark)
        if self.file.backup_due:
            self.back_up("play")

    def back_up(self, reason: Reason) -> None:
        """Back up the file. A failure is told, and does not stop play."""
        try:
            self.file.back_up(reason)
        except StorageError as failure:
            self.notices.append(failure.briefly)

    def give_way(self, campaign_id: str, theirs: bytes) -> None:
        """Take what the file now holds as the last save. Whatever is to be kept has been backed up."""
        self.file.records.drop_recovery(self.file.fingerprint)
        self.file.accept(campaign_id, theirs)
        self.failure = None

    def move_to(self, path: Path) -> None:
        """Save to a new file from now on. Raises StorageError, and then nothing has changed."""
        old, self.file = self.file, CampaignFile.create(path, self.file.campaign_id, self.data)
        old.records.drop_recovery(old.fingerprint)
        old.close()
        self.failure = None
        self.history.move_to(self.file.records.undo_file)
        self.history.tidy(self.file.fingerprint)

    def close(self) -> None:
        self.back_up("closed")
        self.file.close()
