import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from tracker.ui.blocks.plan import ROWS_AT_FIRST

TAM = {"do": "add", "name": "Tam", "max_health": 20}
MARA = {"do": "add", "name": "Mara", "max_health": 14, "first_aid": 50}
HURT = {"do": "damage", "who": "Tam", "amount": 6}
BUSY = {"do": "field_treatment", "healer": "Mara", "who": "Tam", "takes": "5m", "result": {"success": False}}


def test_damage_is_one_key_the_number_and_enter(gm):
    gm.start("critical", TAM).press("D")
    gm.type("5")
    assert "Health 20 → 15" in gm.preview
    gm.press("Return")
    assert (gm["Tam"]["health"], gm.keys) == (15, 2)


@pytest.mark.parametrize(
    ("typed", "reason"), [("-3", "Damage must be at least 1"), ("lots", "whole number"), ("", "filled in")]
)
def test_nonsense_is_refused_beside_its_field_and_cannot_be_allowed(gm, typed, reason):
    gm.start("critical", TAM).press("D")
    gm.type(typed)
    gm.press("Return")
    assert "Allow anyway" not in [
        one.text() for one in gm.dialog.findChildren(QPushButton) if one.isVisible()
    ]
    assert reason in gm.words
    assert gm.field("Damage").property("faulty")
    assert gm.field("Damage").text() == typed
    gm.press("Escape")
    assert (gm["Tam"]["health"], gm.session.undo_label) == (20, "")


def test_a_rule_can_be_overridden_and_that_is_logged(gm):
    gm.start("critical", TAM | {"health": 10}, MARA).press("F")
    gm.type("3 2")
    assert "lost no Health in the past hour" in gm.words
    gm.press("Alt+A", "Return")
    assert any("Allowed anyway" in line for line in gm.listed(gm.page.side.journal.list))
    assert gm["Tam"]["health"] == 12


def test_an_override_lapses_when_another_rule_refuses(gm):
    gm.start("critical", TAM, MARA).select("Tam")
    gm.press("F")
    gm.type("3")
    gm.click("Allow anyway")
    gm.choose("Character", "Mara")
    gm.press("Return")
    assert "Mara has lost no Health" in gm.words
    gm.press("Escape")


@pytest.mark.parametrize(("remedy", "ends"), [("Queue it", ["08:05", "08:08"]), ("Break off", ["08:03"])])
def test_work_for_a_busy_healer_can_be_queued_or_take_over(gm, remedy, ends):
    gm.start("critical", TAM, MARA, HURT, BUSY).press("F")
    gm.choose("Healer", "Mara")
    gm.fill("Minutes", "3")
    gm.fill("Hits", "1")
    assert "Mara is busy until Day 1, 08:05" in gm.words
    gm.click(remedy)
    gm.click("Start only")
    assert [work["end"] for work in gm.status["work"]] == [f"Day 1 {end}:00" for end in ends]


def test_enter_runs_the_clock_and_is_one_undo_step(gm):
    gm.start("critical", TAM, MARA, HURT).press("F")
    gm.type("4 3")
    gm.press("Return")
    assert (gm.status["now"], gm["Tam"]["health"]) == ("Day 1 08:04:00", 17)
    gm.press("Ctrl+Z")
    assert (gm.status["now"], gm.status["work"], gm.session.undo_label) == ("Day 1 08:00:00", [], "")


def test_enter_stops_at_start_only_when_the_work_would_pass_a_deadline(gm):
    dying = {"do": "injure", "who": "Tam", "name": "Gash", "timer": "2m"}
    gm.start("critical", TAM, MARA, HURT, dying).press("F")
    gm.type("4 3")
    assert "dies of Gash" in gm.preview
    gm.press("Return")
    assert gm.dialog.start_button.hasFocus()
    gm.press("Return")
    assert (gm.status["now"], gm["Mara"]["busy"]) == ("Day 1 08:00:00", True)


def test_enter_runs_the_clock_also_while_others_are_at_work(gm):
    gm.start("critical", TAM, MARA, HURT, BUSY).press("F")
    gm.type("2 1")
    gm.press("Return")
    assert gm.status["now"] == "Day 1 08:02:00"


def test_control_enter_is_the_other_button(gm):
    gm.start("critical", TAM, MARA, HURT).press("F")
    gm.type("4 3")
    gm.press("Ctrl+Return")
    assert (gm.status["now"], gm["Mara"]["busy"]) == ("Day 1 08:00:00", True)


def test_roll_fills_in_a_face_of_the_die(gm):
    gm.start("critical", TAM, MARA, HURT).press("F", "Ctrl+R")
    assert int(gm.field("Minutes").text()) in range(1, 7)
    gm.press("Escape")


def test_a_healer_from_outside_is_typed_once_and_remembered(gm):
    gm.start("critical", TAM, HURT).press("F")
    gm.choose("Healer", "Someone else")
    gm.fill("Name", "Town doctor")
    gm.fill("First Aid", "70")
    gm.fill("Minutes", "2")
    gm.fill("Hits", "1")
    gm.press("Return", "F")
    gm.choose("Healer", "Town doctor")
    assert "First Aid 70" in gm.words
    gm.press("Escape")


def test_typing_keeps_its_focus_while_the_form_changes_shape(gm):
    gm.start("critical", TAM).press("D")
    box = gm.field("Damage")
    gm.type("x")
    gm.press("Backspace")
    gm.type("12")
    assert (QApplication.focusWidget(), box.text()) == (box, "12")
    gm.press("Escape")


def test_a_template_fills_in_the_injury_and_its_dice_are_rolled(gm):
    template = {"do": "template", "name": "Cracked rib", "location": "Chest", "recovery": "2d6 days"}
    gm.start("critical", TAM, template).press("I")
    gm.fill("Name", "cracked rib")
    assert gm.field("Location").text() == "Chest"
    gm.press("Ctrl+R", "Return")
    assert gm["Tam"]["injuries"][0]["recovers_at"] in [f"Day {1 + days} 08:00:00" for days in range(2, 13)]


def test_templates_are_kept_from_an_injury_edited_and_removed(gm):
    gm.start("critical", TAM, {"do": "injure", "who": "Tam", "name": "Sprain", "recovery": "3d"})
    gm.press("Return")
    gm.click_spot(gm.page.character.injuries, lambda does: does == "more")
    gm.menu("Keep as a template")
    gm.press("Return")
    gm.menu("Campaign", "Injury table")
    gm.click("Edit")
    gm.fill("Name", "Bad sprain")
    gm.press("Return")
    assert [(one.name, one.inputs) for one in gm.session.campaign.templates] == [
        ("Bad sprain", {"recovery": "3 days"})
    ]
    gm.click("Remove")
    gm.click("Close")
    assert gm.session.campaign.templates == ()


def test_a_long_grid_opens_folded_but_everyone_takes_part(gm):
    party = [{"do": "add", "name": f"P{number}", "max_health": 9} for number in range(ROWS_AT_FIRST + 4)]
    gm.start("critical", *party).press("R")
    folded = len(gm.dialog.form.inputs())
    gm.click("▸ Show the other 4")
    assert len(gm.dialog.form.inputs()) == folded + 4
    gm.click("Start only")
    assert len(gm.status["work"]) == len(party)


def test_rule_opens_the_reference_at_that_rule(gm):
    gm.start("critical", TAM, HURT).press("F", "F1")
    page = gm.dialog.page
    assert page.cursorForPosition(page.rect().topLeft()).block().text() == "Field Treatment"
    gm.press("Escape", "Escape")


def test_a_custom_calendar_is_shown_and_typed_everywhere(gm):
    gm.start("critical", TAM, {"do": "injure", "who": "Tam", "name": "Sprain", "recovery": "3d"})
    gm.menu("Campaign", "Calendar")
    gm.choose("Calendar", "My own")
    gm.fill("Month", "Frost")
    gm.click("Add a month")
    gm.fill("Month", "frost", nth=1)
    gm.fill("Today", "29 Frost 812")
    assert "Two months are called" in gm.words
    gm.fill("Month", "Thaw", nth=1)
    gm.press("Return")
    assert gm.page.clock.time.text() == "29 Frost 812, 08:00"
    assert "Fit 2 Thaw 812" in gm.listed(gm.page.ward.list)[0]
    gm.quick("advance to 1 Thaw 09:00")
    assert gm.status["now"] == "Day 3 09:00:00"


def test_a_row_that_is_added_to_a_long_grid_is_shown_and_takes_the_focus(gm):
    months = [{"name": f"M{number}x", "days": 28} for number in range(ROWS_AT_FIRST)]
    gm.start("critical", {"do": "calendar", "kind": "custom", "months": months, "today": "1 M0x 5"})
    gm.menu("Campaign", "Calendar")
    gm.click("Add a month")
    gm.type("Sol")
    gm.press("Return")
    assert gm.session.campaign.calendar.months[-1].name == "Sol"


def test_plain_days_can_be_renumbered_and_timers_keep_what_they_have_left(gm):
    gm.start("critical", TAM, HURT, {"do": "injure", "who": "Tam", "name": "Sprain", "recovery": "3d"})
    gm.menu("Campaign", "Calendar")
    gm.fill("Now", "Day 47 14:00")
    gm.press("Return")
    tam = gm["Tam"]
    assert (tam["treatable"], tam["injuries"][0]["recovers_at"]) == (6, "Day 50 14:00:00")
