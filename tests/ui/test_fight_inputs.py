"""The commonest jobs of a 5E fight, and how many inputs each takes. `gm.keys` counts all but the values typed."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.fights import party
from tests.ui.test_fight import cells, previews
from tracker.ui.fight.model import Column

HEROES = party("srd5", "Wren", "Bram", "Mara", most=24)
ORDER = {"do": "fight", "initiative": {"Wren": 17, "Bram": 12, "Mara": 8}}
GOBLIN = {"do": "foe_kind", "name": "Gobbler", "points": 10, "dice": "3d6", "ac": 15, "initiative_bonus": 2}


def turn(gm):
    return gm.status["fight"]["round"], gm.status["fight"]["turn"]


def point(gm, row, column=Column.NAME):
    table = gm.page.fight.table
    return table.visualRect(table.model().index(row, column)).center()


def test_from_the_party_to_round_one_with_four_goblins_is_one_dialog(gm):
    gm.start("srd5", *HEROES, GOBLIN)
    gm.press("J")
    gm.type("17 12 8 gobb")
    gm.press("Tab")
    gm.type("4")
    gm.press("Return")
    goblins = [gm[f"Gobbler {number}"] for number in range(1, 5)]
    assert (gm.dialog, gm.keys, turn(gm)[0], len(gm.status["fight"]["order"])) == (None, 3, 1, 7)
    assert {goblin["initiative"] for goblin in goblins} in [{total} for total in range(3, 23)]
    assert cells(gm, Column.POOL).count("10 / 10") == 4
    gm.press("Ctrl+Z")
    assert (gm.status["fight"], len(gm.status["party"])) == (None, 3)


def test_typed_dice_are_rolled_for_each_foe_and_applied_as_shown(gm):
    gm.start("srd5", *HEROES)
    gm.press("J")
    gm.fill("Wren's initiative", "d20+30")
    gm.fill("Bram's initiative", "12.5")
    gm.fill("Foe", "Zealot")
    gm.fill("How many", "6")
    gm.fill("Max Hit Points", "20d100")
    shown = gm.words
    gm.press("Return")
    points = [text.split()[0] for text in cells(gm, Column.POOL)[3:]]
    assert f"Rolled Hit Points {', '.join(points)}" in shown
    assert len(set(points)) > 1
    assert (f"Rolled initiative {gm['Wren']['initiative']}" in shown, gm["Bram"]["initiative"]) == (
        True,
        12.5,
    )


def test_a_delay_is_ctrl_i_the_new_initiative_and_enter(gm):
    gm.start("srd5", *HEROES, ORDER, {"do": "next_turn"})
    gm.press("Ctrl+I")
    gm.type("7.5")
    gm.press("Return")
    assert (gm.keys, turn(gm), cells(gm, Column.TURN)) == (2, (1, "Mara"), ["17", "8", "7.5"])


def test_prone_is_q_its_first_letters_and_enter(gm):
    gm.start("srd5", *HEROES, ORDER)
    gm.press("Q")
    gm.type("pro")
    gm.press("Return")
    assert (gm.dialog, gm.keys, cells(gm, Column.STATE)[0].startswith("Prone: ")) == (None, 2, True)


def test_a_death_save_is_the_number_and_enter_and_only_while_one_waits(gm):
    gm.start("srd5", *HEROES, ORDER, {"do": "damage", "who": "Bram", "amount": 24})
    gm.press("Space")
    assert (gm.dialog, turn(gm), "type the 1d20" in cells(gm, Column.STATE)[1]) == (None, (1, "Bram"), True)
    gm.type("21")
    assert "cannot show 21" in gm.page.fight.hint.text()
    gm.press("Escape")
    gm.keys = 0
    gm.type("12")
    assert "0 → 1" in previews(gm)[0]
    gm.press("Return")
    assert (gm.keys, gm["Bram"]["pools"]["successes"], gm["Bram"]["pools"]["failures"]) == (1, 1, 0)
    assert "1 of 3" in cells(gm, Column.STATE)[1]
    gm.type("12")
    gm.press("Return")  # harm at 0 HP is a failed save
    assert (gm["Bram"]["pools"]["successes"], gm["Bram"]["pools"]["failures"]) == (1, 1)


def test_a_campaign_that_is_opened_in_mid_fight_starts_on_whoever_owes_a_roll(gm):
    gm.start(
        "srd5", *HEROES, ORDER, {"do": "damage", "who": "Bram", "amount": 24}, *[{"do": "next_turn"}] * 2
    )
    assert turn(gm) == (1, "Mara")
    gm.type("12")
    gm.press("Return")
    assert gm["Bram"]["pools"]["successes"] == 1


def test_alt_and_an_arrow_or_dragging_settles_a_tie(gm):
    gm.start("srd5", *HEROES, {"do": "fight", "initiative": dict.fromkeys(("Wren", "Bram", "Mara"), 9)})
    gm.press("Alt+Up", "Alt+Down")
    assert (cells(gm, Column.NAME), turn(gm)) == (["Bram", "Wren", "Mara"], (1, "Bram"))
    viewport, start, end = gm.page.fight.table.viewport(), point(gm, 2), point(gm, 0)
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=end)
    assert (cells(gm, Column.NAME), cells(gm, Column.TURN)) == (["Mara", "Bram", "Wren"], ["9"] * 3)


def test_a_double_click_on_the_markers_column_gives_the_turn(gm):
    gm.start("srd5", *HEROES, ORDER)
    QTest.mouseDClick(
        gm.page.fight.table.viewport(), Qt.MouseButton.LeftButton, pos=point(gm, 2, Column.TURN)
    )
    assert turn(gm) == (1, "Mara")
    assert "has acted" in cells(gm, Column.NAME, Qt.ItemDataRole.AccessibleTextRole)[0]


def test_a_row_says_what_an_injury_does_and_not_when_it_heals(gm):
    ribs = {"do": "injure", "who": "Kit", "name": "Cracked ribs", "effect": "−10 to all tests"}
    gm.start("critical", *party("critical", "Kit"), ribs, {"do": "fight"})
    assert cells(gm, Column.STATE) == ["Cracked ribs: −10 to all tests"]


def test_a_fireball_on_six_of_whom_two_saved_is_one_dialog(gm):
    gm.start("srd5", *HEROES, {"do": "foes", "name": "Brute", "count": 3, "max_hp": 24}, ORDER)
    gm.press("Ctrl+A", "D")
    gm.type("15")
    for tick in [box for box in gm.dialog.form.inputs() if box.field.path == ("half",)][:2]:
        tick.click()
    gm.press("Return")
    assert (gm.dialog, sorted(cells(gm, Column.POOL))) == (None, ["17 / 24"] * 2 + ["9 / 24"] * 4)
