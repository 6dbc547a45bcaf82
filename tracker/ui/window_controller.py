"""Fills the window: the welcome page or the open campaign, with the menus that go with it."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from tracker.engine.api.system import Systems
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.errors import StorageError
from tracker.storage.places import RULEBOOK_SUFFIX, SUFFIX, campaigns_folder, new_campaign_path
from tracker.storage.reading import is_missing
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.dialogs.shell import tell
from tracker.ui.files.controller import FileController
from tracker.ui.files.dropping import DropTarget
from tracker.ui.menu_bar.building import build_menus
from tracker.ui.sharing import Sharing
from tracker.ui.status_bar import StatusBar
from tracker.ui.theme import apply_theme
from tracker.ui.widgets.basics import column
from tracker.ui.window import MainWindow


@runtime_checkable
class _HoldsWork(Protocol):
    """A dialog that holds more than a GM would care to type again."""

    def holds_work(self) -> bool: ...

    def ask_to_discard(self, then: Callable[[], object]) -> None: ...


class WindowController(QObject):
    def __init__(self, window: MainWindow, systems: Systems, path: Path | None) -> None:
        """Start with that campaign, else the last one, else the welcome page."""
        super().__init__(window)
        self.window, self.preferences, self._systems = window, window.preferences, systems
        self.page: CampaignPage | None = None
        self.sharing: Sharing | None = None
        self.status: StatusBar | None = None
        self._shown: QWidget | None = None
        self._outdated: CampaignPage | None = None
        self._asks_first = True
        self.files = FileController(window, systems, self.preferences)
        self.files.opened.connect(self._follow_file)
        self.files.said.connect(self._say)
        self._pages = column(self.files.banner, gap=0)
        self._centre = QWidget()
        window.setCentralWidget(self._centre)
        self._centre.setLayout(self._pages)
        window.activated.connect(self.files.check_outside_changes)
        window.may_close = self._may_close
        DropTarget(self._centre, self.take_file)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        QGuiApplication.styleHints().accessibility().contrastPreferenceChanged.connect(self._follow_system)
        self._start(path)

    def _start(self, path: Path | None) -> None:
        last = (recent.path for recent in self.preferences.recent[:1] if not is_missing(recent.path))
        try:
            if path := path or next(last, None):
                self.files.open(path)
        except Exception as error:  # one campaign must not keep the GM from all the others
            sys.excepthook(type(error), error, error.__traceback__)
        if self._shown is None:
            self._show_page()

    def take_file(self, source: Path | str) -> None:
        if isinstance(source, Path) and source.suffix.lower() == SUFFIX:
            self.files.open(source)
        elif isinstance(source, Path) and source.suffix.lower() == RULEBOOK_SUFFIX:
            self._take_rulebook(source)
        elif self.page:
            self.files.import_from(source, self.page.commands)
        else:
            tell(self.window, "Import", "Open or make a campaign first, then drop the file on it.")

    def _follow_file(self) -> None:
        if session := self.files.session:
            # Ahead of the page's own listeners, which must not see a campaign under other rules.
            session.listeners.append(lambda: self._follow_rules(session))
        self._show_page_or_close()
        if self.page and self.page.view_model.system.editor:
            from tracker.ui.files.rulebook_offers import offer_on_opening

            QTimer.singleShot(0, self.page, partial(offer_on_opening, self.window, self.page))

    def _follow_rules(self, session: Session) -> None:
        """The page and the menus are made for one set of rules. A reload, a restore or a step can bring another."""
        page, sharing = self.page, self.sharing
        if not (page and sharing) or page.view_model.system is session.system:
            return
        page.view_model.stop_following()
        for dialog in self.window.findChildren(QDialog):
            QTimer.singleShot(0, dialog, partial(_dismiss, dialog))  # it may be the one that is committing
        screen, sharing.screen = sharing.screen, None
        # The old page's command is still running, and may go on to ask about a prompt.
        self._put_page_away(keep=True)
        self._show_page_or_close()
        if self.page and self.sharing:
            self.page.view_model.select(page.view_model.selection)
            self.sharing.screen = screen

    def _show_page_or_close(self) -> None:
        try:
            self._show_page()
        except Exception:
            self.files.close_then(lambda: None)
            raise

    def _show_page(self) -> None:
        if self._shown:
            self._put_page_away()
        if session := self.files.session:
            self._shown = self.page = CampaignPage(self._centre, session, self.preferences)
            self.sharing = Sharing(self.window, self.page, self.preferences)
            self.status = StatusBar(self.page)
            self.window.setStatusBar(self.status)
            self.page.view_model.changed.connect(self._show_title)
        else:
            from tracker.ui.welcome import Welcome

            self._shown = Welcome(self._systems, self.preferences.recent, self.files, self)
        build_menus(self)
        # The page goes in after the bars, so that it is laid out once, at its final height.
        self._pages.addWidget(self._shown, 1)
        self._centre.setFocusProxy(self._shown)
        self._centre.setFocus()
        self._show_title()

    def _put_page_away(self, *, keep: bool = False) -> None:
        """A page that is kept is hidden, and lives until the next one is put away."""
        if self.page and self.sharing:
            self.page.remember_layout()
            self.sharing.close()
        kept = self.page if keep else None
        for widget in filter(None, (self._shown, self.status, self._outdated)):
            widget.hide()
            if widget is not kept:
                widget.deleteLater()
        self._outdated = kept
        self._shown = self.page = self.sharing = self.status = None

    def _say(self, text: str) -> None:
        if self.status:
            self.status.say(text)

    def _show_title(self) -> None:
        # A title's [*] is Qt's place for a "modified" mark, unless it is doubled.
        name = self.files.session.campaign.name.replace("[*]", "[*][*]") if self.files.session else ""
        self.window.setWindowTitle(f"{name} – Sawbones" if name else "Sawbones")

    def new_campaign(self, rules: str | Path = "") -> None:
        """`rules` is the id of a system, or a rulebook's file. A game of the GM's own goes on to the editor."""
        from tracker.ui.dialogs.new_campaign import NewCampaignDialog

        dialog = NewCampaignDialog(self.window, self._systems, self.files.create, self.files.session, rules)
        dialog.wants_editor.connect(self.edit_rulebook)
        dialog.wants_party.connect(self.add_party)
        dialog.open()

    def add_party(self) -> None:
        from tracker.ui.dialogs.party import PartyDialog

        if self.page:
            PartyDialog(self.window, self.page.view_model.session, self.page.commands).open()

    def edit_bestiary(self) -> None:
        from tracker.ui.dialogs.bestiary import BestiaryDialog

        if page := self.page:
            start_import = partial(self.files.import_table, "foes", page.commands)
            BestiaryDialog(self.window, page.view_model, page.commands, start_import).open()

    def edit_rulebook(self) -> None:
        from tracker.ui.editor.commands import edit_rulebook

        if self.page and self.page.view_model.system.editor:
            edit_rulebook(self.window, self.page)

    def import_rulebook(self) -> None:
        from tracker.ui.editor.files import pick_rulebook

        folder = self.files.session.path.parent if self.files.session else campaigns_folder()
        pick_rulebook(self.window, folder, self._take_rulebook)

    def _take_rulebook(self, path: Path) -> None:
        from tracker.ui.editor.commands import import_rulebook

        import_rulebook(self.window, self.page, self.new_campaign, path)

    def export_rulebook(self) -> None:
        from tracker.ui.editor.commands import export_rulebook

        if self.page:
            export_rulebook(self.window, self.page, self._say)

    def open_sample(self, rules: str) -> None:
        """A sample always opens as a fresh copy."""
        system = self._systems[rules]
        name = f"Sample of {system.info.title}"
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

    def close_unasked(self) -> None:
        """Close without asking anything, as at a logout. Whatever cannot be saved is in its recovery copy."""
        self._asks_first = False
        self.window.close()

    def unfinished(self) -> _HoldsWork | None:
        """The open dialog whose work would be lost if the window closed."""
        shown = (dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())
        return next(
            (dialog for dialog in shown if isinstance(dialog, _HoldsWork) and dialog.holds_work()), None
        )

    def _may_close(self) -> bool:
        def close_later() -> None:
            QTimer.singleShot(0, self.window, self.window.close)

        if self._asks_first and (dialog := self.unfinished()):
            dialog.ask_to_discard(close_later)
            return False
        if self._asks_first and self.files.session and self.files.session.save_error:
            # It may ask first. Qt ignores a close from within the one that is under way.
            self.files.close_then(close_later)
            return False
        self.window.may_close = lambda: True
        self.files.opened.disconnect(self._follow_file)
        self._put_page_away()
        self.files.close_unasked()
        return True


def _dismiss(dialog: QDialog) -> None:
    if dialog.isVisible():
        dialog.reject()
