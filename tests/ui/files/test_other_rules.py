"""The page and the menus follow the session when its rules become others."""

import copy

import pytest

from tests.fixtures.campaigns import health, hurt
from tests.table import SYSTEMS
from tracker.session.session import Session
from tracker.storage.backups import backups_of
from tracker.storage.places import campaigns_folder


@pytest.fixture
def squad_in_its_place(gm, path):
    gm.launch(path).session.commit(hurt())
    other = path.with_name("Other")
    Session.create(other, SYSTEMS["squad"], "Harbor", [{"do": "add", "name": "Tank", "max_hits": 20}]).close()
    other.replace(path)
    gm.controller.files.check_outside_changes()
    gm.settle()
    assert "Another campaign, “Harbor”" in gm.words
    gm.click("Use the file's")


@pytest.mark.usefixtures("squad_in_its_place")
def test_another_systems_campaign_in_the_file_gets_its_own_page_and_menus(gm):
    gm.quick("tank 3")
    assert (gm["Tank"]["hits"], gm.window.windowTitle()) == (17, "Harbor – Sawbones")
    gm.menu("Recovery", "Lockdown")
    gm.press("Escape")


@pytest.mark.usefixtures("squad_in_its_place")
def test_the_campaign_that_gave_way_is_restored_to_a_file_of_its_own(gm, path):
    theirs = path.read_bytes()
    gm.menu("Campaign", "Restore")
    gm.dialog.view.selectRow([one.reason for one in backups_of(gm.session.document.id)].index("conflict"))
    gm.press("Return")
    assert "another campaign" in gm.words
    gm.press("Return")
    assert (health(gm.session), gm.session.path.parent, path.read_bytes()) == (
        499,
        campaigns_folder(),
        theirs,
    )


def change_rules(session):
    session.system = copy.copy(session.system)
    session.announce()


def test_the_selection_the_keys_and_the_players_screen_outlast_a_change_of_rules(gm, path):
    gm.launch(path).select("Mara")
    gm.press("F5")
    before, screen = gm.page, gm.controller.sharing.screen
    change_rules(gm.session)
    gm.settle()
    assert (gm.page is before, gm.page.view_model.system) == (False, gm.session.system)
    assert (gm.controller.sharing.screen, screen.isVisible()) == (screen, True)
    gm.press("D")
    gm.type("2")
    gm.press("Return")
    assert gm["Mara"]["health"] == 10


def test_a_dialog_of_the_old_rules_is_closed(gm, path):
    gm.launch(path).press("D")
    change_rules(gm.session)
    gm.settle()
    assert gm.dialog is None


def test_a_step_that_changes_the_rules_still_asks_about_its_prompt(gm, path):
    session = gm.launch(path).session
    session.listeners.insert(0, lambda: setattr(session, "system", copy.copy(session.system)))
    gm.page.commands.commit(
        {"do": "injure", "who": "Dov", "name": "Gash", "timer": "1m"}, {"do": "advance", "by": "1h"}
    )
    del session.listeners[0]
    gm.settle()
    gm.choose("What happens", "Dies")
    gm.press("Return")
    assert (gm["Dov"]["dead"], gm.page.view_model.characters["c-1"].sheet.dead) == (True, True)
