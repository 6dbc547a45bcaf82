"""The list that drops down under a box as a name is typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QCompleter, QLineEdit

from tracker.ui.widgets.keys import ENTER


class Suggestions(QCompleter):
    """Enter or Tab takes the one that is lit. With none lit, they do what they would do without the list."""

    def __init__(self, box: QLineEdit, take: Callable[[str], None]) -> None:
        super().__init__(box)
        self._box, self._take = box, take
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setWidget(box)
        self.activated.connect(take)

    @property
    def _list(self) -> QAbstractItemView:
        popup = self.popup()
        assert popup
        return popup

    def offer(self, names: tuple[str, ...]) -> None:
        """List the names that hold what is typed, and light the one that it must mean. A whole name needs no list."""
        typed = self._box.text().strip().casefold()
        fitting = [name for name in names if typed in name.casefold()]
        if not typed or not fitting or typed in map(str.casefold, fitting):
            self._list.hide()
            return
        self._model.setStringList(fitting)
        self.complete()
        meant = [name for name in fitting if name.casefold().startswith(typed)] or fitting
        lit = fitting.index(meant[0]) if len(meant) == 1 else -1
        self._list.setCurrentIndex(self.completionModel().index(lit, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return super().eventFilter(watched, event)
        if watched is self._box or event.key() not in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            return super().eventFilter(watched, event)
        lit = self._list.currentIndex().data()
        self._list.hide()
        if lit:
            self._take(lit)
        if not (lit and event.key() in ENTER):
            QApplication.sendEvent(self._box, event)
        return True
