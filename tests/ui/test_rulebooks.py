"""A rulebook's campaign in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from tests.systems.rulebook.books import book
from tracker.reports.markdown import party_markdown
from tracker.systems.rulebook.format.writing import as_data
from tracker.ui.widgets.rules_page import RulesPage

MARKUP = "<img src=x> ![a](b.png) [c](guide.md) **d** www.e.org `f` &amp; # g"


def test_a_game_with_no_clock_has_its_story_beats_in_the_clocks_place(gm):
    gm.start("fate", sample=True)
    shown = [
        button.accessibleName() or button.text()
        for button in gm.page.clock.findChildren(QPushButton)
        if button.isVisible()
    ]
    assert shown == ["Fight", "Care plan", "End the scene", "End the session", "End the major milestone"]
    assert not gm.page.clock.time.isVisible()


def test_the_gms_words_are_only_text_in_the_rule_reference(gm):
    data = as_data(book("grit")) | {
        "title": MARKUP,
        "notes": f"    {MARKUP}\n\n---",
        "source": {"credit": MARKUP},
    }
    data["actions"]["hit"]["label"] = data["pools"]["grit"]["label"] = MARKUP
    gm.start("rulebook", {"do": "rulebook", "rulebook": data})
    page = RulesPage(gm.session.system, gm.session.campaign)
    assert page.toPlainText().count(MARKUP) >= 5
    assert "<img" not in page.toHtml()
    assert "<a " not in page.toHtml()


def test_a_game_with_no_clock_tells_no_time_in_the_journal_or_on_a_copy(gm):
    gm.start("blades", sample=True)
    assert "08:00" not in "".join(gm.listed(gm.page.side.journal.list))
    assert "Day 1" not in party_markdown(gm.session.system, gm.session.campaign, for_players=True)


def test_a_click_on_a_games_summary_opens_its_sample(gm):
    gm.launch()
    summary = next(one for one in gm.window.findChildren(QLabel) if "death saves" in one.text())
    QTest.mouseClick(summary, Qt.MouseButton.LeftButton)
    gm.settle()
    assert gm.session.system.info.id == "srd5"


def test_a_folded_rest_tells_a_loss_once(gm):
    gm.start("srd5", *({"do": "add", "name": name, "max_hp": 9} for name in ("Oda", "Fen")))
    gm.page.commands.commit({"do": "gain_temporary", "who": "Oda", "amount": 6})
    gm.page.commands.commit({"do": "long_rest"})
    gm.page.commands.commit({"do": "advance", "by": "8h"})
    gm.settle()
    newest = gm.listed(gm.page.side.journal.list)[0]
    assert "Long Rest for Oda" in newest
    assert newest.count("Temporary HP 6 → 0") == 1
