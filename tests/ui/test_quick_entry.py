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
    assert (gm.field("Healer").currentText(), gm.field("Character").currentText()) == ("Mara", "Tam")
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
    assert gm.page.ward.foot.name.text() == "Mara"


def test_a_result_that_was_not_typed_is_asked_for_and_never_assumed(gm):
    gm.start("critical", sample=True).quick("mara operates dov 2")
    assert [work.result for work in gm.session.campaign.work] == [None, None]


def test_settings_that_are_only_named_open_their_dialog(gm):
    gm.start("critical", *PARTY).quick("calendar")
    assert (gm.dialog.windowTitle(), gm.session.undo_label) == ("Calendar", "")
    gm.press("Escape")


@pytest.mark.parametrize(("text", "health"), [("tam +3", 13), ("tam -3", 7), ("tam 3", 7), ("-3", 7)])
def test_a_plus_heals_and_any_other_number_harms(gm, text, health):
    gm.start("critical", *PARTY, {"do": "damage", "who": "Tam", "amount": 10}).quick(text)
    assert gm["Tam"]["health"] == health


def test_a_roll_stays_while_the_line_is_typed_and_is_what_enter_applies(gm, monkeypatch):
    faces = iter([2, 5, 1, 1])
    monkeypatch.setattr("random.randint", lambda low, high: next(faces))
    gm.start("critical", *PARTY).press("Ctrl+K")
    gm.type("tam 2d6+1 bleed 2")
    assert "2d6 (7) + 1 = 8" in gm.page.clock.quick.outcome.text()
    gm.press("Return")
    assert (gm["Tam"]["health"], gm["Tam"]["bleeding"]) == (12, 2)
    gm.quick("tam 2d6")
    assert gm["Tam"]["health"] == 10


def test_several_actions_are_one_step_to_undo(gm):
    gm.start("critical", *PARTY).quick("tam 3, mara 5")
    assert (gm["Tam"]["health"], gm["Mara"]["health"]) == (17, 15)
    gm.press("Ctrl+Z")
    assert (gm["Tam"]["health"], gm["Mara"]["health"]) == (20, 20)


def test_a_name_alone_selects(gm):
    gm.start("critical", *PARTY).quick("mar")
    assert (gm.page.ward.foot.name.text(), gm.session.undo_label) == ("Mara", "")


@pytest.mark.parametrize(
    ("text", "reason"), [("tam +3", "no healing by a number"), ("+3", "no healing by a number")]
)
def test_a_plus_that_cannot_heal_is_refused(gm, text, reason):
    gm.start("bedrest", {"do": "add", "name": "Tam"}).quick(text)
    assert (reason in gm.page.clock.quick.outcome.text(), gm.session.undo_label) == (True, "")


def test_the_next_line_replaces_one_that_was_refused(gm):
    gm.start("critical", *PARTY).quick("xyzzy")
    gm.press("End")
    gm.quick("tam 5")
    assert gm["Tam"]["health"] == 15


def test_a_line_is_for_whoever_is_selected_at_enter(gm):
    gm.start("critical", *PARTY).press("Ctrl+K")
    gm.type("5")
    gm.press("Ctrl+Down", "Return")
    assert (gm["Tam"]["health"], gm["Mara"]["health"]) == (20, 15)


def test_a_skip_of_days_offers_rest(gm):
    gm.start("bedrest", {"do": "add", "name": "Tam"}, {"do": "wound", "who": "Tam", "levels": 2}).press(
        "Ctrl+K"
    )
    gm.type("+3d")
    assert "Add “rest”" in gm.page.clock.quick.outcome.text()
    gm.type(" rest")
    assert "Tam has rested 3 days" in gm.page.clock.quick.outcome.text()


def test_a_day_that_passes_offers_rest_to_one_who_is_away(gm):
    gm.start("bedrest", {"do": "add", "name": "Tam"}).quick("tam 1, tam away")
    gm.press("N")
    assert gm.field("Tam, away from the party, rests meanwhile").isChecked()
    gm.press("Escape")


def test_the_time_menu_wakes_the_camp(gm):
    gm.start("critical", *PARTY, {"do": "rest"}).page.commands.open({"do": "wake_camp"})
    gm.press("Return")
    assert gm.status["work"] == []
