"""The list that drops down under a box, here the one for an injury's location."""

import pytest


@pytest.fixture
def location(gm):
    gm.start("critical", {"do": "add", "name": "Kit", "max_health": 12}).press("I")
    gm.type("Boar tusk")
    gm.press("Tab")
    assert gm.field("Location").hasFocus()
    return gm


@pytest.mark.parametrize(
    ("typed", "keys", "taken"),
    [
        ("pel", ["Return"], "Pelvis"),
        ("omen", ["Tab"], "Abdomen"),
        ("left", ["Down", "Tab"], "Left upper arm"),
    ],
)
def test_a_suggestion_that_is_lit_is_taken(location, typed, keys, taken):
    location.type(typed)
    location.press(*keys)
    assert location.dialog.proposal.values["location"] == taken
    assert location.field("Location").hasFocus() == (keys == ["Return"])
    location.press("Escape")


def test_enter_is_not_swallowed_by_suggestions_of_which_none_is_lit(location):
    location.type("Left")
    location.press("Return")
    assert location.session.campaign.party[0].injuries[0].location == "Left"
