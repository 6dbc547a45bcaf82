"""How a dialog takes the keyboard: it is laid over its window, and is no window of its own.

Between two windows the keyboard is handed over by the desktop, in its own time, and what is typed meanwhile is lost or
goes to the wrong one. Within one window the focus has moved before the next key is read, however slow the machine is.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QWidget

from tracker.ui.widgets.basics import em

_SHADE = QColor(0, 0, 0, 70)
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def room_in(window: QWidget) -> QSize:
    """The most that a dialog can take of that window."""
    return window.size() - QSize(em(), em())


class ModalOverlay(QWidget):
    """Holds one dialog, and keeps the mouse and the keys from all that is under it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._came_from = window, window.focusWidget()
        self._dialog: QWidget
        self.is_open = False
        self.foot = QPoint()
        """The dialog's bottom right corner. It grows away from there, so that its buttons stay under the pointer."""
        self.hide()

    def cover_window(self, dialog: QWidget) -> None:
        """Cover the window, and show the dialog, which is a child of the overlay."""
        window, self._dialog, self.is_open = self._window, dialog, True
        while popup := QApplication.activePopupWidget():
            popup.hide()
        first = dialog.focusWidget()
        if not dialog.testAttribute(Qt.WidgetAttribute.WA_Resized):
            dialog.adjustSize()
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setGeometry(window.rect())
        self._centre()
        self.raise_()
        self.show()
        dialog.show()
        (first or dialog).setFocus(Qt.FocusReason.TabFocusReason)
        if first is None:
            dialog.focusNextChild()
        _enable_the_topmost(window)
        window.installEventFilter(self)

    def uncover_window(self) -> None:
        """Give the keyboard back at once."""
        self.deleteLater()
        if not self.is_open:
            return
        self.is_open = False
        self._window.removeEventFilter(self)
        top = _enable_the_topmost(self._window)
        if self.isAncestorOf(self._window.focusWidget() or self._dialog):
            self._focus_on(top)
        self.hide()

    def _focus_on(self, top: "ModalOverlay | None") -> None:
        page = self._window.centralWidget() if isinstance(self._window, QMainWindow) else None
        for widget in (self._came_from, top and top._dialog, page):
            # It may have been deleted since, so it is touched only if it is still in the window.
            if widget and widget in self._window.findChildren(type(widget)) and _usable(widget):
                widget.setFocus()
                return

    def keep_in_view(self) -> None:
        """Move and size the dialog to fit. A window that is too small for it grows."""
        dialog, layout = self._dialog, self._dialog.layout()
        assert layout
        least = dialog.minimumSizeHint().expandedTo(dialog.minimumSize())
        wanted = self._window.size().expandedTo(least.boundedTo(self.screen().availableSize()))
        if wanted != self._window.size():
            self._window.resize(wanted)
        size = dialog.size().expandedTo(least)
        size.setHeight(max(size.height(), layout.minimumHeightForWidth(size.width())))
        dialog.resize(size.boundedTo(room_in(self).expandedTo(least)).boundedTo(self.size()))
        spare = self.size() - dialog.size()
        left, top = self.foot.x() - dialog.width(), self.foot.y() - dialog.height()
        dialog.move(max(min(left, spare.width()), 0), max(min(top, spare.height()), 0))

    def drag(self, by: QPoint) -> None:
        self.foot = self._dialog.geometry().bottomRight() + QPoint(1, 1) + by
        self.keep_in_view()

    def _centre(self) -> None:
        self.keep_in_view()
        whole = self.size() + self._dialog.size()
        # A small dialog sits low enough to have room to grow.
        self.foot = QPoint(whole.width() // 2, max(whole.height() // 2, self.height() * 3 // 4))
        self.keep_in_view()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.is_open:
            self.keep_in_view()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._window.rect())
            self._centre()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), _SHADE)


def _usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()


def open_overlays(window: QWidget) -> list[ModalOverlay]:
    """One for each open dialog, the topmost last."""
    return [overlay for overlay in window.findChildren(ModalOverlay, options=_DIRECT) if overlay.is_open]


def _enable_the_topmost(window: QWidget) -> ModalOverlay | None:
    """What is disabled takes no focus, and its shortcuts are off."""
    overlays = open_overlays(window)
    for overlay in overlays:
        overlay.setEnabled(overlay is overlays[-1])
    if isinstance(window, QMainWindow):
        for part in filter(None, (window.centralWidget(), *window.findChildren(QMenuBar, options=_DIRECT))):
            part.setEnabled(not overlays)
    return overlays[-1] if overlays else None
