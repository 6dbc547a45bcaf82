"""The care plan's table. It is one painted widget, and is filled in with the keys as a spreadsheet is."""

import random
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.base.values import Json, Path
from tracker.engine.forms.blocks import Choice, Typed
from tracker.engine.forms.care_board import CareRow
from tracker.ui.blocks.fields import Edit
from tracker.ui.care import cells
from tracker.ui.widgets.menus import item, popup
from tracker.ui.widgets.painting import Ink
from tracker.ui.widgets.speech import announce

Key = Qt.Key
_ARROWS = {Key.Key_Up: (-1, 0), Key.Key_Down: (1, 0), Key.Key_Left: (0, -1), Key.Key_Right: (0, 1)}


def fields_of(row: CareRow) -> list[Typed | Choice]:
    return [row.healer, *filter(None, [row.start]), *row.rolls]


def roll(field: Typed) -> Json:
    assert field.dice
    return field.read(f"{field.dice.roll(random.randint)} {field.dice_unit}".strip())


class CareTable(QWidget):
    moved = Signal()
    """The keyboard went to another cell."""

    def __init__(self, parent: QWidget, edit: Edit) -> None:
        super().__init__(parent)
        self.rows: Sequence[CareRow] = ()
        self.current = 0
        """The place of the selected row."""
        self._edit, self._path, self._widths = edit, Path(), cells.Widths()
        self._typed: str | None = None
        """The text of the current box, once typing has begun. The first key replaces what it held."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Needs")

    def show_rows(self, rows: Sequence[CareRow]) -> None:
        self.rows, self.current, ink = rows, min(self.current, len(rows) - 1), Ink(self.font())
        self._widths = widths = cells.widened(ink, self._widths, rows)
        width = max(min(sum(widths), self.window().width() - ink.em * 5), widths.least(ink))
        self.setMinimumSize(width, self._top(len(rows)))
        self.update()

    @property
    def field(self) -> Typed | Choice:
        """The one with the keyboard."""
        fields = fields_of(self.rows[self.current])
        return next((field for field in fields if field.path == self._path), fields[0])

    def _top(self, place: int) -> int:
        ink = Ink(self.font())
        return ink.em * 5 // 4 + place * cells.row_height(ink)

    def row_rect(self, place: int) -> QRect:
        return QRect(0, self._top(place), self.width(), cells.row_height(Ink(self.font())))

    def cells_of(self, place: int) -> list[cells.Cell]:
        ink = Ink(self.font())
        at = self._widths.columns(ink, self.width())
        return cells.cells(ink, self.rows[place], at, self._top(place))

    # Moving

    def go_to(self, place: int, path: Path = ()) -> None:
        self.current, self._path, self._typed = place, path, None
        row, field = self.rows[place], self.field
        value = field.text if isinstance(field, Typed) else cells.chosen_label(field)
        spoken = (row.patient, row.care, row.loss.text, row.by, row.verdict.text, f"{field.label}: {value}")
        self.setAccessibleDescription(". ".join(filter(None, spoken)))
        announce(self, self.accessibleDescription())
        self.update()
        self.moved.emit()

    def rolls(self) -> list[tuple[int, Typed | Choice]]:
        """Every length and result in reading order, each with the place of its row."""
        return [(place, field) for place, row in enumerate(self.rows) for field in row.rolls]

    def _go_to_next_roll(self, *, forward: bool = True) -> bool:
        """Returns whether there was one."""
        here = self.current, fields_of(self.rows[self.current]).index(self.field)
        spots = [((place, fields_of(self.rows[place]).index(field)), field) for place, field in self.rolls()]
        ahead = (
            [spot for spot in spots if spot[0] > here] if forward else [s for s in spots[::-1] if s[0] < here]
        )
        for (place, _), field in ahead[:1]:
            self.go_to(place, field.path)
        return bool(ahead)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self._go_to_next_roll(forward=forward) or super().focusNextPrevChild(forward)

    def _step(self, down: int, right: int) -> None:
        column = fields_of(self.rows[self.current]).index(self.field) + right
        place = min(max(self.current + down, 0), len(self.rows) - 1)
        fields = fields_of(self.rows[place])
        alike = [field for field in fields if down and field.label == self.field.label]
        self.go_to(place, (alike or [fields[min(max(column, 0), len(fields) - 1)]])[0].path)

    # Changing

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field, key, text = self.field, Key(event.key()), event.text()
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            event.ignore()
        elif key in _ARROWS:
            self._step(*_ARROWS[key])
        elif key == Key.Key_Delete or (key == Key.Key_Backspace and not self._typed):
            self._clear(field)
        elif key == Key.Key_Backspace and isinstance(field, Typed):
            self._type(field, (self._typed or "")[:-1])
        elif key == Key.Key_Space:
            self._space(field)
        elif not (text and text.isprintable()):
            event.ignore()
        elif isinstance(field, Typed) and not self._is_for_a_result(text):
            self._type(field, (self._typed or "") + text)
        else:
            self._choose_by_key(field, text)

    def _is_for_a_result(self, key: str) -> bool:
        """In a box, the `s` of `3s` is Success and not seconds. Once a unit has begun, letters belong to it."""
        results = (field for field in self.rows[self.current].rolls if isinstance(field, Choice))
        labels = (label for field in results for value, label in field.options if value is not None)
        starts_one = key.isalpha() and any(label.casefold().startswith(key.casefold()) for label in labels)
        return starts_one and not any(map(str.isalpha, self._typed or ""))

    def _space(self, field: Typed | Choice) -> None:
        """It opens a list, and otherwise goes on to the next roll, but for the space in `1h 30m`."""
        cell = next(cell for cell in self.cells_of(self.current) if cell.field is field)
        if isinstance(field, Choice) and not cell.segments:
            self._drop_down(field, cell.rect)
        elif isinstance(field, Typed) and (self._typed or "")[-1:].isalpha():
            self._type(field, f"{self._typed} ")
        else:
            self._go_to_next_roll()

    def _type(self, field: Typed, text: str) -> None:
        self._typed = text
        self._edit({field.path: field.read(text)})

    def _clear(self, field: Typed | Choice) -> None:
        """Clearing the healer leaves the row out, and clearing it again gives it back to the planner."""
        self._typed, nobody = None, self.rows[self.current].healer.options[-1].value
        leaves_out = field is self.rows[self.current].healer and field.value != nobody
        self._edit({field.path: nobody if leaves_out else None})

    def _choose_by_key(self, field: Typed | Choice, key: str) -> None:
        """A letter picks the next option that starts with it, here or in the row's result. A digit goes to a box."""
        row = self.rows[self.current]
        if not key.isalpha():
            later = fields_of(row)[fields_of(row).index(field) :]
            if box := next((other for other in later if isinstance(other, Typed)), None):
                self.go_to(self.current, box.path)
                self._type(box, key)
            return
        for choice in (other for other in (field, *row.rolls) if isinstance(other, Choice)):
            named = (option for option in choice.options if option.value is not None or choice is row.start)
            values = [value for value, label in named if label.casefold().startswith(key.casefold())]
            if values:
                following = values.index(choice.value) + 1 if choice.value in values else 0
                self.go_to(self.current, choice.path)
                self._edit({choice.path: values[following % len(values)]})
                if choice in row.rolls and len(values) == 1:
                    self._go_to_next_roll()
                return

    def _drop_down(self, field: Choice, under: QRect) -> None:
        menu = popup(self)
        for value, label in field.options:
            item(
                menu,
                label,
                partial(self._edit, {field.path: value}),
                ticked=label == cells.chosen_label(field),
            )
        menu.popup(self.mapToGlobal(under.bottomLeft()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for place in (place for place in range(len(self.rows)) if self.row_rect(place).contains(point)):
            cell = next((cell for cell in self.cells_of(place) if cell.rect.contains(point)), None)
            self.go_to(place, cell.field.path if cell else ())
            if cell and isinstance(cell.field, Choice):
                self._click(cell, cell.field, point)

    def _click(self, cell: cells.Cell, field: Choice, point: QPoint) -> None:
        """A second click on a result takes it back."""
        if not cell.segments:
            self._drop_down(field, cell.rect)
        for rect, option in cell.segments:
            if rect.contains(point):
                self._edit({field.path: None if option.label == cells.chosen_label(field) else option.value})

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(self.font(), painter)
            at, height, first = (
                self._widths.columns(ink, self.width()),
                cells.row_height(ink),
                self._top(0),
            )
            for left, header in zip(at, cells.HEADERS, strict=False):
                ink.text(left, 0, header.upper(), "muted", "caption")
            focus, area = self.field.path if self.hasFocus() else (), event.rect()
            for place, row in enumerate(self.rows):
                if area.top() - height < (top := first + place * height) <= area.bottom():
                    ink.rule(0, top, at.end)
                    if place == self.current:
                        ink.box(QRect(0, top + 1, at.end, height - 1), "selected", radius=4)
                    cells.draw_row(ink, row, at, top, focus, self._typed)
