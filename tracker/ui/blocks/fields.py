"""The widget for each kind of field. It is made once, and then shown each new version of its field."""

import random
from collections.abc import Callable, Mapping
from typing import TypeAlias

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Choice, Picks, Tick, Typed
from tracker.ui.blocks.suggestions import Suggestions
from tracker.ui.widgets.basics import Button, clicked_by_space, em, no_mnemonic, restyle, row
from tracker.ui.widgets.menus import popup

Edit: TypeAlias = Callable[[Mapping[Path, Json]], None]
_FIXED = QSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
_PAUSE_MS = 700
"""A letter that comes later than this starts a new word."""


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _chosen_place(field: Choice, otherwise: int) -> int:
    return next((at for at, option in enumerate(field.options) if option.value == field.value), otherwise)


class Box(QLineEdit):
    """A line to type in. A space or a comma after a number, or a comma after a list, goes on to the next box."""

    def __init__(
        self,
        field: Typed,
        edit: Edit,
        next_box: Callable[["Box", bool], bool],
        take_letter: Callable[[QKeyEvent], bool],
    ) -> None:
        super().__init__()
        self.field, self._edit, self._next_box = field, edit, next_box
        self._take_letter = take_letter
        self._suggestions: Suggestions | None = None
        self._read = field.read
        """How the text was last read. While a number is typed over `1d6 rounds`, it goes on meaning rounds."""
        self.setSizePolicy(_FIXED)
        self.textEdited.connect(self._typed)
        self.textEdited.connect(self._suggest)

    def show_part(self, field: Typed) -> None:
        self.field = field
        self.setAccessibleName(field.label)
        self.setPlaceholderText(field.hint)
        if field.value not in (self._read(self.text()), field.read(self.text())):
            self._read = field.read
            self.setText(field.text)

    def _typed(self, text: str) -> None:
        if self.field.takes_bare_number or not text.strip().isdigit():
            self._read = self.field.read
        self._edit({self.field.path: self._read(text)})

    def _suggest(self) -> None:
        if self.field.suggestions and not self.field.completes:
            self._suggestions = self._suggestions or Suggestions(self, self._fill)
            self._suggestions.offer(self.field.suggestions)

    def _complete(self) -> None:
        """Complete the first suggestion that fits. The added text is selected, so typing on replaces it."""
        typed, names = self.text().casefold(), self.field.suggestions
        fitting = [name for name in names if name.casefold().startswith(typed)]
        if fitting and typed not in map(str.casefold, fitting) and self.cursorPosition() == len(self.text()):
            length = len(self.text())
            self._fill(fitting[0])
            self.setSelection(length, len(fitting[0]) - length)

    def _fill(self, text: str) -> None:
        self.setText(text)
        self._typed(text)

    def roll(self) -> None:
        if self.field.dice:
            self.setFocus()
            self._fill(f"{self.field.dice.roll(random.randint)} {self.field.dice_unit}".strip())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        text = max(
            metrics.horizontalAdvance("0") * self.field.width, metrics.horizontalAdvance(self.field.hint)
        )
        return QSize(text + metrics.height() + 6, super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Where the unit came from dice, no sentence names it, and it may well be typed next.
        whole = (
            self.field.takes_bare_number and not self.field.dice_unit and self.text().lstrip(" -").isdigit()
        )
        comma = event.key() == Qt.Key.Key_Comma and (self.field.kind == "numbers" or whole)
        if comma or (event.key() == Qt.Key.Key_Space and whole):
            if not self._next_box(self, comma):
                super().keyPressEvent(event)  # or `9 14` in the last box would be 914
        elif not (
            self.field.kind == "number" and self.selectedText() == self.text() and self._take_letter(event)
        ):
            super().keyPressEvent(event)
            if self.field.completes and event.text().strip() and event.text().isprintable():
                self._complete()


class NoteBox(QPlainTextEdit):
    def __init__(self, field: Typed, edit: Edit) -> None:
        super().__init__()
        self.field, self._edit = field, edit
        self.setTabChangesFocus(True)
        self.setFixedSize(self.fontMetrics().horizontalAdvance("0") * field.width + em() + 6, em() * 4)
        self.textChanged.connect(self._typed)

    def show_part(self, field: Typed) -> None:
        self.field = field
        self.setAccessibleName(field.label)
        self.setPlaceholderText(field.hint)
        if field.read(self.toPlainText()) != field.value:
            self.blockSignals(True)
            self.setPlainText(field.text)
            self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Where the note is what the dialog is for, Enter applies it and Shift+Enter starts a new line."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self.field.required):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()

    def _typed(self) -> None:
        self._edit({self.field.path: self.field.read(self.toPlainText())})


class _Combo(QComboBox):
    """As wide as what it shows. The wheel scrolls the dialog instead of changing a choice in passing."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)  # setting the parent later would style the widget twice
        self.setSizePolicy(_FIXED)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        text = min(metrics.horizontalAdvance(self.currentText()), metrics.height() * 18)
        return QSize(text + metrics.height() * 9 // 4, metrics.height() * 7 // 5 + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DropDown(_Combo):
    def __init__(self, field: Choice, edit: Edit, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.field, self._edit = field._replace(options=()), edit
        self._search, self._searched_at = "", 0
        self.activated.connect(self._chosen)

    def show_part(self, field: Choice) -> None:
        if field.options != self.field.options:
            self.clear()
            self.addItems([shortened(option.label, 80) for option in field.options])
        self.field = field
        self.setAccessibleName(field.label)
        self.setCurrentIndex(_chosen_place(field, -1))
        restyle(self, "unset", field.value is None)
        self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters spell the start of an option. Qt would time them as they are read, not as they were typed."""
        letter, at = event.text().casefold(), event.timestamp()
        if not letter.isalnum():
            super().keyPressEvent(event)
            return
        if letter.isdigit() and not any(
            sign.isdigit() for option in self.field.options for sign in option.label
        ):
            event.ignore()  # the form may have a box for it
            return
        spelt = self._search + letter if at - self._searched_at < _PAUSE_MS else letter
        again = spelt == letter * len(spelt)  # one letter, once or many times, goes on to its next option
        self._search, self._searched_at, first = spelt, at, self.currentIndex() + again
        for place in (*range(max(first, 0), self.count()), *range(first)):
            if self.itemText(place).casefold().startswith(letter if again else spelt):
                self._chosen(place)
                return

    def _chosen(self, index: int) -> None:
        self._edit({self.field.path: self.field.options[index].value})

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + em() * 2)
        self.view().installEventFilter(self)
        super().showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter in the open list only picks. Qt would close the list before the key, which the dialog then got."""
        if not isinstance(event, QKeyEvent) or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            place = self.view().currentIndex().row()
            self.hidePopup()
            if place >= 0:
                self._chosen(place)
        return True


class Several(_Combo):
    """Drops down a menu of ticks."""

    def __init__(self, field: Picks, edit: Edit, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.field, self._edit = field, edit
        self.addItem("")

    def show_part(self, field: Picks) -> None:
        self.field = field
        self.setAccessibleName(field.label)
        picked = ", ".join(label for value, label in field.options if value in field.value)
        self.setItemText(0, shortened(picked, 34) or "None")
        restyle(self, "unset", not picked)
        self.updateGeometry()

    def toggle(self, value: Json) -> None:
        others = [chosen for chosen in self.field.value if chosen != value]
        self._edit({self.field.path: others if value in self.field.value else [*others, value]})

    def showPopup(self) -> None:
        menu = popup(self)
        for value, label in self.field.options:
            action = menu.addAction(no_mnemonic(shortened(label, 80)))
            action.setCheckable(True)
            action.setChecked(value in self.field.value)
            action.triggered.connect(lambda _, value=value: self.toggle(value))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        if menu.actions():
            menu.setActiveAction(menu.actions()[0])


class Segments(QWidget):
    """A choice as a row of buttons. It is one stop for Tab; arrows or a first letter choose.

    Arrows `browse` and keep the focus. A click or a letter is a `pick`, after which the form may move it on.
    """

    def __init__(self, field: Choice, browse: Edit, pick: Edit) -> None:
        super().__init__()
        self.field, self._browse, self._pick = field._replace(options=()), browse, pick
        self.buttons: list[Button] = []
        self._row = row(gap=0.3)
        self.setLayout(self._row)
        self.setSizePolicy(_FIXED)

    def show_part(self, field: Choice) -> None:
        self.field = field
        self.setAccessibleName(field.label)
        while len(self.buttons) < len(field.options):
            self.buttons.append(_Segment(self, len(self.buttons)))
            self._row.addWidget(self.buttons[-1])
        chosen = _chosen_place(field, 0)
        focused = any(button.hasFocus() for button in self.buttons)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(field.options))
            button.relabel(field.options[place].label if place < len(field.options) else "")
            button.setChecked(place == chosen)
            button.setFocusPolicy(
                Qt.FocusPolicy.StrongFocus if place == chosen else Qt.FocusPolicy.ClickFocus
            )
        if self.buttons:
            self.setFocusProxy(self.buttons[chosen])
        if focused:
            self.setFocus()

    def choose(self, place: int, *, browsing: bool = False) -> None:
        edit = self._browse if browsing else self._pick
        edit({self.field.path: self.field.options[place % len(self.field.options)].value})
        self.show_part(self.field)  # a click on the chosen button has unticked it

    def choose_by_letter(self, letter: str) -> bool:
        """Choose the next option that starts with the letter. Returns whether there is one."""
        options = self.field.options
        chosen = _chosen_place(self.field, 0)
        for place in (*range(chosen + 1, len(options)), *range(chosen + 1)):
            if letter.isalpha() and options[place].label.casefold().startswith(letter.casefold()):
                self.setFocus()
                self.choose(place)
                return True
        return False


class _Segment(Button):
    def __init__(self, segments: Segments, place: int) -> None:
        super().__init__("", lambda: segments.choose(place))
        self._segments, self._place = segments, place
        self.setCheckable(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._segments.choose(self._place + (1 if event.key() == Qt.Key.Key_Right else -1), browsing=True)
        elif not self._segments.choose_by_letter(event.text()):
            super().keyPressEvent(event)


class TickBox(QCheckBox):
    def __init__(self, field: Tick, edit: Edit) -> None:
        super().__init__()
        self.field, self._edit = field, edit
        self.clicked.connect(self._ticked)

    def show_part(self, field: Tick) -> None:
        self.field = field
        self.setText(no_mnemonic(shortened(field.label, 70)))
        self.setAccessibleName(field.label)
        self.setChecked(field.value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not clicked_by_space(self, event):
            super().keyPressEvent(event)

    def _ticked(self, ticked: bool) -> None:
        self._edit({self.field.path: self.field.on if ticked else self.field.off})
