"""The view of the fight's table: its selection, its columns and what can be clicked in it."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tracker.engine.base.icons import Icon
from tracker.engine.entry.row_answer import rows_that_owe_rolls, waiting_roll
from tracker.engine.model.display import Badge, Offer
from tracker.engine.model.journal import Paragraph
from tracker.engine.simulation.fight.order import combatants
from tracker.engine.views.fight_rows import Chip, Combatant, combatant
from tracker.ui.fight.cells import Look, column_widths, draw_cell, draw_ground, measured
from tracker.ui.fight.dragging import RowDragging
from tracker.ui.fight.model import Column, FightModel
from tracker.ui.models.rows import Index
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.painting import Ink

_STARTS_A_LINE = frozenset("0123456789+-−(")
_ROW_HEIGHTS = (1.6, 3.5)
"""In em. Rows close up so that all are in view, and then the table scrolls."""


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: "FightTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.draw(Ink(option.font, painter), option.rect, index)


class FightTable(QTableView):
    typed = Signal(str)
    """The first letter of a line for the selected rows."""
    entered_row = Signal()
    turn_wanted = Signal(str)
    """The id of somebody who is to get the turn."""
    fitted = Signal()
    """Its cells may have moved."""
    spot_clicked = Signal(object)
    """As `InkList.spot_clicked`."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self._view_model = view_model
        self.rows = FightModel(self)
        self._previews: Mapping[str, Paragraph] = {}
        self._box_width, self._look = 0, Look()
        self._syncing = False
        self._turn: str | None = None
        self.setViewport(QWidget())
        self.setAccessibleName("Fight")
        self.setProperty("look", "bare")
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")  # see `draw_ground`
        self.dragging = RowDragging(self)
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.horizontalHeader().setStretchLastSection(True)
        for side in (self.horizontalHeader(), self.verticalHeader()):
            side.hide()
            side.setMinimumSectionSize(0)
            side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._picked)
        view_model.selection_changed.connect(self._follow_selection)

    def refresh(self) -> None:
        state = self._view_model.state
        if not self.rows.rows:
            self._select_who_is_awaited()
        self._syncing = True
        self.rows.show([self._row(sheet.id) for sheet in combatants(state)])
        self._syncing = False
        self._fit()
        self._follow_selection()
        turn, self._turn = self._turn, state.fight.turn if state.fight else None
        if turn != self._turn and (place := self.rows.place_of(self._turn or "")) is not None:
            self.scrollTo(self.rows.index(place, Column.NAME))

    def _row(self, person: str) -> Combatant:
        """A roll that they owe leads their chips, and its button opens the dialog, which can roll it."""
        state = self._view_model.state
        row = combatant(state, self._view_model.characters[person])
        if roll := waiting_roll(state, person):
            asking = Chip(
                Badge(f"Type the {roll.dice}", "info", icon=Icon.DICE),
                f"{roll.prompt.text}: type the {roll.dice}",
            )
            return row._replace(chips=(asking, *row.chips), offer=Offer("Roll", {"do": "answer"}))
        return row

    def step(self, by: int) -> None:
        """Select the next or the previous combatant."""
        if rows := self.rows.rows:
            self._view_model.select([rows[(self.currentIndex().row() + by) % len(rows)].id])

    @property
    def chosen(self) -> list[str]:
        """The selected combatants, the one with the cursor first."""
        places = sorted(index.row() for index in self.selectionModel().selectedRows())
        places.sort(key=lambda place: place != self.currentIndex().row())
        return [self.rows.rows[place].id for place in places]

    def show_previews(self, previews: Mapping[str, Paragraph], box_width: int) -> None:
        self._previews, self._box_width = previews, box_width
        self.viewport().update()

    def draw(self, ink: Ink, cell: QRect, index: Index) -> None:
        row, current = self.rows.rows[index.row()], index.row() == self.currentIndex().row()
        look = self._look._replace(
            preview=self._previews.get(row.id, ()),
            box_width=self._box_width if current or row.id in self._previews else 0,
        )
        draw_cell(ink, cell, row, index.column(), look)

    def spot_at(self, point: QPoint) -> object:
        ink, index = Ink(self.font()), self.indexAt(point)
        if index.isValid():
            self.draw(ink, self.visualRect(index), index)
        return next((does for rect, does in ink.spots if rect.contains(point)), None)

    def _fit(self) -> None:
        ink, rows, room = Ink(self.font()), self.rows.rows, self.maximumViewportSize()
        self._look = measured(ink, rows)
        for column, width in enumerate(column_widths(ink, rows, room.width())):
            self.setColumnHidden(column, not width)
            self.setColumnWidth(column, width)
        least, most = (round(ink.em * height) for height in _ROW_HEIGHTS)
        height = min(max(room.height() // max(len(rows), 1), least), most)
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        self.fitted.emit()

    def _select_who_is_awaited(self) -> None:
        """Whoever owes a roll, or else holds the turn. It is where a campaign that is opened in mid-fight starts."""
        state = self._view_model.state
        if state.fight and (awaited := next(iter(rows_that_owe_rolls(state)), state.fight.turn)):
            self._view_model.select([awaited])

    def _follow_selection(self) -> None:
        """Keys must never go to somebody who is not in view."""
        wanted = self._view_model.selection
        here = {person: place for person in wanted if (place := self.rows.place_of(person)) is not None}
        if self.rows.rows and list(here) != wanted:
            self._view_model.select(list(here) or self.chosen or [self.rows.rows[0].id])
        elif here and set(here) != set(self.chosen):
            self._syncing, selection, Flag = True, QItemSelection(), QItemSelectionModel.SelectionFlag
            for place in here.values():
                selection.select(self.rows.index(place, 0), self.rows.index(place, Column.STATE))
            self.setCurrentIndex(self.rows.index(here[wanted[0]], Column.NAME))
            self.selectionModel().select(selection, Flag.ClearAndSelect)
            self._syncing = False

    def _picked(self) -> None:
        if not self._syncing:
            self._view_model.select(self.chosen)
            self._follow_selection()  # a click may have left no row selected
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A row's ground is one shape, so it is drawn before the cells."""
        with QPainter(self.viewport()) as painter:
            ink, chosen, width = Ink(self.font(), painter), set(self.chosen), self.viewport().width()
            for place, row in enumerate(self.rows.rows):
                rect = QRect(0, self.rowViewportPosition(place), width, self.rowHeight(place))
                if rect.intersects(event.rect()):
                    draw_ground(ink, rect, row, selected=row.id in chosen, focused=self.hasFocus())
            if (top := self.dragging.drop_line) is not None:
                ink.rule(0, max(top - 2, 0), width, 3, "info")
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered_row.emit()
        elif event.text() in _STARTS_A_LINE:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's shortcuts."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self.spot_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        does = self.spot_at(event.position().toPoint())
        super().mouseReleaseEvent(event)
        if does is not None and event.button() == Qt.MouseButton.LeftButton:
            self.spot_clicked.emit((does,))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and index.column() == Column.TURN:
            self.turn_wanted.emit(self.rows.rows[index.row()].id)
        elif self.spot_at(event.position().toPoint()) is None:
            self.entered_row.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()
