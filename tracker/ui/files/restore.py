"""The list of a campaign's backups."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.api.system import Systems
from tracker.storage.backups import Backup
from tracker.storage.document import Document
from tracker.storage.errors import StorageError
from tracker.storage.loading import load
from tracker.storage.rescue import preview_backup
from tracker.ui import manual
from tracker.ui.dialogs.shell import Shell
from tracker.ui.files.tables import table_view
from tracker.ui.files.versions import game_time, last_line, real_time
from tracker.ui.widgets.basics import Label, em, plain_tip

_COLUMNS = {"Real time": 11, "Game time": 10, "Kept": 8, "Last journal line": 14}
"""With their widths in em. Measuring the cells would read every backup."""
_REASONS = {
    "opened": "On opening",
    "play": "During play",
    "closed": "On closing",
    "reload": "Before a reload",
    "migration": "Before an upgrade",
    "restore": "Before a restore",
    "conflict": "From a conflict",
    "unsaved": "Never saved",
}
_ROOT = QModelIndex()


class BackupsModel(QAbstractTableModel):
    """A backup is read only when its row comes into view."""

    def __init__(self, parent: QObject, backups: Sequence[Backup], systems: Systems) -> None:
        super().__init__(parent)
        self.backups, self._systems = backups, systems
        self._rows: dict[int, tuple[str, ...]] = {}

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.backups)

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return list(_COLUMNS)[section] if wanted else None

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if index.row() not in self._rows:
            self._rows[index.row()] = self._cells(self.backups[index.row()])
        text = self._rows[index.row()][index.column()]
        return text if role == Qt.ItemDataRole.DisplayRole else plain_tip(text)

    def _cells(self, backup: Backup) -> tuple[str, ...]:
        document = preview_backup(backup, self._systems)
        when, line = (game_time(document), last_line(document)) if document else ("", "It cannot be read.")
        return real_time(backup.made), when, _REASONS.get(backup.reason, ""), line


class RestoreDialog(Shell):
    def __init__(
        self,
        parent: QWidget,
        explanation: str,
        backups: Sequence[Backup],
        systems: Systems,
        chosen: Callable[[Backup, Document], None],
    ) -> None:
        super().__init__(parent, "Restore a backup", width=52)
        manual.offer_help(self, manual.TROUBLE)
        self._systems, self._chosen = systems, chosen
        self.model = BackupsModel(self, backups, systems)
        self.view = table_view("Backups", self.model)
        for place, width in enumerate(_COLUMNS.values()):
            self.view.setColumnWidth(place, em() * width)
        self.view.setMinimumHeight(em() * 15)
        self.view.selectRow(0)
        self.view.doubleClicked.connect(self._restore)
        self.fault = Label(tone="danger", wrap=True)
        for part in (Label(explanation, wrap=True), self.view, self.fault):
            self.body.addWidget(part)
        self.fault.hide()
        self.add_cancel()
        self.add_button("Restore", self._restore, primary=True)
        self.view.setFocus()

    def _restore(self) -> None:
        backup = self.model.backups[self.view.currentIndex().row()]
        try:
            document = load(backup.path, self._systems)
        except StorageError as error:
            self.fault.say(f"That backup {error.fault}")
            self.fault.show()
            return
        self.accept()
        self._chosen(backup, document)
