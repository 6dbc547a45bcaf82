"""Hit locations on the figure, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.engine.base.body import Region
from tracker.ui.widgets import body
from tracker.ui.widgets.figure import Figure

STEPS = ({"do": "add", "name": "Ash"}, {"do": "hit", "who": "Ash", "pool": "head", "amount": 2})


def test_the_card_has_seven_pools_on_its_figure_and_follows_the_worst(gm):
    card = gm.start("locations", *STEPS).page.ward.list.rows.rows[0].content.card
    assert [gauge.value for gauge in card.locations] == [3, 7, 6, 4, 4, 5, 5]
    assert all(card.location_at(region) for region in Region)
    assert (card.gauge.text, card.ailments[0].title) == ("Body: Minor", "Head")
    assert card.click_hint(Region.LEFT_FOOT) == "Left leg 5 / 5: click for Hit"


def test_a_click_on_a_limb_of_a_card_harms_it(gm):
    view = gm.start("locations", *STEPS).page.ward.list
    figure = next(spot for _, spot in view.spots(view.rows.index(0)) if isinstance(spot, Figure))
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=figure.centre(Region.LEFT_SHIN).toPoint()
    )
    gm.settle()
    gm.type("3")
    gm.press("Return")
    assert gm["Ash"]["pools"]["left_leg"] == 2


@pytest.mark.parametrize(("exact", "points"), [(False, set()), (True, {3, 4, 5, 6, 7})])
def test_the_players_figure_has_points_only_where_they_are_exact(gm, monkeypatch, exact, points):
    drawn = set()
    gm.start("locations", *STEPS).press("F5")
    if exact:
        gm.quick("players exact")
    monkeypatch.setattr(body, "_points", lambda ink, figure, location: drawn.add(location.value))
    gm.controller.sharing.screen.grab()
    assert drawn == points
