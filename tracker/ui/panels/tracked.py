"""The party's counters and the GM's reminders. It takes no room while there are none."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.model.display import Badge
from tracker.engine.simulation.reminders import every_reminder
from tracker.engine.views.conditions import counter_badges, reminder_when
from tracker.ui.commands import Commands
from tracker.ui.models.rows import ListRow
from tracker.ui.panels.counters import count_by_key, counter_menu, counter_row, draw_counter, row_height
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Label, column, em
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.menus import item, popup
from tracker.ui.widgets.painting import Ink

_ROWS_IN_VIEW = 3


class ReminderRow(NamedTuple):
    id: str
    at: int
    text: str
    when: str


def _draw(ink: Ink, rect: QRect, content: Badge | ReminderRow, look: RowLook) -> int:
    if isinstance(content, Badge):
        return draw_counter(ink, rect, content, look)
    y = rect.y() + ink.em // 4
    taken = ink.text(rect.right(), y, content.when, "muted", "small", most=rect.width() // 2, right=True)
    room = rect.width() - taken - ink.em // 2
    ink.text(rect.x() + 2, y, content.text, "info" if look.focused else "plain", "small", most=room)
    ink.spots.append((rect, content))
    return row_height(ink.em)


class TrackedList(InkList):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__("Counters and reminders", _draw)
        self._view_model, self._commands = view_model, commands
        self.setUniformItemSizes(True)
        self.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.entered_row.connect(lambda: self._menu(QPoint(-1, -1)))
        self.customContextMenuRequested.connect(self._menu)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not count_by_key(self, event, self._commands):
            super().keyPressEvent(event)

    def _clicked(self, spot: object) -> None:
        if isinstance(spot, dict):
            self._commands.commit(spot)
        else:
            self._menu(self.mapFromGlobal(self.cursor().pos()))

    def _menu(self, point: QPoint) -> None:
        if self.current is None:
            return
        content, commands, menu = self.current.content, self._commands, popup(self)
        if isinstance(content, Badge):
            counter_menu(menu, content, commands)
        else:
            if content.at > self._view_model.state.now:
                item(menu, "Run the clock to it…", partial(commands.offer_skip_to, content.at))
            item(menu, "End it", partial(commands.commit, {"do": "end_reminder", "reminder": content.id}))
        self.open_menu(menu, point)


class TrackedPanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model = view_model
        self.title, self.list = Label("", "muted", "caption"), TrackedList(view_model, commands)
        self.setLayout(column(self.title, self.list, gap=0.2))
        view_model.changed.connect(self.refresh)

    def refresh(self) -> None:
        counters = [counter_row(badge) for badge in counter_badges(self._view_model.state)]
        reminders = list(self._reminders())
        both = "Counters and reminders" if reminders else "Counters"
        self.title.say(both if counters else "Reminders")
        self.list.rows.show(rows := counters + reminders)
        self.list.setFixedHeight(min(len(rows), _ROWS_IN_VIEW) * row_height(em()) + 2)
        self.setVisible(bool(rows))

    def _reminders(self) -> Iterator[ListRow]:
        state = self._view_model.state
        for who, reminder in every_reminder(state):
            sheet = state.party[who] if who else None
            text, when = (
                f"{sheet.name}: {reminder.name}" if sheet else reminder.name,
                reminder_when(state, reminder, sheet),
            )
            short = when.partition(", then")[0] + (" ↻" if reminder.every else "")
            yield ListRow(
                reminder.id, ReminderRow(reminder.id, reminder.due_at, text, short), f"{text}, {when}"
            )
