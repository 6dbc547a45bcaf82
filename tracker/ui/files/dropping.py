"""Taking a file or some cells that are dropped on a widget."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def source_in(data: QMimeData) -> Path | str:
    """The first local file that was dropped, or else the text."""
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None) or data.text()


class DropTarget(QObject):
    def __init__(self, widget: QWidget, dropped: Callable[[Path | str], None]) -> None:
        super().__init__(widget)
        self._dropped = dropped
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGGING or not isinstance(event, QDropEvent):
            return False
        source = source_in(event.mimeData())
        if isinstance(source, str) and "\n" not in source.strip():
            return False
        # A move would have the spreadsheet delete the cells, or the file manager the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:  # the other program waits until this returns
            QTimer.singleShot(0, self, lambda: self._dropped(source))
        return True
