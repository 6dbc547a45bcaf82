import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from tests.reports.parties import RULES, add, injure, sample
from tests.table import SYSTEMS, Table
from tracker.engine.model.display import Gauge
from tracker.engine.views.gauge_words import pool_in_words
from tracker.session.samples import sample_steps
from tracker.session.session import Session
from tracker.storage.preferences import Preferences
from tracker.ui.players.board import board
from tracker.ui.players.drawing import best_fit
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
    return {tile.name: tile.reading for tile in screen.showing.tiles}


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


def test_a_pool_whose_maximum_is_gone_is_empty():
    assert pool_in_words(Gauge("SP", 0, 0)) == "SP: empty"


def test_secrets_change_no_pixel(screen, session):
    before = screen.grab().toImage()
    session.commit(
        [
            {"do": "add", "name": "Spy", "max_health": 5, "secret": True},
            {"do": "injure", "who": "Mara", "name": "Venom", "timer": "1h", "secret": True},
            {"do": "correct", "who": "Dov", "gm_notes": "A changeling"},
        ]
    )

    assert screen.grab().toImage() == before


def test_a_secret_deadline_shows_the_injury_but_no_timer(screen, session):
    session.commit([{"do": "correct", "who": "Dov", "injury": "Punctured lung", "secret_deadline": True}])

    dov = screen.showing.tiles[0]
    assert screen.showing.alarms == ()
    assert [badge.text for badge in dov.badges] == ["Bleeding 1"]
    assert dov.rows[0] == ("Punctured lung", "Advanced Treatment", "warning")


def test_a_party_of_more_than_twelve_is_shown_in_turns(screen, session):
    session.commit([{"do": "add", "name": f"Extra {number}", "max_health": 5} for number in range(26)])
    seen = []
    for _ in range(3):
        assert len(screen.showing.tiles) == 10
        seen += readings(screen)
        screen.turns.timeout.emit()

    assert seen == [sheet.name for sheet in session.campaign.party]


def test_f11_fills_the_screen_and_escape_leaves_it(qtbot, screen):
    qtbot.keyClick(screen, Qt.Key.Key_F11)
    assert screen.isFullScreen()
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()


def text_height_on(size, table):
    """The height of a line in pixels, having checked that every tile is on the screen and none overlap."""
    ink, shown = Ink(QFont("", 16)), board(table.system, table.campaign, exact=True)
    fit = best_fit(ink, shown, size)
    assert len(fit.cells) == len(table.campaign.party)
    for place, cell in enumerate(fit.cells):
        assert QRect(0, 0, *(size / fit.scale).toTuple()).contains(cell)
        assert not any(cell.intersects(other) for other in fit.cells[:place])
    return ink.em * fit.scale


@pytest.mark.parametrize("rules", RULES)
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
    gm.menu("View", "The players' screen shows", "Exact numbers")

    assert readings(gm.controller.sharing.screen)["Dov"] == "9 / 16"
