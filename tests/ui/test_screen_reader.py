"""What a screen reader finds in Qt's accessibility tree, and what it is told."""

import pytest
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel

from tracker.ui.dialogs.shell import tell
from tracker.ui.fight.table import FightTable
from tracker.ui.widgets import speech

PARTY = [{"do": "add", "name": name, "max_health": 20} for name in ("Kit", "Tom")]
FIGHT = {"do": "fight"}


def name(interface):
    return interface.text(QAccessible.Text.Name)


def names_under(interface):
    yield name(interface)
    for child in map(interface.child, range(interface.childCount())):
        if child and not child.state().invisible:
            yield from names_under(child)


def tree(widget):
    return list(names_under(QAccessible.queryAccessibleInterface(widget)))


@pytest.fixture
def heard(monkeypatch, qtbot):
    """Gives the announcements since it was last called. PySide has no way to listen behind Qt's back."""
    messages = []

    def listen(event):
        assert isinstance(event, QAccessibleAnnouncementEvent) and event.accessibleInterface().isValid()
        messages.append(event.message())

    def since():
        qtbot.wait(20)
        new, messages[:] = " | ".join(messages), []
        return new

    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", listen)
    monkeypatch.setattr(speech, "_PAUSE_MS", 0)
    return since


@pytest.mark.parametrize("steps", [[], [FIGHT]])
def test_every_label_is_read_as_it_is_shown(gm, steps):
    gm.start("critical", *steps, sample=True)
    for label in gm.window.findChildren(QLabel):
        assert label.accessibleName() in ("", label.text())
    assert gm.page.clock.time.text() in tree(gm.window)


def test_the_clock_is_announced_when_it_moves(gm, heard):
    gm.start("critical", *PARTY)
    assert heard() == ""
    gm.press("Shift+H")
    assert "Day 1, 09:00" in heard()
    gm.quick("kit 5")
    assert "09:00" not in heard()


def test_the_fights_table_has_a_cell_for_each_fact_and_follows_the_fight(gm, heard):
    gm.start("critical", *PARTY, FIGHT)
    table = gm.window.findChild(FightTable)
    assert "Tom, Health 20 / 20" in tree(table)
    gm.press("Down")
    gm.type("5")
    assert "20 → 15" in heard()
    gm.press("Return")
    assert any(cell.startswith("Tom, Health 15 / 20") for cell in tree(table))
    gm.press("N")
    assert "Round 2" in heard()


def test_a_preview_is_announced_in_a_dialog_and_in_quick_entry(gm, heard):
    gm.start("critical", *PARTY).press("D")
    gm.type("12")
    assert heard().split(" | ")[-1] == gm.preview and "20 → 8" in gm.preview
    gm.press("Escape", "Ctrl+K")
    gm.type("tom 3")
    said = heard()
    assert "20 → 17" in said and said.count("20 →") == 1


def test_a_preview_that_has_gone_is_not_announced(gm, heard, monkeypatch):
    gm.start("critical", *PARTY)
    monkeypatch.setattr(speech, "_PAUSE_MS", 10)
    gm.page.clock.quick.outcome.show_lines([(("plain", "Stale"),)])
    assert heard() == ""


def test_a_refusal_is_announced(gm, heard):
    gm.start("critical", *PARTY).press("A")
    gm.type("soon")
    reason = gm.dialog.proposal.refusal.reason
    assert reason in heard() and f"▲ {reason}" in tree(gm.dialog)
    gm.press("Escape")


def test_the_status_bar_and_a_message_are_announced(gm, heard):
    gm.start("critical", *PARTY).quick("kit 5")
    assert gm.controller.status.message.text() in heard().split(" | ")
    gm.press("Ctrl+Z")
    assert heard().startswith("Undone: ")
    gm.press("Ctrl+Shift+C")
    assert heard() == "The players' copy is on the clipboard."
    tell(gm.window, "Not imported", "It has no rows.").accept()
    assert heard() == "It has no rows."
