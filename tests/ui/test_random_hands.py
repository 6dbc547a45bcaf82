"""Keys and clicks at random. An exception in the window fails the test, as a warning from Qt does."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication

from tests.fights import foes
from tests.table import ONE_OF_EACH_KIND
from tracker.engine.views.forecast import forecast

TURNS = 120
KEYS = [
    *["Return", "Tab", "Down"] * 4,
    *("Escape", "Space", "Up", "Left", "Right", "Backspace", "Del", "F2", "Ins", "Ctrl+Return", "Ctrl+R"),
    *("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+K", "Ctrl+J", "Ctrl+Down", "Ctrl+2", "Alt+A", "Alt+Q", *"NEAPT"),
    *("J", "Shift+J", "Shift+D", "Shift+Down", "Ctrl+I"),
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
    targets += [one.viewport() for one in within.findChildren(QAbstractItemView) if one.isVisible()] * 3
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


def play_at_random(gm, monkeypatch, random):
    monkeypatch.setattr("random.randint", random.randint)  # Ctrl+R
    for turn in range(4 * TURNS):
        if turn >= TURNS and (gm.session.undo_label or gm.session.redo_label):
            break
        random.choices([press, write, click, start_an_action], [10, 4, 4, 2])[0](gm, random)
        gm.settle()
        if not QApplication.activePopupWidget():
            focus, top = QApplication.focusWidget(), gm.dialog or gm.window
            assert focus is not None
            assert top.isAncestorOf(focus)
    dismiss(gm)
    assert gm.session.undo_label or gm.session.redo_label, "no step was taken"


@pytest.mark.parametrize("system", ["critical", "bedrest"])
def test_nothing_breaks_in_a_fight(gm, monkeypatch, system):
    gm.start(system, foes(system, 3, initiative=5), {"do": "fight"}, sample=True)
    play_at_random(gm, monkeypatch, Random(f"fight in {system}"))


@pytest.mark.parametrize("system", ONE_OF_EACH_KIND)
def test_nothing_breaks_the_focus_is_never_lost_and_no_forecast_is_stale(gm, qtbot, monkeypatch, system):
    gm.start(system, sample=True)
    play_at_random(gm, monkeypatch, Random(system))
    if gm.session.campaign.fight:
        gm.session.commit([{"do": "end_fight"}])
    view_model = gm.page.view_model
    qtbot.waitUntil(lambda: view_model.settled)
    for sheet in view_model.state.party.values():
        kept, fresh = view_model.forecast(sheet.id), forecast(view_model.state, sheet)
        assert kept._replace(steps=()) == fresh._replace(
            steps=()
        )  # the steps name ids that are yet to be given
