"""Keys that come with no pause, in the real window. `.ci/run` installs what these tests need."""

import os
import shutil

import pytest

from tests.table import SYSTEMS
from tests.ui.desktop import PROGRAMS, Desktop, x_server
from tracker.session.session import Session

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, PROGRAMS)) and not os.environ.get("SAWBONES_TEST_X11"),
    reason="needs Xvfb, xdotool and openbox",
)

SPACE = "<space><shift>"
"""Two presses with nothing between them would look like one that is held, which passes only one turn."""


@pytest.fixture(scope="module")
def display():
    with x_server() as environment:
        yield environment


@pytest.fixture
def desktop(display, tmp_path):
    party = [{"do": "add", "name": name, "max_health": 100} for name in ("Kit", "Tom", "Ana")]
    Session.create(path := tmp_path / "burst.sawbones", SYSTEMS["critical"], "Burst", party).close()
    return Desktop(display, path)


def health(party):
    return [facts["health"] for facts in party.values()]


def test_one_dialog_straight_after_another(desktop):
    party = desktop.play("d12<Return>d3<Return>d99<Escape><Down>d21<Return><Down>d34<Return>h10<Return>")
    assert health(party) == [100 - 12 - 3, 100 - 21, 100 - 34 + 10]


def test_names_quick_entry_and_a_list_of_suggestions(desktop):
    party = desktop.play(
        "iBroken arm of old<Return><ctrl+k>tom 15<Return><ctrl+k>nonsense<Return><ctrl+k>tom +4<Return>"
        "d2<Return><Insert>Bea<Tab>17<Return>d5<Return>nnn"
    )
    assert [injury["name"] for injury in party["Kit"]["injuries"]] == ["Broken arm of old"]
    assert health(party) == [100, 100 - 15 + 4 - 2, 100, 17 - 5]
    assert desktop.status["now"] == "Day 1 08:00:18"


def test_a_prompt_that_opens_after_a_step(desktop):
    party = desktop.play("d50<Return><ctrl+k>rest kit now<Return><ctrl+k>+7h<Return>7<Return>d1<Return>")
    assert (health(party)[0], desktop.status["prompts"]) == (100 - 50 + 7 - 1, [])


def test_keys_that_follow_a_row_of_the_injury_picker(desktop):
    party = desktop.play("<ctrl+k>template Lost finger<Return>" + "ilost<Return>d12<Return>" * 3)
    assert [injury["name"] for injury in party["Kit"]["injuries"]] == ["Lost finger"] * 3
    assert health(party) == [100 - 3 * 12, 100, 100]


def test_keys_that_follow_a_menu(desktop):
    party = desktop.play(
        "".join(f"<alt+p><Return>{name}<Tab>{len(name)}<Return>" for name in ("Bo", "Eve", "Ruth"))
    )
    assert (list(party)[3:], health(party)[3:]) == (["Bo", "Eve", "Ruth"], [2, 3, 4])


def test_an_enter_that_is_held_applies_one_dialog_and_no_more(desktop):
    party = desktop.play("d12", after_holding_enter="h2<Return>")
    assert (health(party)[0], desktop.status["work"], desktop.status["now"]) == (90, [], "Day 1 08:00:00")


def test_a_fight_goes_on_at_the_same_turn_after_the_app_is_killed(desktop):
    desktop.play("j9 7 1<Return>jWolf<Tab>2 8 5<Return>3<Return>" + SPACE * 2)
    assert desktop.status["fight"]["turn"] == "Wolf 1"
    party = desktop.play(SPACE * 2 + "<ctrl+k>wolf 1<Return>2<Return>")
    assert (desktop.status["fight"]["round"], desktop.status["fight"]["turn"]) == (1, "Ana")
    assert health(party)[3:] == [8 - 2, 8 - 3]
