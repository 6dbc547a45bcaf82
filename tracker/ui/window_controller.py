"""Fills the window: the welcome page or the open campaign, with the menus that go with it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker.engine.system import AnySystem, Systems
from tracker.session.samples import sample_steps
from tracker.storage.errors import StorageError
from tracker.storage.places import new_campaign_path
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import tell
from tracker.ui.files.controller import FileController
from tracker.ui.menus import build_menus
from tracker.ui.sharing import Sharing
from tracker.ui.status_bar import StatusBar
from tracker.ui.theme import apply_theme
from tracker.ui.widgets.basics import column
from tracker.ui.window import MainWindow


class WindowController(QObject):
    def __init__(self, window: MainWindow, systems: Systems, path: Path | None) -> None:
        """Start with that campaign, else the last one, else the welcome page."""
        super().__init__(window)
        self.window, self.preferences, self._systems = window, window.preferences, systems
        self.page: CampaignPage | None = None
        self.sharing: Sharing | None = None
        self.status: StatusBar | None = None
        self._shown: QWidget | None = None
        self.files = FileController(window, systems, self.preferences)
        self.files.opened.connect(self._show_page)
        self.files.said.connect(self._say)
        self._pages = column(self.files.banner, gap=0)
        self._centre = QWidget()
        window.setCentralWidget(self._centre)
        self._centre.setLayout(self._pages)
        window.activated.connect(self.files.check_outside_changes)
        window.may_close = self._may_close
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        last = [recent.path for recent in self.preferences.recent[:1] if recent.path.exists()]
        if start := path or next(iter(last), None):
            self.files.open(start)
        if self._shown is None:
            self._show_page()

    def _show_page(self) -> None:
        self._put_page_away()
        if session := self.files.session:
            self._shown = self.page = CampaignPage(self.window, session, self.preferences)
            self.sharing = Sharing(self.window, self.page, self.preferences)
            self.status = StatusBar(self.page)
            self.window.setStatusBar(self.status)
            self.page.view_model.changed.connect(self._show_title)
        else:
            from tracker.ui.welcome import Welcome

            recent = self.preferences.recent
            self._shown = Welcome(self._systems, recent, self.files, self.new_campaign, self.open_sample)
        self._pages.addWidget(self._shown, 1)
        self._centre.setFocusProxy(self.page.party.list if self.page else self._shown)
        self._centre.setFocus()
        build_menus(self)
        self._show_title()

    def _put_page_away(self) -> None:
        if self.page and self.sharing:
            self.page.remember_layout()
            self.sharing.close()
        for widget in filter(None, (self._shown, self.status)):
            widget.hide()
            widget.deleteLater()
        self._shown = self.page = self.sharing = self.status = None

    def _say(self, text: str) -> None:
        if self.status:
            self.status.say(text)

    def _show_title(self) -> None:
        # A title's [*] is Qt's place for a "modified" mark, unless it is doubled.
        name = self.files.session.campaign.name.replace("[*]", "[*][*]") if self.files.session else ""
        self.window.setWindowTitle(f"{name} – Sawbones" if name else "Sawbones")

    def new_campaign(self) -> None:
        from tracker.ui.dialogs.new_campaign import NewCampaignDialog

        NewCampaignDialog(self.window, self._systems, self.files.create).open()

    def open_sample(self, system: AnySystem) -> None:
        """A sample always opens as a fresh copy."""
        name = f"Sample of {system.title}"
        try:
            self.files.create(new_campaign_path(name), system, name, sample_steps(system))
        except StorageError as failure:
            tell(self.window, "The sample could not be made", str(failure))

    def restyle(self, theme: str = "", larger: int = 0) -> None:
        preferences = self.preferences
        preferences.set("theme", theme or preferences.get("theme", "system"))
        preferences.set("text_percent", min(max(preferences.get("text_percent", 100) + larger, 80), 200))
        apply_theme(preferences.get("theme", "system"), preferences.get("text_percent", 100))
        if self.page:
            self.page.view_model.changed.emit()  # some heights are set from the font

    def _follow_system(self) -> None:
        self.restyle()

    def _may_close(self) -> bool:
        if self.files.session and self.files.session.save_error:
            # It may ask first. Qt ignores a close from within the one that is under way.
            self.files.close_then(lambda: QTimer.singleShot(0, self.window, self.window.close))
            return False
        self.window.may_close = lambda: True
        self.files.opened.disconnect(self._show_page)
        self._put_page_away()
        self.files.close_then(lambda: None)
        return True
