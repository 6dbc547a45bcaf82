"""What the GM sees of an exception that nobody expected. The window stays open."""

import sys
from types import TracebackType

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QWidget

_DIALOG_NAME = "crash report"


def install(parent: QWidget) -> None:
    """Log and show every exception that reaches the top, for as long as `parent` lives."""
    usual = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, Exception):
            report(parent, error)
        else:
            usual(kind, error, traceback)

    sys.excepthook = hook
    parent.destroyed.connect(lambda: setattr(sys, "excepthook", usual))


def report(parent: QWidget, error: Exception) -> None:
    from PySide6.QtWidgets import QPlainTextEdit

    from tracker.storage.error_log import log_exception
    from tracker.ui.dialogs.shell import Shell
    from tracker.ui.widgets.basics import Label, em

    logged = log_exception(error)
    # A fault in painting comes back with every repaint, and one report of it is enough.
    if any(dialog.isVisible() for dialog in parent.findChildren(QDialog, _DIALOG_NAME)):
        return
    dialog = Shell(QApplication.activeModalWidget() or parent, "Something went wrong in Sawbones", width=40)
    dialog.setObjectName(_DIALOG_NAME)
    details = QPlainTextEdit(logged.details, readOnly=True, tabChangesFocus=True)
    details.setAccessibleName("Report")
    details.setMinimumHeight(em() * 10)
    comfort = "No step was half applied: the campaign is as its journal shows, and you can carry on."
    dialog.body.addWidget(Label(comfort, wrap=True))
    dialog.body.addWidget(Label(logged.summary, "danger", wrap=True))
    dialog.body.addWidget(details, 1)
    dialog.body.addWidget(Label(logged.where, "muted", wrap=True))
    dialog.add_button(
        "Copy the report", lambda: QGuiApplication.clipboard().setText(logged.details), left=True
    )
    dialog.add_button("Carry on", dialog.accept, primary=True).setFocus()
    dialog.open()
