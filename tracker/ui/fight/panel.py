"""The middle of the window during a fight: the table, and a line under it that says what typing does."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.base.values import Tone
from tracker.engine.model.display import Offer
from tracker.ui.commands import Commands
from tracker.ui.fight.row_entry import RowEntry
from tracker.ui.fight.table import FightTable
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Line, column, em
from tracker.ui.widgets.menus import item, popup


class FightPanel(QWidget):
    sheet_wanted = Signal(bool)
    """Whether the selected combatant's sheet should stand beside the table."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self._sheet_shown = False
        self.table = FightTable(view_model)
        self.entry = RowEntry(self.table, view_model, commands)
        self.hint = Line(tone="muted")
        self.hint.setAccessibleDescription("What typing does")
        self.setLayout(layout := column(self.table, self.hint, gap=0.3))
        layout.setStretch(0, 1)
        self.setFocusProxy(self.table)
        self.table.entered_row.connect(lambda: self.show_sheet(not self._sheet_shown))
        self.table.spot_clicked.connect(lambda spot: self._clicked(*spot))
        self.table.customContextMenuRequested.connect(self._menu)
        self.table.turn_wanted.connect(lambda person: commands.commit({"do": "turn", "who": person}))
        self.table.dragging.dropped.connect(
            lambda row, onto: commands.move_in_order(self.table.rows.rows[row].id, onto)
        )
        self.entry.told.connect(self._tell)
        self._tell("", "muted")

    def show_sheet(self, shown: bool) -> None:
        self._sheet_shown = shown
        self.sheet_wanted.emit(shown)
        self._tell("", "muted")

    def _tell(self, text: str, tone: Tone) -> None:
        heals = any(action.id == "heal" for action in self._view_model.system.actions)
        hints = (
            "Type on a row: 5 or 2d6 harms",
            "+3 heals" if heals else "",
            "Q adds a condition",
            "Ctrl+I delays",
            f"Enter alone {'closes' if self._sheet_shown else 'opens'} the sheet",
        )
        self.hint.setMinimumHeight(em())
        self.hint.say(text or " · ".join(filter(None, hints)), tone or "muted")

    def _clicked(self, spot: object) -> None:
        if isinstance(spot, Offer):
            self._commands.open(spot.step)
        elif isinstance(spot, dict):
            self._commands.commit(spot)

    def _menu(self, point: QPoint) -> None:
        menu, table = popup(self), self.table
        for action in self._view_model.system.actions:
            if action.scope in ("character", "each") and not self._commands.why_not(action):
                item(menu, f"{action.title}…", partial(self._commands.start, action))
        cell = table.visualRect(table.currentIndex())
        menu.popup(
            table.viewport().mapToGlobal(point if cell.top() <= point.y() <= cell.bottom() else cell.center())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_sheet(False)
        else:
            super().keyPressEvent(event)
