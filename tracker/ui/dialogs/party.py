"""The grid in which a party is entered, with rows that can be pasted into it."""

from copy import deepcopy

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker.engine.actions.party_form import ROWS, has_content
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import MAX_COUNT, Json, Path
from tracker.engine.entry.proposal import Proposal
from tracker.engine.forms.blocks import Choice, Grid, Typed
from tracker.engine.forms.paths import put_at
from tracker.session.session import Session
from tracker.storage.tables.grid import fit
from tracker.storage.tables.sheet import Sheet
from tracker.storage.tables.sources import sheets_of
from tracker.ui.blocks.fields import Box
from tracker.ui.commands import Commands
from tracker.ui.dialogs.action import ActionDialog
from tracker.ui.files.importing import ImportDialog
from tracker.ui.widgets.basics import Button

_ROWS_MOVED: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class PartyDialog(ActionDialog):
    def __init__(self, parent: QWidget, session: Session, commands: Commands) -> None:
        proposal = Proposal(session.system, session.campaign, {"do": "add_party"})
        super().__init__(parent, proposal, lambda plan: commands.commit(*plan.steps))
        self._session, self._commands = session, commands
        self.header.insertWidget(2, Button("Paste rows", self._paste, "link"))
        self._watch_boxes()

    def _refresh(self) -> None:
        super()._refresh()
        self._watch_boxes()

    def _watch_boxes(self) -> None:
        for box in self.form.inputs():
            box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Several pasted cells go into the grid, and a single one into its box. Up and Down change the row."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Paste):
                if any(divider in QGuiApplication.clipboard().text().strip() for divider in "\t\n"):
                    self._paste()
                    return True
            elif event.key() in _ROWS_MOVED and isinstance(watched, Box):
                self._change_row(watched.field.path, _ROWS_MOVED[event.key()])
                return True
        return super().eventFilter(watched, event)

    def _change_row(self, path: Path, by: int) -> None:
        """Stay in the column, but start an empty row at its name."""
        rows, place = self.proposal.values[ROWS], int(path[1]) + by
        if 0 <= place < len(rows):
            self.form.focus_first((ROWS, place, *(path[2:] if has_content(rows[place]) else ())))

    def _paste(self) -> None:
        """Bare rows fill the grid. Anything else, such as rows under headings, goes to the import's preview."""
        text, roster = QGuiApplication.clipboard().text(), self._session.system.table("roster")
        try:
            sheet = sheets_of(text, [roster])[0]
        except Refusal:
            sheet = None  # the preview says why
        if sheet and not sheet.is_bestiary and fit(sheet, roster) < 2 and self._fill(sheet):
            return
        preview = ImportDialog(self.window(), self._session, roster, self._commands)
        preview.accepted.connect(self._follow_import)
        preview.open()
        preview.bring(text)

    def _follow_import(self) -> None:
        if any(map(has_content, self.proposal.values[ROWS])):
            self.follow(self._session.campaign)
        else:
            self.accept()

    def _fill(self, sheet: Sheet) -> bool:
        """Fill the grid from the box with the focus, or else under its last row. False if the cells do not fit."""
        grid = next(block for block in self.proposal.form.blocks if isinstance(block, Grid))
        columns = [cell for cell in grid.rows[0].cells if isinstance(cell, Typed | Choice)]
        rows = deepcopy(self.proposal.values[ROWS])
        top = max((place + 1 for place, row in enumerate(rows) if has_content(row)), default=0)
        if focused := next((box.field.path for box in self.form.inputs() if box.hasFocus()), None):
            top, keys = focused[1], [column.path[2:] for column in columns]
            columns = columns[keys.index(focused[2:]) :]
        overflows = any(cell.strip() for source in sheet.rows for cell in source.cells[len(columns) :])
        if overflows or not 0 < len(sheet.rows) <= MAX_COUNT - top:
            return False
        rows += ({} for _ in range(top + len(sheet.rows) - len(rows)))
        for row, source in zip(rows[top:], sheet.rows, strict=False):
            for column, cell in zip(columns, source.cells, strict=False):
                if isinstance(column, Choice) and cell.strip() and _value(column, cell) is None:
                    return False
                put_at(row, column.path[2:], _value(column, cell))
        self.form.fill_in({(ROWS,): rows})
        return True


def _value(column: Typed | Choice, cell: str) -> Json:
    if isinstance(column, Typed):
        return column.read(cell.strip())
    wanted = cell.strip().casefold()
    return next((value for value, label in column.options if label.casefold() == wanted), None)
