"""What the GM sees of an exception that nobody expected. The window stays open."""

import sys
from traceback import extract_tb
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.ui.paint_guard import raised_while_painting

_DIALOG_NAME = "crash report"


def install(parent: QWidget) -> None:
    """Log and show every exception that reaches the top, for as long as `parent` lives.

    One that is raised while painting is reported only the first time.
    """
    usual = sys.excepthook
    painting_faults: set[object] = set()

    def hook(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if not isinstance(error, Exception):
            usual(kind, error, traceback)
            return
        raised_at = tuple((frame.filename, frame.lineno) for frame in extract_tb(traceback)[-1:])
        if raised_at in painting_faults:
            return
        if raised_while_painting(error):
            painting_faults.add(raised_at)
        # Qt may be in the middle of painting or laying out, when no widget may be made or shown.
        QTimer.singleShot(0, parent, lambda: report(parent, error))

    sys.excepthook = hook
    parent.destroyed.connect(lambda: setattr(sys, "excepthook", usual))


def report(parent: QWidget, error: Exception) -> None:
    from PySide6.QtWidgets import QPlainTextEdit

    from tracker.storage.error_log import log_exception
    from tracker.ui.dialogs.shell import Shell
    from tracker.ui.widgets.basics import Label, em

    logged = log_exception(error)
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
