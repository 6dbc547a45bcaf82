"""Bringing in a table that is pasted, dropped or chosen, with a preview in which it can be put right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QTableView, QWidget

from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Json
from tracker.engine.base.wording import listed
from tracker.engine.model.import_spec import ImportSpec
from tracker.engine.model.journal import Line
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.tables.choices import Choices
from tracker.storage.tables.headings import Meaning
from tracker.storage.tables.importing import (
    Import,
    likeliest_sheet,
    likeliest_table,
    may_be_foes,
    plan_import,
)
from tracker.storage.tables.sheet import Sheet
from tracker.storage.tables.sources import read_sheets, sheets_of
from tracker.ui import manual
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import Shell, ask, scrolling
from tracker.ui.files.dropping import DropTarget, source_in
from tracker.ui.files.import_controls import ColumnBar, LayoutBar
from tracker.ui.files.pickers import TABLES, pick_existing
from tracker.ui.files.preview import PreviewModel
from tracker.ui.files.tables import table_view
from tracker.ui.widgets.basics import Button, Label, em, row
from tracker.ui.widgets.lines import Lines

_FAULTS_SHOWN = 3
_ROWS_MEASURED = 40
_HOW_TO_START = (
    "Paste cells, or choose or drop a workbook, a CSV or Markdown file, a Foundry RollTable, "
    "or monsters from Open5e, 5e-database or Fight Club."
)
_WHICH_IT_IS = "Kinds of foe wait until you add them to a fight. Characters all join the party now."
_HOW_TO_MEND = (
    "Type over a cell to change it, untick a row to leave it out, or click a heading to say what it is."
)


class ImportDialog(Shell):
    def __init__(
        self, parent: QWidget, session: Session, table: ImportSpec | None, commands: Commands
    ) -> None:
        """With no `table`, it is whichever fits what is brought."""
        super().__init__(parent, "Import", width=40)
        self._session, self._commands, self._tables = session, commands, session.system.tables
        self._table, self._table_is_chosen = table or self._tables[0], table is not None
        self._sheets: list[Sheet] = []
        self._sheet, self._choices = 0, Choices()
        self._planned: Import | None = None
        keys = QKeySequence(QKeySequence.StandardKey.Paste)
        self.paste_button = Button(
            "Paste", self.paste, key=keys.toString(QKeySequence.SequenceFormat.NativeText)
        )
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self.paste)
        self.header.addWidget(self.paste_button)
        self.header.addWidget(Button("Choose a file…", self._choose_file))
        manual.offer_help(self, manual.IMPORTING)
        self.layout_bar = LayoutBar(self._pick_table, self._pick_sheet, self._choose)
        self.model = PreviewModel(self, self._edit, self._take)
        self.view = self._preview()
        self.column_bar = ColumnBar(self._assign_column, lambda name: self._choose(name=name))
        self.outcome, self._hint = Lines(), Label(tone="muted", wrap=True)
        outcome = scrolling(self.outcome)
        outcome.setFixedHeight(em() * 15 // 2)
        self.body.addLayout(row(self.layout_bar))
        for widget in (self._hint, self.view, self.column_bar, outcome):
            self.body.addWidget(widget, widget is self.view)
        self.add_cancel()
        self.main_button = self.add_button("Import", self._import, primary=True)
        DropTarget(self, self.bring)
        self._work_out()
        self.paste_button.setFocus()
        self.resize(min(em() * 58, self.room().width()), min(em() * 42, self.room().height()))

    def _preview(self) -> QTableView:
        view = table_view("Preview", self.model)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        view.selectionModel().currentChanged.connect(self._show_column)
        header = view.horizontalHeader()
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.sectionClicked.connect(self._ask_about_column)
        return view

    # Sources

    def paste(self) -> None:
        """Import from the clipboard, which may hold cells or a copied file."""
        copied = QGuiApplication.clipboard().mimeData()
        self.bring(source_in(copied) if copied else "")

    def _choose_file(self) -> None:
        pick_existing(self, "Choose a table", self._session.path.parent, TABLES, self.bring)

    def bring(self, source: Path | str) -> None:
        """Start afresh from a file or from text."""
        self._sheets, self._choices = [], Choices()
        try:
            sheets = (
                read_sheets(source, self._tables)
                if isinstance(source, Path)
                else sheets_of(source, self._tables)
            )
            if not self._table_is_chosen:
                self._table = likeliest_table(sheets, self._tables)
            self._sheets, self._sheet = sheets, sheets.index(likeliest_sheet(sheets, self._table))
        except (StorageError, Refusal) as error:
            self._show(None, [("danger", error.briefly if isinstance(error, StorageError) else error.reason)])
            return
        self._lay_out_afresh()
        self._focus_next_step()
        if may_be_foes(self._sheets[self._sheet], self._table):
            answers = {"Characters": "roster", "Kinds of foe": "foes"}
            choices = {label: partial(self._take_as, table) for label, table in answers.items()}
            ask(self, "Is this a bestiary?", _WHICH_IT_IS, choices)

    def _take_as(self, table_id: str) -> None:
        self._pick_table(table_id)
        self._focus_next_step()

    def _focus_next_step(self) -> None:
        if self.main_button.isEnabled():
            self.main_button.setFocus()
        elif self.column_bar.unit.property("faulty"):
            self.column_bar.unit.setFocus()
        else:
            self.view.setFocus()

    # The GM's choices

    def _pick_table(self, table_id: str) -> None:
        self._table, self._table_is_chosen = self._session.system.table(table_id), True
        if self._sheets:
            self._pick_sheet(self._sheets.index(likeliest_sheet(self._sheets, self._table)))
        else:
            self._work_out()

    def _pick_sheet(self, place: int) -> None:
        self._sheet, self._choices = place, Choices()
        self._lay_out_afresh()

    def _choose(self, **choices: Json) -> None:
        if "swapped" in choices:
            edits = {(place + 1, number - 1): text for (number, place), text in self._choices.edits.items()}
            self._choices = Choices(edits=edits, name=self._choices.name)
        self._choices = self._choices._replace(**choices)
        (self._lay_out_afresh if choices.keys() & {"swapped", "header"} else self._work_out)()

    def _edit(self, number: int, place: int, text: str) -> None:
        self._choose(edits={**self._choices.edits, (number, place): text})

    def _take(self, number: int, taken: bool) -> None:
        self._choose(taken={**self._choices.taken, number: taken})

    def _assign_column(self, place: int, meaning: Meaning) -> None:
        """Assign a column. Any other column that had this meaning goes back to being guessed."""
        shared = meaning.column is None or meaning.column.repeats
        others = {
            at: chosen
            for at, chosen in self._choices.columns.items()
            if shared or chosen.column != meaning.column
        }
        self._choose(columns={**others, place: meaning})
        self._fit_columns()

    def _ask_about_column(self, section: int) -> None:
        if section and self._planned:
            self.view.setCurrentIndex(self.model.index(max(self.view.currentIndex().row(), 0), section))
            self.column_bar.show_column(self._planned, section - 1)
            self.column_bar.column.setFocus()
            self.column_bar.column.showPopup()

    # Showing

    def _lay_out_afresh(self) -> None:
        self._work_out()
        self._fit_columns()
        if self._planned and self.model.rowCount():
            first = next(
                ((fault.row, fault.place) for fault in self._planned.faults if fault.row or fault.place),
                (None, min(self._planned.grid.meanings, default=0)),
            )
            self.view.setCurrentIndex(self.model.cell(*first))

    def _work_out(self) -> None:
        if not self._sheets:
            needed = listed(column.label for column in self._table.columns if column.required)
            self._show(None, [("muted", f"The columns may be in any order. Each row needs {needed}.")])
            return
        session, sheet = self._session, self._sheets[self._sheet]
        try:
            planned = plan_import(session.system, session.campaign, self._table, sheet, self._choices)
        except Refusal as refusal:
            self._show(None, [("danger", refusal.reason)])
        else:
            self._show(planned, _outcome(planned))

    def _show(self, planned: Import | None, lines: list[Line]) -> None:
        self._planned, ready = planned, planned if planned and not planned.faults else None
        self.model.show_plan(self._table, planned)
        self.layout_bar.show_plan(self._tables, self._table, self._sheets, self._sheet, planned)
        self._hint.say(_HOW_TO_MEND if planned else _HOW_TO_START)
        self._show_column(self.view.currentIndex())
        self.outcome.show_lines([(line,) for line in lines])
        self.main_button.relabel(ready.label if ready else "Import")
        self.main_button.setEnabled(ready is not None)
        if planned is None:
            self._fit_columns()

    def _show_column(self, current: QModelIndex) -> None:
        self.column_bar.setVisible(self._planned is not None)
        if self._planned:
            self.column_bar.show_column(self._planned, max(current.column() - 1, 0))

    def _fit_columns(self) -> None:
        self.view.resizeColumnsToContents()
        for place in range(self.model.columnCount()):
            self.view.setColumnWidth(place, min(self.view.columnWidth(place) + em() // 2, em() * 16))

    def _import(self) -> None:
        if (planned := self._planned) and not planned.faults:
            try:
                self._commands.apply(planned.steps, planned.label)
            except Refusal as refusal:
                self._show(planned, [("danger", refusal.reason)])
                return
            self.accept()


def _outcome(planned: Import) -> list[Line]:
    problems = planned.problems
    lines: list[Line] = [("danger", fault.sentence) for fault in problems[:_FAULTS_SHOWN]]
    if problems:
        more = f"And {len(problems) - _FAULTS_SHOWN:,} more. " if problems[_FAULTS_SHOWN:] else ""
        asks = any(fault.question for fault in problems)
        lines.append(
            ("muted", more + ("Answer for the whole column, just above." if asks else "Each is marked ⚠."))
        )
    else:
        lines.append(("good", f"{planned.size} will be imported, as one undo step."))
    return [*lines, *(("warning", note) for note in planned.notes)]
