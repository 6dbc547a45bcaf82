"""The window's commands as quick entry lists them, with one lit for Enter."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

from tracker.engine.model.journal import Paragraph
from tracker.ui.window_command import WindowCommand

_MOST_SHOWN = 8


class CommandList:
    def __init__(self, commands: Sequence[WindowCommand]) -> None:
        self._commands, self._place = commands, 0

    @property
    def lit(self) -> WindowCommand:
        return self._commands[self._place]

    def step(self, by: int) -> None:
        self._place = (self._place + by) % len(self._commands)

    def lines(self) -> list[Paragraph]:
        first = self._place - self._place % _MOST_SHOWN
        lines = [self._line(command) for command in self._commands[first : first + _MOST_SHOWN]]
        if len(self._commands) > 1:
            lines.append((("muted", f"{self._place + 1} of {len(self._commands)}. ↑ and ↓ choose."),))
        return lines

    def _line(self, command: WindowCommand) -> Paragraph:
        title = f"{command.title} ✓" if command.ticked and command.ticked() else command.title
        keys = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in command.keys)
        why_not = command.why_not()
        note = why_not or next(keys, "")
        if command is not self.lit:
            return (("muted" if why_not else "plain", title), ("muted", note))
        return (("muted", f"› {title}") if why_not else ("info", f"Enter: {title}"), ("muted", note))
