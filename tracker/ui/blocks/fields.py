"""The boxes that are typed in or ticked. A widget is made once, and then shown each new version of its field."""

import random
from collections.abc import Callable, Mapping
from typing import TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QSizePolicy

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Tick, Typed
from tracker.ui.blocks.suggestions import Suggestions
from tracker.ui.widgets.basics import clicked_by_space, em, no_mnemonic

Edit: TypeAlias = Callable[[Mapping[Path, Json]], None]
_FIXED = QSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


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
        unrolled = self.field.dice and not (self.field.required or self.text())  # a die that is not spent
        if comma or (event.key() == Qt.Key.Key_Space and (whole or unrolled)):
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
