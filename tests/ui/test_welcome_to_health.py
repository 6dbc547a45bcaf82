"""The first evening by mouse: from the welcome page, four characters, and one from a lethal injury to health."""

from PySide6.QtWidgets import QApplication

from tests.ui.test_care_plan import click_cell
from tests.ui.test_first_minutes import Clicks
from tests.ui.test_injury_picker import click_region, click_the_button_of, names
from tracker.engine.base.body import Region


def test_it_takes_no_more_than_25_clicks(gm, monkeypatch):
    """Each box is clicked before it is typed in. Only the party's grid is walked with keys."""
    monkeypatch.setattr("random.randint", lambda low, high: low)
    gm.launch()
    QApplication.instance().installEventFilter(clicks := Clicks())
    gm.click("New campaign")
    gm.type("The Salt Road")
    gm.click("Critical Injuries")
    gm.click("Create")
    for name, health in (("Mara", 14), ("Dov", 16), ("Tam", 12), ("Ilse", 10)):
        gm.type(f"{name}\t{health}")
        gm.press("Down")
    gm.click("Add 4 characters")
    keys = gm.keys

    gm.select("Dov")
    gm.click("Injure")
    click_region(gm, Region.HEAD)
    rows = gm.dialog.picker.view.list
    rows.scrollTo(rows.rows.index(names(gm).index("Fractured skull")))  # by the wheel
    gm.settle()
    click_the_button_of(gm, "Fractured skull")
    assert gm["Dov"]["injuries"][0]["deadline"]

    gm.click("Care plan")
    for row, box, roll in ((0, "Hits", "2"), (0, "Hours", "5"), (1, "Hours", "3")):
        click_cell(gm, row, box)
        gm.type(roll)
    click_cell(gm, 1, "Result", "Success")
    gm.click("Carry out the plan")
    assert gm["Dov"]["injuries"][0]["deadline"] is None

    gm.click("Rest until fit")
    gm.click("Rest until Day 43")
    QApplication.instance().removeEventFilter(clicks)
    assert (gm["Dov"]["injuries"], gm["Dov"]["health"], gm.keys) == ([], 16, keys)
    assert clicks.count <= 25
