import pytest

PARTY = [{"do": "add", "name": name, "max_health": 20} for name in ("Tam", "Mara")]


def test_it_previews_and_applies_on_enter(gm):
    gm.start("critical", *PARTY).press("Ctrl+K")
    gm.type("tam 5")
    assert "Health 20 → 15" in gm.page.clock.quick.outcome.text()
    gm.press("Return", "N")  # the focus is back, so letters are shortcuts again
    assert (gm["Tam"]["health"], gm.status["now"]) == (15, "Day 1 08:00:06")


def test_it_opens_the_dialog_filled_in_when_something_is_missing(gm):
    gm.start("critical", *PARTY).quick("tam 5")
    gm.quick("mara treats tam")
    assert (gm.field("Healer").currentText(), gm.field("Patient").currentText()) == ("Mara", "Tam")
    gm.type("4 3")
    gm.press("Return")
    assert gm["Tam"]["health"] == 18


def test_tab_completes_a_name(gm):
    gm.start("critical", *PARTY).press("Ctrl+K")
    gm.type("mar")
    gm.press("Tab")
    assert gm.page.clock.quick.text() == "Mara "


def test_a_skip_shows_its_length_and_landing_first(gm):
    gm.start("critical", *PARTY).press("Ctrl+K")
    gm.type("+3d")
    assert "Skip 3 days, to Day 4, 08:00" in gm.page.clock.quick.outcome.text()


@pytest.mark.parametrize("text", ["xyzzy", "tam dances", "tam 5 6 7"])
def test_what_it_does_not_understand_changes_nothing(gm, text):
    gm.start("critical", *PARTY).quick(text)
    assert any(word in gm.page.clock.quick.outcome.text() for word in ("Expected", "does not fit"))
    assert (gm.page.clock.quick.text(), gm.session.undo_label) == (text, "")


def test_the_patient_becomes_the_selected_character(gm):
    gm.start("critical", *PARTY).quick("mara 4")
    assert gm.page.character.name.text() == "Mara"


def test_a_result_that_was_not_typed_is_asked_for_and_never_assumed(gm):
    gm.start("critical", sample=True).quick("mara operates dov 2")
    assert [work.result for work in gm.session.campaign.work] == [None, None]


def test_settings_that_are_only_named_open_their_dialog(gm):
    gm.start("critical", *PARTY).quick("calendar")
    assert (gm.dialog.windowTitle(), gm.session.undo_label) == ("Calendar", "")
    gm.press("Escape")
