"""The widgets that choose among options: a list that drops down, a menu of ticks and a row of buttons."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Choice, Picks
from tracker.ui.blocks.fields import Edit, shortened
from tracker.ui.widgets.basics import Button, em, no_mnemonic, restyle, row
from tracker.ui.widgets.menus import popup

_FIXED = QSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
_PAUSE_MS = 700
"""A letter that comes later than this starts a new word."""


def _chosen_place(field: Choice, otherwise: int) -> int:
    return next((at for at, option in enumerate(field.options) if option.value == field.value), otherwise)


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
