"""The menus are short, and all that they leave out is still within reach."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QMenu

from tests.table import SYSTEMS
from tracker.ui.window_command import WindowCommand, commands_named


def entries(gm):
    """Every line of every menu and submenu. The list of recent campaigns is one, and the bar's overflow none."""
    bar = gm.window.menuBar()
    menus = (menu for menu in bar.findChildren(QMenu) if menu.title() and menu.menuAction().isVisible())
    lines = (line for menu in menus if menu.title() != "Recent" for line in menu.actions())
    return [line for line in lines if line.isVisible() and not line.isSeparator()]


def keys_in_force(gm):
    actions = (*entries(gm), *gm.window.centralWidget().actions())
    return [key.toString() for action in actions if action.isVisible() for key in action.shortcuts()]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_menus_are_under_fifty_items_and_no_key_has_two_uses(gm, rules):
    gm.start(rules, sample=True)
    for steps in ([], [{"do": "fight"}]):
        if steps:
            gm.session.commit(steps)
        assert len(entries(gm)) < 50, [line.text() for line in entries(gm)]
        assert len(keys := keys_in_force(gm)) == len(set(keys))  # Qt ignores such a key


@pytest.mark.parametrize("rules", ["critical", "squad", "srd5", "fate"])
def test_what_is_in_no_menu_is_found_by_name(gm, rules):
    gm.start(rules, sample=True)
    quick = gm.page.clock.quick
    for steps in ([], [{"do": "fight"}]):
        if steps:
            gm.session.commit(steps)
        gm.press("Ctrl+K")
        for command in gm.page.commands.of_the_window:
            if command.exists(fighting=bool(steps)) and not command.in_menu:
                quick.setText(typed := command.title.removesuffix("…"))
                quick.textEdited.emit(typed)
                said = quick.outcome.text()
                if command.by_name:
                    assert command.title in said.splitlines()[0]
                else:
                    assert quick._reply.understood or (command.why_not() and command.why_not() in said)
        gm.press("Escape")


def test_what_does_not_apply_is_dimmed_and_its_key_still_says_why(gm):
    gm.start("critical")
    party = next(menu for menu in gm.window.menuBar().findChildren(QMenu) if menu.title() == "&Party")
    party.popup(QPoint())
    dimmed = [line.text() for line in party.actions() if not line.isEnabled()]
    party.close()
    gm.settle()
    assert dimmed == ["Edit the character…", "Add a condition…"]

    gm.press("Q")
    assert gm.controller.status.message.text() == "Add a character first."


def test_a_key_that_is_in_no_menu_is_off_under_a_dialog(gm):
    gm.start("critical", {"do": "add", "name": "Kit", "max_health": 9})
    gm.press("Ctrl+/", "Shift+H", "Escape")
    before = gm.session.campaign.now
    assert gm.session.undo_label != "Advance"

    gm.press("Shift+H")
    assert gm.session.campaign.now == before + 3600


def test_the_arrows_go_through_every_command(gm):
    gm.start("critical").press("Ctrl+K", "Down", "Up", "Return")

    assert gm.dialog.windowTitle() == "About Sawbones"
    gm.press("Escape")


def test_a_name_comes_before_a_command_of_one_word(gm):
    gm.start("critical", *({"do": "add", "name": name, "max_health": 9} for name in ("Kit", "Close")))
    gm.select("Kit")
    gm.quick("close")

    assert gm.page.view_model.current.sheet.name == "Close"


def test_a_slip_of_two_keys_names_no_command():
    close = WindowCommand("Close", print)

    assert (commands_named("cl", [close]), commands_named("clo", [close])) == ([], [close])


def test_a_right_click_on_the_clock_moves_it(gm):
    gm.start("critical")
    before = gm.session.campaign.now
    gm.page.clock.customContextMenuRequested.emit(QPoint())
    assert QApplication.activePopupWidget()
    gm.menu("Next minute")

    assert gm.session.campaign.now == before + 60


@pytest.mark.parametrize(("rules", "number"), [("fate", "9"), ("blades", "2")])
def test_a_hit_offers_the_names_that_were_typed_before_and_still_takes_a_number_first(gm, rules, number):
    gm.start(rules, sample=True)
    first, *_, last = gm.session.campaign.party
    harm = {"do": "hit", "shifts": 1, "pool": "mental"} if rules == "fate" else {"do": "suffer"}
    gm.session.commit([{**harm, "who": first.id, "name": "Scalded hand"}])
    gm.select(last.name)
    gm.press("D")
    gm.type("scal")
    assert gm.dialog.picking.picking.lit.name == "Scalded hand"
    gm.press("Escape", "D")
    gm.type(number)
    assert (gm.dialog.picking, gm.dialog.focusWidget().text()) == (None, number)
    gm.press("Escape")


def test_harm_keeps_the_place_that_is_given_for_it(gm):
    gm.start("blades", sample=True).press("D")
    gm.fill("Name", "Scald")
    gm.fill("Location", "left foot")
    gm.press("Return")

    injuries = (injury for sheet in gm.session.campaign.party for injury in sheet.injuries)
    assert [injury.location for injury in injuries if injury.name == "Scald"] == ["left foot"]


def test_a_typed_hit_still_takes_its_number_first(gm):
    gm.start("fate", sample=True)
    gm.quick("juno hit 2")

    assert (gm.dialog, gm.session.undo_label) == (None, "Hit: Juno")
