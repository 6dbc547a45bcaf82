from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.ui.widgets.basics import Button

PARTY = [{"do": "add", "name": name, "max_health": 14} for name in ("Sera", "Tom", "Isolde")]
HIT = {"do": "damage", "who": "Sera", "amount": 3}
TREATMENT = {
    "do": "field_treatment",
    "healer": "Isolde",
    "who": "Sera",
    "takes": "2m",
    "result": {"success": True, "hits": 2},
}


def play(gm, *steps):
    gm.start("critical", *PARTY)
    for step in steps:
        gm.page.commands.apply([step])
    gm.settle()
    return gm


def line(gm, words):
    view = gm.page.side.journal.list
    place = max(at for at, text in enumerate(gm.listed(view)) if words in text)
    view.scrollTo(view.rows.index(place))
    return view, view.rows.index(place)


def settle(gm, way_out):
    buttons = [button for button in gm.dialog.findChildren(Button) if button.isVisible()]
    assert len([button for button in buttons if button.look != "link" and not button.isCheckable()]) == 3
    gm.click("What becomes of it?")
    gm.menu(way_out)


def click(gm, words, label):
    view, index = line(gm, words)
    rect = next(rect for rect, does in view.spots(index) if does == label)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=rect.center())
    gm.settle()


def menu_of(gm, words):
    view, index = line(gm, words)
    view.setCurrentIndex(index)
    view.setFocus()
    gm.press("Return")
    return {action.text(): action.isEnabled() for action in QApplication.activePopupWidget().actions()}


def test_the_wrong_target_takes_a_click_a_choice_and_enter_even_after_a_restart(gm):
    play(gm, HIT, {"do": "advance", "by": "30m"}, {"do": "damage", "who": "Tom", "amount": 2}).quit()
    gm.launch(gm.path)
    click(gm, "Sera takes 3", "Change")
    assert "3 steps ago" in gm.words
    gm.type("t")
    assert "Sera:  Health 11 → 14" in gm.preview
    assert "Tom:  Health 12 → 9" in gm.preview
    assert "2 later steps stand." in gm.preview
    gm.press("Return")
    assert (gm["Sera"]["health"], gm["Tom"]["health"]) == (14, 9)
    assert "Changed at 08:00: “Sera takes 3" in gm.listed(gm.page.side.journal.list)[0]
    gm.press("Ctrl+Z")
    assert (gm["Sera"]["health"], gm["Tom"]["health"]) == (11, 12)


def test_enter_does_not_drop_a_misfit_unasked_but_it_can_be_struck(gm):
    play(gm, HIT, TREATMENT)
    click(gm, "Sera takes 3", "Change")
    gm.type("t")
    assert "no longer fits" in gm.words
    gm.press("Return")
    assert gm["Sera"]["health"] == 11
    settle(gm, "Strike it")
    assert "is struck too" in gm.preview
    gm.press("Return")
    assert (gm["Tom"]["health"], gm.status["work"]) == (11, [])


def test_a_misfit_can_be_changed_too(gm):
    play(gm, HIT, TREATMENT, {"do": "advance", "by": "2m"})
    click(gm, "Sera takes 3", "Change")
    gm.type("t")
    settle(gm, "Change it too")
    assert gm.field("Healer").currentText() == "Isolde"
    gm.choose("Character", "Tom")
    gm.press("Return")
    assert "is changed too" in gm.preview
    gm.press("Return")
    assert (gm["Sera"]["health"], gm["Tom"]["health"]) == (14, 13)


def test_a_misfit_can_be_allowed_anyway_and_that_can_be_taken_back(gm):
    play(gm, HIT, TREATMENT)
    click(gm, "Sera takes 3", "Strike")
    settle(gm, "Strike it")
    gm.click("Decide the later steps again")
    settle(gm, "Allow anyway")
    gm.press("Return")
    assert (gm["Sera"]["health"], gm["Isolde"]["busy"]) == (14, True)


def test_the_dialog_of_a_step_can_strike_it(gm):
    play(gm, HIT)
    menu_of(gm, "Sera takes 3")
    gm.menu("Change")
    gm.click("Strike this step")
    assert "Health 11 → 14" in gm.preview
    gm.press("Return")
    assert gm["Sera"]["health"] == 14


def test_a_typed_step_opens_with_what_it_named_and_keeps_what_its_form_does_not_show(gm):
    injuries = ({"do": "injure", "who": "Tom", "name": name} for name in ("Arm", "Leg"))
    play(gm, *injuries, {"do": "correct", "who": "tom", "injury": "leg", "effect": "Limps", "note": "Why"})
    click(gm, "is corrected", "Change")
    gm.fill("Effect", "Hops")
    gm.press("Return")
    assert [one.effect for one in gm.session.campaign.party[1].injuries] == ["", "Hops"]
    assert "Why" in gm.session.journal[-2].as_text(gm.session.campaign.calendar)


def test_a_prompt_that_an_amendment_brings_is_asked(gm):
    play(gm, {"do": "injure", "who": "Tom", "name": "Gut", "timer": "1h"}, {"do": "advance", "by": "10m"})
    click(gm, "The clock moves", "Change")
    gm.fill("Length", "2h")
    assert "Now waits" in gm.preview
    gm.press("Return")
    assert gm.dialog.heading.text() == "Deadline"
    gm.press("Escape")


def test_where_replay_stops_the_menu_says_why_and_offers_a_correction(gm):
    gm.start("critical", *PARTY, HIT)
    entries = menu_of(gm, "Sera takes 3")
    assert "Change…" not in entries
    assert any("No steps are kept" in text and not enabled for text, enabled in entries.items())
    gm.menu("Correct Sera")
    assert gm.dialog.proposal.action.id == "correct"
    gm.press("Escape")
    click(gm, "Sera takes 3", "Strike")
    assert "No steps are kept" in gm.words
    gm.press("Escape")


def test_notes_are_edited_however_old(gm):
    gm.start("critical", *PARTY, {"do": "note", "text": "Old nroth"}, {"do": "note", "text": "Spare"})
    gm.quick("note New nroth")
    for age in ("Old", "New"):
        click(gm, f"GM note: {age}", "Change")
        gm.fill("Note", f"{age} north")
        gm.press("Return")
    click(gm, "Spare", "Strike")
    assert [one.text for one in gm.session.journal if one.action == "note"] == ["Old north", "New north"]


def test_steps_about_someone_who_was_never_added_name_them_and_can_go_to_another(gm):
    play(gm, {"do": "add", "name": "Zed", "max_health": 9}, *[{**HIT, "who": "c-4"}] * 3)
    click(gm, "Zed joins", "Strike")
    assert "no character called “Zed”" in gm.words
    settle(gm, "Change it too")
    gm.press("Return")
    settle(gm, "Strike all 2")
    gm.press("Return")
    assert [(one["name"], one["health"]) for one in gm.status["party"]] == [
        ("Sera", 11),
        ("Tom", 14),
        ("Isolde", 14),
    ]


def test_after_a_change_in_a_fight_the_next_number_is_a_hit_in_the_same_round(gm):
    play(gm, {"do": "fight"}, HIT)
    menu_of(gm, "Sera takes 3")
    gm.menu("Change")
    gm.type("t")
    gm.press("Return")
    gm.type("2")
    gm.press("Return")
    assert sum(gm[name]["health"] for name in ("Sera", "Tom", "Isolde")) == 3 * 14 - 3 - 2
    headings = [row.content.heading for row in gm.page.side.journal.model.rows]
    assert list(filter(None, headings)) == ["Round 1", "Before the fight"]
