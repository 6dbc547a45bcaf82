"""A whole fight in the real window, by keyboard alone, from the camp to the treatment after it."""

import pytest

from tests.fights import BUILT_IN, lost, party
from tests.table import SYSTEMS
from tests.ui.desktop import Desktop
from tests.ui.test_bursts import SPACE, display, pytestmark  # noqa: F401
from tracker.session.session import Session

HEROES = ("Kit", "Tom", "Ana", "Bea")
TREATMENTS = {
    "critical": "<ctrl+k>tom field treatment kit 4 3<Return>",
    "tiered": "<ctrl+k>tom heals kit 20 3<Return>",
    "squad": "l<Return>",
    "bedrest": "hs<Return>",
}


def round_of(system, number):
    """Kit fells an orc and takes a blow. The last round stops there; in the others, all who stand have a turn."""
    fell = f"<ctrl+k>orc {number}<Return>" + ("4+4<Return>" if SYSTEMS[system].sheets.pools else "<shift+d>")
    turns = len(HEROES) + 10 - number if number < 6 else 0
    return f"{fell}<ctrl+k>kit 1<Return>{SPACE * turns}"


@pytest.mark.parametrize("system", BUILT_IN)
def test_six_rounds_against_ten_foes(system, display, tmp_path):  # noqa: F811
    Session.create(
        path := tmp_path / "orcs.sawbones", SYSTEMS[system], "Orcs", party(system, *HEROES)
    ).close()
    desktop, number = Desktop(display, path), "8 " if SYSTEMS[system].sheets.pools else ""
    start = (
        f"j15 12 9 4<Return>jOrc<Tab>10 {number}11<Return><ctrl+k>ana<Return>qStunned<Tab>2 rounds<Return>"
    )
    facts = desktop.play(start + "".join(round_of(system, number) for number in range(1, 7)))
    assert (desktop.status["fight"]["round"], desktop.status["fight"]["turn"]) == (6, "Kit")
    assert [name for name in facts if facts[name]["down"]] == [f"Orc {number}" for number in range(1, 7)]
    assert (lost(system, facts["Kit"]), facts["Ana"]["active_conditions"]) == (6, [])

    # The care plan opens as the fight ends, and Escape puts it aside.
    facts = desktop.play("<shift+j><Return><Escape>" + TREATMENTS[system])
    assert (desktop.status["fight"], list(facts)) == (None, list(HEROES))
    if SYSTEMS[system].sheets.pools:
        assert lost(system, facts["Kit"]) < 6
    else:
        assert {wound["treatment"] for wound in facts["Kit"]["wounds"]} == {"success"}
