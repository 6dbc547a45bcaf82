import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel, QLineEdit

from tests.table import SYSTEMS
from tracker.systems import OWN_RULEBOOK
from tracker.ui.theme import colours
from tracker.ui.ward.drawing import WORK


def party(*names):
    return [{"do": "add", "name": name, "max_health": 10} for name in names]


def names(gm):
    return [row.partition(",")[0] for row in gm.listed(gm.page.ward.list)]


DYING = {"do": "injure", "who": "Cyr", "name": "Gash", "timer": "2h"}


@pytest.mark.parametrize("system", [name for name in SYSTEMS if name != OWN_RULEBOOK])
def test_each_sample_is_one_click_from_the_welcome_page_and_always_fresh(gm, system):
    gm.launch().click(f"Open the sample of {SYSTEMS[system].info.title}")
    first, status = gm.session.path, gm.status
    gm.quick("remove the character")
    assert gm.status != status
    gm.press("Ctrl+W")
    gm.click(f"Open the sample of {SYSTEMS[system].info.title}")
    assert (gm.session.path != first, gm.status) == (True, status)


def test_triage_puts_the_dying_first_and_the_selection_follows_the_character(gm):
    gm.start("critical", *party("Ana", "Bo", "Cyr")).select("Cyr")
    gm.press("I")
    gm.type("Gash")
    gm.fill("Death timer", "2h")
    gm.press("Return")
    gm.click("Sort by urgency")
    assert names(gm) == ["Cyr", "Ana", "Bo"]
    assert "Cyr dies at 10:00" in gm.page.alerts.text.text()
    gm.press("Ctrl+Z", "N")
    assert names(gm) == ["Ana", "Bo", "Cyr"]
    assert [index.row() for index in gm.page.ward.list.selectedIndexes()] == [2]
    gm.quick("cyr 5")
    assert names(gm) == ["Cyr", "Ana", "Bo"]
    gm.quick("change the order of the cards")
    assert names(gm) == ["Ana", "Bo", "Cyr"]


def test_undoing_a_removal_selects_the_character_again(gm):
    gm.start("critical", *party("Ana", "Bo")).select("Bo")
    gm.press("Ctrl+Del")
    assert gm.page.ward.foot.name.text() == "Ana"
    gm.click("Undo")
    assert gm.page.ward.foot.name.text() == "Bo"


def test_scrolling_survives_undo(gm):
    gm.start("critical", *party(*(f"P{number}" for number in range(90)))).press("N")
    bar = gm.page.ward.list.verticalScrollBar()
    bar.setValue(500)
    gm.press("Ctrl+Z")
    assert bar.value() == 500


def test_damage_and_rest_go_to_all_who_are_selected(gm):
    gm.start("critical", *party("Ana", "Bo", "Cyr")).select("Ana", "Cyr")
    gm.press("D")
    gm.type("3")
    gm.press("Return", "R")
    gm.choose("Start", "now")
    gm.click("Start only")
    assert [(one["health"], one["busy"]) for one in gm.status["party"]] == [(7, True), (10, False), (7, True)]


def test_groups_fold_and_the_dead_move_out_of_the_way(gm):
    moves = (
        {"do": "correct", "who": "Ana", "dead": True},
        {"do": "correct", "who": "Bo", "group": "Hirelings"},
    )
    gm.start("critical", *party("Ana", "Bo", "Cyr"), *moves)
    assert names(gm) == ["Cyr", "Hirelings", "Bo", "Dead and retired"]
    gm.click_spot(gm.page.ward.list, lambda does: does.name == "Dead and retired")
    gm.select("Ana")
    gm.press("D")
    assert gm.controller.status.message.text() == "Ana is dead."


def test_the_status_bar_tells_how_work_that_was_run_came_out(gm):
    gm.start("critical", *party("Ana"), {"do": "damage", "who": "Ana", "amount": 5}).press("F")
    gm.type("4 3")
    gm.press("Return")
    assert gm.controller.status.message.text() == "Ana treats themselves: 3 Hits. (Health 5 → 8)"


def test_a_counter_is_stepped_on_its_badge(gm):
    gm.start("critical", {"do": "add", "name": "Ana", "max_health": 9, "bleeding": 2})
    gm.click_spot(gm.page.ward.list, lambda does: isinstance(does, dict) and does["by"] == 1)
    assert gm["Ana"]["bleeding"] == 3


def test_an_injury_is_edited_and_removed_from_the_keyboard(gm):
    gm.start("critical", *party("Cyr"), DYING)
    gm.press("Return")
    gm.press("F2")
    gm.type("Deep gash")
    gm.press("Return")
    assert [(one["name"], one["deadline"]) for one in gm["Cyr"]["injuries"]] == [
        ("Deep gash", "Day 1 10:00:00")
    ]
    gm.press("Del")
    assert gm["Cyr"]["injuries"] == []


def test_a_skip_stops_at_a_deadline_and_offers_the_remainder(gm):
    gm.start("critical", *party("Cyr"), DYING).press("A")
    gm.type("2d")
    assert "The clock stops at 10:00" in gm.preview
    gm.press("Return", "Escape", "N")
    assert gm.dialog.windowTitle() == "Deadline"
    gm.press("S", "Return")
    assert "short of Day 3, 08:00" in gm.page.alerts.text.text()
    gm.press("P")
    assert (gm.status["now"], gm["Cyr"]["dead"]) == ("Day 3 08:00:00", False)


def test_next_event_is_one_key_but_shows_a_long_skip_first(gm):
    sprains = [{"do": "injure", "who": "Ana", "name": length, "recovery": length} for length in ("1h", "3d")]
    gm.start("critical", *party("Ana"), *sprains).press("E")
    assert gm.status["now"] == "Day 1 09:00:00"
    gm.press("E")
    assert "That is 2 days 23 h, to Day 4, 08:00" in gm.words
    gm.press("Return")
    assert gm["Ana"]["injuries"] == []


def test_the_preview_of_a_skip_follows_the_box_that_books_rests(gm):
    gm.start(
        "tiered",
        {"do": "add", "name": "Ana", "max_vitality": 9},
        {"do": "injure", "who": "Ana", "tier": "trivial", "name": "Cut"},
    )
    gm.press("A")
    gm.type("8d")
    gm.click("The party rests on the way")
    assert "Harmful" in gm.preview
    gm.click("The party rests on the way")
    assert "Harmful" not in gm.preview
    gm.press("Return")
    assert gm["Ana"]["injuries"] == []


def test_held_results_are_corrected_and_work_broken_off_from_a_card(gm):
    gm.start("critical", sample=True).click_spot(gm.page.ward.list, lambda does: does == WORK)
    gm.menu("Enter or correct its result")
    gm.choose("Result", "Failure")
    gm.press("Return")
    assert gm.session.campaign.work[0].result.success is False
    gm.click_spot(gm.page.ward.list, lambda does: does == WORK)
    gm.menu("Break it off")
    gm.press("Return")
    assert gm.status["work"] == []


def test_the_journal_is_searched_filtered_noted_in_and_copied(gm):
    gm.start("critical", *party("Ana", "Bo"), {"do": "damage", "who": "Bo", "amount": 2}).press("Ctrl+J")
    gm.type("The bridge fell")
    gm.press("Return", "Ctrl+F")
    gm.type("BRIDGE")
    journal = gm.page.side.journal
    assert gm.listed(journal.list) == ["08:00 GM note: The bridge fell"]
    gm.press("Escape")
    assert (journal.search.text(), gm.page.ward.list.hasFocus()) == ("", True)
    gm.click("Everyone")
    gm.menu("Bo")
    gm.quick("copy the journal")
    copied = QApplication.clipboard().text()
    assert ("Bo takes 2 damage" in copied, "Ana" in copied) == (True, False)


def test_a_journal_line_goes_back_to_its_step(gm):
    gm.start("critical", *party("Ana")).press("N", "N", "N")
    view = gm.page.side.journal.list
    view.setFocus()
    view.setCurrentIndex(view.rows.index(2))
    gm.press("Return")
    gm.menu("Go back to here")
    assert gm.status["now"] == "Day 1 08:00:06"


def test_undo_says_what_it_will_undo(gm):
    gm.start("critical", *party("Ana")).quick("ana 3")
    gm.menu("Edit", "Undo Damage: Ana")
    gm.menu("Edit", "Redo Damage: Ana")
    assert gm["Ana"]["health"] == 7


def test_an_unavailable_action_stays_in_view_and_says_why(gm):
    button = gm.start("critical", *party("Ana")).page.ward.foot.buttons["stabilize"]
    assert (button.isVisible(), button.dimmed) == (True, True)
    assert "no Unstable injury" in button.toolTip()


def test_markup_and_ampersands_in_a_name_stay_text(gm):
    name = "<b>Tam</b> & Co"
    gm.start("critical", *party(name), {"do": "rename", "name": "[*] <i>x</i>"}).press("D")
    gm.type("1")
    gm.press("Return", "R")
    assert gm.field(name).text() == "<b>Tam</b> && Co"
    gm.press("Escape")
    holding = [label for label in gm.window.findChildren(QLabel) if name in label.text()]
    assert {label.textFormat().name for label in holding} == {"PlainText"}
    assert "&lt;b>Tam" in gm.controller.status.undo.toolTip()
    assert gm.window.windowHandle().title().startswith("[*] <i>x</i>")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_control_has_a_name_and_an_idle_window_runs_no_timer(gm, system):
    gm.start(system, sample=True).quick("+1m")
    if gm.dialog:  # a minute brings a death save
        gm.press("Escape")
    controls = [
        one
        for kind in (QAbstractButton, QAbstractItemView, QLineEdit)
        for one in gm.window.findChildren(kind)
        if one.isVisible()
    ]
    assert [one for one in controls if not (one.accessibleName() or getattr(one, "label", ""))] == []
    assert [timer for timer in gm.window.findChildren(QTimer) if timer.isActive()] == []
    assert gm.window.minimumSizeHint().width() < 1366


def test_theme_text_size_and_layout_are_remembered(gm):
    gm.start("critical", *party("Ana"))
    size = gm.window.font().pointSizeF()
    gm.menu("View", "Theme: dark")
    gm.press("Ctrl+=")
    gm.window.move(9000, 9000)
    gm.quit()
    gm.launch()
    assert colours()["window"].lightness() < 128
    assert gm.window.font().pointSizeF() == pytest.approx(size * 1.1)
    assert gm.window.screen().geometry().contains(gm.window.geometry().topLeft())


def test_the_sheet_of_shortcuts_lists_the_systems_own_keys(gm):
    gm.start("squad").press("Ctrl+/")
    assert "L\nLockdown" in gm.words
    assert "Q\nAdd a condition" in gm.words  # from a submenu
    gm.press("Escape")


def test_going_on_with_a_skip_never_runs_into_a_deadline_unseen(gm):
    gm.start("critical", sample=True).press("A")
    gm.type("3w")
    assert "If you go on, Dov: dies of Punctured lung" in gm.preview
    gm.press("Return", "S", "Return")
    assert "Dov dies at 17:50" in gm.page.alerts.text.text()
    gm.press("P")
    assert (gm.status["now"], "The clock stops at 17:50" in gm.preview) == ("Day 1 15:50:00", True)
    gm.press("Escape")


def test_the_link_beside_an_undo_redoes_it(gm):
    gm.start("critical", *party("Ana")).press("N", "N", "Ctrl+Z")
    gm.click("Redo")
    assert gm.status["now"] == "Day 1 08:00:12"


def test_the_party_goes_on_resting_when_a_stopped_skip_goes_on(gm):
    ana = {"do": "add", "name": "Ana", "max_vitality": 20}
    grave = {"do": "injure", "who": "Ana", "tier": "grave", "ago": "6d"}
    gm.start("tiered", ana, grave, {"do": "injure", "who": "Ana", "tier": "harmful"}).press("A")
    gm.type("5d")
    gm.press("Return", "S", "Return")
    assert gm["Ana"]["harmful"] == 1
    gm.press("P")
    assert (gm.status["now"], gm["Ana"]["harmful"]) == ("Day 6 08:00:00", 0)


def test_a_day_in_which_somebody_could_rest_is_not_skipped_without_asking(gm):
    gm.start("bedrest", {"do": "add", "name": "Oda"}, {"do": "wound", "who": "Oda", "levels": 1}).press("N")
    gm.press("Return")
    assert gm["Oda"]["rest_days_left"] == 14


def test_a_skip_tells_of_the_treatment_window_that_it_passes(gm):
    gm.start("critical", *party("Ana"), {"do": "damage", "who": "Ana", "amount": 4}).press("A")
    gm.type("1h")
    assert gm.preview == "Nothing falls due on the way."
    gm.type(" 1m")
    assert gm.preview == "On the way, Ana: last chance to treat 4 Health (09:00)"
    gm.press("Escape")


@pytest.mark.parametrize("name", ["Stim Break", "Lockdown"])
def test_quick_entry_opens_a_worksheet_and_does_not_run_it_empty(gm, name):
    before = gm.start("squad", sample=True).status
    gm.quick(name)
    assert (gm.dialog.windowTitle(), gm.status) == (name, before)
    gm.press("Escape")


def test_a_restore_drops_the_offer_to_go_on_with_a_skip(gm):
    earlier = gm.start("critical", *party("Cyr"), DYING).session.document._replace(journal=[])
    gm.quick("+3h")
    gm.press("S", "Return")
    assert "short of" in gm.page.alerts.text.text()
    gm.session.restore(earlier)
    assert "short of" not in gm.page.alerts.text.text()
