"""The page on which a campaign is played: every panel, laid out."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.commands import Commands
from tracker.ui.panels.alerts import AlertBar
from tracker.ui.panels.character import CharacterPanel
from tracker.ui.panels.clock import ClockBar
from tracker.ui.panels.party import PartyPanel
from tracker.ui.panels.side import SidePanel
from tracker.ui.panels.timeline import TimelinePanel
from tracker.ui.panels.work import WorkPanel
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import column, em, hairline

_LEAST_HEIGHT = 18


class _Pane(QWidget):
    """A column whose width the splitter decides, down to so many em."""

    def __init__(self, layout: QLayout, least_width: int) -> None:
        super().__init__()
        self._least_width = least_width
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        return QSize(em() * self._least_width, em() * _LEAST_HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return False


class CampaignPage(QScrollArea):
    """It scrolls only when large text meets a small screen, where the panels would otherwise be crushed."""

    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window, widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._preferences = preferences
        self.view_model = view_model = ViewModel(self, session)
        self.commands = commands = Commands(window, view_model)
        self.clock = ClockBar(view_model, commands)
        self.alerts = AlertBar(view_model, commands)
        self.party = PartyPanel(view_model, commands, preferences)
        self.work = WorkPanel(view_model, commands)
        self.character = CharacterPanel(view_model, commands)
        self.side = SidePanel(view_model, commands)
        self.timeline = TimelinePanel(view_model, commands, preferences)
        self._columns = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        left = column(self.party, self.work, margin=0.7)
        left.setStretch(0, 1)
        self._columns.addWidget(_Pane(left, 13))
        self._columns.addWidget(_Pane(column(self.character, margin=0.8), 19))
        self._columns.addWidget(_Pane(column(self.side, margin=0.7), 14))
        if not self._columns.restoreState(QByteArray.fromBase64(preferences.get("columns", "").encode())):
            self._columns.setSizes([2400, 4900, 2700])
        top = column(self.clock, self.alerts, margin=0.6)
        layout = column(top, hairline(), self._columns, hairline(), column(self.timeline, margin=0.4), gap=0)
        layout.setStretch(2, 1)
        self.setWidget(inside := QWidget())
        inside.setLayout(layout)
        self.clock.quick.left.connect(self.party.list.setFocus)
        self.side.journal.left.connect(self.party.list.setFocus)
        for panel in (self.clock, self.alerts, self.work):
            panel.refresh()

    def edit_templates(self) -> None:
        from tracker.ui.dialogs.templates import TemplatesDialog

        TemplatesDialog(self.window(), self.view_model, self.commands).open()

    def remember_layout(self) -> None:
        self._preferences.set("columns", self._columns.saveState().toBase64().toStdString())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.timeline.refresh()  # it takes a share of the height
        super().resizeEvent(event)
