"""A rulebook's campaign in the window."""

from PySide6.QtWidgets import QPushButton

from tests.systems.rulebook.books import book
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
    assert shown == ["End the scene", "End the session", "End the major milestone"]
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
