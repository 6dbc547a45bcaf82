"""Bringing in a table, pasted or from a file, with a preview."""

from pathlib import Path

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.engine.journal import Line
from tracker.engine.refusal import Refusal
from tracker.engine.tables import Table
from tracker.engine.wording import listed
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.tables.grid import read_text
from tracker.storage.tables.importing import Import, plan_import
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import Shell
from tracker.ui.files.pickers import TABLES, pick_existing
from tracker.ui.files.tables import table_view
from tracker.ui.theme import colours
from tracker.ui.widgets.basics import Button, Label, em, plain_tip, row
from tracker.ui.widgets.lines import Lines

_FAULTS_SHOWN = 3
_LONGEST_CELL = 200
_ROOT = QModelIndex()


class PreviewModel(QAbstractTableModel):
    """The rows under the columns that they will fill, after a column of row numbers."""

    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent)
        self._table = table
        self.show_plan(None)

    def show_plan(self, planned: Import | None) -> None:
        self.beginResetModel()
        columns = planned.grid.columns if planned else dict(enumerate(self._table.columns))
        self._headings = ["Row", *(column.label for column in columns.values())]
        self._places = [None, *columns]
        self._rows = planned.grid.rows if planned else []
        self._faults = (
            {(fault.row, fault.place): fault.sentence for fault in planned.faults} if planned else {}
        )
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._headings[section] if wanted else None

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | QColor | None:
        if not index.isValid():
            return None
        (number, cells), place = self._rows[index.row()], self._places[index.column()]
        fault = self._faults.get((number, place))
        if role == Qt.ItemDataRole.DisplayRole:
            text = str(number) if place is None else cells[place] if place < len(cells) else ""
            return ("⚠ " if fault else "") + " ".join(text[:_LONGEST_CELL].split())
        if role == Qt.ItemDataRole.ForegroundRole:
            return colours()["danger" if fault else "muted" if place is None else "plain"]
        return plain_tip(fault) if fault and role == Qt.ItemDataRole.ToolTipRole else None


class ImportDialog(Shell):
    def __init__(self, parent: QWidget, session: Session, table: Table, commands: Commands) -> None:
        super().__init__(parent, f"Import: {table.title}", width=46)
        self._session, self._table, self._commands = session, table, commands
        self._planned: Import | None = None
        keys = QKeySequence(QKeySequence.StandardKey.Paste)
        self.paste_button = Button(
            "Paste", self._paste, key=keys.toString(QKeySequence.SequenceFormat.NativeText)
        )
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self.file_button = Button("Choose a file…", self._choose_file)
        self.model = PreviewModel(self, table)
        self.view = table_view("Preview", self.model)
        self.view.horizontalHeader().setStretchLastSection(False)
        self.view.horizontalHeader().setMaximumSectionSize(em() * 16)
        self.outcome = Lines()
        hint = Label(
            "Copy the cells from a spreadsheet, with their header, or choose a CSV or TSV file.", wrap=True
        )
        top = row(hint, self.paste_button, self.file_button)
        top.setStretch(0, 1)
        self.body.addLayout(top)
        self.body.addWidget(self.view, 1)
        self.body.addWidget(self.outcome)
        self.add_cancel()
        self.main_button = self.add_button("Import", self._import, primary=True)
        needed = listed(column.label for column in table.columns if column.required)
        self._show(None, [("muted", f"The columns may be in any order. Each row needs {needed}.")])
        self.paste_button.setFocus()
        self.resize(self.minimumWidth(), em() * 28)

    def _paste(self) -> None:
        self._preview(QGuiApplication.clipboard().text())

    def _choose_file(self) -> None:
        pick_existing(self, "Choose a table", self._session.path.parent, TABLES, self._read)

    def _read(self, path: Path) -> None:
        try:
            self._preview(read_text(path))
        except StorageError as error:
            self._show(None, [("danger", error.briefly)])

    def _preview(self, text: str) -> None:
        try:
            planned = plan_import(self._session.system, self._session.campaign, self._table, text)
        except Refusal as refusal:
            self._show(None, [("danger", refusal.reason)])
            return
        lines: list[Line] = [("danger", fault.sentence) for fault in planned.faults[:_FAULTS_SHOWN]]
        if planned.faults:
            more = len(planned.faults) - _FAULTS_SHOWN
            count = f"And {more:,} more. " if more > 0 else ""
            lines.append(("muted", f"{count}Nothing is imported until every row is right."))
        else:
            lines.append(("good", f"{planned.size} will be imported, as one undo step."))
        lines += (("warning", note) for note in planned.notes)
        self._show(planned, lines)

    def _show(self, planned: Import | None, lines: list[Line]) -> None:
        self._planned = planned if planned and not planned.faults else None
        self.model.show_plan(planned)
        self.view.resizeColumnsToContents()
        for place in range(self.model.columnCount()):
            self.view.setColumnWidth(place, self.view.columnWidth(place) + em() // 2)
        self.outcome.show_lines([(line,) for line in lines])
        self.main_button.relabel(self._planned.label if self._planned else "Import")
        self.main_button.setEnabled(self._planned is not None)
        if self._planned:
            self.main_button.setFocus()
        elif planned:
            numbers = [one.number for one in planned.grid.rows]
            self.view.scrollTo(self.model.index(numbers.index(planned.faults[0].row), 0))

    def _import(self) -> None:
        if planned := self._planned:
            try:
                self._commands.apply(planned.steps, planned.label)
            except Refusal as refusal:
                self._show(None, [("danger", refusal.reason)])
                return
            self.accept()
            self._commands.stepped.emit(f"Imported {planned.size}.")
