"""What the GM is offered when a campaign cannot be opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.engine.api.system import Systems
from tracker.storage.backups import Backup
from tracker.storage.document import Document
from tracker.storage.errors import Damaged, InUse, Missing, StorageError, TooNew, shown
from tracker.storage.reading import is_missing
from tracker.storage.rescue import backups_for, newest_good, replace_damaged, restore_missing_file
from tracker.ui.dialogs.shell import ask, tell
from tracker.ui.files.commands import reporting_errors
from tracker.ui.files.restore import RestoreDialog
from tracker.ui.files.versions import VersionsDialog, real_time, version_card


class Rescue:
    """`reopen` is called with the path of the mended file, and what to tell the GM once it is open."""

    def __init__(self, parent: QWidget, systems: Systems, reopen: Callable[[Path, str], None]) -> None:
        self._parent, self._systems, self._reopen = parent, systems, reopen

    def explain(self, error: StorageError) -> None:
        if isinstance(error, Damaged):
            self._damaged(error)
        elif isinstance(error, Missing):
            self.missing(error.path)
        elif isinstance(error, InUse):
            text = f"{error.briefly} Close it there first, so that neither writes over the other."
            ask(self._parent, "Already open", text, {"Try again": lambda: self._reopen(error.path, "")})
        elif isinstance(error, TooNew):
            tell(self._parent, "A newer Sawbones is needed", f"{error.briefly} It was left as it is.")
        else:
            tell(self._parent, "The campaign cannot be opened", str(error))

    def missing(self, path: Path, campaign_id: str = "") -> None:
        def put_back(backup: Backup, document: Document) -> None:
            with reporting_errors(self._parent, "Not restored"):
                written = restore_missing_file(path, backup, document.campaign.name)
                self._reopen(written, f"The backup is restored as {shown(written)}.")

        trouble = Missing(path) if is_missing(path) else StorageError(path, "cannot be read.")
        if backups := backups_for(path, campaign_id):
            text = f"{trouble} Plug in its drive, or if it is lost, choose a backup."
            RestoreDialog(self._parent, text, backups, self._systems, put_back).open()
        else:
            tell(self._parent, "The campaign is missing", f"{trouble} This computer has no backup of it.")

    def _damaged(self, error: Damaged) -> None:
        def put_back(backup: Backup, document: Document) -> None:
            with reporting_errors(self._parent, "Not restored"):
                kept = shown(replace_damaged(error.path, backup))
                self._reopen(error.path, f"The backup is restored. The damaged file is kept as {kept}.")

        title, backups = "The campaign cannot be opened", backups_for(error.path)
        good = newest_good(backups, self._systems)
        if good is None:
            tell(self._parent, title, f"{error.briefly} It was left as it is.")
            return
        promise = "If you restore a backup, the damaged file is kept too."
        choices = {
            "Other backups…": lambda: RestoreDialog(
                self._parent, promise, backups, self._systems, put_back
            ).open(),
            "Restore this backup": lambda: put_back(*good),
        }
        card = version_card("Newest good backup", real_time(good[0].made), good[1])
        VersionsDialog(self._parent, title, (error.briefly, promise), [card], choices).open()
