"""The page on which an injuring dialog opens: the figure, a box to search with, and the list of injuries."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from tracker.engine.base.icons import Icon
from tracker.engine.base.wording import quoted
from tracker.engine.entry.injury_rows import InjuryRow
from tracker.engine.entry.picking import Picking
from tracker.engine.forms.blocks import Text
from tracker.ui.blocks.figure_field import FigureField
from tracker.ui.models.rows import ListRow
from tracker.ui.widgets.basics import Button, Line, column, em, row
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.speech import announce_at_a_pause

_ROWS_IN_VIEW = 6
_NEW = "new"
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -5, Qt.Key.Key_PageDown: 5}


def _row_height(em: int) -> int:
    return em * 8 // 3


class _Look(NamedTuple):
    """What a row shows."""

    icon: Icon
    name: str
    effect: str
    brief: Text = Text("")
    source: str = ""


class _SearchBox(QLineEdit):
    """It keeps the focus. Its page says which keys are not for typing."""

    def __init__(self, take_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__(placeholderText="Type to find one, or to name your own", maxLength=200)
        self._take_key = take_key
        self.setAccessibleName("Injury")
        self.setTextMargins(em() * 5 // 4, 0, 0, 0)
        self.setMinimumHeight(em() * 7 // 4)

    def event(self, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        return (pressed and isinstance(event, QKeyEvent) and self._take_key(event)) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            ink.icon(ink.em // 3, (self.height() - ink.em) // 2, Icon.SEARCH, "muted")


class _Rows(InkList):
    """The row under the pointer has a button that takes it at once."""

    def __init__(self, look_of: Callable[[InjuryRow | None], _Look]) -> None:
        super().__init__("Injuries", self._draw_row)
        self._look_of, self._pointed_at = look_of, -1
        self.act = ""
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)

    def _draw_row(self, ink: Ink, rect: QRect, content: InjuryRow | None, look: RowLook) -> int:
        em, (icon, name, effect, brief, source) = ink.em, self._look_of(content)
        pointed_at = bool(rect.height()) and self.indexAt(rect.center()).row() == self._pointed_at
        if look.selected or pointed_at:
            ink.box(rect.adjusted(0, 1, -2, -1), "selected" if look.selected else "hover")
        left, right, top = rect.x() + em * 5 // 2, rect.right() - em * 2 // 3, rect.y() + em // 3
        ink.icon(rect.x() + em * 2 // 3, rect.center().y() - em // 2, icon, brief.tone, "name")
        if pointed_at:
            button = ink.button(
                right, rect.center().y() - em * 3 // 4, self.act, content or _NEW, primary=True
            )
            right = button.left() - em * 2 // 3
        used = ink.text(
            right, top + 1, brief.text, brief.tone, "label", most=(right - left) * 3 // 5, right=True
        )
        ink.text(
            left, top if effect else top + em // 2, name, style="strong", most=right - left - used - em // 2
        )
        used = ink.text(right, top + em + 1, source, "muted", "small", most=em * 7, right=True)
        ink.text(left, top + em + 1, effect, "muted", "small", most=right - left - used - em // 2)
        return _row_height(em)

    def _point_at(self, place: int) -> None:
        if place != self._pointed_at:
            self._pointed_at = place
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.indexAt(event.position().toPoint()).row())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(1)


class InjuryPickerView(QWidget):
    changed = Signal()
    """The step is filled in differently."""
    taken = Signal()
    details_wanted = Signal()
    number_typed = Signal(str)
    """A digit in the empty box, in a game whose dialog starts with a number."""

    def __init__(
        self,
        picking: Picking,
        *,
        numbers_first: bool,
        toggle_starter: Callable[[], None],
        explain: Callable[[], None],
    ) -> None:
        super().__init__()
        self.picking, self._numbers_first, self._showing = picking, numbers_first, False
        self.figure = FigureField(lambda region: self._change(lambda: picking.point_at(region)))
        self.search = _SearchBox(self._take_key)
        self.list = _Rows(self._look_of)
        self.list.setMinimumHeight(_row_height(em()) * 2)
        self._credit = Line(tone="muted", style="small")
        self._roll = Button("Roll", self.roll, key="Ctrl+R", icon=Icon.DICE)
        self._starter = Button("", toggle_starter, "link")
        own_table = Button("Use my own table…", explain, "link")
        self.links = (self._starter, own_table)
        self._roll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        notes = row(self._credit, *self.links)
        notes.setStretch(0, 1)
        rows = column(row(self.search, self._roll), self.list, notes, gap=0.4)
        self.setLayout(row(self.figure, rows, gap=0.8))
        self.setFocusProxy(self.search)
        self.search.textEdited.connect(lambda text: self._change(lambda: picking.search(text)))
        self.list.selectionModel().currentChanged.connect(self._clicked)
        self.list.entered_row.connect(self.taken)
        self.list.spot_clicked.connect(self.taken)
        self.show_rows()

    @property
    def wanted_height(self) -> int:
        return _row_height(em()) * _ROWS_IN_VIEW + em() * 17 // 4

    def roll(self) -> None:
        self._change(self.picking.roll)

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self.show_rows()
        self.changed.emit()

    def show_rows(self) -> None:
        picking, self._showing = self.picking, True
        rows = [ListRow(row, row, f"{row.name}. {row.effect}".strip()) for row in picking.shown]
        if picking.new_name:
            rows.insert(0, ListRow(_NEW, None, f"{picking.new_name}, a new injury"))
        self.list.rows.show(rows)
        self.list.setCurrentIndex(lit := self.list.rows.place_of(picking.lit or _NEW))
        if lit.isValid():
            announce_at_a_pause(self, rows[lit.row()].text)
        if lit.row() < 2:
            self.list.scrollToTop()
        self._showing = False
        if self.search.text().strip() != picking.text:
            self.search.setText(picking.text)
        self.figure.setVisible(picking.has_figure)
        needs_a_side = bool(picking.lit and picking.lit.needs_a_side and not picking.regions)
        self.figure.show_place(picking.regions, "Click a side" if needs_a_side else picking.location)
        self._roll.setEnabled(bool(picking.shown or picking.text.isdigit()))
        self._show_credit()

    def _show_credit(self) -> None:
        picking = self.picking
        starter = next((row for row in reversed(picking.shown) if row.source.is_starter), None)
        credited = picking.lit or starter
        self._credit.say(credited.source.credit if credited else "")
        self._starter.relabel("Show the starter table" if picking.starter_hidden else "Hide it")
        about_starter = bool(credited and credited.source.is_starter)
        self._starter.setVisible(picking.has_starter and (picking.starter_hidden or about_starter))

    def _look_of(self, row: InjuryRow | None) -> _Look:
        if row is None:
            return _Look(Icon.ADD, quoted(self.picking.new_name), "A new injury. Tab gives it its details.")
        source = row.source.label if self.picking.has_several_tables else ""
        return _Look(row.icon, row.name, row.effect, self.picking.brief(row), source)

    def _clicked(self) -> None:
        if not self._showing and (current := self.list.current):
            self._change(lambda: self.picking.light(current.content))

    def _take_key(self, event: QKeyEvent) -> bool:
        key, count = Qt.Key(event.key()), self.list.rows.rowCount()
        if key in _MOVES and count:
            place = min(max(self.list.currentIndex().row() + _MOVES[key], 0), count - 1)
            self.list.setCurrentIndex(self.list.rows.index(place))
        elif key == Qt.Key.Key_Tab:
            self.details_wanted.emit()
        elif self._numbers_first and event.text().isdigit() and not self.search.text():
            self.number_typed.emit(event.text())
        else:
            return False
        return True
