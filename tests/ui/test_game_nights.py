import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.evenings import BLOWS, PARTY, TWO_NIGHTS
from tests.table import SYSTEMS
from tracker.session.session import Session


def summary(gm):
    """What the panel shows, if it is there."""
    panel = gm.page.summaries.panel
    return [panel.summary.title, *gm.listed(panel.list)] if panel and panel.isVisible() else None


def a_week_later(gm, wall):
    steps = [*PARTY, *BLOWS, {"do": "note", "text": "Traitor"}]
    Session.create(gm.path, SYSTEMS["critical"], "Road", steps).close()
    wall.wait(days=7)
    return gm.launch(gm.path)


def test_a_first_start_shows_no_sign_of_game_nights(gm):
    gm.start("critical", sample=True)
    assert gm.page.summaries.panel is None
    assert not any(row.content.night for row in gm.page.side.journal.model.rows)


def test_a_new_night_opens_on_where_we_left_off_and_the_keys_still_play(gm, wall):
    a_week_later(gm, wall)
    assert summary(gm)[:3] == ["Where we left off", "It was Day 1.", "Kit is down to 3 of 12 Health."]
    assert QApplication.focusWidget() is gm.page.ward.list
    gm.click("Copy for the players")
    copied = QGuiApplication.clipboard().text()
    assert ("Kit is down to 3 of 12 Health." in copied, "Traitor" in copied) == (True, False)
    gm.press("D")
    gm.type("1")
    gm.press("Return")
    assert (gm["Kit"]["health"], summary(gm)) == (2, None)
    headings = [row.content.night for row in gm.page.side.journal.model.rows if row.content.night]
    assert headings == ["Game night 2 · 13 January 2026", "Game night 1 · 6 January 2026"]
    gm.press("Ctrl+L")
    assert summary(gm)[-2:] == ["For you alone", "Your note: “Traitor”"]
    gm.press("Ctrl+L")
    assert summary(gm) is None


def test_it_prints_and_the_journal_prints_by_the_night(gm, wall):
    a_week_later(gm, wall)
    gm.click("Print…")
    assert gm.dialog.choices.request().layout == "recap"
    gm.press("Escape")
    gm.menu("Time", "Start a game night")
    gm.type("The bridge")
    gm.press("Return", "Ctrl+P")
    gm.click("Journal")
    gm.dialog.choices.night.setCurrentIndex(1)
    gm.click("Copy as text")
    copied = QGuiApplication.clipboard().text()
    assert ("A game night begins: The bridge" in copied, "Kit" in copied) == (True, False)
    gm.press("Escape")


def test_a_rest_ends_with_a_summary_and_is_one_line_that_unfolds(gm):
    gm.start("critical", *PARTY, *BLOWS)
    gm.page.commands.commit(*TWO_NIGHTS)
    gm.settle()
    title, _, kit = summary(gm)[:3]
    assert (title, kit) == (
        "After Rest ×2",
        "Kit. Before: Health 3 / 12. After: Health 8 / 12. Left: 4 Health.",
    )
    gm.click("Close the summary")
    journal = gm.page.side.journal.list
    folded = gm.listed(journal)
    assert folded[0].endswith("Kit: Health 3 → 8 Tom: Health 6 → 8")
    gm.click_spot(journal, lambda does: does == "Fold")
    assert len(gm.listed(journal)) == len(folded) + 6  # the booking, two nights of two, and the clock
    gm.press("Return")
    assert gm.listed(journal) == folded
    gm.press("Ctrl+Shift+L")
    assert summary(gm)[0] == "After Rest ×2"
    gm.press("Ctrl+Z")
    assert summary(gm) is None


def test_a_search_finds_a_line_inside_a_folded_rest(gm):
    gm.start("critical", *PARTY, *BLOWS, *TWO_NIGHTS)
    gm.press("Ctrl+F")
    gm.type("kit")
    assert any("Health 3 → 5" in row for row in gm.listed(gm.page.side.journal.list))


def test_strike_on_a_folded_rest_is_for_the_step_that_booked_it(gm):
    gm.start("critical", *PARTY, *BLOWS)
    gm.page.commands.commit(*TWO_NIGHTS)
    gm.settle()
    gm.click_spot(gm.page.side.journal.list, lambda does: does == "Strike")
    gm.click("Strike")
    assert (gm["Kit"]["health"], gm.status["now"]) == (3, "Day 1 08:00:00")


@pytest.mark.parametrize(("choice", "title"), [("Go on", "2 days later"), ("Stay here", "10 h later")])
def test_a_skip_that_is_stopped_is_summed_up_only_once_it_is_over(gm, choice, title):
    gm.start("critical", *PARTY, *BLOWS, {"do": "remind", "text": "Rent", "after": "10h"})
    gm.page.commands.commit({"do": "advance", "by": "2d"})
    gm.settle()
    gm.press("Escape")
    gm.page.commands.commit({"do": "answer", "choice": "dismiss"})
    gm.settle()
    assert summary(gm) is None
    gm.click(choice)
    assert summary(gm)[0] == title
