"""The frame that every dialog shares: a title, a body and a row of buttons."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from tracker.ui.dialogs.modal_overlay import ModalOverlay, room_in
from tracker.ui.widgets.basics import Button, Label, Line, column, em, row
from tracker.ui.widgets.speech import announce


class Shell(QDialog):
    """Fill `body`, add buttons, and show it with `open()`. It deletes itself when it closes."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 26) -> None:
        window = parent.window() if parent else None
        # It starts out in its overlay, since Qt styles every widget again when a dialog is given another parent.
        overlay = ModalOverlay(window) if window else None
        super().__init__(
            overlay, Qt.WindowType.SubWindow if overlay else Qt.WindowType.Dialog
        )  # Tab goes round in it
        self._window, self._overlay = window, overlay
        self._held_at: QPoint | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = Line(title, style="name")
        self.header = row(self.heading, None)
        self.body = column(gap=0.6)
        self.footer = row(None)
        self._on_the_left = 0
        layout = column(self.header, gap=0.7, margin=1)
        layout.addLayout(self.body, 1)
        layout.addLayout(self.footer)
        self.setLayout(layout)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setMinimumWidth(min(em() * width, self.room().width()))

    def room(self) -> QSize:
        """The largest that it can be."""
        return room_in(self._window) if self._window else self.screen().availableSize()

    def room_above_foot(self) -> int:
        """How tall it can grow without moving its buttons."""
        most = self.room().height()
        if not (self._overlay and self._overlay.is_open):
            return most
        return min(max(self._overlay.foot.y(), most * 3 // 4), most)  # it may have been dragged to the top

    def open(self) -> None:
        if self._overlay:
            self._overlay.cover_window(self)
        else:
            super().open()

    def done(self, result: int) -> None:
        if self._overlay:
            self._overlay.uncover_window()
        super().done(result)

    def add_button(
        self, label: str, clicked: Callable[[], object], *, primary: bool = False, left: bool = False
    ) -> Button:
        """A button at the foot. Enter presses the primary one, unless another has the focus."""
        button = Button(label, clicked, "primary" if primary else "plain")
        self.footer.insertWidget(self._on_the_left if left else -1, button)
        self._on_the_left += left
        button.setAutoDefault(True)
        button.setDefault(primary)
        return button

    def keep_in_view(self) -> None:
        """Call after growing."""
        if self._overlay and self._overlay.is_open:
            self._overlay.keep_in_view()

    def add_cancel(self, label: str = "Cancel") -> Button:
        return self.add_button(label, self.reject, left=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """It can be dragged aside, to read what is under it."""
        if self._held_at is not None and event.buttons():
            by = event.position().toPoint() - self._held_at
            if self._overlay:
                self._overlay.drag(by)
            else:
                self.move(self.pos() + by)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_at = None


def scrolling(content: QWidget) -> QScrollArea:
    """For a part of a dialog that may not fit on the screen."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def ask(parent: QWidget | None, title: str, text: str, choices: Mapping[str, Callable[[], object]]) -> Shell:
    """Open a question. The last choice is the one that Enter takes; with none, it is a message."""
    dialog = Shell(parent, title)
    words = Label(text, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.body.addWidget(words)
    if choices:
        dialog.add_cancel()
    answers = dict(choices) or {"OK": lambda: None}
    for place, (label, chosen) in enumerate(answers.items(), 1):

        def choose(chosen: Callable[[], object] = chosen) -> None:
            dialog.accept()
            chosen()

        dialog.add_button(label, choose, primary=place == len(answers)).setFocus()
    dialog.open()
    announce(dialog, text)  # the focus is on a button
    return dialog


def tell(parent: QWidget | None, title: str, text: str) -> Shell:
    return ask(parent, title, text, {})
