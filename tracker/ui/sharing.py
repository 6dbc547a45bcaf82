"""Showing the campaign to others: on paper, as text and on the players' screen. Each loads when first used."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker.storage.preferences import Preferences
from tracker.ui.campaign_page import CampaignPage
from tracker.ui.window_command import WindowCommand

if TYPE_CHECKING:
    from tracker.reports.request import Layout
    from tracker.ui.players.screen import PlayersScreen

_SCREEN_CHOICES = {
    "players_exact": "exact numbers",
    "players_no_health": "no health",
    "players_no_foes": "no foes",
}


class Sharing:
    def __init__(self, window: QWidget, page: CampaignPage, preferences: Preferences) -> None:
        self._window, self._page, self._preferences = window, page, preferences
        self._session = page.view_model.session
        self.screen: PlayersScreen | None = None
        page.summaries.print_wanted.connect(lambda: self.print("recap"))

    def print(self, layout: Layout | None = None) -> None:
        from tracker.ui.paper.dialog import PrintDialog

        PrintDialog(self._window, self._session, self._preferences, layout).open()

    def copy(self, *, for_players: bool) -> None:
        from tracker.reports.markdown import party_markdown

        text = party_markdown(self._session.system, self._session.campaign, for_players=for_players)
        QGuiApplication.clipboard().setText(text)
        whose = "The players' copy" if for_players else "The GM's copy, with its secrets,"
        self._page.commands.said.emit(f"{whose} is on the clipboard.", "muted")

    def toggle_screen(self) -> None:
        """Open the players' screen, on another display if there is one, or close it. The GM keeps the keyboard."""
        from tracker.ui.players.screen import PlayersScreen

        if self.screen and self.screen.isVisible():
            self.screen.close()
            return
        self.screen = PlayersScreen(self._session, self._preferences, self.screen_choices())
        self.screen.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        if others := [screen for screen in QGuiApplication.screens() if screen is not self._window.screen()]:
            self.screen.put_on(others[0])
        self.screen.show()

    def screen_choices(self) -> list[WindowCommand]:
        return [
            WindowCommand(
                f"Players' screen: {title}",
                partial(self._toggle, preference),
                ticked=partial(self._preferences.get, preference, False),
            )
            for preference, title in _SCREEN_CHOICES.items()
        ]

    def _toggle(self, preference: str) -> None:
        self._preferences.set(preference, not self._preferences.get(preference, False))
        if self.screen:
            self.screen.follow()

    def close(self) -> None:
        if self.screen:
            self.screen.close()
