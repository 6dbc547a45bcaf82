"""Work that is under way or booked."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Work
from tracker.engine.simulation.captions import work_line
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Label, column, em
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.menus import item, popup
from tracker.ui.widgets.painting import Ink

_ROWS_IN_VIEW = 3


class Booking(NamedTuple):
    text: str
    when: str
    fraction: float


def _draw(ink: Ink, rect: QRect, booking: Booking, look: RowLook) -> int:
    y = rect.y() + ink.em // 8
    taken = ink.text(rect.right(), y, booking.when, "muted", "small", most=rect.width() // 2, right=True)
    room = rect.width() - taken - ink.em // 2
    ink.text(rect.x() + 2, y, booking.text, "info" if look.focused else "plain", "small", most=room)
    ink.bar(QRect(rect.x() + 2, y + ink.em, rect.width() - 2, max(ink.em // 6, 2)), booking.fraction, "info")
    ink.spots.append((rect, booking))
    return ink.em * 3 // 2


class WorkPanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self.list = InkList("Work under way", _draw)
        self.list.setUniformItemSizes(True)
        self.setLayout(column(Label("Under way", "muted", "caption"), self.list, gap=0.2))
        self.list.spot_clicked.connect(lambda: self._menu(self.list.mapFromGlobal(self.cursor().pos())))
        self.list.entered_row.connect(lambda: self._menu(QPoint(-1, -1)))
        self.list.customContextMenuRequested.connect(self._menu)
        view_model.changed.connect(self.refresh)

    def refresh(self) -> None:
        booked = sorted(self._view_model.state.work.values(), key=lambda work: (not work.begun, work.end))
        self.list.rows.show([self._row(work) for work in booked])
        self.list.setFixedHeight(min(len(booked), _ROWS_IN_VIEW) * (em() * 3 // 2) + 2)
        self.setVisible(bool(booked))

    def _row(self, work: Work) -> ListRow:
        state = self._view_model.state
        when = f"until {state.when(work.end)}" if work.begun else f"from {state.when(work.start)}"
        booking = Booking(
            work_line(state, work), when, (state.now - work.start) / max(work.end - work.start, 1)
        )
        return ListRow(work.id, booking, f"{booking.text}, {when}")

    def _menu(self, point: QPoint) -> None:
        if self.list.current is None:
            return
        state, commands, menu = self._view_model.state, self._commands, popup(self)
        work = state.work[str(self.list.current.key)]
        if work.end > state.now:
            item(menu, "Run the clock to its end…", partial(commands.offer_skip_to, work.end))
        state.system.kind_of(work).result_form(probe := Form({}), state, work)
        if probe.fields:
            member = next(person for person in work.people if person in state.party)
            correct = {"do": "correct", "who": member, "work": work.id}
            item(menu, "Enter or correct its result…", partial(commands.open, correct))
        interrupt = {"do": "interrupt", "who": work.workers[0], "work": work.id}
        item(menu, "Break it off…", partial(commands.open, interrupt))
        self.list.open_menu(menu, point)
