"""The strip across the window that says, for as long as it is so, that the campaign is not saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from tracker.session.autosave import Autosave
from tracker.ui.widgets.basics import Button, Label, row
from tracker.ui.widgets.speech import announce


class Banner(QFrame):
    def __init__(
        self, parent: QWidget, retry: Callable[[], None], save_elsewhere: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.setProperty("look", "alert")
        self.setAccessibleName("Not saved")
        self.words = Label(wrap=True)
        self.retry = Button("Retry", retry, "primary")
        self.elsewhere = Button("Save elsewhere…", save_elsewhere)
        layout = row(
            Label("Not saved", "danger", "strong"),
            self.words,
            self.elsewhere,
            self.retry,
            gap=0.7,
            margin=0.5,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.hide()

    def show_state(self, autosave: Autosave | None) -> None:
        failing = autosave is not None and autosave.failure is not None
        if autosave and failing:
            self.words.say(describe_failure(autosave))
            self.setAccessibleDescription(self.words.text())
            self.retry.relabel("Retry" if autosave.other_version is None else "Choose a version…")
        if not failing:  # or Qt would pass the focus on, to a button that moves the clock
            self.retry.clearFocus()
            self.elsewhere.clearFocus()
        elif self.isHidden():
            announce(self.window(), f"Not saved. {self.words.text()}", urgent=True)
        self.setVisible(failing)


def describe_failure(autosave: Autosave) -> str:
    """Why the last save failed, and what that puts at risk."""
    cause = autosave.failure.briefly if autosave.failure else ""
    if not autosave.unsaved:
        return cause
    if autosave.recoverable:
        return f"{cause} Your changes are in a recovery copy on this computer."
    return f"{cause} No recovery copy could be kept, so your changes are only in this window."
