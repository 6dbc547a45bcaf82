"""Keys and clicks at random. An exception in the window fails the test, as a warning from Qt does."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.table import SYSTEMS
from tracker.engine.forecast import forecast
from tracker.ui.widgets.lists import InkList

TURNS = 120
KEYS = [
    *["Return", "Tab", "Down"] * 4,
    *("Escape", "Space", "Up", "Left", "Right", "Backspace", "Del", "F2", "Ins", "Ctrl+Return", "Ctrl+R"),
    *("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+K", "Ctrl+J", "Ctrl+Down", "Ctrl+2", "Alt+A", "Alt+Q", *"NEAPT"),
]
WORDS = [
    "1",
    "3",
    "12",
    "0",
    "-2",
    "+3",
    "2h",
    "3d",
    "1d6 rounds",
    "2 1 0",
    "99999999999",
    "<b>&",
    "f",
    "rest all",
]


def press(gm, random):
    own = [action.key for action in gm.session.system.actions if action.key]
    gm.press(random.choice(KEYS + own * 2))


def write(gm, random):
    gm.type(random.choice(WORDS))


def click(gm, random):
    within = gm.dialog or gm.page
    targets = [one for one in within.findChildren(QAbstractButton) if one.isVisible()]
    targets += [one.viewport() for one in within.findChildren(InkList) if one.isVisible()] * 3
    if popup := QApplication.activePopupWidget():
        popup.close()
    target = random.choice(targets)
    point = QPoint(int(random.random() * target.width()), int(random.random() * target.height()))
    QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point)


def start_an_action(gm, random):
    dismiss(gm)
    gm.page.commands.start(random.choice(gm.session.system.actions))


def dismiss(gm):
    while popup := QApplication.activePopupWidget():
        popup.close()
    while gm.dialog:
        gm.dialog.reject()


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_breaks_the_focus_is_never_lost_and_no_forecast_is_stale(gm, qtbot, monkeypatch, system):
    random = Random(system)
    monkeypatch.setattr("random.randint", random.randint)  # Ctrl+R
    gm.start(system, sample=True)
    for _ in range(TURNS):
        random.choices([press, write, click, start_an_action], [10, 4, 4, 2])[0](gm, random)
        gm.settle()
        if not QApplication.activePopupWidget():
            focus, top = QApplication.focusWidget(), gm.dialog or gm.window
            assert focus is not None
            assert top.isAncestorOf(focus)
    dismiss(gm)
    assert gm.session.undo_label or gm.session.redo_label, "no step was taken"
    view_model = gm.page.view_model
    qtbot.waitUntil(lambda: view_model.settled)
    for sheet in view_model.game.party.values():
        kept, fresh = view_model.forecast(sheet.id), forecast(view_model.game, sheet)
        assert kept._replace(steps=()) == fresh._replace(
            steps=()
        )  # the steps name ids that are yet to be given
