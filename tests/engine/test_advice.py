"""The top line advises only what can be done now, and a game with no clock tells no time of day."""

import re

import pytest

from tests.table import Table
from tracker.engine.entry.advice import next_to_help
from tracker.engine.model.display import Need, Offer, Urgency
from tracker.engine.views.banner import notice
from tracker.engine.views.character_view import character_view


def advice(table):
    state = table.state
    first = next_to_help(state, [character_view(state, sheet) for sheet in state.party.values()])
    return first and (first.sheet.name, first.description.need.text)


@pytest.mark.parametrize(
    ("game", "sheet", "rest"),
    [
        ("srd5", {"max_hp": 20, "hp": 5}, "Short Rest"),
        ("squad", {"max_hits": 20, "hits": 5}, "Lockdown"),
        ("critical", {"max_health": 20, "health": 5}, "Rest"),
    ],
)
def test_no_rest_is_advised_in_a_fight(game, sheet, rest):
    table = Table(game)
    table.do("add", name="Ana", **sheet)
    assert advice(table) == ("Ana", rest)
    table.do("fight")
    assert advice(table) is None


def test_a_rest_that_would_be_refused_is_passed_over():
    table = Table("srd5")
    table.do("add", name="Ana", max_hp=20, hp=0)
    for injury in table["Ana"]["injuries"]:
        table.do("remove", who="Ana", injury=injury["id"])
    table.do("add", name="Bo", max_hp=20, hp=15)
    assert advice(table) == ("Bo", "Short Rest")


def test_a_game_with_no_clock_words_times_by_their_distance():
    table = Table("blades")
    table.do("add", name="Tam")
    table.do("condition", who="Tam", name="Dazed", lasts="3h")
    table.do("remind", text="The bell", after="2h")
    table.do("suffer", who="Tam", level=4, name="Drowned")
    view = character_view(table.state, table.campaign.party[0])
    assert view.description.need.alarm.startswith("Tam is at death's door")
    assert notice(table.state).text == "Coming up 2 h from now: The bell."
    assert not re.search(r"\d\d:\d\d|Day \d", f"{view.description} {view.conditions} {table.told()}")
    assert "It ends 3 h from now" in table.told()[1]


def test_advice_that_would_be_refused_is_passed_over_unless_a_life_is_at_stake(party):
    state = party.state
    refused = Offer("Rest", {"do": "rest", "who": ["c-1"], "nights": 0})
    ana, brom, _ = (character_view(state, sheet) for sheet in state.party.values())

    def needing(need):
        return ana._replace(description=ana.description._replace(need=need))

    assert next_to_help(state, [needing(Need(Urgency.NEEDS_CARE, "Rest", offer=refused)), brom]) is brom
    dying = Need(Urgency.DYING, "Rest", alarm="Ana may die.", offer=refused)
    assert next_to_help(state, [needing(dying), brom]).description.need == dying._replace(offer=None)
