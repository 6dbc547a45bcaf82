"""The journal, newest first, with a search, a filter by character, the GM's own notes and the eraser."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.engine.base.icons import Icon
from tracker.ui.commands import Commands
from tracker.ui.models.journal import JournalModel, JournalRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, column, row
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.menus import drop, item, popup
from tracker.ui.widgets.painting import Ink

if TYPE_CHECKING:
    from tracker.ui.erasing import Erasing


_FOLD = "Fold"


def _night_height(ink: Ink, shown: JournalRow) -> int:
    return ink.em * 3 // 2 if shown.night else 0


def _draw(ink: Ink, rect: QRect, shown: JournalRow, look: RowLook) -> int:
    if look.focused:
        ink.box(rect, "selected")
    x, width, y = rect.x() + 3, rect.width() - 6, rect.y() + ink.em // 4
    if shown.night:
        ink.box(QRect(rect.x(), y, rect.width(), ink.em * 5 // 4), "well", radius=4)
        ink.text(x + 2, y + ink.em // 4, shown.night.upper(), "plain", "caption", most=width - 4)
        y += _night_height(ink, shown)
    if shown.inset:
        x, width = x + ink.em * 2 // 3, width - ink.em * 2 // 3
    if shown.heading:
        ink.text(x, y + ink.em // 4, shown.heading.upper(), "muted", "caption")
        y += ink.em * 5 // 4
    margin = 0
    if shown.clock:
        ink.text(x, y, shown.clock, "muted", "small")
        margin = ink.width(re.sub(r"\d+", "00", shown.clock), "small") + ink.em // 3
    margin += ink.icon(x + margin, y, *shown.icon, "small") + ink.em // 3
    x, width = x + margin, width - margin
    y += ink.paragraph(x, y, width, shown.text, shown.tone, "small")
    for tone, text in shown.lines:
        y += ink.paragraph(x, y, width, text, tone, "small")
    if shown.fold:
        link = QRect(x, y, ink.text(x, y, shown.fold, "info", "small"), ink.height("small"))
        ink.spots.append((link, _FOLD))
        y += link.height()
    y += ink.em // 4
    if shown.inset:
        ink.rule(rect.x() + 4, rect.y(), 2, y + 1 - rect.y())
    return y + 1 - rect.y()


class _Entries(InkList):
    """The line under the pointer shows Change and Strike at its top right."""

    def __init__(self, model: JournalModel) -> None:
        super().__init__("Journal", self._draw, model)
        self._pointer: QPoint | None = None

    def _draw(self, ink: Ink, rect: QRect, shown: JournalRow, look: RowLook) -> int:
        height = _draw(ink, rect, shown, look)
        pointed_at = self._pointer is not None and rect.contains(self._pointer)
        finding_spots = ink.painter is None
        if shown.erasable and (pointed_at or finding_spots):
            right, top = rect.right() - 2, rect.y() + _night_height(ink, shown) + ink.em // 8
            for label in ("Strike", "Change"):
                width = ink.width(label, "small") + ink.em * 2 // 3
                spot = QRect(right - width, top, width, ink.height("small") + ink.em // 4)
                ink.box(spot, "button", "edge", 4)
                ink.text(spot.x() + ink.em // 3, spot.y() + ink.em // 8, label, "plain", "small")
                ink.spots.append((spot, label))
                right = spot.x() - 2
        return height

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().toPoint())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
        super().leaveEvent(event)

    def _point_at(self, point: QPoint | None) -> None:
        rows = {
            None if position is None else self.indexAt(position).row() for position in (self._pointer, point)
        }
        self._pointer = point
        if len(rows) > 1:
            self.viewport().update()


class JournalPanel(QWidget):
    left = Signal()
    """The search is over, and the focus should go back."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self._about: str | None = None
        self._following = False
        self.model = JournalModel(self, view_model.session)
        self.list = _Entries(self.model)
        self.search = QLineEdit(placeholderText="Search")
        self.search.setAccessibleName("Search the journal")
        self.who = Button("Everyone ▾", self._choose_character, "quiet")
        self.who.setAccessibleDescription("Whose journal")
        self.note = Button(
            "Note", lambda: commands.open({"do": "note", "who": self._about}), "quiet", icon=Icon.NOTE
        )
        self.setLayout(column(row(self.search, self.who, self.note, gap=0.2), self.list, gap=0.3))
        self.search.textChanged.connect(lambda: self._filter(self._about))
        self.list.customContextMenuRequested.connect(self._menu)
        self.list.entered_row.connect(self._enter)
        self.list.spot_clicked.connect(self._click)
        self.list.setAutoScroll(False)  # or a line that was once clicked would drag the view down with it
        self.list.selectionModel().currentChanged.connect(self._show_current)
        view_model.changed.connect(self._follow_play)
        self.model.refresh()

    def _follow_play(self) -> None:
        """The newest lines stay in view, unless the GM has scrolled back: then the line being read stays put."""
        bar, top = self.list.verticalScrollBar(), self.list.indexAt(QPoint(0, 0))
        reading = (self.model.rows[top.row()].key, self.list.visualRect(top).y()) if top.isValid() else None
        at_top, self._following = not bar.value(), True
        self.model.refresh(at_top=at_top)
        self._following = False
        if reading and not at_top and (line := self.model.place_of(reading[0])).isValid():
            bar.setValue(bar.value() + self.list.visualRect(line).y() - reading[1])

    def _show_current(self) -> None:
        if not self._following:
            self.list.scrollTo(self.list.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copy what the search and the filter leave, oldest first."""
        from tracker.reports.text import journal_text

        entries = [entry for _, entry in self.model.matches()][::-1]
        state = self._view_model.state
        QGuiApplication.clipboard().setText(
            journal_text(entries, state.calendar, state.now, timed=state.has_clock)
        )
        self._commands.said.emit("The journal is on the clipboard, with the GM's notes and secrets.", "muted")

    def _filter(self, about: str | None) -> None:
        sheet = self._view_model.state.party.get(about or "")
        self._about = about
        self.who.relabel(f"{sheet.name[:12] if sheet else 'Everyone'} ▾")
        self.model.filter(self.search.text(), about)

    def _choose_character(self) -> None:
        menu = popup(self)
        item(menu, "Everyone", partial(self._filter, None), ticked=self._about is None)
        for sheet in self._view_model.state.party.values():
            item(menu, sheet.name, partial(self._filter, sheet.id), ticked=self._about == sheet.id)
        drop(menu, self.who)

    def _erasing(self, line: int) -> "Erasing":
        from tracker.ui.erasing import Erasing

        return Erasing(self, self._view_model, self._commands, line)

    def _enter(self) -> None:
        if (row := self.list.current) and row.content.fold:
            self.model.toggle(row.content.place)
        else:
            self._menu(QPoint(-1, -1))

    def _click(self, spot: tuple[str]) -> None:
        if spot[0] == _FOLD:
            self._enter()
        elif row := self.list.current:
            erasing = self._erasing(row.content.place)
            (erasing.change if spot[0] == "Change" else erasing.strike)()

    def _menu(self, point: QPoint) -> None:
        menu, row = popup(self), self.list.current
        if row:
            place = row.content.place
            self._erasing(place).fill(menu)
            menu.addSeparator()
            back = item(menu, "Go back to here", partial(self._commands.go_back_to, place))
            back.setEnabled(self._view_model.session.can_go_back_to(place))
            item(menu, "Copy this line", partial(QGuiApplication.clipboard().setText, row.text))
        item(menu, "Copy all that is listed", self.copy)
        menu.popup(self.list.menu_point(point))
