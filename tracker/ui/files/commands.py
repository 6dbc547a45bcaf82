"""The Campaign menu's commands on an open file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from tracker.engine.api.system import System, Systems
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.campaign import Campaign
from tracker.session.session import Session
from tracker.storage.backups import Backup, backups_of
from tracker.storage.document import Document
from tracker.storage.errors import StorageError, saving, shown
from tracker.storage.outputs import check_output
from tracker.storage.places import campaigns_folder, free_path, new_campaign_path
from tracker.storage.rescue import restore_missing_file
from tracker.storage.tables.exporting import injury_table_csv, roster_csv
from tracker.storage.writing import write_atomically
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import tell
from tracker.ui.files.importing import ImportDialog
from tracker.ui.files.pickers import CAMPAIGNS, CSV, pick_new
from tracker.ui.files.restore import RestoreDialog
from tracker.ui.files.versions import game_time


class FileCommands:
    def __init__(self, window: QWidget, session: Session, say: Callable[[str], None]) -> None:
        self._window, self._session, self._say = window, session, say

    def restore(self, systems: Systems, commands: Commands, open_other: Callable[[Path, str], None]) -> None:
        """A backup of another campaign, which once had this one's file, gets a file of its own and is opened."""

        def chosen(backup: Backup, document: Document) -> None:
            ours, name = self._session.document, document.campaign.name
            with reporting_errors(self._window, "Not restored"):
                if (document.id, document.system.info.id) == (ours.id, ours.system.info.id):
                    commands.restore(document)
                    self._say(f"Restored to {game_time(document) or 'that backup'}. Undo takes it back.")
                else:
                    path = restore_missing_file(new_campaign_path(name), backup, name)
                    open_other(
                        path, f"That backup is of another campaign, so it is restored as {shown(path)}."
                    )

        if backups := backups_of(self._session.document.id):
            text = "The campaign as it stands is backed up first, and Undo takes a restore back."
            RestoreDialog(self._window, text, backups, systems, chosen).open()
        else:
            tell(self._window, "Restore a backup", "This computer has no backup of this campaign yet.")

    def save_copy(self) -> None:
        def save(path: Path) -> None:
            with reporting_errors(self._window, "No copy was saved"):
                self._session.save_copy(path)
                self._say(f"A copy is saved as {shown(path)}.")

        suggested = free_path(self._session.path.parent, f"{self._session.path.stem} copy")
        pick_new(self._window, "Save a copy", suggested, CAMPAIGNS, save)

    def save_elsewhere(self, then: Callable[[], None]) -> None:
        def save(path: Path) -> None:
            with reporting_errors(self._window, "Not saved"):
                self._session.save_elsewhere(path)
                self._say(f"The campaign is now saved as {shown(path)}.")
                then()

        suggested = free_path(campaigns_folder(), self._session.campaign.name)
        pick_new(self._window, "Save the campaign elsewhere", suggested, CAMPAIGNS, save)

    def show_in_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._session.path.parent)):
            tell(self._window, "Show in folder", f"The campaign is {shown(self._session.path)}.")

    def import_table(self, table_id: str, commands: Commands) -> None:
        ImportDialog(self._window, self._session, self._session.system.table(table_id), commands).open()

    def import_from(self, source: Path | str | None, commands: Commands) -> None:
        """Whichever table a file or some text holds. None is the clipboard."""
        dialog = ImportDialog(self._window, self._session, None, commands)
        dialog.open()
        if source is None:
            dialog.paste()
        else:
            dialog.bring(source)

    def export_injury_table(self) -> None:
        self._export_table("injury table", "injuries", injury_table_csv)

    def export_party(self) -> None:
        self._export_table("party", "party", roster_csv)

    def _export_table(self, what: str, stem: str, write: Callable[[System, Campaign], bytes]) -> None:
        campaign = self._session.campaign
        self.export(what, f"{campaign.name} {stem}", ".csv", CSV, write(self._session.system, campaign))

    def export(self, what: str, stem: str, suffix: str, name_filter: str, data: bytes) -> None:
        """Ask where to save the data. `what` is a noun for it, and the stem and suffix suggest the file's name."""

        def save(path: Path) -> None:
            with reporting_errors(self._window, "Not exported"), saving(path):
                check_output(path, self._session.path, f"the {what}")
                write_atomically(path, data)
                self._say(f"The {what} is saved as {shown(path)}.")

        suggested = free_path(self._session.path.parent, stem, suffix)
        pick_new(self._window, f"Export the {what}", suggested, name_filter, save)


@contextmanager
def reporting_errors(window: QWidget, title: str) -> Iterator[None]:
    """Show a StorageError or a Refusal from the block in a message with that title. It also decorates."""
    try:
        yield
    except (StorageError, Refusal) as error:
        tell(window, title, str(error))
