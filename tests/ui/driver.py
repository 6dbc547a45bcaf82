"""A GM at the real window: presses its keys and buttons, and reads what it shows."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QCursor, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLabel, QMenu

from tests.table import SYSTEMS
from tracker.engine.views.status import status
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.ui.blocks.choices import Segments, Several
from tracker.ui.launch import empty_window
from tracker.ui.window_controller import WindowController


class GM:
    def __init__(self, folder):
        self.window = self.controller = None
        self.path = folder / "campaign.sawbones"
        self.keys = 0
        """Keys pressed with `press`. Values, typed with `type`, do not count."""

    # Starting and stopping

    def launch(self, path=None, systems=SYSTEMS):
        self.window = empty_window()
        self.window.resize(1366, 700)
        self.controller = WindowController(self.window, systems, path)
        self.settle()
        return self

    def start(self, system, *steps, sample=False, systems=SYSTEMS):
        """Open a new campaign of that system in which these steps have been played."""
        steps = [*(sample_steps(systems[system]) if sample else ()), *steps]
        Session.create(self.path, systems[system], "Test", steps).close()
        return self.launch(self.path, systems)

    def quit(self):
        window, self.window = self.window, None
        window.close()
        if self.controller.files.session:
            self.controller.files.session.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Let the window catch up. With no window manager, the topmost window has to be activated by hand."""
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            top = self.dialog or self.window
            if top.isVisible() and not top.isActiveWindow() and not QApplication.activePopupWidget():
                top.activateWindow()
            QApplication.processEvents()

    # Hands

    def _focus(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.dialog or self.window

    def press(self, *keys):
        """Keys such as "D", "Return" or "Ctrl+Z"."""
        for key in keys:
            chord = QKeySequence(key)[0]
            # As on a keyboard, the key comes up wherever its going down has left the focus.
            QTest.keyPress(self._focus(), chord.key(), chord.keyboardModifiers())
            QTest.keyRelease(self._focus(), chord.key(), chord.keyboardModifiers())
            self.keys += 1
            self.settle()

    def type(self, text):
        """Type values where the focus is. A space after a number goes on to the next box."""
        for letter in text:
            QTest.keyClicks(self._focus(), letter)
        self.settle()

    def quick(self, text):
        self.press("Ctrl+K")
        self.type(text)
        self.press("Return")

    def click(self, label):
        """Click the button or tick box whose text or accessible name starts so."""
        buttons = [
            one for one in (self.dialog or self.window).findChildren(QAbstractButton) if one.isVisible()
        ]
        found = [one for one in buttons if label in (one.text(), one.accessibleName())]
        found = found or [one for one in buttons if one.text().startswith(label)]
        assert found, f"no {label!r} among {[one.text() for one in buttons]}"
        corner = found[0].rect().center()
        corner.setX(6)
        QTest.mouseClick(found[0], Qt.MouseButton.LeftButton, pos=corner)
        self.settle()

    def click_spot(self, view, wanted):
        """Click what a list has drawn: the first spot for which `wanted(what it does)` holds."""
        spots = (spot for place in range(view.rows.rowCount()) for spot in view.spots(view.rows.index(place)))
        rect = next(rect for rect, does in spots if wanted(does))
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=rect.center())
        self.settle()

    def menu(self, *titles):
        """Choose from the menu bar, or with one title from the menu that is open."""
        menu = QApplication.activePopupWidget() if len(titles) == 1 else self.window.menuBar()
        opened = []
        for title in titles:
            if isinstance(menu, QMenu):
                menu.aboutToShow.emit()
                opened.append(menu)
            action = next(one for one in menu.actions() if one.text().replace("&", "").startswith(title))
            menu = menu.findChildren(QMenu) and next(
                (m for m in menu.findChildren(QMenu) if m.menuAction() is action), None
            )
        assert action.isEnabled(), f"{titles} is disabled"
        for menu in opened:
            menu.aboutToHide.emit()
        if popup := QApplication.activePopupWidget():
            popup.close()
        action.trigger()
        self.settle()

    def select(self, *names):
        view = self.page.ward.list
        for place, name in enumerate(names):
            index = view.rows.place_of(self.page.view_model.state.anyone(name).id)
            view.scrollTo(index)
            held = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
            QTest.mouseClick(
                view.viewport(),
                Qt.MouseButton.LeftButton,
                held,
                view.visualRect(index).topRight() + QPoint(-12, 4),
            )
        self.settle()

    def field(self, label, nth=0):
        """The nth field of that label in the open dialog."""
        if getattr(self.dialog, "picking", None):
            self.dialog.show_details()
            self.settle()
        inputs = self.dialog.form.inputs()
        found = [one for one in inputs if one.field.label == label]
        assert found, f"no {label!r} among {[one.field.label for one in inputs]}"
        return found[nth]

    def fill(self, label, text, nth=0):
        box = self.field(label, nth)
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Backspace)
        QTest.keyClicks(box, text)
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.settle()

    def choose(self, label, option, nth=0):
        """Choose the option that starts so, or in a field of several, tick or clear it."""
        widget = self.field(label, nth)
        labels = [one.label for one in widget.field.options]
        place = next((at for at, text in enumerate(labels) if text.startswith(option)), None)
        assert place is not None, f"no {option!r} among {labels}"
        if isinstance(widget, Segments):
            QTest.mouseClick(widget.buttons[place], Qt.MouseButton.LeftButton)
        elif isinstance(widget, Several):
            widget.showPopup()
            self.menu(labels[place].replace("&", ""))
        else:
            assert isinstance(widget, QComboBox)
            by = place - widget.currentIndex()
            for _ in range(abs(by)):
                QTest.keyClick(widget, Qt.Key.Key_Down if by > 0 else Qt.Key.Key_Up)
        self.settle()

    # Eyes

    @property
    def dialog(self):
        """The topmost open dialog, or None."""
        shown = [one for one in self.window.findChildren(QDialog) if one.isVisible()]
        return shown[-1] if shown else None

    @property
    def page(self):
        return self.controller.page

    @property
    def session(self):
        return self.controller.files.session

    @property
    def preview(self):
        return self.dialog.outcome.text()

    @property
    def words(self):
        """Every label in the open dialog, or else in the window."""
        labels = (self.dialog or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    @property
    def status(self):
        return status(self.session.system, self.session.campaign)

    def __getitem__(self, name):
        return next(facts for facts in self.status["party"] if facts["name"] == name)

    @staticmethod
    def listed(view):
        """A list's rows, as a screen reader would say them."""
        return [view.model().index(place).data() for place in range(view.model().rowCount())]


@pytest.fixture
def gm(qtbot, tmp_path):
    """A test that leaves a dialog open did not expect it, and fails."""
    QCursor.setPos(0, 0)  # cards keep their places under a pointer that an earlier test left on the ward
    QApplication.clipboard().clear()
    player = GM(tmp_path)
    yield player
    if player.window:
        left_open = player.dialog and f"{player.dialog.windowTitle()}: {player.words}"
        player.quit()
        assert not left_open
