"""A system's rule reference, with the campaign's house rules and the GM's notes under their headings."""

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor

from tracker.engine.api.system import System
from tracker.engine.model.campaign import Campaign
from tracker.engine.views.rule_differences import remarks
from tracker.ui.theme import colours
from tracker.ui.widgets.basics import em
from tracker.ui.widgets.page import Page


class RulesPage(Page):
    def __init__(self, system: System, campaign: Campaign) -> None:
        self._remarks = remarks(campaign)
        super().__init__(system.info.reference, system.info.write_reference())

    def follow(self, campaign: Campaign) -> None:
        if self._remarks != (found := remarks(campaign)):
            self._remarks, place = found, self.verticalScrollBar().value()
            self.go_home()
            self.verticalScrollBar().setValue(place)

    def adorn(self) -> None:
        """The GM's words go in as text, after the Markdown has been read."""
        shape, lead, plain = QTextBlockFormat(), QTextCharFormat(), QTextCharFormat()
        shape.setBottomMargin(em() / 3)
        plain.setForeground(colours()["info"])
        lead.setForeground(colours()["info"])
        lead.setFontWeight(QFont.Weight.Bold)
        for heading, lines in self._remarks.items():
            cursor = QTextCursor(self.heading(heading) or self.document().begin())
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            for start, sentence in lines:
                cursor.insertBlock(shape, plain)
                cursor.insertText(f"{start} ", lead)
                cursor.insertText(sentence, plain)
