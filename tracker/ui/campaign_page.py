"""The page on which a campaign is played: every panel, laid out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSplitter, QWidget

from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.panels.alerts import AlertBar
from tracker.ui.panels.character import CharacterPanel
from tracker.ui.panels.clock import ClockBar
from tracker.ui.panels.party import PartyPanel
from tracker.ui.panels.side import SidePanel
from tracker.ui.panels.timeline import TimelinePanel
from tracker.ui.panels.tracked import TrackedPanel
from tracker.ui.panels.work import WorkPanel
from tracker.ui.summaries import Summaries
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import column, em, hairline

if TYPE_CHECKING:
    from tracker.ui.fight.panel import FightPanel

_LEAST_HEIGHT = 18


class _Pane(QWidget):
    """A column whose width the splitter decides, down to so many em."""

    def __init__(self, columns: QSplitter, least_width: int, margin: float) -> None:
        super().__init__()
        self._least_width = least_width
        columns.addWidget(self)
        self.column = column(margin=margin)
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
        self.party = PartyPanel(view_model, commands, preferences)
        self.work = WorkPanel(view_model, commands)
        self.tracked = TrackedPanel(view_model, commands)
        self.character = CharacterPanel(view_model, commands)
        self.side = SidePanel(view_model, commands)
        self.timeline = TimelinePanel(view_model, commands, preferences)
        # From the outside in, since Qt styles a widget and all within it again whenever it gets another parent.
        self.setWidget(inside := QWidget())
        self._columns = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        self._foot = QWidget()
        layout = column(
            column(self.clock, self.alerts, margin=0.6), hairline(), self._columns, self._foot, gap=0
        )
        layout.setStretch(2, 1)
        inside.setLayout(layout)
        self._left = _Pane(self._columns, 13, margin=0.7).column
        self._left.addWidget(roster := QWidget())
        roster.setLayout(listed := column(self.party, self.work, self.tracked))
        listed.setStretch(0, 1)
        self._roster, self._sheet = roster, _Pane(self._columns, 19, margin=0.8)
        self._sheet.column.addWidget(self.character)
        right = _Pane(self._columns, 14, margin=0.7).column
        right.addWidget(self.side)
        self._foot.setLayout(column(hairline(), column(self.timeline, margin=0.4), gap=0))
        if not self._columns.restoreState(QByteArray.fromBase64(preferences.get("columns", "").encode())):
            self._columns.setSizes([2400, 4900, 2700])
        self.fight: FightPanel | None = None
        self._columns_in_peace: QByteArray | None = None
        """How the columns stood before the fight that is under way."""
        self.setFocusProxy(self.party.list)
        self.clock.quick.left.connect(self.setFocus)
        self.side.journal.left.connect(self.setFocus)
        commands.rewritten.connect(self.setFocus)
        for panel in (self.clock, self.alerts, self.work, self.tracked):
            panel.refresh()
        self.summaries = Summaries(view_model, commands, right)
        self.summaries.left.connect(self.setFocus)
        view_model.changed.connect(self._follow_the_fight)
        self._follow_the_fight()

    def step(self, by: int) -> None:
        """Select the next or the previous character."""
        (self.fight.table if self.fight and self.view_model.state.fight else self.party).step(by)

    def _follow_the_fight(self) -> None:
        fighting = self.view_model.state.fight is not None
        if fighting and self.fight is None:
            from tracker.ui.fight.panel import FightPanel

            self.fight = FightPanel(self.view_model, self.commands)
            self.fight.sheet_wanted.connect(self._share_the_width)
            self._left.addWidget(self.fight)
        if self.fight is None:
            return
        self.fight.table.refresh()
        if fighting != (self._columns_in_peace is not None):
            self._change_over(self.fight, fighting)

    def _change_over(self, fight: FightPanel, fighting: bool) -> None:
        """The table takes the place of the party, the sheet and the timeline."""
        focused = self.window().focusWidget()
        if fighting:
            self._columns_in_peace = self._columns.saveState()
        for widget in (self._roster, self._foot, self._sheet):
            widget.setVisible(not fighting)
        fight.setVisible(fighting)
        if fighting:
            fight.show_sheet(False)
        elif self._columns_in_peace:
            self._columns.restoreState(self._columns_in_peace)
            self._columns_in_peace = None
        self.setFocusProxy(fight if fighting else self.party.list)
        if focused and self.isAncestorOf(focused):
            self.setFocus()
        self.fighting_changed.emit(fighting)

    def _share_the_width(self, with_sheet: bool) -> None:
        self._sheet.setVisible(with_sheet)
        self._columns.setSizes([4700, 3200, 2100] if with_sheet else [7900, 0, 2100])

    def edit_templates(self) -> None:
        from tracker.ui.dialogs.templates import TemplatesDialog

        TemplatesDialog(self.window(), self.view_model, self.commands).open()

    def remember_layout(self) -> None:
        columns = self._columns_in_peace or self._columns.saveState()
        self._preferences.set("columns", columns.toBase64().toStdString())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.timeline.refresh()  # it takes a share of the height
        super().resizeEvent(event)
