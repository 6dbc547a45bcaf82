"""The interface knows no game."""

import re
from pathlib import Path

from tests.contract.stories import SYSTEMS
from tracker.systems import OWN_RULEBOOK

INTERFACE = Path(__file__).parents[2] / "tracker" / "ui"
GAME_WORDS = ("Vitality", "Vigor", "Stabiliz", "Lockdown", "Stim Break", "Full Rest", "Field Treatment")


def test_nothing_in_the_interface_names_a_rule_system():
    # The window does offer "My own" rulebook, which is no game.
    games = {name: system for name, system in SYSTEMS.items() if name != OWN_RULEBOOK}
    titles = [re.escape(system.info.title) for system in games.values()]
    # Qt has `qCritical` and `QMessageBox.critical`, which are not the system of that id.
    # Any game may have hit locations, so that id counts only in quotes.
    ids = [f'"{name}"' if name == "locations" else rf"(?<![\w.]){name}\b" for name in games]
    naming = re.compile("|".join((*titles, *ids, *GAME_WORDS, r"tracker\.systems")))
    sources = {path: path.read_text(encoding="utf-8") for path in INTERFACE.rglob("*.py")}
    assert sources
    assert {path.name: found for path, text in sources.items() if (found := naming.findall(text))} == {}
