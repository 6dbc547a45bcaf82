"""The page on which a campaign is played: every panel, laid out."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSplitter, QWidget

from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.panels.alerts import AlertBar
from tracker.ui.panels.clock import ClockBar
from tracker.ui.panels.side import SidePanel
from tracker.ui.panels.tracked import TrackedPanel
from tracker.ui.summaries import Summaries
from tracker.ui.timeline.panel import TimelinePanel
from tracker.ui.view_model import ViewModel
from tracker.ui.ward.panel import WardPanel
from tracker.ui.widgets.basics import column, em, hairline, row

if TYPE_CHECKING:
    from tracker.ui.fight.panel import FightPanel
    from tracker.ui.panels.character import CharacterPanel

_LEAST_HEIGHT = 12


class _Pane(QWidget):
    """A column whose width the splitter decides, down to so many em."""

    def __init__(self, columns: QSplitter, least_width: int) -> None:
        super().__init__()
        self._least_width = least_width
        columns.addWidget(self)
        self.column = column()
        self.column.setContentsMargins(em() * 2 // 3, 0, em() * 2 // 3, em() // 4)
        self.setLayout(self.column)

    def minimumSizeHint(self) -> QSize:
        return QSize(em() * self._least_width, em() * _LEAST_HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return False


class CampaignPage(QScrollArea):
    """It scrolls only when large text meets a small screen, where the panels would otherwise be crushed."""

    fighting_changed = Signal(bool)

    def __init__(self, parent: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._preferences = preferences
        self.view_model = view_model = ViewModel(self, session)
        self.commands = commands = Commands(self.window(), view_model)
        self.clock = ClockBar(view_model, commands)
        self.alerts = AlertBar(view_model, commands)
        self.ward = WardPanel(view_model, commands, preferences)
        self.tracked = TrackedPanel(view_model, commands)
        self.side = SidePanel(view_model, commands)
        self.timeline = TimelinePanel(view_model, commands, preferences)
        # From the outside in, since Qt styles a widget and all within it again whenever it gets another parent.
        self.setWidget(inside := QWidget())
        self._columns = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        self._foot = QWidget()
        layout = column(column(self.clock, self.alerts, margin=0.6), self._columns, self._foot, gap=0)
        layout.setStretch(1, 1)
        inside.setLayout(layout)
        self._middle = row(gap=1)
        """Holds the ward, the fight's table and the full sheet."""
        _Pane(self._columns, 22).column.addLayout(self._middle)
        self._middle.addWidget(self.ward)
        right = _Pane(self._columns, 14).column
        right.addWidget(self.side, 1)
        right.addWidget(self.tracked)
        self._foot.setLayout(foot := column(hairline(), column(self.timeline, margin=0.4), gap=0))
        if not self._columns.restoreState(QByteArray.fromBase64(preferences.get("panes", "").encode())):
            self._columns.setSizes([7850, 2150])
        self.fight: FightPanel | None = None
        self._fighting = self._sheet_is_open = False
        self.setFocusProxy(self.ward)
        self.ward.sheet_wanted.connect(self.open_sheet)
        self.ward.forecast_shown.connect(self._follow_the_forecast)
        self.timeline.looked_ahead.connect(self.ward.show_forecast)
        self.timeline.came_back.connect(self.ward.show_today)
        self.timeline.left.connect(self.setFocus)
        self.clock.quick.left.connect(self.setFocus)
        self.side.journal.left.connect(self.setFocus)
        commands.rewritten.connect(self.setFocus)
        for panel in (self.clock, self.tracked):
            panel.refresh()
        self.summaries = Summaries(view_model, commands, right, foot)
        self.summaries.left.connect(self.setFocus)
        view_model.changed.connect(self._follow_the_fight)
        self._follow_the_fight()

    @cached_property
    def character(self) -> CharacterPanel:
        """The full sheet. It is made when it is first opened."""
        from tracker.ui.panels.character import CharacterPanel

        sheet = CharacterPanel(self.view_model, self.commands)
        sheet.hide()
        sheet.closed.connect(self.close_sheet)
        self._middle.addWidget(sheet, 2)
        return sheet

    def open_sheet(self) -> None:
        """In place of the ward, or beside the fight's table."""
        self._show_sheet(True)

    def close_sheet(self) -> None:
        if self.fight and self._fighting:
            self.fight.show_sheet(False)
        else:
            self._show_sheet(False)

    def _show_sheet(self, shown: bool) -> None:
        had_focus = (focused := self.window().focusWidget()) is not None and self.isAncestorOf(focused)
        if shown or self._sheet_is_open:
            self.character.setVisible(shown)
        self._sheet_is_open = shown
        self.ward.setVisible(not shown and not self._fighting)
        self.setFocusProxy(
            self.fight if self.fight and self._fighting else self.character if shown else self.ward
        )
        if had_focus:
            self.setFocus()

    def step(self, by: int) -> None:
        """Select the next or the previous character."""
        (self.fight.table if self.fight and self._fighting else self.ward).step(by)

    def _follow_the_forecast(self, caption: str) -> None:
        """The sheet shows only today, so it gives way to the ward. The focus stays on the timeline."""
        self.alerts.show_forecast(caption)
        if caption and self._sheet_is_open:
            focused = self.window().focusWidget()
            self.close_sheet()
            if focused and focused.isVisible():
                focused.setFocus()

    def _follow_the_fight(self) -> None:
        """The table takes the place of the ward and the timeline."""
        fighting = self.view_model.state.fight is not None
        if fighting and self.fight is None:
            from tracker.ui.fight.panel import FightPanel

            self.fight = FightPanel(self.view_model, self.commands)
            self.fight.sheet_wanted.connect(self._show_sheet)
            self._middle.insertWidget(0, self.fight, 3)
        if self.fight is None:
            return
        self.fight.table.refresh()
        if fighting != self._fighting:
            self._fighting = fighting
            self._foot.setVisible(not fighting)
            self.fight.setVisible(fighting)
            self.fight.show_sheet(False)
            self.fighting_changed.emit(fighting)

    def edit_templates(self) -> None:
        from tracker.ui.dialogs.templates import TemplatesDialog

        TemplatesDialog(self.window(), self.view_model, self.commands).open()

    def remember_layout(self) -> None:
        self._preferences.set("panes", self._columns.saveState().toBase64().toStdString())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.timeline.refresh()  # it takes a share of the height
        super().resizeEvent(event)
