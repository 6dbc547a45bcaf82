"""Writing a rulebook in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.systems.rulebook.books import SHIPPED, book
from tests.ui.editing import add, pick_file, turn_to, verdict
from tracker.systems.rulebook.format.loading import from_toml

TAM = {"do": "add", "name": "Tam"}


def test_the_game_that_the_manual_teaches(gm):
    gm.launch().click("My own")
    gm.type("Briar")
    gm.press("Return")
    gm.fill("Title", "Thorns")

    gm.click_spot(gm.dialog.outline, lambda adds: adds == "Pool")
    gm.type("Stamina")
    gm.click("Let each character have their own")
    turn_to(gm, "Damage")
    gm.choose("Pool", "Stamina")
    gm.field("By").setFocus()
    gm.press("Tab", "Space", "Return")
    turn_to(gm, "Day of rest")
    gm.click("+ and")
    gm.menu("Heal a pool")
    gm.type("Max Stamina")
    gm.choose("Pool", "Stamina", nth=1)

    add(gm, "Injury", "Gash")
    gm.fill("Stage name", "Open")
    gm.click("+ Stage")
    gm.type("Festering")
    gm.click("+ After")
    gm.type("6 hours")
    [one for one in gm.dialog.form.tab_stops() if one.accessibleName() == "+ Every…"][1].setFocus()
    gm.press("Space")
    gm.type("4 hours")
    add(gm, "Rule", "A deep cut")
    gm.choose("When", "Hit Points is harmed")
    gm.choose("Test", "Points lost")
    gm.fill("Test: number", "3")
    gm.click("+ Effect")
    gm.menu("Add an injury")
    gm.choose("Injury", "Gash")
    turn_to(gm, "Gash")
    gm.click("+ Treatment")
    gm.type("Stitch")
    gm.click("Done on: tick more")
    gm.menu("Gash (Festering)")

    trial = gm.dialog.trial
    gm.click("Damage")
    gm.type("10")
    gm.press("Return")
    assert "Hit Points 6 / 10\nStamina 0 / 6" in trial.sheet.text()
    gm.click("Next event")
    assert "Festering" in trial.sheet.text()
    gm.click("Next event")
    assert "Hit Points 5 / 10" in trial.sheet.text()
    assert not gm.session.campaign.party

    gm.press("Ctrl+Return")
    made = gm.session.campaign.rulebook
    assert (made.title, list(made.injuries["gash"].stages)) == ("Thorns", ["open", "festering"])
    assert made.actions["stitch"].on == ("gash.open", "gash.festering")
    assert (made.actions["rest"].then[1].heal, made.actions["rest"].then[1].by) == (
        ("stamina",),
        "max_stamina",
    )

    gm.menu("Campaign", "New campaign")
    gm.type("Sequel")
    gm.click("Thorns, from Briar")
    gm.press("Return", "Escape")
    assert (gm.session.campaign.name, gm.session.campaign.rulebook) == ("Sequel", made)


def test_an_edit_says_what_it_does_to_sheets_and_timers_and_is_one_undo_step(gm):
    gm.start("basic", TAM, {"do": "damage", "who": "Tam", "amount": 10}).press("Ctrl+B")
    add(gm, "Pool", "Luck")
    turn_to(gm, "Dying")
    gm.fill("After", "2 hours")
    assert "Tam gains Luck 6 / 6" in verdict(gm)
    assert "Tam's Dying keeps its timer" in verdict(gm)
    gm.click("Use these rules")
    assert gm["Tam"]["pools"]["luck"] == 6
    gm.press("Ctrl+Z")
    assert gm.session.campaign.rulebook == book("basic")


def test_a_fault_is_shown_in_its_place_and_keeps_the_rules_from_being_used(gm):
    gm.start("basic").press("Ctrl+B")
    turn_to(gm, "Day of rest")
    gm.fill("By", "recovry")
    assert "Did you mean “Recovery”?" in gm.words
    turn_to(gm, "Heal")
    gm.press("Ctrl+Return")
    assert QApplication.focusWidget() is gm.field("By")
    assert gm.field("By").property("faulty")
    assert "Day of rest, needs mending" in gm.listed(gm.dialog.outline)
    gm.press("Escape")
    gm.click("Discard them")
    assert gm.session.campaign.rulebook == book("basic")


def test_an_injury_that_somebody_has_cannot_be_removed(gm):
    gm.start("basic", TAM, {"do": "injure", "who": "Tam"}).press("Ctrl+B")
    turn_to(gm, "Treat")
    gm.click("More")
    gm.menu("Remove this action")
    turn_to(gm, "Injury")
    gm.click("Remove this stage")
    gm.click("Use these rules")
    assert "is in use: Tam has" in gm.words
    gm.click("Undo")
    gm.click("Undo")
    gm.press("Escape")
    assert gm.dialog is None


def test_a_box_keeps_the_focus_and_its_text_while_its_id_and_its_faults_come_and_go(gm):
    gm.start("basic").press("Ctrl+B")
    add(gm, "Pool", "Hit pool of max HP")
    assert gm.field("Name").text() == "Hit pool of max HP"
    gm.fill("Most", "recovery * 2 + 1")
    assert QApplication.focusWidget().text() == "recovery * 2 + 1"
    assert "A formula here can use" in gm.words
    gm.press("Return")
    assert gm.dialog
    gm.press("Ctrl+Return")
    assert gm.session.campaign.rulebook.pools["hit_pool_of_max_hp"].max == "recovery * 2 + 1"


def test_a_long_table_shows_one_row_as_a_form_and_it_stays_open_while_it_is_mended(gm):
    gm.start("cairn").press("Ctrl+B")
    turn_to(gm, "Scars")
    assert [one.field.label for one in gm.dialog.form.inputs()] == ["Name", "Roll", "Notes"]
    gm.click("3: Winded")
    assert not gm.dialog.draft.can_undo
    gm.fill("To", "4")
    assert "overlaps another" in gm.words
    gm.fill("From", "5", nth=1)
    gm.fill("To", "3")
    assert QApplication.focusWidget() is gm.field("To")
    gm.press("Escape")
    gm.click("Discard them")


def test_the_text_and_the_forms_follow_one_another(gm):
    gm.start("basic").press("Ctrl+B")
    gm.fill("Title", "Mine")
    gm.press("Ctrl+2")
    assert 'title = "Mine"' in gm.dialog.text.toPlainText()
    gm.type("clock = ")
    gm.press("Return", "Ctrl+1")
    assert gm.dialog.text.isVisible()
    assert "Line 1: The text is not TOML" in verdict(gm)
    gm.press("Ctrl+Home", "Shift+End")
    gm.type("round_seconds = 3")
    gm.press("Ctrl+1")
    assert gm.field("Seconds in a round").text() == "3"
    gm.press("Ctrl+Return")
    assert gm.session.campaign.options.round_seconds == 3


@pytest.mark.parametrize("name", SHIPPED)
def test_every_page_opens_and_looking_changes_nothing(gm, name, tmp_path):
    gm.start(name).press("Ctrl+B")
    for _ in range(gm.dialog.outline.rows.rowCount()):
        assert gm.dialog.form.tab_stops()
        gm.press("Down")
    gm.press("Ctrl+3", "Ctrl+2")
    gm.click("Export")
    pick_file(gm, tmp_path / "out.toml")
    assert from_toml((tmp_path / "out.toml").read_text(encoding="utf-8")) == book(name)
    gm.click("Use these rules")
    assert not gm.session.undo_label


def test_closing_the_window_asks_before_a_draft_is_lost(gm):
    gm.start("basic").press("Ctrl+B")
    gm.fill("Title", "Mine")
    assert not gm.window.close()
    gm.settle()
    gm.press("Escape")
    assert gm.field("Title").text() == "Mine"
    gm.window.close()
    gm.settle()
    gm.click("Discard them")
    assert not gm.window.isVisible()


def test_a_number_that_somebody_has_goes_only_if_the_gm_insists(gm):
    gm.start("basic", TAM | {"recovery": 5}).press("Ctrl+B")
    turn_to(gm, "Day of rest")
    gm.fill("By", "2")
    turn_to(gm, "Recovery")
    gm.click("More")
    gm.menu("Remove this number")
    gm.press("Ctrl+Return")
    assert "Tam's is 5, and would be lost" in gm.words
    gm.click("Allow anyway")
    gm.press("Ctrl+Return")
    assert "recovery" not in gm["Tam"]["numbers"]


def test_a_new_campaign_that_starts_like_this_one_has_its_rulebook(gm):
    gm.start("basic").press("Ctrl+B")
    add(gm, "Pool", "Luck")
    gm.press("Ctrl+Return", "Ctrl+N")
    gm.type("Next")
    gm.click("Basic")
    gm.click("Start with the rulebook")
    gm.press("Return", "Escape")
    assert (gm.session.campaign.name, list(gm.session.campaign.rulebook.pools)) == ("Next", ["hp", "luck"])
