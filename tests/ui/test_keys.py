"""A key does what it seems to, to whom it seems to."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

PARTY = [{"do": "add", "name": name, "max_health": 20} for name in ("Kit", "Tom", "Ana")]


def names(gm):
    return [row.split(",")[0] for row in gm.listed(gm.page.ward.list)]


@pytest.mark.parametrize("box", ["Ctrl+K", "Ctrl+F", "I"])
@pytest.mark.parametrize("key", ["Ctrl+Del", "Ctrl+Backspace", "Ins"])
def test_no_editing_key_acts_on_the_campaign_from_a_text_box(gm, box, key):
    gm.start("critical", *PARTY).press(box)
    gm.type("xyz")
    typing = QApplication.focusWidget()
    gm.press(key)
    assert (len(gm.status["party"]), QApplication.focusWidget()) == (3, typing)
    gm.press("Escape")


def test_what_is_under_a_dialog_takes_no_key_and_gets_the_focus_back(gm):
    gm.start("critical", *PARTY).press("N", "D", "F1", "Escape")
    dialog = gm.dialog
    for _ in range(8):
        gm.press("Tab", "Ctrl+Down", "Ctrl+Z", "Ctrl+K")
        assert dialog.isAncestorOf(QApplication.focusWidget())
    QTest.mouseClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(60, 260))
    gm.press("Escape")
    assert (gm.status["now"], gm.page.ward.foot.name.text()) == ("Day 1 08:00:06", "Kit")
    assert gm.page.ward.list.hasFocus()


def test_a_new_campaign_has_the_keyboard_at_once(gm):
    gm.launch().press("Ctrl+N")
    gm.type("Road")
    gm.press("Tab", "Space", "Return", "Escape")
    assert gm.page.ward.list.hasFocus()


def test_a_dialog_stays_within_a_window_that_shrinks(gm):
    gm.start("squad", sample=True).quick("lockdown")
    gm.window.resize(1000, 500)
    gm.settle()
    assert gm.window.rect().contains(gm.dialog.geometry())
    gm.press("Escape")


@pytest.mark.parametrize(("typed", "means"), [("4 rounds", "4 rounds"), ("2h", "2h"), ("12", "12 rounds")])
def test_what_is_typed_over_dice_stays_as_typed(gm, typed, means):
    gm.start("critical", *PARTY).press("I", "Tab")
    gm.fill("Death timer", "1d6 rounds")
    gm.press("Ctrl+A")
    gm.type(typed)
    box = gm.field("Death timer")
    assert (box.text(), box.field.value) == (typed, means)
    gm.press("Escape")


def test_space_ticks_before_the_next_key_comes_down(gm):
    gm.start("critical", *PARTY).press("Ctrl+J")
    QTest.keyPress(gm.field("Players may see it"), Qt.Key.Key_Space)
    assert gm.dialog.proposal.values["for_players"] is True
    gm.press("Escape")


def test_letters_spell_an_option_however_late_they_are_read(gm):
    gm.start("critical", *PARTY, {"do": "add", "name": "Tara", "max_health": 9}).press("D")
    for letter in "ta":
        press = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(gm.field("Character"), press)
        QTest.qWait(QApplication.keyboardInputInterval() + 50 if letter == "t" else 0)
    assert gm.field("Character").currentText() == "Tara"
    gm.press("Escape")


@pytest.mark.parametrize("action", ["Rest", "Exertion"])
def test_a_characters_menu_is_about_that_character(gm, action):
    gm.start("bedrest", sample=True)
    view = gm.page.ward.list
    point = view.visualRect(view.rows.index(2)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=point)
    view.customContextMenuRequested.emit(point)
    gm.menu(action)
    assert gm.dialog.proposal.form.step["who"] == [view.rows.rows[2].key]
    gm.press("Escape")


def test_a_worksheet_reopens_as_it_was_left_until_it_is_started_afresh(gm):
    gm.start("squad", sample=True).quick("lockdown")
    blank = gm.dialog.proposal.form.step
    gm.click("Suggest")
    filled = gm.dialog.proposal.form.step
    for _ in range(2):
        gm.press("Escape")
        gm.quick("lockdown")
        assert gm.dialog.proposal.form.step == filled != blank
    gm.click("Start afresh")
    assert gm.dialog.proposal.form.step == blank
    gm.press("Escape")


def test_the_journal_follows_play_after_a_line_was_clicked(gm):
    gm.start("critical", *PARTY)
    journal = gm.page.side.journal.list
    QTest.mouseClick(journal.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    gm.press(*"N" * 35)
    assert journal.indexAt(QPoint(0, 0)).row() == 0


def test_the_journal_keeps_the_place_of_a_gm_who_is_reading_back(gm):
    gm.start("critical", *PARTY, *[{"do": "note", "text": f"Note {number}"} for number in range(60)])
    journal = gm.page.side.journal.list
    journal.verticalScrollBar().setValue(120)
    reading = journal.indexAt(QPoint(0, 0)).data()
    gm.press("N", "N", "N")
    assert journal.indexAt(QPoint(0, 0)).data() == reading


def test_rows_keep_their_places_between_two_keys_and_sort_when_the_clock_moves(gm):
    gm.start("critical", *PARTY)
    for amount in "37":
        gm.press("Right", "D")
        gm.type(amount)
        gm.press("Return")
    assert (names(gm), gm["Tom"]["health"], gm["Ana"]["health"]) == (["Kit", "Tom", "Ana"], 17, 13)
    gm.press("N")
    assert names(gm) == ["Ana", "Tom", "Kit"]
