"""An exception while painting is reported once, and leaves the window usable."""

import sys
from typing import get_args

import pytest
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tracker.engine.base.values import Tone
from tracker.storage.places import log_file
from tracker.ui.blocks.month_page import MonthPageView
from tracker.ui.files import crash
from tracker.ui.theme import Colour, colours
from tracker.ui.widgets.painting import Ink

KIT = {"do": "add", "name": "Kit", "max_health": 9}


def break_a_new_widget(gm, monkeypatch):
    class Careless(QWidget):
        def paintEvent(self, event):
            painter = QPainter(self)
            painter.drawPoint(0, 1 // 0)

    Careless(gm.window).show()


def break_every_row_and_button(gm, monkeypatch):
    monkeypatch.setattr(Ink, "text", lambda *_, **__: 1 // 0)


@pytest.mark.parametrize("damage_the_code", [break_a_new_widget, break_every_row_and_button])
def test_a_fault_in_painting_is_reported_once_and_play_goes_on(gm, monkeypatch, damage_the_code):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crash.install(gm.start("critical", KIT).window)
    damage_the_code(gm, monkeypatch)
    gm.window.grab()
    gm.settle()
    assert "ZeroDivisionError" in gm.words
    gm.click("Carry on")
    gm.window.grab()
    gm.quick("kit 2")
    assert (gm.dialog, gm["Kit"]["health"]) == (None, 7)
    assert log_file().read_text(encoding="utf-8").count("ZeroDivisionError") == 1


def test_the_month_page_shows_reminders_and_conditions(gm):
    reminder = {"do": "remind", "text": "The ship sails", "after": "2d"}
    gm.start("critical", KIT, reminder, {"do": "condition", "who": "Kit", "name": "Dazed", "lasts": "3d"})
    gm.press("A", "Alt+D")
    month = gm.dialog.findChild(MonthPageView)
    assert sum(bool(day.notes) for day in month.page.days) == 2
    assert not month.grab().isNull()
    gm.press("Escape")


def test_every_named_colour_is_in_the_theme():
    assert set(colours()) == set(get_args(Colour)) >= set(get_args(Tone))
