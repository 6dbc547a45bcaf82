"""The interface knows no game, and a system written for the first release is kept."""

import re
from hashlib import sha256
from pathlib import Path

from tests.contract.stories import SYSTEMS
from tracker.systems import OWN_RULEBOOK

INTERFACE = Path(__file__).parents[2] / "tracker" / "ui"
GAME_WORDS = ("Vitality", "Vigor", "Stabiliz", "Lockdown", "Stim Break", "Full Rest", "Field Treatment")


def test_nothing_in_the_interface_names_a_rule_system():
    # The window does offer "My own" rulebook, which is no game.
    games = {name: system for name, system in SYSTEMS.items() if name != OWN_RULEBOOK}
    titles = [re.escape(system.title) for system in games.values()]
    # Qt has `qCritical` and `QMessageBox.critical`, which are not the system of that id.
    ids = [rf"(?<![\w.]){name}\b" for name in games]
    naming = re.compile("|".join((*titles, *ids, *GAME_WORDS, r"tracker\.systems")))
    sources = {path: path.read_text(encoding="utf-8") for path in INTERFACE.rglob("*.py")}
    assert sources
    assert {path.name: found for path, text in sources.items() if (found := naming.findall(text))} == {}


def test_the_system_that_the_first_release_taught_is_as_it_was():
    """The other tests here, and the contract, show that it still runs. It is never to be edited."""
    source = Path(__file__).with_name("system.py").read_text(encoding="utf-8")
    assert sha256(source.encode()).hexdigest().startswith("26c369bfb55e0f7251891e5f")
