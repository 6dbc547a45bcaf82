"""Rolls are entered by the keys that a GM would try, and none is assumed."""

from tests.contract.stories import SYSTEMS
from tests.ui.test_eraser import click

ISK, ODILE = ({"do": "add", "name": name, "max_hp": 30, "level": 3} for name in ("Isk", "Odile"))
BRAM = {"do": "add", "name": "Bram", "max_hp": 30}


def test_a_short_rest_takes_each_characters_dice_one_at_a_time(gm):
    hurt = {"do": "damage", "who": ["Isk", "Odile"], "amount": 20}
    gm.start("srd5", ISK, ODILE, hurt, systems=SYSTEMS).press("R", "Return")
    gm.type("2 11")
    assert "1d8 gives 1 to 8, not 11" in gm.words
    gm.press("Backspace", "Backspace")
    gm.type("7  4")  # a space in an empty box spends no more
    gm.press("Return")
    assert [gm[name]["pools"]["hp"] for name in ("Isk", "Odile")] == [10 + 2 + 7, 10 + 4]


def test_a_rulebooks_care_offers_whoever_has_the_turn_and_waits_for_its_outcome(gm):
    fight = {"do": "fight", "initiative": {"Bram": 20, "Odile": 10, "Isk": 5}}
    dying = {"do": "damage", "who": "Isk", "amount": 30}
    gm.start("srd5", ISK, ODILE, BRAM, dying, fight, systems=SYSTEMS)
    party = gm.page.view_model.state
    gm.page.commands.open({"do": "stabilize", "who": party.anyone("Isk").id})
    gm.settle()
    assert gm.field("Healer").field.value == party.anyone("Bram").id
    gm.press("Return")
    assert "Outcome: choose Success or Failure." in gm.words
    gm.press("F", "Return")
    assert gm.dialog is None


def test_a_letter_picks_the_result_in_a_change_dialog_as_in_the_steps_own(gm):
    gm.start("bedrest", *({"do": "add", "name": name} for name in ("Oda", "Sten")))
    gm.quick("oda 6")
    gm.page.commands.apply([{"do": "treat", "who": "Oda", "healer": "Sten", "result": "failure"}])
    gm.settle()
    click(gm, "fails to treat Oda", "Change")
    gm.type("s")
    assert (gm.field("Character").currentText(), gm.field("Result").field.value) == ("Oda", "success")
    gm.press("Escape")


def test_a_broken_long_rest_is_offered_again_at_once_with_its_time_left(gm):
    rest = {"do": "long_rest", "who": ["Isk"]}
    woken = ({"do": "advance", "by": "3h"}, {"do": "damage", "who": "Isk", "amount": 2})
    gm.start("srd5", ISK, rest, *woken, systems=SYSTEMS).press("L")
    assert "goes on for 6 h" in gm.words  # 8 − 3, and one more for the break
    assert gm.field("Start").currentText() == "now"
    gm.press("Escape")


def test_care_is_not_offered_by_someone_who_has_the_turn_but_is_down(gm):
    fight = {"do": "fight", "initiative": {"Isk": 20, "Odile": 10}}
    gm.start("srd5", ISK, ODILE, {"do": "damage", "who": "Isk", "amount": 30}, fight, systems=SYSTEMS)
    gm.page.commands.open({"do": "stabilize", "who": gm.page.view_model.state.anyone("Isk").id})
    gm.settle()
    assert gm.field("Healer").currentText() == "Odile"
    gm.press("Escape")


def test_booking_a_rest_asks_about_bleeding_and_can_end_it(gm):
    cut = {"do": "injure", "who": "Tam", "name": "Cut", "bleeding": 1, "recovery": "7d"}
    gm.start("critical", {"do": "add", "name": "Tam", "max_health": 20}, cut).press("R")
    assert len(gm.dialog.proposal.start.steps) == 1
    gm.click("Tam's Bleeding")
    assert len(gm.dialog.proposal.start.steps) == 2
    gm.press("Ctrl+Return")
    assert not gm["Tam"]["bleeding"]
