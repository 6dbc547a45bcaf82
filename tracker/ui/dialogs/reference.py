"""The manual and the sheet of shortcuts, each in a dialog."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from tracker.bundle import bundled
from tracker.ui.dialogs.shell import Shell
from tracker.ui.manual import CONTENTS
from tracker.ui.widgets.basics import Label, column, em, row
from tracker.ui.widgets.keys import REMOVE, native
from tracker.ui.widgets.page import Page

_WIDTH_FOR_THREE = 68
"""In em. The sheet of shortcuts has two columns in a window that is narrower."""
_OTHER_KEYS = {
    "In a list": (
        ("Enter", "Take the next step"),
        ("F2", "Edit"),
        (native(REMOVE), "Remove"),
        ("Shift+F10", "More"),
        ("Shift+↑ ↓", "Select several"),
    ),
    "In a dialog": (
        ("Enter", "Apply"),
        (native("Ctrl+Enter"), "Start only, or run the clock"),
        ("Space", "After a number: next box"),
        ("Comma", "After a list of rolls: next box"),
        (native("Ctrl+R"), "Roll the dice"),
        (native("Alt+A"), "Allow anyway"),
        ("F1", "Read the rule, or the help"),
    ),
}


class ReferenceDialog(Shell):
    def __init__(self, parent: QWidget, title: str, page: Page, heading: str = "") -> None:
        super().__init__(parent, title)
        self.page, self._heading = page, heading
        self.heading.hide()
        self.body.addWidget(self.page)
        self.add_button("Contents", lambda: self.page.turn_to(bundled(CONTENTS.path)), left=True)
        back = self.add_button(f"‹ {title}", self.page.go_home, left=True)
        back.hide()
        self.page.turned.connect(back.setVisible)
        self.add_button("Close", self.accept, primary=True)
        self.page.setFocus()
        self.resize(em() * 52, min(em() * 44, self.room().height()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.page.go_to(self._heading)


class ShortcutsDialog(Shell):
    """Read off the window's commands, so that it cannot go out of date."""

    def __init__(self, parent: QWidget, menus: Mapping[str, Sequence[QAction]]) -> None:
        super().__init__(parent, "Keyboard shortcuts")
        groups: dict[str, Sequence[tuple[str, str]]] = {}
        for title, entries in menus.items():
            keyed = [entry for entry in entries if entry.isVisible() and not entry.shortcut().isEmpty()]
            form = QKeySequence.SequenceFormat.NativeText
            groups[title] = [(action.shortcut().toString(form), action.data()) for action in keyed]
        groups = {title: keys for title, keys in {**groups, **_OTHER_KEYS}.items() if keys}
        columns = [QGridLayout() for _ in range(3 if self.room().width() >= em() * _WIDTH_FOR_THREE else 2)]
        for title, keys in groups.items():
            grid = min(columns, key=QGridLayout.rowCount)
            grid.setSpacing(em() // 4)
            grid.setHorizontalSpacing(em())
            grid.setRowMinimumHeight(grid.rowCount(), em() // 2)
            grid.addWidget(Label(title, "muted", "caption"), grid.rowCount(), 0, 1, 2)
            for key, does in keys:
                grid.addWidget(Label(key, "info"), line := grid.rowCount(), 0)
                grid.addWidget(Label(does), line, 1)
        page, scroll = QWidget(), QScrollArea()
        page.setObjectName("page")
        page.setLayout(row(*(column(grid, None) for grid in columns), gap=2))
        scroll.setWidget(page)
        scroll.setAccessibleName("Keys, and what each does")
        self.body.addWidget(scroll)
        self.add_button("Close", self.accept, primary=True).setFocus()
        self.resize((page.sizeHint() + QSize(em() * 3, em() * 7)).boundedTo(self.room()))
