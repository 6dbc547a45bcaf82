"""Importing and exporting rulebooks, and offering them for new campaigns."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from tests.systems.rulebook.books import book, text_of
from tests.table import SYSTEMS
from tests.ui.editing import drop, pick_file, turn_to, verdict, written
from tracker.engine.api.catalogue import listing_of, listings
from tracker.session.session import Session
from tracker.systems.rulebook.format.loading import from_toml


def test_a_file_dropped_on_the_welcome_page_starts_a_campaign_and_is_offered_again(gm, tmp_path):
    drop(gm.launch(), written(tmp_path, text_of("cairn")))
    assert book("cairn").source.licence in gm.words
    gm.type("Barrows")
    gm.press("Return", "Escape")
    assert gm.session.campaign.rulebook == book("cairn")
    gm.quick("export rulebook")
    pick_file(gm, tmp_path / "again.toml")
    assert from_toml((tmp_path / "again.toml").read_text(encoding="utf-8")).source == book("cairn").source
    gm.menu("Campaign", "New campaign")
    assert list(gm.dialog.games.cards.values())[-1].button.label == "Cairn, from Barrows"
    gm.press("Escape")


def test_an_import_shows_its_credit_and_goes_through_the_editor(gm, tmp_path):
    gm.start("basic").quick("import rulebook")
    pick_file(gm, written(tmp_path, text_of("blades")))
    assert book("blades").source.credit in gm.words
    gm.press("Return")
    assert "The rulebook is now Blades in the Dark" in verdict(gm)
    gm.press("Ctrl+Return")
    assert gm.session.campaign.rulebook == book("blades")


def test_a_built_in_game_has_no_editor_and_an_import_starts_another_campaign(gm, tmp_path):
    gm.start("critical").press("Ctrl+B")
    assert gm.dialog is None
    drop(gm, written(tmp_path, text_of("fate")))
    assert gm.dialog.windowTitle() == "New campaign"
    gm.press("Escape")


@pytest.mark.parametrize("system", ["basic", "critical"])
def test_a_bad_file_is_refused_with_its_place_and_mend(gm, tmp_path, system):
    drop(gm.start(system), written(tmp_path, text_of("basic").replace('"recovery"', '"recovry"')))
    assert "game.toml cannot be used. At actions.rest.then[1].by" in gm.words
    assert "Did you mean “recovery”?" in gm.words
    if system == "critical":
        gm.type("Other")
        gm.press("Return")
    gm.press("Escape")
    assert (gm.session.campaign.name, gm.session.undo_label) == ("Test", "")


def test_a_rulebooks_words_stay_text(gm, tmp_path):
    words = "<b>R&D</b> [x](y)"
    text = text_of("basic").replace('"Basic"', f'"{words}"').replace('"Hit Points"', f'"{words}"')
    drop(gm.start("basic"), written(tmp_path, text))
    gm.press("Return")
    turn_to(gm, "Damage")
    assert gm.field("Pool").currentText() == words
    assert all(one.textFormat() == Qt.TextFormat.PlainText for one in gm.dialog.findChildren(QLabel))
    gm.press("Ctrl+3")
    assert QApplication.focusWidget().toPlainText().startswith(words)
    gm.press("Ctrl+Return")


def test_a_game_is_listed_as_it_calls_itself():
    assert sorted(listings(SYSTEMS)) == sorted(map(listing_of, SYSTEMS.values()))


@pytest.mark.parametrize(
    ("system", "unwanted"),
    [("", ".rulebook"), ("critical", ".rulebook"), ("basic", ".editor")],
)
def test_start_up_loads_no_rulebook_that_it_does_not_play_and_no_editor(tmp_path, system, unwanted):
    path = tmp_path / "one.sawbones"
    if system:
        Session.create(path, SYSTEMS[system], "One").close()
    probe = (
        "import sys, pathlib; from tracker.systems import Installed; from tracker.ui.launch import launch; "
        f"_, controller = launch(Installed(), pathlib.Path(sys.argv[1]) if {bool(system)} else None); "
        f"print(bool(controller.page), [name for name in sys.modules if {unwanted!r} in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", probe, path], text=True) == f"{bool(system)} []\n"
