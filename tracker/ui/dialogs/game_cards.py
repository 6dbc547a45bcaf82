"""The games to choose from, each on a card with a line about it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from tracker.engine.api.catalogue import Listing
from tracker.ui.widgets.basics import Button, Label, column, em, restyle

_ACROSS = 3
_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -_ACROSS,
    Qt.Key.Key_Down: _ACROSS,
}


class GameCard(QFrame):
    """A click anywhere on it presses its title."""

    def __init__(self, listing: Listing, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.button = Button(listing.title, clicked, "link")
        self.button.setAccessibleDescription(listing.summary)
        summary = Label(listing.summary, "muted", "small", wrap=True)
        summary.setContentsMargins(em() // 4, 0, 0, 0)  # in line with the link's words
        self.setProperty("look", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(column(self.button, summary, None, gap=0.1, margin=0.5))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.button.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()


class GameCards(QWidget):
    """Cards in rows of three. A click or Space chooses one."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self.cards: dict[str, GameCard] = {}
        self._choose, self._grid = choose, QGridLayout(self)
        self.setObjectName("page")
        self._grid.setSpacing(em() // 2)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def offer(self, listings: Sequence[Listing], chosen: str = "") -> None:
        """Add the cards that are new, and mark the chosen one."""
        for listing in (listing for listing in listings if listing.id not in self.cards):
            line, place = divmod(len(self.cards), _ACROSS)
            card = self.cards[listing.id] = GameCard(listing, partial(self._choose, listing.id))
            self._grid.addWidget(card, line, place)
            self._grid.setColumnStretch(place, 1)
        for key, card in self.cards.items():
            restyle(card, "look", "notice" if key == chosen else "card")

    def follow_arrow_keys(self) -> None:
        """Make the arrow keys choose the neighbouring card. Qt's own would only move the focus."""
        for card in self.cards.values():
            card.button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() != QEvent.Type.KeyPress
            or not isinstance(event, QKeyEvent)
            or event.key() not in _MOVES
        ):
            return False
        buttons = [card.button for card in self.cards.values()]
        place = next(place for place, button in enumerate(buttons) if button is watched) + _MOVES[event.key()]
        if 0 <= place < len(buttons):
            buttons[place].setFocus()
            buttons[place].click()
        return True
