"""The box in which an action is typed, with its outcome shown under it."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from tracker.engine.base.icons import Icon
from tracker.ui.commands import Commands
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import em
from tracker.ui.widgets.keys import ENTER, native
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.painting import Ink

if TYPE_CHECKING:
    from tracker.engine.entry.quick.reader import Reader, Reply


def carry_out(reply: Reply, view_model: ViewModel, commands: Commands, *, in_dialog: bool = False) -> None:
    """Do what Enter does with a line that was understood, or with `in_dialog` what Shift+Enter does."""
    if reply.select:
        view_model.select(list(reply.select))
    elif reply.dialog and (in_dialog or not reply.steps):
        commands.open(reply.dialog)
    else:
        commands.commit(*reply.steps)


class QuickEntry(QLineEdit):
    left = Signal()
    """The line was applied or cancelled, so the focus should go back to the party."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(maxLength=2_000)
        self._view_model, self._commands = view_model, commands
        self._reader: Reader | None = None
        self._reply: Reply | None = None
        self.outcome = Lines(self, floating=True)
        self.outcome.hide()
        self.setAccessibleName("Quick entry")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._read)
        view_model.changed.connect(self._read_again)
        view_model.selection_changed.connect(self._read_again)

    def begin(self) -> None:
        """What is typed next replaces a line that was refused or left."""
        self.setFocus()
        self.selectAll()

    def _read_again(self) -> None:
        """Keys such as Ctrl+↓ work from here, and change what the line means."""
        if self.hasFocus():
            self._read()

    def _read(self) -> None:
        from tracker.engine.entry.quick.reader import Reader

        self._reader = self._reader or Reader(random.randint)
        self._reply = self._reader.read(self._view_model.state, self.text(), self._view_model.selection)
        self.outcome.setParent(self.window())
        self.outcome.show_lines(self._reply.shown)
        self.place_outcome()

    def place_outcome(self) -> None:
        window = self.window()
        corner = self.mapTo(window, QPoint(self.width(), self.height() + 4))
        width = min(em() * 28, window.width() - em())
        self.outcome.setGeometry(
            max(corner.x() - width, 0), corner.y(), width, self.outcome.heightForWidth(width)
        )
        self.outcome.show()

    def event(self, event: QEvent) -> bool:
        tabbed = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Tab
        )
        if tabbed and self._reply and self._reply.completions:
            self.setText(f"{self.text().rpartition(' ')[0]} {self._reply.completions[0]} ".lstrip())
            self._read()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        reply, shifted = self._reply, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        elif event.key() in ENTER and reply and reply.understood and not (shifted and reply.dialog is None):
            self._finish()
            carry_out(reply, self._view_model, self._commands, in_dialog=shifted)
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        self.clear()
        self._reply = None
        if self._reader:
            self._reader.forget()
        self.left.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._read()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.outcome.setParent(self)  # which hides it, and deletes it with this box
        super().focusOutEvent(event)


class ActionBox(QuickEntry):
    """Quick entry in the top bar, where it shows a magnifier and its key."""

    def __init__(self, view_model: ViewModel, commands: Commands) -> None:
        super().__init__(view_model, commands)
        self._is_short = False
        self.abbreviate(False)

    def abbreviate(self, is_short: bool) -> None:
        """Leave out the words, where room is short."""
        self._is_short = is_short
        self.setPlaceholderText("" if is_short else "Type an action")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(em() * (6 if self._is_short else 12), em() * 7 // 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setTextMargins(em() + em() // 5, 0, 0, 0)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            top = (self.height() - ink.em) // 2
            ink.icon(ink.em // 2, top, Icon.SEARCH, "muted")
            if not self.text():
                right = self.width() - ink.em // 2
                ink.text(right, top + ink.em // 6, native("Ctrl+K"), "muted", "caption", right=True)
