"""Kinds of foe: those that ship, and the GM's own."""

import pytest

from tests.table import SYSTEMS
from tracker.engine.base.dice import read_dice
from tracker.engine.base.refusal import Refusal
from tracker.engine.model.bestiary import average_of
from tracker.engine.simulation.play import apply

HAG = {"do": "foe_kind", "name": "Bog Hag", "dice": "8d8+16", "ac": 17}


def played(game, *steps):
    system = SYSTEMS[game]
    return apply(system, system.models.campaign(name="Road"), steps)


def maxima(game, *steps):
    return [SYSTEMS[game].sheets.pools[0].maximum(sheet) for sheet in played(game, *steps).campaign.party]


@pytest.mark.parametrize(("game", "at_least"), [("srd5", 50), ("cairn", 20)])
def test_every_shipped_kind_joins_by_name_with_its_figures(game, at_least):
    kinds = SYSTEMS[game].foes()
    assert len({kind.name for kind in kinds}) == len(kinds) >= at_least
    party = played(game, *({"do": "foes", "name": kind.name} for kind in kinds)).campaign.party
    for kind, sheet in zip(kinds, party, strict=True):
        assert {"hp": kind.points, **kind.numbers}.items() <= sheet.values.items()
        assert not kind.dice or average_of(read_dice(kind.dice)) == kind.points


def test_the_gms_kind_wins_over_the_games_until_it_is_removed():
    own, ogre = {"do": "foe_kind", "name": "ogre", "points": 30}, {"do": "foes", "name": "Ogre"}
    assert maxima("srd5", ogre, own, ogre, {"do": "remove_foe_kind", "name": "Ogre"}, ogre) == [68, 30, 68]


def test_what_was_typed_over_a_kind_is_remembered_until_the_kind_is_saved_again():
    hag = {"do": "foes", "name": "Bog Hag"}
    assert maxima("critical", HAG, hag, {**hag, "max_health": 70}, hag, HAG, hag) == [52, 70, 70, 52]


def test_a_kind_can_be_renamed():
    campaign = played("basic", HAG, {**HAG, "name": "Fen Hag", "replaces": "Bog Hag"}).campaign
    assert [kind.name for kind in campaign.bestiary] == ["Fen Hag"]


def test_players_read_nothing_of_the_bestiary():
    rows = {"do": "foe_kind", "rows": [{"name": "Eel", "points": 9}]}
    outcome = played("basic", HAG, rows, {"do": "remove_foe_kind", "all": True})
    assert [entry.private for entry in outcome.entries] == [True] * 3
    assert outcome.campaign.bestiary == ()


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({**HAG, "points": 5, "dice": "many"}, "not one throw of dice"),
        ({"do": "foe_kind", "name": "Eel"}, "Points is needed"),
        ({**HAG, "wings": 2}, "“wings” is not known here"),
        ({"do": "remove_foe_kind", "name": "Ogre"}, "has no “Ogre”"),
    ],
)
def test_nonsense_is_refused(step, reason):
    with pytest.raises(Refusal, match=reason):
        played("srd5", step)
