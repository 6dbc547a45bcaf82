"""The players' screen: a window for a TV or a turned monitor, which follows the campaign and has no controls."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from tracker.engine.model.display import Badge
from tracker.reports.phrases import joined
from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.players.board import Board, board
from tracker.ui.players.layout import lay_out
from tracker.ui.players.painting import paint_board
from tracker.ui.theme import colours
from tracker.ui.widgets.menus import popup
from tracker.ui.widgets.painting import Ink
from tracker.ui.window_command import WindowCommand, add_entry

MOST_TILES = 12
"""A larger party is shown in turns."""
_TURN_MS = 10_000
_POINT_SIZE = 16


class PlayersScreen(QWidget):
    def __init__(
        self, session: Session, preferences: Preferences, choices: Sequence[WindowCommand] = ()
    ) -> None:
        """A right-click offers the `choices`."""
        super().__init__()
        self._session, self._choices = session, choices
        self.preferences = preferences
        self._board: Board | None = None
        self._turn = 0
        self.turns = QTimer(self, interval=_TURN_MS)
        self.turns.timeout.connect(self._next_turn)
        self.turns.start()
        self.setWindowTitle(
            "Players' screen · F11 or a double click fills the screen · right-click for choices"
        )
        self.setAccessibleName("Players' screen")
        # It must not keep the application alive once the GM's window has gone.
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 240)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() * 0.8))
        session.listeners.append(self.follow)

    @property
    def showing(self) -> Board:
        """What is on the screen in this turn."""
        if self._board is None:
            self._board = board(
                self._session.system,
                self._session.campaign,
                exact=self.preferences.get("players_exact", False),
                health=not self.preferences.get("players_no_health", False),
                foes=not self.preferences.get("players_no_foes", False),
            )
        whole = self._board
        turns = -(-len(whole.tiles) // MOST_TILES)
        if turns <= 1:
            return whole
        turn, each = self._turn % turns, -(-len(whole.tiles) // turns)
        first, end = turn * each, (turn + 1) * each
        dying_elsewhere = (
            Badge(f"{tile.card.name}: {tile.countdown.text or 'Dying'}", "danger")
            for tile in (*whole.tiles[:first], *whole.tiles[end:])
            if tile.countdown
        )
        return whole._replace(
            aside=joined(whole.aside, f"{turn + 1} of {turns}"),
            tiles=whole.tiles[first:end],
            notices=(*dying_elsewhere, *whole.notices),
        )

    def put_on(self, display: QScreen) -> None:
        """Call before showing it."""
        room = display.availableGeometry()
        place = QRect(room.topLeft(), room.size() * 0.9)  # a size leaves out the frame, and `move` does not
        place.moveCenter(room.center())
        self.setScreen(display)
        self.resize(place.size())
        self.move(place.topLeft())
        if QGuiApplication.platformName().startswith("wayland"):
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # no other window may choose its display

    def follow(self) -> None:
        """Catch up with the campaign, and with what the GM lets the players see."""
        # The work waits for the repaint, so that it does not slow the GM's own window.
        self._board = None
        self.update()

    def _next_turn(self) -> None:
        self._turn += 1
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, showing = QFont(self.font().family(), _POINT_SIZE), self.showing
        layout = lay_out(Ink(font), showing, self.size())
        self.setAccessibleDescription(showing.spoken)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours()["window"])
            paint_board(Ink(font, painter), showing, layout)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup(self)
        for choice in self._choices:
            add_entry(menu, choice)
        menu.popup(event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        toggles = event.key() == Qt.Key.Key_F11 or event.matches(QKeySequence.StandardKey.FullScreen)
        if toggles or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F5):
            self.close()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.turns.stop()
        if self.follow in self._session.listeners:
            self._session.listeners.remove(self.follow)
        super().closeEvent(event)
