"""The care plan in the window, from the last round of a fight to the last result."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.test_eraser import click as click_journal_line

PATIENTS = {"Dov": 9, "Ilse": 6, "Bram": 4, "Wren": 2}
HEALERS = (
    {"do": "add", "name": "Mara", "max_health": 14, "first_aid": 50, "medicine": 60},
    {"do": "add", "name": "Tam", "max_health": 12, "first_aid": 45, "medicine": 35},
)
HURT = (
    *HEALERS,
    *({"do": "add", "name": name, "max_health": 10} for name in PATIENTS),
    *({"do": "damage", "who": name, "amount": amount} for name, amount in PATIENTS.items()),
)
DYING = (
    *HEALERS,
    {"do": "add", "name": "Dov", "max_health": 10},
    {
        "do": "injure",
        "who": "Dov",
        "name": "Lung",
        "timer": "10m",
        "procedure": "advanced",
        "to_survive": True,
    },
)


def healths(gm):
    return [gm[name]["health"] for name in PATIENTS]


def click_cell(gm, place, label, option=None):
    table = gm.dialog.form.table
    cell = next(cell for cell in table.cells_of(place) if cell.field.label == label)
    rect = next((rect for rect, shown in cell.segments if shown.label == option), cell.rect)
    QTest.mouseClick(table, Qt.MouseButton.LeftButton, pos=rect.center())
    gm.settle()


def test_from_the_last_round_two_healers_treat_four_in_one_dialog_and_the_rolls(gm):
    gm.start("critical", *HURT, {"do": "fight"})
    gm.press("Shift+J")
    assert gm.dialog.windowTitle() == "Care plan"
    assert sorted(lane.healer for lane in gm.dialog.form.board.lanes) == ["Mara", "Tam"]
    gm.type("3 4 3 3 3 2 3 1")  # the minutes and the Hits of each
    gm.press("Return")
    assert (gm.keys, gm.dialog) == (2, None)
    assert healths(gm) == [1 + 4, 4 + 3, 6 + 2, 8 + 1]
    gm.press("Ctrl+Z")
    assert (healths(gm), gm.status["work"]) == ([1, 4, 6, 8], [])


def test_results_that_are_left_open_are_asked_for_as_each_treatment_ends(gm):
    gm.start("critical", *HURT[:4], *HURT[6:8])
    gm.press("C")
    gm.type("2")
    gm.press("Down")
    gm.type("5")
    gm.press("Return")
    for time in ("08:02:00", "08:05:00"):
        assert (gm.dialog.windowTitle(), gm.status["now"]) == ("Results", f"Day 1 {time}")
        gm.type("2")
        gm.press("Return")
    assert (gm["Dov"]["health"], gm["Ilse"]["health"]) == (3, 6)


def test_the_plan_comes_back_after_each_failure(gm):
    gm.start("critical", *DYING)
    gm.press("C")
    gm.type("f")
    gm.press("Return")
    assert (gm.dialog.windowTitle(), gm.status["now"]) == ("Care plan", "Day 1 08:00:00")
    gm.type("1 6 2")  # one Hit, six hours to live, and two of surgery
    gm.press("Return")
    gm.type("f")
    gm.press("Return")
    assert (gm.dialog.windowTitle(), gm.status["now"]) == ("Care plan", "Day 1 10:00:00")
    assert gm.dialog.form.board.rows[0].verdict.text == "67% in time"
    gm.type("3s")
    gm.press("Return")
    assert gm["Dov"]["injuries"][0]["deadline"] is None


def test_enter_waits_for_the_rolls_and_a_row_can_be_changed_by_mouse(gm):
    gm.start("critical", *DYING)
    gm.press("C", "Return")
    assert "Type the rolls" in gm.words
    click_cell(gm, 0, "Healer")
    gm.menu("Tam")
    click_cell(gm, 0, "Result", "Failure")
    gm.press("Return", "Escape")
    assert gm.session.journal[-1].as_text(gm.session.campaign.calendar).startswith("Tam fails to stabilize")


def test_the_eraser_changes_one_result_of_a_plan(gm):
    gm.start("critical", *HURT)
    gm.press("C")
    gm.type("3 4 3 3 3 2 3 1")
    gm.press("Return")
    click_journal_line(gm, "treats Dov", "Change")
    click_cell(gm, 0, "Hits")
    gm.type("7")
    assert "Health 5 → 8" in gm.preview
    gm.press("Return")
    assert healths(gm) == [8, 7, 8, 9]


def test_a_rulebook_with_healers_has_a_plan(gm):
    people = ({"do": "add", "name": name} for name in ("Mara", "Dov"))
    gm.start("basic", *people, {"do": "add_injury", "who": "Dov", "name": "Gash", "kind": "injury"})
    gm.press("C")
    gm.type("s")
    gm.press("Return")
    assert gm.status["now"] == "Day 1 08:10:00"
    gm.press("C")
    assert gm.dialog is None
