"""In each coded game: a new campaign, its worst injury, the way back to health, and the party in print."""

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.ui.paper.reading import pages_of


def enter(gm, key, values=""):
    gm.press(key)
    gm.type(values)
    gm.press("Return")


def new_campaign(gm, game, **numbers_by_name):
    """The last character to be added is left selected."""
    gm.launch()
    gm.click("New campaign")
    gm.type("The Salt Road")
    gm.click(game)
    gm.press("Return", "Escape")
    for name, numbers in numbers_by_name.items():
        gm.press("Ins")
        gm.type(name)
        enter(gm, "Tab", numbers)


@pytest.fixture
def printed(gm, tmp_path):
    def print_the_party():
        gm.press("Ctrl+P")
        gm.click("Save as PDF")
        assert isinstance(gm.dialog, QFileDialog)
        gm.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "party.pdf"))
        gm.dialog.accept()
        gm.settle()
        gm.press("Escape")
        return " ".join(pages_of(tmp_path / "party.pdf"))

    return print_the_party


def test_critical_injuries(gm, printed):
    new_campaign(gm, "Critical Injuries", Mara="14", Dov="16")
    enter(gm, "D", "9")
    gm.press("I")
    gm.press("Tab")  # from the list to the form
    gm.fill("Name", "Punctured lung")
    gm.fill("Death timer", "4 rounds")
    gm.fill("Bleeding", "2")
    gm.choose("Procedure", "Advanced")
    gm.click("to survive")
    gm.fill("Recovery", "20d")
    gm.click("Add the injury")
    enter(gm, "S", "1 4")  # 1 Hit stops 2 Bleeding, and surgery is needed within 4 hours
    enter(gm, "F", "5 3")  # 5 minutes, 3 Hits
    assert (gm["Dov"]["health"], gm["Dov"]["bleeding"]) == (16 - 9 + 3, 0)

    gm.press("O")
    gm.type("2")
    gm.click("Operate")
    gm.type("s")
    gm.press("Return")
    assert gm["Dov"]["injuries"][0]["recovers_at"] == "Day 21 10:05:00"

    enter(gm, "R", "2 4,2")  # two nights, and their Hits
    gm.quick("+20d")
    assert (gm["Dov"]["health"], gm["Dov"]["injuries"]) == (16, [])
    page = printed()
    assert "Dov" in page and "16 / 16" in page and "Dies" not in page


def test_three_tiers(gm, printed):
    new_campaign(gm, "Three Tiers", Ansa="20", Brom="12")
    enter(gm, "D", "12")
    gm.press("I", "Tab")
    gm.fill("Name", "Organ damage")
    gm.click("Add the injury")
    assert [gm["Brom"][fact] for fact in ("grave", "vitality", "max_vitality")] == [1, 0, 12 - 3]

    gm.press("M")
    gm.choose("Outcome", "Becomes Harmful")
    gm.press("Return")
    enter(gm, "H", "15 12")  # the Study check, and 2d6
    assert [gm["Brom"][fact] for fact in ("harmful", "vitality")] == [1, 12 - 2]

    enter(gm, "R", "2")  # professional care saves one of the three Full Rests
    assert (gm.status["now"], gm["Brom"]["injuries"], gm["Brom"]["vitality"]) == ("Day 3 06:00:00", [], 12)
    page = printed()
    assert "Brom" in page and "12 / 12" in page and "Grave" not in page


def test_days_of_rest(gm, printed):
    new_campaign(gm, "Days of Rest", Sefa="", Oda="")
    enter(gm, "W", "4 2")
    assert gm["Oda"]["status"] == "Near death"

    enter(gm, "H", "s")
    enter(gm, "M")
    assert gm["Oda"]["rest_days_left"] == 1 + 4 * (10 - 3)

    enter(gm, "R")
    assert (gm.status["now"], gm["Oda"]["status"]) == ("Day 30 08:00:00", "Healthy")
    page = printed()
    assert "Oda" in page and "Healthy" in page and "Near death" not in page


def test_squad_recovery(gm, printed):
    new_campaign(gm, "Squad Recovery", Doc="12", Tank="20")
    enter(gm, "D", "20")
    enter(gm, "W", "Gut shot")
    assert (gm["Tank"]["hits"], gm["Tank"]["wounds"]) == (0, 1)

    gm.press("L")
    gm.click("Med-bay")
    gm.press("Ctrl+G", "Return")
    assert (gm["Tank"]["hits"], gm["Tank"]["wounds"]) == (2, 0)

    enter(gm, "R")
    assert (gm.status["now"], gm["Tank"]["hits"]) == ("Day 8 14:00:00", 20)
    page = printed()
    assert "Tank" in page and "20 / 20" in page and "Wound" not in page
