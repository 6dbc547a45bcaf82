"""Filling menus. Their text is often the GM's own, so `&` is never a mnemonic in it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tracker.ui.widgets.basics import no_mnemonic

Keys = str | QKeySequence.StandardKey


def retitle(action: QAction, text: str) -> None:
    text = " ".join(text.split())  # a tab would start the column of shortcuts
    action.setText(no_mnemonic(text if len(text) <= 80 else text[:79] + "…"))


def item(
    menu: QMenu, text: str, chosen: Callable[[], object], *keys: Keys, ticked: bool | None = None
) -> QAction:
    """Add an entry. Its `data` is its plain name, for the sheet of shortcuts."""
    action = QAction(menu)
    retitle(action, text)
    action.setData(text.removesuffix("…"))
    action.setMenuRole(QAction.MenuRole.NoRole)
    sequences = [
        sequence
        for key in keys
        for sequence in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # A sequence that is bound twice is ambiguous to Qt, and then does nothing.
    action.setShortcuts(
        list({sequence.toString(): sequence for sequence in sequences if not sequence.isEmpty()}.values())
    )
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.triggered.connect(lambda: chosen())
    menu.addAction(action)
    return action


def popup(parent: QWidget) -> QMenu:
    """A menu for one use."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop(menu: QMenu, under: QWidget) -> None:
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
