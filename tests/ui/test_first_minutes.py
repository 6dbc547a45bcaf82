"""From the welcome page to a party, and a bestiary in the window."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.table import SYSTEMS
from tracker.ui.dialogs.party import PartyDialog

BESTIARY = "Monster,CR,AC,HP\nBog Hag,3,17,52 (8d8+16)\nMarsh Eel,1/4,12,9 (2d8)"


class Clicks(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.MouseButtonPress and watched.isWidgetType()
        return False


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.press("Ctrl+V")


def party(gm):
    pool = gm.session.system.sheets.pools[0]
    return [(sheet.name, pool.maximum(sheet)) for sheet in gm.session.campaign.party]


def open_grid(gm, game):
    gm.start(game).menu("Party", "Add several")


def test_four_characters_are_four_clicks_from_the_welcome_page(gm):
    gm.launch()
    QApplication.instance().installEventFilter(clicks := Clicks())
    gm.click("New campaign")
    gm.type("The Salt Road")
    gm.click("Critical Injuries")
    gm.click("Create")
    for name, health in (("Mara", 14), ("Dov", 16), ("Tam", 12), ("Ilse", 10)):
        gm.type(name)
        gm.press("Tab")
        gm.type(str(health))
        gm.press("Down")
    gm.click("Add 4 characters")
    QApplication.instance().removeEventFilter(clicks)
    assert (clicks.count, party(gm)) == (4, [("Mara", 14), ("Dov", 16), ("Tam", 12), ("Ilse", 10)])
    gm.press("Ctrl+Z")
    assert party(gm) == []


def test_no_game_is_chosen_for_the_gm(gm):
    gm.launch().press("Ctrl+N")
    gm.type("Road")
    gm.press("Return")
    assert gm.session is None
    assert "If it is not here" in gm.words
    second = list(gm.dialog.games.cards)[1]
    gm.press("Right", "Return")
    assert (gm.session.system.info.id, type(gm.dialog)) == (second, PartyDialog)
    gm.press("Escape")


@pytest.mark.parametrize("game", SYSTEMS)
def test_a_row_of_the_grid_makes_a_character_in_every_game(gm, game):
    open_grid(gm, game)
    gm.type("Dov")
    for box in [box for box in gm.dialog.form.inputs()[1:] if box.field.required]:
        gm.fill(box.field.label, "9")
    gm.press("Return")
    assert [sheet.name for sheet in gm.session.campaign.party] == ["Dov"]


def test_pasted_rows_fill_the_grid_and_a_bad_cell_is_pointed_out(gm):
    open_grid(gm, "critical")
    paste(gm, "".join(f"Hero {number}\t{number}\n" for number in range(1, 6)) + "Dov\tlots\n")
    gm.press("Return")
    assert (party(gm), QApplication.focusWidget().text()) == ([], "lots")
    gm.fill("Max Health", "16", nth=5)
    gm.press("Return")
    assert party(gm)[-2:] == [("Hero 5", 5), ("Dov", 16)]


def test_rows_under_headings_go_through_the_preview(gm):
    open_grid(gm, "critical")
    paste(gm, "HP\tName\n9/16\tDov")
    gm.click("Import 1 character")
    assert (gm.dialog, party(gm), gm["Dov"]["health"]) == (None, [("Dov", 16)], 9)


@pytest.mark.parametrize(("answer", "counts"), [("Kinds of foe", (2, 0)), ("Characters", (0, 2))])
def test_a_roster_that_looks_like_a_bestiary_asks_which_it_is(gm, answer, counts):
    paste(gm.start("srd5"), BESTIARY)
    gm.click(answer)
    gm.press("Return")
    assert (len(gm.session.campaign.bestiary), len(party(gm))) == counts


def test_imported_kinds_can_be_found_edited_and_removed(gm):
    rows = [{"name": "Bog Hag", "points": 52, "ac": 17}, {"name": "Marsh Eel", "points": 9}]
    gm.start("basic", {"do": "foe_kind", "rows": rows}).menu("Campaign", "Bestiary")
    gm.type("hag")
    assert gm.listed(gm.dialog.list) == ["Bog Hag: Hit Points 52 · AC 17"]
    gm.click("Edit")
    gm.fill("AC", "18")
    gm.press("Return")
    assert gm.listed(gm.dialog.list) == ["Bog Hag: Hit Points 52 · AC 18"]
    gm.click("Remove")
    assert [kind.name for kind in gm.session.campaign.bestiary] == ["Marsh Eel"]
    gm.press("Escape")


def test_four_goblins_with_initiative_are_three_letters_a_count_and_enter(gm):
    gm.start("srd5").menu("Party", "Add foes")
    gm.type("gob")
    gm.press("Tab")
    gm.type("4")
    gm.press("Return")
    assert party(gm) == [(f"Goblin Warrior {number}", 10) for number in range(1, 5)]
    assert all(3 <= sheet.initiative <= 22 for sheet in gm.session.campaign.party)  # d20 + 2


def test_a_new_squads_stim_break_offers_consumables_and_hands_them_out(gm):
    tank = {"do": "add", "name": "Tank", "max_hits": 20}
    gm.start("squad", tank, {"do": "damage", "who": "Tank", "amount": 15}).press("S")
    assert "The squad has no consumables." in gm.words
    gm.fill("Hot Patch I to add", "3")
    gm.click("Suggest")
    gm.click("Take the Stim Break")
    assert [item.count for item in gm.session.campaign.stock] == [2]
    assert gm["Tank"]["hits"] > 5
