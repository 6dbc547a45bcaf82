"""A whole evening of Critical Injuries, through the real buttons and keys."""

from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog, QLineEdit

from tracker.engine.model.display import Offer


def add(gm, name, numbers):
    gm.press("Ins")
    gm.type(name)
    gm.press("Tab")
    gm.type(numbers)
    gm.press("Return")


def test_an_evening_from_the_welcome_page_to_reopening(gm, tmp_path):
    gm.launch()
    gm.click("New campaign")
    gm.type("The Salt Road")
    gm.click("Critical Injuries")
    gm.press("Return", "Escape")
    assert "Nobody here yet" in gm.words
    assert gm.session.path.name == "The Salt Road.sawbones"

    add(gm, "Mara", "14 14 35 55 45")  # max Health, Health, Vigor, First Aid, Medicine
    add(gm, "Tam", "12")
    add(gm, "Dov", "16 16 40")
    gm.press("D")
    gm.type("9")
    gm.press("Return")
    assert gm["Dov"]["health"] == 7

    gm.press("I")
    gm.press("Tab")  # from the list to the form
    gm.fill("Name", "Punctured lung")
    gm.fill("Death timer", "4 rounds")
    gm.fill("Bleeding", "3")
    gm.choose("Procedure", "Advanced")
    gm.click("to survive")
    gm.fill("Recovery", "20d")
    gm.click("Add the injury")
    assert "dies in 4 rounds" in gm.listed(gm.page.ward.list)[0]

    gm.press("S")
    gm.type("f")
    gm.press("Return", "N")
    assert "dies in 3 rounds" in gm.listed(gm.page.ward.list)[0]
    gm.press("S")
    gm.type("1 3")
    assert "Bleeding 3 → 1" in gm.preview
    gm.press("Return")
    assert gm["Dov"]["injuries"][0]["deadline"] == "Day 1 11:00:06"

    gm.click_spot(gm.page.ward.list, lambda does: isinstance(does, Offer))
    gm.type("2")
    gm.choose("Result", "Success")
    assert "last chance to treat 9 Health" in gm.preview
    gm.click("Operate (2 h)")
    assert gm.status["now"] == "Day 1 10:00:06"
    assert gm["Dov"]["injuries"][0]["recovers_at"] == "Day 21 10:00:06"

    gm.select("Tam")
    gm.press("D")
    gm.type("4")
    gm.press("Return", "F")
    gm.type("4 5")
    assert "Only 4 Health was lost in the past hour" in gm.preview
    gm.press("Return")
    assert (gm["Tam"]["health"], gm.status["now"]) == (12, "Day 1 10:04:06")

    gm.press("R")
    gm.choose("Caregiver", "Mara")
    assert "Vigor 85 (40, +45 for the caregiver's Medicine)" in gm.words
    gm.choose("Start", "now")
    gm.click("Rest (7 h)")
    gm.type("4")  # the night ends in a prompt for Dov's Hits
    gm.press("Return")
    assert gm["Dov"]["health"] == 11

    gm.press("A")
    gm.type("3w")
    assert "Dov will rest 21 nights" in gm.preview  # he still has Health to regain
    gm.click("The party rests")
    assert "Dov recovers from Punctured lung" in gm.preview
    gm.press("Return")
    assert gm["Dov"]["injuries"] == []
    gm.press("Ctrl+Z")
    assert gm.status["now"] == "Day 1 17:04:06"

    gm.press("Ctrl+P")
    gm.click("Save as PDF")
    assert isinstance(gm.dialog, QFileDialog)
    gm.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "party.pdf"))
    gm.dialog.accept()
    gm.settle()
    assert "Punctured lung" in PdfReader(tmp_path / "party.pdf").pages[0].extract_text().replace("\t", " ")

    gm.press("Escape")

    before = gm.status, gm.listed(gm.page.side.journal.list)
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()
    gm.quit()
    gm.launch()
    assert (gm.status, gm.listed(gm.page.side.journal.list)) == before
    gm.press("Ctrl+Shift+Z")
    assert gm.status["now"] == "Day 22 17:04:06"
