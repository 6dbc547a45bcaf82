"""A fight at the real window. Every key counts here, those of names and numbers too."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest

from tests.fights import BUILT_IN, foes, lost, party
from tests.table import SYSTEMS
from tracker.ui.fight.model import Column
from tracker.ui.players.board import board
from tracker.ui.theme import apply_theme

every_system = pytest.mark.parametrize("system", BUILT_IN)
ORDER = {"do": "fight", "initiative": {"Kit": 9, "Tom": 7, "Ana": 1}}
TEMPLATES = {"tiered": {"tier": "harmful"}, "bedrest": {"levels": 1}}


def fighting(gm, system="critical", *steps):
    return gm.start(system, *party(system, "Kit", "Tom", "Ana"), ORDER, *steps)


def keys(gm, *presses):
    """Press keys, and type what is in a list. Returns how many keys that was."""
    for one in presses:
        gm.type(one[0]) if isinstance(one, list) else gm.press(one)
    return sum(len(one[0]) if isinstance(one, list) else 1 for one in presses)


def cells(gm, column, role=Qt.ItemDataRole.DisplayRole):
    model = gm.page.fight.table.model()
    return [model.index(row, column).data(role) for row in range(model.rowCount())]


def previews(gm):
    return [" ".join(text for _, text in line) for line in gm.page.fight.entry.previews.values()]


@every_system
def test_a_hit_is_the_number_and_enter_and_on_anyone_else_a_name_more(gm, system):
    fighting(gm, system)
    keys(gm, ["2"], "Return")
    keys(gm, "Ctrl+K", ["tom 3"], "Return")
    keys(gm, ["1"], "Return")  # the keyboard is back at the table, on the one who was hit
    assert [lost(system, gm[name]) for name in ("Kit", "Tom", "Ana")] == [2, 4, 0]


@every_system
def test_four_bandits_take_at_most_twenty_keys_and_more_of_them_fewer(gm, system):
    fighting(gm, system)
    numbers = "4 8" if SYSTEMS[system].sheets.pools else "4"
    assert keys(gm, "J", ["Bandit"], "Tab", [numbers], "Return") <= 20
    keys(gm, "J", ["ban"], "Return")
    assert cells(gm, Column.NAME)[3:] == [f"Bandit {number}" for number in range(1, 6)]
    assert set(cells(gm, Column.POOL)[3:]) == {"8 / 8" if SYSTEMS[system].sheets.pools else "Healthy"}


@every_system
def test_a_known_condition_or_injury_is_one_key_its_first_letters_and_enter(gm, system):
    stunned = {"do": "condition", "who": "Ana", "name": "Stunned", "lasts": "2 rounds"}
    fighting(gm, system, stunned, {"do": "template", "name": "Lost finger", **TEMPLATES.get(system, {})})
    keys(gm, "Q", ["stu"], "Return")
    assert (gm.dialog, cells(gm, Column.STATE)[0]) == (None, "Stunned: Cannot act · 2 rounds")
    keys(gm, SYSTEMS[system].action(SYSTEMS[system].injuries.action).key, ["los"], "Return")
    assert (gm.dialog, "Lost finger" in cells(gm, Column.STATE)[0]) == (None, True)


@pytest.mark.parametrize(
    ("system", "rest"),
    [
        ("critical", {"do": "rest"}),
        ("tiered", {"do": "full_rest"}),
        ("squad", {"do": "r_and_r"}),
        ("bedrest", {"do": "rest", "days": 5}),
    ],
)
def test_from_the_sleeping_camp_to_round_one_is_two_keys(gm, system, rest):
    gm.start(system, *party(system, "Kit", "Tom"), rest, {"do": "advance", "by": "1h"})
    assert gm["Kit"]["busy"]
    keys(gm, "J", "Return")
    assert (gm["Kit"]["busy"], gm["Tom"]["busy"], gm.page.clock.round.text()) == (False, False, "Round 1")
    keys(gm, "N", "Space")
    assert gm.status["fight"]["round"] == 3


def test_a_squad_hit_with_armor_lost_and_a_wound_is_one_dialog_and_the_row_shows_dr(gm):
    armor = [{"name": "Plate", "dr": {"Ballistic": 4}}]
    gm.start("squad", {"do": "add", "name": "Tank", "max_hits": 20, "armor": armor}, {"do": "fight"})
    assert "Ballistic 4" in cells(gm, Column.OTHERS)[0]
    keys(gm, "D", ["12"], "Tab", ["b"], "Tab", ["1"], "Tab", "Space", "Tab", ["Gut shot"], "Return")
    assert (gm["Tank"]["hits"], [one["name"] for one in gm["Tank"]["injuries"]]) == (12, ["Gut shot"])
    assert "Ballistic 3" in cells(gm, Column.OTHERS)[0]
    keys(gm, ["5 ball"], "Return")
    assert gm["Tank"]["hits"] == 10


@pytest.mark.parametrize("system", ["critical", "tiered", "squad"])
def test_a_row_previews_sums_dice_and_healing_and_applies_what_it_showed(gm, system):
    fighting(gm, system)
    keys(gm, ["4+3"])
    assert (previews(gm)[0].startswith("20 → 13"), lost(system, gm["Kit"])) == (True, 0)
    keys(gm, "Return", ["+2"], "Return", ["-1"], "Return")
    assert lost(system, gm["Kit"]) == 6
    keys(gm, ["2d6"])
    shown = previews(gm)[0]
    keys(gm, "Return")
    rolled = lost(system, gm["Kit"]) - 6
    assert shown.startswith(f"14 → {14 - rolled} 2d6")


def test_several_rows_take_a_line_together_as_one_step(gm):
    fighting(gm)
    keys(gm, "Down", "Shift+Down", ["6"])
    assert [line[:7] for line in previews(gm)] == ["20 → 14"] * 2
    keys(gm, "Return")
    assert cells(gm, Column.POOL) == ["20 / 20", "14 / 20", "14 / 20"]
    keys(gm, "Ctrl+Z")
    assert cells(gm, Column.POOL) == ["20 / 20"] * 3


def test_a_line_that_is_not_understood_says_what_was_expected_and_changes_nothing(gm):
    fighting(gm)
    before = gm.session.campaign
    keys(gm, ["5 xyzzy"], "Return")
    assert "“xyzzy” does not fit" in gm.page.fight.hint.text()
    keys(gm, "Escape")
    assert (gm.session.campaign, gm.page.fight.table.hasFocus()) == (before, True)


def test_rows_keep_their_places_and_a_screen_reader_is_told_whose_each_cell_is(gm):
    fighting(gm, "critical", foes("critical", 2, initiative=8))
    QAbstractItemModelTester(model := gm.page.fight.table.model(), model)
    order = cells(gm, Column.NAME)
    gm.quick("bandit 1 8")
    gm.session.commit([{"do": "injure", "who": "Ana", "name": "Gash", "timer": "12s"}])
    keys(gm, "Space")
    assert cells(gm, Column.NAME) == order == ["Kit", "Bandit 1", "Bandit 2", "Tom", "Ana"]
    spoken = cells(gm, Column.NAME, Qt.ItemDataRole.AccessibleTextRole)
    assert spoken[1:3] == [
        "Bandit 1, foe, has acted, Health 0 / 8, Down",
        "Bandit 2, foe, has the turn, Health 8 / 8",
    ]
    assert spoken[4] == "Ana, Health 20 / 20, Gash, dies in 2 rounds"


def test_a_click_on_a_counter_in_a_row_changes_it(gm):
    fighting(gm, "critical", {"do": "bleed", "who": "Tom", "by": 2})
    table = gm.page.fight.table
    cell = table.visualRect(table.model().index(1, Column.STATE))
    points = (cell.center().__class__(x, cell.center().y()) for x in range(cell.x(), cell.right(), 4))
    plus = next(point for point in points if (table.spot_at(point) or {}).get("by") == 1)
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=plus)
    assert gm["Tom"]["bleeding"] == 3


def test_a_foe_with_no_pool_is_down_when_the_gm_says(gm):
    fighting(gm, "bedrest", foes("bedrest", 1, initiative=8))
    keys(gm, "Down", ["9"], "Return")
    assert not gm["Bandit"]["down"]
    keys(gm, "Shift+D", "Space")
    assert (gm["Bandit"]["down"], gm.status["fight"]["turn"]) == (True, "Tom")


@every_system
@pytest.mark.parametrize(("percent", "combatants"), [(100, 16), (150, 8)])
def test_the_table_fits_a_laptop(gm, system, percent, combatants):
    fighting(gm, system, foes(system, combatants - 3))
    try:
        gm.controller.restyle(larger=percent - 100)
        gm.settle()
        table, page = gm.page.fight.table, gm.page
        last = table.visualRect(table.model().index(combatants - 1, Column.STATE))
        assert table.viewport().rect().contains(last)
        assert (page.verticalScrollBar().maximum(), page.horizontalScrollBar().maximum()) == (0, 0)
        assert (gm.window.width(), gm.window.height()) == (1366, 700)
    finally:
        apply_theme()


def test_enter_alone_opens_the_sheet_and_the_window_is_as_before_after_the_fight(gm):
    gm.start("critical", *party("critical", "Kit", "Tom"))

    def look():
        page = gm.page
        menus = [one.text() for one in gm.window.menuBar().actions() if one.isVisible()]
        return menus, [(one.isVisible(), one.geometry()) for one in (page.ward, page.side)]

    before = look()
    assert (gm.page.fight, "&Fight" in before[0]) == (None, False)
    keys(gm, "J", "Return")
    assert not gm.page.character.isVisible()
    keys(gm, "Down", "Return")
    assert (gm.page.character.isVisible(), gm.page.character.name.text()) == (True, "Tom")
    keys(gm, "Shift+J")
    assert (look(), gm.page.ward.list.hasFocus()) == (before, True)
    keys(gm, "Ctrl+Z", ["3"], "Return")
    assert gm["Tom"]["health"] == 17


def test_a_long_skip_offers_to_end_the_fight_and_a_short_one_does_not(gm):
    fighting(gm, "critical", foes("critical", 2))
    keys(gm, "Shift+N")
    assert gm.status["fight"]["round"] == 11
    keys(gm, "Shift+H")
    gm.click("The fight is over")
    keys(gm, "Return")
    assert (gm.dialog, gm.status["fight"]["round"]) == (None, 611)
    keys(gm, "Shift+H")
    gm.click("Bandit 2")
    keys(gm, "Return")
    assert (gm.status["fight"], "Foes, 1, open" in gm.listed(gm.page.ward.list)) == (None, True)


def test_the_journal_is_grouped_by_round(gm):
    fighting(gm)
    keys(gm, ["2"], "Return", "N", ["3"], "Return")
    told = [row.content for row in gm.page.side.journal.model.rows]
    assert [(one.heading, one.text) for one in told[:3]] == [
        ("Round 2", "Kit takes 3 damage."),
        ("", "Round 2 begins."),
        ("Round 1", "Kit takes 2 damage."),
    ]


def test_players_see_the_round_the_turn_and_foes_in_words_or_not_at_all(gm):
    fighting(gm, "critical", foes("critical", 2, initiative=8), foes("critical", 1, "Lurker", secret=True))
    gm.session.commit([{"do": "damage", "who": ["Bandit 1", "Kit"], "amount": 3}, {"do": "next_turn"}])

    def shown(**choices):
        return board(gm.session.system, gm.session.campaign, exact=True, **choices)

    assert shown().heading == "Round 1 · Bandit 1's turn"
    assert [(foe.name, foe.words) for foe in shown().order if foe.foe] == [
        ("Bandit 1", "Hurt"),
        ("Bandit 2", "Unhurt"),
    ]
    assert "Bandit" not in str(shown(foes=False))
    gm.quick("kit 17")
    assert [word for word in ("Health", "Hurt", "20") if word in str(shown(health=False))] == []
    gm.quick("players screen no health")
    keys(gm, "F5")
    assert [tile.card.words for tile in gm.controller.sharing.screen.showing.tiles] == [""] * 3


@pytest.mark.parametrize("rulebook", ["srd5", "cairn", "fate"])
def test_a_rulebook_gets_the_whole_fight_with_no_code_of_its_own(gm, rulebook):
    gm.start(rulebook, sample=True)
    keys(gm, "J", ["9"], "Return", "J", ["Zealot"], "Tab", ["2 8 5"], "Return", ["3"], "Return", "Space")
    whole, hurt = cells(gm, Column.POOL)[1:3]
    assert (whole, hurt) in (("8 / 8", "5 / 8"), ("0 of 8 marked", "3 of 8 marked"))
    assert gm.status["fight"]["turn"] == "Zealot 1"
    keys(gm, "J", ["zea"], "Return")
    assert cells(gm, Column.POOL)[cells(gm, Column.NAME).index("Zealot 3")] == whole
