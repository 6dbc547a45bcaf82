"""The box that opens on a card when a number is typed. It reads its line as quick entry does."""

from PySide6.QtGui import QFocusEvent

from tracker.ui.commands import Commands
from tracker.ui.panels.quick_entry import QuickEntry
from tracker.ui.view_model import ViewModel
from tracker.ui.ward.view import WardView
from tracker.ui.widgets.basics import em


class CardEntry(QuickEntry):
    def __init__(self, view: WardView, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(view_model, commands)
        self._view = view
        self.setParent(view.viewport())
        self.setAccessibleName("Harm or healing for the selected cards")
        self.left.connect(view.setFocus)
        self.textEdited.connect(self._close_if_empty)

    def start(self, text: str) -> None:
        self._view.scrollTo(self._view.currentIndex())
        self.setText(text)
        self.show()
        self.setFocus()

    def place_outcome(self) -> None:
        """The box lies along the foot of the card, so that the card stays in view, and follows the cursor."""
        card, pad = self._view.visualRect(self._view.currentIndex()), em() // 3
        height, width = min(em() * 5 // 2, card.height() // 4 + em()), card.width() * 7 // 10
        self.setGeometry(card.right() - pad - width, card.bottom() - pad - height, width, height)
        super().place_outcome()

    def _close_if_empty(self) -> None:
        if not self.text():
            self.left.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.window().focusWidget() is not self:
            self.hide()
