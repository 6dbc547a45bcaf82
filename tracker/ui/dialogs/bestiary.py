"""The kinds of foe that a campaign knows: a list to search, from which the GM's own are edited and removed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.engine.base.wording import counted
from tracker.engine.model.bestiary import FoeKind
from tracker.engine.simulation.bestiary import all_kinds, number_columns
from tracker.ui import manual
from tracker.ui.commands import Commands
from tracker.ui.dialogs.shell import Shell
from tracker.ui.models.rows import ListRow
from tracker.ui.view_model import ViewModel
from tracker.ui.widgets.basics import Button, Label, em
from tracker.ui.widgets.lists import InkList, RowLook
from tracker.ui.widgets.painting import Ink

_EMPTY = "No kinds of foe yet. Import a bestiary, or make one with New. A fight then needs only its name."
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _draw(ink: Ink, rect: QRect, content: tuple[str, str, str], look: RowLook) -> int:
    name, figures, origin = content
    if look.selected:
        ink.box(rect, "selected")
    x, y, width = rect.x() + ink.em // 2, rect.y() + ink.em // 4, rect.width() - ink.em
    origin_width = ink.width(origin, "small")
    ink.text(x, y, name, style="strong", most=width - origin_width - ink.em)
    ink.text(x + width - origin_width, y, origin, "muted", "small")
    ink.text(x, y + ink.em, figures, "muted", "small", most=width)
    return ink.em * 5 // 2


class BestiaryDialog(Shell):
    def __init__(
        self, parent: QWidget, view_model: ViewModel, commands: Commands, start_import: Callable[[], object]
    ) -> None:
        super().__init__(parent, "Bestiary", width=38)
        self._view_model, self._commands = view_model, commands
        self._kinds: dict[str, FoeKind] = {}
        self._rows: list[ListRow] = []
        self._own: set[str] = set()
        self._remove_all = Button("Remove all of yours", self._empty, "link")
        self.header.addWidget(self._remove_all)
        manual.offer_help(self, manual.BESTIARY)
        self.search = QLineEdit(placeholderText="Find a foe")
        self.search.setAccessibleName("Find a foe")
        self.search.textChanged.connect(self._narrow)
        self.search.installEventFilter(self)
        self.list, self._hint = InkList("Kinds of foe", _draw), Label(tone="muted", wrap=True)
        self.list.setUniformItemSizes(True)
        self.list.setMinimumHeight(em() * 18)
        for widget in (self.search, self.list, self._hint):
            self.body.addWidget(widget)
        self.add_button("Import…", start_import, left=True)
        self.add_button("New…", lambda: commands.open({"do": "foe_kind"}), left=True)
        self._edit_button = self.add_button("Edit…", self._edit, left=True)
        self._remove_button = self.add_button("Remove", self._remove, left=True)
        self.add_button("Close", self.accept, primary=True)
        self.list.entered_row.connect(self._edit)
        self.list.selectionModel().currentChanged.connect(self._show_buttons)
        view_model.changed.connect(self._refresh)
        self._refresh()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move in the list while the GM is typing."""
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.key() in _LIST_KEYS
        ):
            return QApplication.sendEvent(self.list, event)
        return super().eventFilter(watched, event)

    def _refresh(self) -> None:
        state = self._view_model.state
        self._own = {kind.name.casefold() for kind in state.campaign.bestiary}
        self._kinds = {kind.name.casefold(): kind for kind in reversed(list(all_kinds(state)))}
        points = state.system.table("foes").columns[1].label
        labels = {column.key: column.label.removeprefix("Max ") for column in number_columns(state)}
        self._rows = []
        for key, kind in sorted(self._kinds.items()):
            numbers = (f"{label} {kind.numbers[key]}" for key, label in labels.items() if key in kind.numbers)
            parts = (f"{points} {kind.replace(note='').summary}", *numbers, kind.note)
            figures, origin = " · ".join(filter(None, parts)), "" if key in self._own else "with the game"
            self._rows.append(ListRow(key, (kind.name, figures, origin), f"{kind.name}: {figures}"))
        self._remove_all.setVisible(len(self._own) > 1)
        self._narrow()

    def _narrow(self) -> None:
        wanted = self.search.text().strip().casefold()
        shown = [row for row in self._rows if wanted in str(row.key)]
        self.list.rows.show(shown)
        if shown and self.list.current is None:
            self.list.setCurrentIndex(self.list.rows.index(0))
        if shown:
            count = counted(len(shown), "kind of foe", "kinds of foe")
            self._hint.say(f"{count}. Type one's name when you add foes, and the rest is filled in.")
        else:
            self._hint.say("No name holds those letters." if self._rows else _EMPTY)
        self._show_buttons()

    def _current(self) -> FoeKind | None:
        return self._kinds.get(str(self.list.current.key)) if self.list.current else None

    def _show_buttons(self) -> None:
        kind = self._current()
        self._edit_button.setEnabled(kind is not None)
        self._remove_button.setEnabled(kind is not None and kind.name.casefold() in self._own)

    def _edit(self) -> None:
        """Editing one of the game's kinds saves the GM's own version, which is used in its place."""
        if kind := self._current():
            figures = kind.model_dump(exclude={"numbers"}, exclude_defaults=True)
            self._commands.open({"do": "foe_kind", **figures, **kind.numbers, "replaces": kind.name})

    def _remove(self) -> None:
        if kind := self._current():
            self._commands.commit({"do": "remove_foe_kind", "name": kind.name})

    def _empty(self) -> None:
        self._commands.commit({"do": "remove_foe_kind", "all": True})
