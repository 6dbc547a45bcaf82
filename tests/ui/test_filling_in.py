"""Where the focus goes in a dialog, and what becomes of what is typed there."""

import pytest

from tests.ui.test_window import DYING, party


@pytest.mark.parametrize("pick", [lambda gm: gm.click("More time"), lambda gm: gm.press("M")])
def test_a_choice_that_brings_up_a_box_moves_the_focus_to_it(gm, pick):
    gm.start("critical", *party("Cyr"), DYING).quick("+2h")
    pick(gm)
    gm.type("3h")
    gm.press("Return")
    assert gm["Cyr"]["injuries"][0]["deadline"] == "Day 1 13:00:00"


def test_arrows_pass_over_a_choice_that_brings_up_a_box(gm):
    gm.start("critical", *party("Cyr"), DYING).quick("+2h")
    gm.press("Right", "Right", "Right", "Right", "Return")
    assert gm.session.journal[-1].text == "Cyr survives Gash."


def test_the_dialog_grows_when_a_refusal_gets_longer(gm):
    gm.start("critical", *party("Cyr"), DYING).quick("+2h")
    gm.press("M", "Return")
    gm.type("2")
    form = gm.dialog.form
    assert "not a length of time" in gm.words
    assert form.height() <= form.parentWidget().height()
    gm.press("Escape")


def test_the_face_of_a_die_is_multiplied_as_the_rules_say(gm):
    arm = {"do": "injure", "who": "Ana", "name": "Arm", "treatment_required": True}
    gm.start("critical", *party("Ana"), arm).press("M")
    gm.type("3")
    assert "It takes 30 minutes" in gm.words
    gm.type("0")
    assert "on the die" not in gm.words
    gm.press("Escape")


def test_editing_an_item_starts_at_its_count(gm):
    gm.start("squad", {"do": "stock", "item": "Medkit", "heals": 4, "count": 1})
    gm.page.commands.open({"do": "stock", "item": "Medkit"})
    gm.settle()
    gm.type("5")
    gm.press("Return")
    assert gm.status["stock"] == {"Medkit": 6}


TEMPLATES = [
    {"do": "template", "name": "Gut wound", "timer": "1d6 hours"},
    {"do": "template", "name": "Slit throat", "timer": "1d6 rounds"},
]


def test_a_number_typed_over_a_templates_dice_is_the_roll(gm):
    gm.start("critical", *party("Ana"), *TEMPLATES).press("I")
    gm.type("Gut wound")
    gm.fill("Death timer", "4")
    gm.press("Return")
    assert gm["Ana"]["injuries"][0]["deadline"] == "Day 1 12:00:00"


def test_a_roll_for_one_template_does_not_pass_to_another(gm):
    gm.start("critical", *party("Ana"), *TEMPLATES).press("I")
    gm.type("Gut wound")
    gm.press("Ctrl+R")
    gm.fill("Name", "Slit throat")
    assert gm.field("Death timer").text() == "1d6 rounds"
    gm.press("Escape")


def test_a_fault_in_a_list_of_rolls_is_named_by_its_box(gm):
    gm.start("critical", *party("Ana"), {"do": "damage", "who": "Ana", "amount": 4})
    gm.menu("Recovery", "Catch up")
    gm.type("1.5")
    assert f"{gm.dialog.form.inputs()[0].field.label} must be a whole number" in gm.words
    gm.press("Escape")


def test_a_number_too_many_is_refused_and_not_joined_to_the_last(gm):
    gm.start("critical", {"do": "add", "name": "Tam", "max_health": 20}).press("H")
    gm.type("9 ")
    assert "must be" not in gm.words
    gm.type("14")
    assert "must be a whole number" in gm.words
    gm.press("Escape")
