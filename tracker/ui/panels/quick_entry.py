"""The box in which an action is typed, with its outcome shown under it."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from tracker.engine.base.icons import Icon
from tracker.ui.commands import Commands
from tracker.ui.panels.command_list import CommandList
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import em
from tracker.ui.widgets.keys import ENTER, native
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.painting import Ink
from tracker.ui.window_command import WindowCommand, commands_named

if TYPE_CHECKING:
    from tracker.engine.entry.quick.reader import Reader, Reply

_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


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
        self._found: CommandList | None = None
        """The window's own commands that the line names, where it is no step."""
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
        named = [command for command in commands_named(self.text(), self._on_offer()) if command.by_name]
        # `add several` could be read as a step, but a whole title is never meant so. One word may be a name.
        is_a_title = bool(named) and named[0].is_called(self.text()) and " " in self.text().strip()
        self._found = CommandList(named) if named and (is_a_title or not self._reply.understood) else None
        self._show()

    def _on_offer(self) -> list[WindowCommand]:
        """The window's commands. A box on a row or a card has none, since it is about that character."""
        return []

    def _show(self) -> None:
        assert self._reply
        lines = self._found.lines() if self._found else self._reply.shown
        if not (self._found or self.text()) and self._on_offer():
            lines.append((("muted", "↓ lists every command of the window."),))
        self.outcome.setParent(self.window())
        self.outcome.show_lines(lines)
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
        elif self._found and event.key() in ENTER:
            if not (command := self._found.lit).why_not():
                self._finish()
                command.run()
        elif self._found and event.key() in _ARROWS:
            self._found.step(_ARROWS[event.key()])
            self._show()
        elif event.key() == Qt.Key.Key_Down and not self.text() and (every := self._on_offer()):
            self._found = CommandList(every)
            self._show()
        elif event.key() in ENTER and reply and reply.understood and not (shifted and reply.dialog is None):
            self._finish()
            carry_out(reply, self._view_model, self._commands, in_dialog=shifted)
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        self.clear()
        self._reply = self._found = None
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

    def _on_offer(self) -> list[WindowCommand]:
        fighting = self._view_model.state.fight is not None
        return [command for command in self._commands.of_the_window if command.exists(fighting=fighting)]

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
