"""When a summary is shown: on a new game night, after a long skip, a rest or a break, and when it is asked for."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout

from tracker.reports.game_nights import BY_HAND, is_over
from tracker.session.downtime import DowntimeWatch
from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel

if TYPE_CHECKING:
    from tracker.reports.summary import Summary
    from tracker.ui.panels.summary import SummaryPanel


class Summaries(QObject):
    """Shows a summary at the top of `place`, and hides it at the next step, when it goes out of date."""

    print_wanted = Signal()
    left = Signal()
    """The focus should go back to the party."""

    def __init__(
        self,
        view_model: ViewModel,
        commands: Commands,
        place: QBoxLayout,
        wide_place: QBoxLayout | None = None,
    ) -> None:
        """The table after a rest goes in `wide_place`, if there is one."""
        super().__init__(view_model)
        self._wide_place = wide_place or place
        self._session, self._commands, self._place = view_model.session, commands, place
        self._watch = DowntimeWatch(self._session)
        self._revision = self._session.document.revision
        self._showing_recap = False
        self.panel: SummaryPanel | None = None
        view_model.changed.connect(self._follow)
        commands.heading_changed.connect(self._follow)
        if self._session.journal and is_over(self._session.journal[-1], time.time()):
            self.show_recap()

    def show_recap(self) -> None:
        from tracker.reports.recap import recap

        session = self._session
        self._show(recap(session.system, session.campaign, session.journal, time.time()), is_recap=True)

    def toggle_recap(self) -> None:
        if self.panel and self.panel.isVisible() and self._showing_recap:
            self.panel.put_away()
        else:
            self.show_recap()

    def toggle_downtime(self) -> None:
        if self.panel and self.panel.isVisible() and not self._showing_recap:
            self.panel.put_away()
        elif not self._show_downtime():
            self._commands.said.emit("No rest or long skip has left anything to tell.", "muted")

    def _show_downtime(self) -> bool:
        from tracker.reports.downtime import before_and_after

        summary = self._watch.latest and before_and_after(self._session.system, *self._watch.latest)
        if summary:
            self._show(summary, is_recap=False)
        return bool(summary)

    def _follow(self) -> None:
        session = self._session
        changed, self._revision = session.document.revision != self._revision, session.document.revision
        if changed and self.panel:
            self.panel.put_away()
        if self._watch.follow(going_on=self._commands.heading is not None):
            self._show_downtime()
        elif changed and session.journal and session.journal[-1].action == BY_HAND:
            self.show_recap()

    def _show(self, summary: Summary, *, is_recap: bool) -> None:
        if self.panel is None:
            from tracker.ui.panels.summary import SummaryPanel

            self.panel = SummaryPanel(self._commands, self.print_wanted.emit)
            self.panel.left.connect(self.left)
        place = self._place if is_recap else self._wide_place
        if place.indexOf(self.panel) < 0:
            place.insertWidget(0, self.panel)
        self._showing_recap = is_recap
        self.panel.tell(summary, printable=is_recap)
