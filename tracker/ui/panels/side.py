"""The right-hand column: the journal, what the party holds in common, and the rules."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.ui.commands import Commands
from tracker.ui.panels.cards import CardList, section_rows
from tracker.ui.panels.journal import JournalPanel
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, column, row


class SidePanel(QWidget):
    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__()
        self._view_model, self._commands = view_model, commands
        self.journal = JournalPanel(view_model, commands)
        self.pages: dict[str, QWidget] = {"Journal": self.journal}
        titles = filter(None, ("Journal", view_model.system.shared.title, "Rules"))
        self.tabs = {title: Button(title, partial(self.turn_to, title), "quiet") for title in titles}
        self._column = column(row(*self.tabs.values(), None), self.journal, gap=0.4)
        self.setLayout(self._column)
        self._title = "Journal"
        for tab in self.tabs.values():
            tab.setCheckable(True)
        view_model.changed.connect(self._show_shared)
        self.turn_to("Journal")

    def turn_to(self, title: str) -> None:
        if title not in self.pages:
            self.pages[title] = self._rules() if title == "Rules" else CardList(title, self._commands)
            self._column.addWidget(self.pages[title])
        if title != self._title:
            self.pages[self._title].hide()
            self.pages[title].show()
            self._title = title
        for other, tab in self.tabs.items():
            tab.setChecked(other == title)
        self._show_shared()

    def _rules(self) -> QWidget:
        from tracker.ui.widgets.rules_page import RulesPage

        session = self._view_model.session
        page = RulesPage(session.system, session.campaign)
        self._view_model.changed.connect(lambda: page.follow(session.campaign))
        return page

    def _show_shared(self) -> None:
        if isinstance(page := self.pages[self._title], CardList):
            sections = self._view_model.system.shared.describe(self._view_model.state)
            page.rows.show([row for section in sections for row in section_rows(section)])
