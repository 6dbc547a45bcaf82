"""One thing that the window can be told to do, and finding it by the words of its title."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tracker.ui.widgets.menus import Keys, item, retitle

_FEWEST_LETTERS = 3
"""A slip of one or two keys must not find a command that Enter would then run."""


class WindowCommand(NamedTuple):
    title: str
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    in_menu: bool = False
    """The others have their key, quick entry, and a button or the right-click menu of their `home`."""
    home: QWidget | None = None
    why_not: Callable[[], str] = str
    """Why it is of no use just now, or an empty string."""
    in_fight: bool | None = None
    """True if it exists only during a fight, and False if only outside one."""
    ticked: Callable[[], bool] | None = None
    subject: Callable[[], str] = str
    """What it would act on, to follow its title in a menu: `Undo` `Damage: Ana`."""
    repeats: bool = True
    """Whether holding its key down runs it again."""
    by_name: bool = True
    """False for an action that quick entry already reads as a step."""

    def exists(self, *, fighting: bool) -> bool:
        return self.in_fight in (None, fighting)

    def is_called(self, text: str) -> bool:
        return _words(text) == _words(self.title)


def add_entry(menu: QMenu, command: WindowCommand, *keys: Keys) -> QAction:
    action = item(
        menu, command.title, command.run, *keys, ticked=command.ticked() if command.ticked else None
    )
    action.setAutoRepeat(command.repeats)
    return action


def show_state(action: QAction, command: WindowCommand) -> None:
    """Call as its menu opens. An entry that does not apply is dimmed."""
    retitle(action, f"{command.title} {command.subject()}")
    action.setEnabled(not command.why_not())
    action.setChecked(bool(command.ticked and command.ticked()))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,:…]+", text.casefold().replace("'", ""))


def commands_named(text: str, commands: Iterable[WindowCommand]) -> list[WindowCommand]:
    """Those in whose title each typed word starts a word. The whole title comes first, then those that start so."""
    typed = _words(text)
    if sum(map(len, typed)) < _FEWEST_LETTERS:
        return []

    def fits(command: WindowCommand) -> bool:
        title = _words(command.title)
        return all(any(word.startswith(start) for word in title) for start in typed)

    def rank(command: WindowCommand) -> tuple[bool, bool]:
        return not command.is_called(text), not command.title.casefold().startswith(typed[0])

    return sorted(filter(fits, commands), key=rank)
