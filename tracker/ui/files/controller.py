"""Keeps the window's open campaign, and puts every question about its file to the GM.

It loads at start-up, so each dialog is imported when it is needed.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.api.system import System, Systems
from tracker.engine.base.values import Step
from tracker.engine.model.campaign import Campaign
from tracker.session.conflict_copies import conflict_copies
from tracker.session.outside import notice_change
from tracker.session.session import Session
from tracker.storage.errors import StorageError, shown
from tracker.storage.places import campaigns_folder, records_folder
from tracker.storage.preferences import Preferences, Recent
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import ask, tell
from tracker.ui.files.banner import Banner, describe_failure

if TYPE_CHECKING:
    from tracker.ui.files.commands import FileCommands


class FileController(QObject):
    opened = Signal()
    """`session` is now another one, or None."""
    said = Signal(str)

    def __init__(self, parent: QWidget, systems: Systems, preferences: Preferences) -> None:
        super().__init__(parent)
        self.session: Session | None = None
        self.banner = Banner(parent, self._retry, self._save_elsewhere)
        self._window, self._systems, self._preferences = parent, systems, preferences
        self._remembered: Recent | None = None
        self._asked_about: set[int] = set()
        """Hashes of the other versions already asked about, or the focus coming back would ask again."""
        self._asking = False

    # Opening and closing

    def open(self, path: Path, news: str = "") -> None:
        """`news` is told to the GM once it is open."""
        if self.session and records_folder(path) == records_folder(self.session.path):
            self.said.emit(f"{shown(path.name)} is already open.")
        else:
            self._when_safe(lambda: self._open(path, news))

    def ask_open(self) -> None:
        from tracker.ui.files.pickers import CAMPAIGNS, pick_existing

        folder = self.session.path.parent if self.session else campaigns_folder()
        pick_existing(self._window, "Open a campaign", folder, CAMPAIGNS, self.open)

    def create(
        self,
        path: Path,
        system: System,
        name: str,
        steps: Sequence[Step] = (),
        like: Campaign | None = None,
    ) -> None:
        """Raises StorageError, or a Refusal of the name or the steps."""
        session = Session.create(path, system, name, steps, like)
        if self.session and self.session.autosave.unsaved:
            session.close()
            self.open(path)
        else:
            self._adopt(session)

    def close_then(self, callback: Callable[[], object]) -> None:
        """Close the campaign and call back: at once, unless there are unsaved changes to ask about."""

        def close() -> None:
            if self.session:
                self._adopt(None)
            callback()

        self._when_safe(close)

    def save_for_shutdown(self) -> bool:
        """Save and back up, as the process may be ended at any moment. Says whether all play is on the disk."""
        if self.session is None:
            return True
        autosave = self.session.autosave
        if autosave.unsaved:
            self.session.save()
        autosave.back_up("closed")
        return autosave.recoverable or not autosave.unsaved

    def close_unasked(self) -> None:
        if self.session:
            self.save_for_shutdown()
            self._adopt(None)

    def restore_missing(self, recent: Recent) -> None:
        from tracker.ui.files.rescue import Rescue

        Rescue(self._window, self._systems, self._open).missing(recent.path, recent.campaign_id)

    def _open(self, path: Path, news: str = "") -> None:
        try:
            session = Session.open(path, self._systems)
        except StorageError as error:
            from tracker.ui.files.rescue import Rescue

            Rescue(self._window, self._systems, self._open).explain(error)
            return
        notices = [news, *session.autosave.take_notices()]
        self._adopt(session)
        if any(notices):
            tell(self._window, session.campaign.name, "\n\n".join(filter(None, notices)))
        QTimer.singleShot(0, self, self._look_for_other_versions)

    def _adopt(self, session: Session | None) -> None:
        if self.session:
            self.session.close()
        self.session, self._remembered = session, None
        self._asked_about.clear()
        if session:
            session.listeners.append(self._changed)
        self._changed()
        self.opened.emit()

    def _when_safe(self, go_on: Callable[[], None]) -> None:
        session = self.session
        if session and session.autosave.unsaved:
            session.save()
        if not (session and session.autosave.unsaved):
            go_on()
            return
        text, leave = describe_failure(session.autosave), "Close and lose them"
        if session.autosave.recoverable:
            text, leave = f"{text} Sawbones will find it when you next open this campaign.", "Close anyway"
        choices = {leave: go_on, "Save elsewhere…": lambda: self._save_elsewhere(go_on)}
        ask(self._window, "There are unsaved changes", text, choices)

    # Saving

    def _changed(self) -> None:
        session = self.session
        self.banner.show_state(session.autosave if session else None)
        if session is None:
            return
        recent = Recent(session.path, session.campaign.name, session.system.info.title, session.document.id)
        if recent != self._remembered:
            self._remembered = recent
            self._preferences.remember(*recent)
        if notices := " ".join(session.autosave.take_notices()):
            # Said at once, it would be wiped out by the news of the step that is being saved.
            QTimer.singleShot(0, self, lambda: self.said.emit(notices))
        theirs = session.autosave.other_version
        if theirs is not None and hash(theirs) not in self._asked_about:
            QTimer.singleShot(0, self, self._look_for_other_versions)

    def _retry(self) -> None:
        if self.session and self.session.autosave.other_version is not None:
            self._asked_about.clear()
            self._look_for_other_versions()
        elif self.session:
            self.session.save()
            self.said.emit("It still cannot be saved." if self.session.save_error else "Saved.")

    def _save_elsewhere(self, then: Callable[[], None] = lambda: None) -> None:
        self._run(lambda file_commands: file_commands.save_elsewhere(then))

    def check_outside_changes(self) -> None:
        """Call when the window gains the focus. Whatever stopped a save may have been put right, too."""
        self._look_for_other_versions()
        if self.session and self.session.save_error and self.session.autosave.other_version is None:
            self.session.save()

    def _look_for_other_versions(self) -> None:
        session = self.session
        if session is None or self._asking:
            return
        try:
            in_the_file = notice_change(session, self._systems)
        except StorageError as error:
            self.said.emit(error.briefly)
            return
        versions = [in_the_file] if in_the_file else conflict_copies(session, self._systems)
        if other_version := next(
            (version for version in versions if hash(version.data) not in self._asked_about), None
        ):
            from tracker.ui.files.conflicts import ask_which

            self._asked_about.add(hash(other_version.data))
            self._asking = True
            ask_which(self._window, session, other_version, self._save_elsewhere).finished.connect(
                self._answered
            )

    def _answered(self) -> None:
        self._asking = False
        QTimer.singleShot(0, self, self._look_for_other_versions)  # there may be another copy

    # Commands

    def restore(self, commands: Commands) -> None:
        self._run(lambda file_commands: file_commands.restore(self._systems, commands, self.open))

    def save_copy(self) -> None:
        self._run(lambda file_commands: file_commands.save_copy())

    def show_in_folder(self) -> None:
        self._run(lambda file_commands: file_commands.show_in_folder())

    def import_table(self, table_id: str, commands: Commands) -> None:
        self._run(lambda file_commands: file_commands.import_table(table_id, commands))

    def import_from(self, source: Path | str | None, commands: Commands) -> None:
        from tracker.storage.calendars.files import is_calendar
        from tracker.ui.files.calendars import preview_calendar

        if isinstance(source, Path) and is_calendar(source):
            preview_calendar(self._window, commands, source)
        else:
            self._run(lambda file_commands: file_commands.import_from(source, commands))

    def export_party(self) -> None:
        self._run(lambda file_commands: file_commands.export_party())

    def export_injury_table(self) -> None:
        self._run(lambda file_commands: file_commands.export_injury_table())

    def import_calendar(self, commands: Commands) -> None:
        from tracker.ui.files.calendars import import_calendar

        if self.session:
            import_calendar(self._window, self.session, commands)

    def export_calendar(self) -> None:
        from tracker.ui.files.calendars import export_calendar

        if self.session:
            export_calendar(self._window, self.session, self.said.emit)

    def _run(self, command: "Callable[[FileCommands], None]") -> None:
        from tracker.ui.files.commands import FileCommands

        if self.session:
            command(FileCommands(self._window, self.session, self.said.emit))
