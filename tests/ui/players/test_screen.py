import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from tests.reports.parties import add, injure, sample
from tests.table import SYSTEMS, Table
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.players.board import board
from tracker.ui.players.layout import lay_out
from tracker.ui.players.screen import PlayersScreen
from tracker.ui.widgets.painting import Ink

TV = QSize(1920, 1080)


@pytest.fixture
def session(tmp_path):
    system = SYSTEMS["critical"]
    session = Session.create(tmp_path / "road.sawbones", system, "Road", sample_steps(system))
    yield session
    session.close()


@pytest.fixture
def screen(qtbot, session):
    screen = PlayersScreen(session, Preferences())
    qtbot.addWidget(screen)
    screen.show()
    return screen


def readings(screen):
    return {tile.card.name: tile.card.gauge.amount for tile in screen.showing.tiles}


def test_it_follows_the_campaign_and_undo(screen, session):
    before = screen.grab().toImage()
    session.commit([{"do": "damage", "who": "Mara", "amount": 8}])
    assert readings(screen)["Mara"] == "Badly hurt"
    assert screen.grab().toImage() != before

    session.undo()
    assert screen.grab().toImage() == before


def test_it_has_no_controls_and_stops_listening_when_closed(screen, session):
    assert screen.isWindow() and screen.findChildren(QWidget) == []
    assert len(session.listeners) == 1

    screen.close()
    assert session.listeners == []


def test_the_gm_chooses_words_or_exact_numbers(screen):
    assert readings(screen) == {"Dov": "In danger", "Ilse": "Badly hurt", "Tam": "Unhurt", "Mara": "Unhurt"}

    screen.preferences.set("players_exact", True)
    screen.follow()
    assert readings(screen) == {"Dov": "9 / 16", "Ilse": "5 / 10", "Tam": "12 / 12", "Mara": "14 / 14"}


def test_it_opens_with_the_stored_choice(qtbot, session):
    Preferences().set("players_exact", True)
    screen = PlayersScreen(session, Preferences())
    qtbot.addWidget(screen)

    assert readings(screen)["Dov"] == "9 / 16"


def test_in_words_the_bar_does_not_give_the_number_away(screen, session):
    before = screen.grab().toImage()
    session.commit(
        [{"do": "heal", "who": "Dov", "amount": 2}]
    )  # 9 and 11 of 16 are both in the third quarter

    assert screen.grab().toImage() == before


def test_someone_injured_is_not_called_unhurt(screen, session):
    session.commit([{"do": "injure", "who": "Mara", "name": "Sprain"}])

    assert readings(screen)["Mara"] == "Injured"


def test_someone_dying_is_in_danger_however_full_their_health(screen, session):
    session.commit([{"do": "injure", "who": "Mara", "name": "Slit throat", "timer": "2 rounds"}])

    assert readings(screen)["Mara"] == "In danger"


def test_in_words_a_track_with_nothing_marked_is_clear():
    table = sample("fate")
    imre = board(table.system, table.campaign, exact=False).tiles[0].card

    assert [gauge.text for gauge in imre.other_gauges] == ["Mental stress: clear"]


def test_secrets_change_no_pixel(screen, session):
    before = screen.grab().toImage()
    session.commit(
        [
            {"do": "add", "name": "Spy", "max_health": 5, "secret": True},
            {
                "do": "injure",
                "who": "Mara",
                "name": "Venom",
                "location": "left arm",
                "timer": "1h",
                "secret": True,
            },
            {"do": "correct", "who": "Dov", "gm_notes": "A changeling"},
        ]
    )

    assert screen.grab().toImage() == before


def test_a_secret_deadline_shows_the_injury_but_no_timer(screen, session):
    session.commit([{"do": "correct", "who": "Dov", "injury": "Punctured lung", "secret_deadline": True}])

    dov = screen.showing.tiles[0]
    assert dov.countdown is None
    assert [chip.text for chip in dov.card.chips] == ["Bleeding 1"]
    lung = dov.card.ailments[0]
    assert (lung.title, lung.tone, lung.secret) == ("Punctured lung", "warning", "")
    assert "dies" not in str(dov).casefold()


def test_someone_dying_has_a_countdown_that_is_said_once(screen):
    dov, *others = screen.showing.tiles

    assert dov.countdown.text == "Dies in 2 h 30 min"
    assert dov.card.ailments[0].time == ""
    assert [tile.countdown for tile in others] == [None] * 3


def test_death_saves_are_the_countdown_where_there_is_no_time():
    table = sample("srd5")
    (countdown,) = filter(
        None, (tile.countdown for tile in board(table.system, table.campaign, exact=True).tiles)
    )

    assert [tuple(save.pips) for save in countdown.saves] == [(0, 3), (1, 3)]


def test_the_order_says_who_is_next_past_the_fallen_and_into_the_next_round(screen, session):
    def marked():
        return {combatant.turn: combatant.name for combatant in screen.showing.order if combatant.turn}

    initiative = {"Tam": 12, "Dov": 9, "Mara": 5, "Ilse": 3}
    session.commit([{"do": "fight", "initiative": initiative}, {"do": "down", "who": "Dov"}])
    assert [combatant.name for combatant in screen.showing.order] == list(initiative)
    assert marked() == {"now": "Tam", "next": "Mara"}

    session.commit([{"do": "next_turn"}] * 2)
    assert marked() == {"now": "Ilse", "next": "Tam"}
    assert (screen.showing.heading, screen.showing.aside) == ("Round 1 · Ilse's turn", "Next: Tam")
    screen.grab()


def test_no_card_moves_when_somebody_is_hurt(screen, session):
    def places():
        return lay_out(Ink(QFont("", 16)), screen.showing, TV).cells

    before = places()
    session.commit([{"do": "injure", "who": "Mara", "name": name, "timer": "1h"} for name in "ABCD"])

    assert places() == before


def test_a_party_of_more_than_twelve_is_shown_in_turns(screen, session):
    session.commit([{"do": "add", "name": f"Extra {number}", "max_health": 5} for number in range(26)])
    seen = []
    for _ in range(3):
        assert len(screen.showing.tiles) == 10
        seen += readings(screen)
        assert screen.showing.tiles[0].countdown or "Dov: Dies in" in screen.showing.notices[0].text
        screen.turns.timeout.emit()

    assert seen == [sheet.name for sheet in session.campaign.party]


def test_f11_fills_the_screen_and_escape_leaves_it(qtbot, screen):
    qtbot.keyClick(screen, Qt.Key.Key_F11)
    assert screen.isFullScreen()
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()


def text_height_on(size, table):
    """The height of a line in pixels, having checked that every tile is on the screen and none overlap."""
    layout = lay_out(Ink(QFont("", 16)), board(table.system, table.campaign, exact=True), size)
    assert len(layout.cells) == len(table.campaign.party)
    for place, cell in enumerate(layout.cells):
        assert QRect(0, 0, *size.toTuple()).contains(cell)
        assert not any(cell.intersects(other) for other in layout.cells[:place])
    return layout.card_em


@pytest.mark.parametrize("rules", SYSTEMS)
def test_each_sample_can_be_read_across_a_table(qapp, rules):
    assert text_height_on(TV, sample(rules)) >= TV.height() / 36


@pytest.mark.parametrize("size", [TV, TV.transposed()])
def test_one_to_twelve_injured_characters_can_be_read_across_a_table(qapp, size):
    table = Table("critical")
    for number in range(12):
        add(table, f"Soldier {number}")
        injure(table, f"Soldier {number}", "Broken arm", number % 3)
        assert text_height_on(size, table) >= 30


def test_the_longest_names_and_forty_injuries_fit_the_smallest_window(qapp):
    table = Table("critical")
    add(table, "W" * 1_000)
    for _ in range(40):
        injure(table, "W" * 1_000, "M" * 1_000, 2)

    assert text_height_on(QSize(320, 240), table) >= 6


def test_the_window_opens_it_with_f5_and_its_menu_chooses_numbers(gm):
    gm.start("critical", sample=True)
    gm.press("F5")
    gm.quick("players screen exact numbers")

    assert readings(gm.controller.sharing.screen)["Dov"] == "9 / 16"
