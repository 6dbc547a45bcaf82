"""Asks before work is lost."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.ui.dialogs.shell import Shell
from tracker.ui.widgets.basics import Label
from tracker.ui.widgets.speech import announce


def ask_before_losing(
    parent: QWidget, title: str, text: str, *, keep: str, lose: str, then: Callable[[], object]
) -> None:
    """Enter and Escape both press `keep`. Only the button `lose` calls `then`."""
    dialog = Shell(parent, title)

    def go_ahead() -> None:
        dialog.accept()
        then()

    dialog.body.addWidget(Label(text, wrap=True))
    dialog.add_button(lose, go_ahead, left=True)
    dialog.add_button(keep, dialog.reject, primary=True).setFocus()
    dialog.open()
    announce(dialog, text)
